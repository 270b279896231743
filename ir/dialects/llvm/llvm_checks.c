// What needs the members of an aggregate or a function type is checked in host/dialects/syntax/.
#include "ir/dialects/cf/checks.h"
#include "ir/graph/slots/llvm.h"

enum {
  LLVM_NOT_ATOMIC,
  LLVM_UNORDERED,
  LLVM_MONOTONIC,
  LLVM_ACQUIRE = 4,
  LLVM_RELEASE,
  LLVM_ACQUIRE_RELEASE
};

IR_LOCAL bool may_be_atomic(const Pool *pool, Term type) {
  uint32_t width = bit_width(pool, type);
  if (!width)
    return is_vector(pool, type) || is_llvm_pointer(pool, type) || !is_spelled_from(pool, type, "!llvm.");
  return width >= 8 && is_power_of_two_above_zero(width);
}

// The slots from `first` on list access groups, alias scopes and type tags.
IR_LOCAL const char *check_llvm_metadata(const Pool *pool, const Form *form, uint32_t first) {
  for (uint32_t slot = first; slot < form->attribute_count; slot++) {
    Span entries = term_children(pool, form_attribute(form, slot));
    for (uint32_t i = 0; i < entries.count; i++)
      if (kind_of(pool, entries.at[i]) != ATTRIBUTE_OPAQUE && kind_of(pool, entries.at[i]) != TERM_ALIAS)
        return "needs attributes of the dialect as its access groups, alias scopes and type tags";
  }
  return NULL;
}

IR_LOCAL const char *check_llvm_access(const Pool *pool, const Form *form) {
  enum { ALIGNMENT, STORE_ORDERING = 4, LOAD_ORDERING, STORE_METADATA, LOAD_METADATA = 8 };
  bool loads = form->opcode == OP_LLVM_LOAD;
  uint32_t slot = loads ? LOAD_ORDERING : STORE_ORDERING;
  int64_t ordering = integer_value(pool, form_attribute(form, slot));
  if (ordering == LLVM_NOT_ATOMIC) {
    if (form_attribute(form, slot + 1)) return "has a 'syncscope', but is not atomic";
  } else {
    if (!may_be_atomic(pool, loads ? first_result_type(form) : operand_type_at(form, 0)))
      return "cannot access a value of this type atomically";
    if (ordering == LLVM_ACQUIRE_RELEASE || ordering == (loads ? LLVM_RELEASE : LLVM_ACQUIRE))
      return "has an ordering that does not suit it";
    if (!form_attribute(form, ALIGNMENT)) return "is atomic, so it needs an alignment";
  }
  return check_llvm_metadata(pool, form, loads ? LOAD_METADATA : STORE_METADATA);
}

IR_LOCAL const char *check_llvm_atomicrmw(const Pool *pool, const Form *form) {
  enum { OPERATION, ORDERING, METADATA = 5 };
  enum { EXCHANGE, FIRST_ON_FLOATS = 11, LAST_ON_FLOATS = 14, FIRST_LATER_ON_FLOATS = 19 };
  int64_t operation = integer_value(pool, form_attribute(form, OPERATION));
  Term type = first_result_type(form), element = element_type(pool, type);
  bool on_floats =
      (operation >= FIRST_ON_FLOATS && operation <= LAST_ON_FLOATS) || operation >= FIRST_LATER_ON_FLOATS;
  bool fits = on_floats ? !is_integer(pool, element) && !is_llvm_pointer(pool, element)
                        : may_be_atomic(pool, type) && (operation == EXCHANGE || is_integer(pool, element));
  if (!fits) return "has a value of a type that does not suit its operation";
  if (integer_value(pool, form_attribute(form, ORDERING)) < LLVM_MONOTONIC)
    return "must be at least 'monotonic'";
  return check_llvm_metadata(pool, form, METADATA);
}

IR_LOCAL const char *check_llvm_cmpxchg(const Pool *pool, const Form *form) {
  enum { ON_SUCCESS, ON_FAILURE, METADATA = 6 };
  int64_t on_failure = integer_value(pool, form_attribute(form, ON_FAILURE));
  if (!may_be_atomic(pool, operand_type_at(form, 1))) return "cannot access a value of this type atomically";
  if (MINIMUM(integer_value(pool, form_attribute(form, ON_SUCCESS)), on_failure) < LLVM_MONOTONIC)
    return "must be at least 'monotonic'";
  if (on_failure == LLVM_RELEASE || on_failure == LLVM_ACQUIRE_RELEASE) return "cannot release when it fails";
  return check_llvm_metadata(pool, form, METADATA);
}

IR_LOCAL uint64_t llvm_bit_count(const Pool *pool, Term type) {
  return (uint64_t)element_count(pool, type) * bit_width(pool, element_type(pool, type));
}

IR_LOCAL const char *check_llvm_bitcast(const Pool *pool, Term from, Term to) {
  if (!has_opaque_part(pool, from) && !has_opaque_part(pool, to))
    return llvm_bit_count(pool, from) == llvm_bit_count(pool, to) &&
                   scalable_dimensions(pool, from) == scalable_dimensions(pool, to)
               ? NULL
               : "must keep the number of bits";
  int64_t source = llvm_address_space(pool, from), target = llvm_address_space(pool, to);
  if (source != target)
    return source < 0 || target < 0 ? "can cast a pointer only from or to a pointer"
                                    : "cannot change the address space";
  return is_llvm_pointer(pool, from) == is_llvm_pointer(pool, to)
             ? NULL
             : "cannot cast between a pointer and a vector";
}

// The rows admit any dialect's type where a number may stand.
IR_LOCAL const char *check_llvm_number(const Pool *pool, Term type) {
  return llvm_address_space(pool, type) >= 0 || is_spelled_from(pool, type, "!llvm.struct") ||
                 is_spelled_from(pool, type, "!llvm.array")
             ? "needs numbers, and not pointers or aggregates"
             : NULL;
}

IR_LOCAL const char *check_llvm_conversion(const Pool *pool, Opcode opcode, Term from, Term to) {
  bool keeps_pointer = opcode == OP_LLVM_ADDRSPACECAST;
  const char *problem = keeps_pointer || opcode == OP_LLVM_PTRTOINT ? NULL : check_llvm_number(pool, from);
  if (!problem && !keeps_pointer && opcode != OP_LLVM_INTTOPTR) problem = check_llvm_number(pool, to);
  if (problem || is_llvm_vector(pool, from) || is_llvm_vector(pool, to)) return problem;
  if (!may_have_same_shape(pool, from, to)) return "needs an operand and a result of one shape";
  uint32_t before = bit_width(pool, element_type(pool, from)),
           after = bit_width(pool, element_type(pool, to));
  if (!before || !after) return NULL;
  if (opcode == OP_LLVM_TRUNC || opcode == OP_LLVM_FPTRUNC)
    return after < before ? NULL : "needs a result that is narrower than its operand";
  bool extends = opcode == OP_LLVM_ZEXT || opcode == OP_LLVM_SEXT || opcode == OP_LLVM_FPEXT;
  return extends && after <= before ? "needs a result that is wider than its operand" : NULL;
}

IR_LOCAL const char *check_llvm_shuffle(const Pool *pool, const Form *form) {
  Term source = operand_type_at(form, 0), type = first_result_type(form);
  Integers mask = term_integers(pool, form_attribute(form, 0));
  if (!is_vector(pool, source)) return NULL;
  if (element_count(pool, type) != mask.count) return "needs a result with a lane for each entry of its mask";
  for (uint32_t i = 0; i < mask.count; i++)
    if (mask.at[i] && scalable_dimensions(pool, source))
      return "can only repeat the first lane of a scalable vector";
  return NULL;
}

IR_LOCAL const char *check_llvm_subvector(const Pool *pool, Term whole, Term part) {
  enum { MOST_BITS = 1 << 17 };
  if (MAXIMUM(llvm_bit_count(pool, whole), llvm_bit_count(pool, part)) > MOST_BITS)
    return "needs vectors of at most 2^17 bits";
  return is_vector(pool, whole) && scalable_dimensions(pool, part) > scalable_dimensions(pool, whole)
             ? "cannot have a scalable part of a fixed vector"
             : NULL;
}

IR_LOCAL const char *check_llvm_interleave(const Pool *pool, Term half, Term whole) {
  bool fits = has_opaque_part(pool, half) ||
              (element_type(pool, half) == element_type(pool, whole) &&
               scalable_dimensions(pool, half) == scalable_dimensions(pool, whole) &&
               element_count(pool, whole) - element_count(pool, half) == element_count(pool, half));
  return fits ? NULL : "needs a result like its operands, with twice the lanes";
}

IR_LOCAL const char *check_llvm_gep(const Pool *pool, const Form *form) {
  Integers indices = term_integers(pool, form_attribute(form, GEP_INDICES));
  uint32_t operands = 1;
  for (uint32_t i = 0; i < indices.count; i++) operands += indices.at[i] == GEP_DYNAMIC;
  return operands == form->operand_count ? NULL : "needs an operand for each dynamic index";
}

IR_LOCAL const char *check_llvm_switch(Pool *pool, Arena *scratch, const Form *form) {
  Term weights = form_attribute(form, SWITCH_CASE_SIZES + 1);
  if (weights && term_integers(pool, weights).count != form->successor_count)
    return "needs a branch weight for each successor";
  return check_cf_switch(pool, scratch, form);
}

IR_LOCAL const char *check_llvm_op(Pool *pool, Arena *scratch, const Form *form) {
  Term type = first_result_type(form), source = form->operand_count ? operand_type_at(form, 0) : NONE;
  switch (form->opcode) {
  case OP_LLVM_LOAD:
  case OP_LLVM_STORE: return check_llvm_access(pool, form);
  case OP_LLVM_ATOMICRMW: return check_llvm_atomicrmw(pool, form);
  case OP_LLVM_CMPXCHG: return check_llvm_cmpxchg(pool, form);
  case OP_LLVM_FENCE:
    return integer_value(pool, form_attribute(form, 0)) < LLVM_ACQUIRE ? "must acquire or release" : NULL;
  case OP_LLVM_BITCAST: return check_llvm_bitcast(pool, source, type);
  case OP_LLVM_ZEXT:
  case OP_LLVM_SEXT:
  case OP_LLVM_TRUNC:
  case OP_LLVM_FPEXT:
  case OP_LLVM_FPTRUNC:
  case OP_LLVM_SITOFP:
  case OP_LLVM_UITOFP:
  case OP_LLVM_FPTOSI:
  case OP_LLVM_FPTOUI:
  case OP_LLVM_PTRTOINT:
  case OP_LLVM_INTTOPTR:
  case OP_LLVM_ADDRSPACECAST: return check_llvm_conversion(pool, (Opcode)form->opcode, source, type);
  case OP_LLVM_ADD:
  case OP_LLVM_SUB:
  case OP_LLVM_MUL:
  case OP_LLVM_UDIV:
  case OP_LLVM_SDIV:
  case OP_LLVM_UREM:
  case OP_LLVM_SREM:
  case OP_LLVM_AND:
  case OP_LLVM_XOR:
  case OP_LLVM_LSHR:
  case OP_LLVM_ASHR:
  case OP_LLVM_FADD:
  case OP_LLVM_FSUB:
  case OP_LLVM_FMUL:
  case OP_LLVM_FDIV:
  case OP_LLVM_FREM:
  case OP_LLVM_FNEG:
  case OP_LLVM_OR:
  case OP_LLVM_SHL: return check_llvm_number(pool, type);
  case OP_LLVM_SELECT:
    return is_vector(pool, source) && !is_llvm_vector(pool, type) && !may_have_same_shape(pool, source, type)
               ? "needs a condition of the shape of its values"
               : NULL;
  case OP_LLVM_SHUFFLEVECTOR: return check_llvm_shuffle(pool, form);
  case OP_LLVM_INTR_VECTOR_INSERT: return check_llvm_subvector(pool, source, operand_type_at(form, 1));
  case OP_LLVM_INTR_VECTOR_EXTRACT: return check_llvm_subvector(pool, source, type);
  case OP_LLVM_INTR_VECTOR_INTERLEAVE2: return check_llvm_interleave(pool, source, type);
  case OP_LLVM_GETELEMENTPTR: return check_llvm_gep(pool, form);
  case OP_LLVM_COND_BR: return check_cf_weights(pool, scratch, form);
  case OP_LLVM_SWITCH: return check_llvm_switch(pool, scratch, form);
  case OP_LLVM_LANDINGPAD: return source || form_attribute(form, 0) ? NULL : "needs a clause, or 'cleanup'";
  default: return NULL;
  }
}

IR_FUNCTION const char *check_llvm_form(Pool *pool, Arena *scratch, const Form *form) {
  if (!text_is(text_span(opcode_name((Opcode)form->opcode), 5), "llvm.")) return NULL;
  const Term *types = form_result_types(form).at;
  for (uint32_t i = 0; i < form->result_count + form->operand_count; i++)
    if (!may_be_llvm_type(pool, types[i])) return "has an operand or a result of a type that LLVM lacks";
  return check_llvm_op(pool, scratch, form);
}

#include "ir/terms/form.h"

#include "ir/terms/attributes.h"

enum {
  FIXED_FORM_CHILDREN = 3,
  SMALL_FORM_CHILDREN = 32,
};

IR_FUNCTION FormParts parts_of_form(const Pool *pool, Term term) {
  const Form *form = form_at(pool, term);
  FormParts parts = form_parts((Opcode)form->opcode);
  parts.traits = (form->traits | form->traits >> WAIVED_EFFECTS_SHIFT) & ((1U << WAIVED_EFFECTS_SHIFT) - 1);
  parts.style = form->header.detail;
  parts.result_types = form_result_types(form);
  parts.operand_types = form_operand_types(form);
  parts.successor_count = form->successor_count;
  parts.region_count = form->region_count;
  for (uint32_t i = 0; i < form->attribute_count; i++) parts.attributes[i] = form_attribute(form, i);
  parts.extra = form->extra;
  parts.name = form->name;
  parts.spelling = form->spelling;
  return parts;
}

IR_LOCAL bool may_have_memref(const Pool *pool, Span types) {
  for (uint32_t i = 0; i < types.count; i++)
    if (!types.at[i] || is_memref(pool, types.at[i])) return true;
  return false;
}

IR_INLINE Traits traits_of_parts(const Pool *pool, const FormParts *parts) {
  Traits traits = parts->traits;
  if (traits & EFFECTS_ON_MEMREFS && !may_have_memref(pool, parts->operand_types))
    traits = (traits & ~(Traits)ANY_EFFECT) | (traits & ANY_EFFECT) << WAIVED_EFFECTS_SHIFT;
  // Rules take a literal to be of its value's type, which `llvm.mlir.constant(1 : index) : i64` is not.
  if (UNLIKELY(traits & CONSTANT && traits & FOREIGN)) {
    Term type = parts->opcode == OP_UNKNOWN ? NONE : attribute_type(pool, parts->attributes[0]);
    bool is_literal = type && parts->result_types.count == 1 && type == parts->result_types.at[0];
    traits = is_literal ? traits | LITERAL : traits & ~(Traits)LITERAL;
  }
  return traits;
}

// Up to the last that is present, which is mostly one of the first few.
IR_INLINE uint32_t count_slots(const Term *slots) {
  enum { FEW = 4 };
  Term later = 0;
  for (uint32_t i = FEW; i < MAX_ATTRIBUTE_SLOTS; i++) later |= slots[i];
  uint32_t count = later ? (uint32_t)MAX_ATTRIBUTE_SLOTS : load_word(slots + 2) ? (uint32_t)FEW : 2;
  while (count && !slots[count - 1]) count--;
  return count;
}

IR_FUNCTION Term intern_form(Pool *pool, Arena *scratch, const FormParts *parts) {
  Form head;
  head.opcode = (uint16_t)parts->opcode;
  head.attribute_count = (uint16_t)count_slots(parts->attributes);
  head.traits = traits_of_parts(pool, parts);
  head.result_count = parts->result_types.count;
  head.operand_count = parts->operand_types.count;
  head.successor_count = parts->successor_count;
  head.region_count = parts->region_count;

  Term small[SMALL_FORM_CHILDREN];
  uint32_t count = FIXED_FORM_CHILDREN + head.result_count + head.operand_count + head.attribute_count;
  Term *children = count <= SMALL_FORM_CHILDREN ? small : NEW_ARRAY(scratch, Term, count), *at = children;
  *at++ = parts->extra;
  *at++ = parts->name;
  *at++ = parts->spelling;
  for (uint32_t i = 0; i < head.result_count; i++) *at++ = parts->result_types.at[i];
  for (uint32_t i = 0; i < head.operand_count; i++) *at++ = parts->operand_types.at[i];
  for (uint32_t i = 0; i < head.attribute_count; i++) *at++ = parts->attributes[i];
  return intern(pool, TERM_FORM, parts->style, span(children, count),
                (const char *)&head + offsetof(Form, opcode), FORM_KEY_SIZE);
}

IR_FUNCTION Term block_form(Pool *pool, Arena *scratch, Span argument_types) {
  FormParts parts = form_parts(OP_BLOCK);
  parts.result_types = argument_types;
  return intern_form(pool, scratch, &parts);
}

IR_FUNCTION Term stub_form(Pool *pool, uint32_t unit) {
  Form head = ZEROED;
  head.opcode = OP_UNIT;
  head.traits = opcode_traits(OP_UNIT);
  return intern(pool, TERM_FORM, unit, span(&head.extra, FIXED_FORM_CHILDREN), &head.opcode, FORM_KEY_SIZE);
}

// Whether an op is named in C makes no difference to its digest.
IR_FUNCTION void digest_form(Digest *digest, const Pool *pool, const Form *form) {
  bool is_unknown = form->opcode == OP_UNKNOWN;
  Text name = is_unknown ? text_of(opcode_name(OP_UNKNOWN)) : form_name(pool, form);
  digest_bytes(digest, name.at, name.length);
  digest_word(digest, (uint64_t)form->result_count << 32 | form->operand_count);
  digest_word(digest, (uint64_t)form->successor_count << 32 | form->region_count);
  for (const Term *child = &form->extra; child < &form->extra + form->header.child_count; child++)
    digest_digest(digest, term_digest(pool, child == &form->name && !is_unknown ? NONE : *child));
}

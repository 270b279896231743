#include "ir/terms/constraints.h"

#include "ir/terms/form_checks.h"

IR_FUNCTION uint32_t type_outline(const Pool *pool, Term type) {
  uint64_t hash = 0;
  for (; type; type = term_child(pool, type, 0)) {
    hash = hash_step(hash, (uint64_t)term_detail(pool, type) << 8 | kind_of(pool, type));
    if (kind_of(pool, type) == TYPE_OPAQUE) break;
    Integers shape = shape_of(pool, type);
    for (uint32_t i = 0; i < shape.count; i++) hash = hash_step(hash, (uint64_t)shape.at[i]);
  }
  return (uint32_t)hash_step(hash, hash >> 32);
}

IR_FUNCTION Term derived_type(Pool *pool, TypeRule rule, Term source_type) {
  switch (rule) {
  case ELEMENT_TYPE: return element_type(pool, source_type);
  case BOOL_TYPE: return with_element(pool, source_type, pool->i1_type);
  case PART_TYPE: return kind_of(pool, source_type) == TYPE_COMPLEX ? term_child(pool, source_type, 0) : NONE;
  default: return source_type;
  }
}

IR_LOCAL TypePattern pattern_of_element(const Pool *pool, Term type) {
  switch (kind_of(pool, type)) {
  case TYPE_INTEGER:
    if (signedness_of(pool, type) != SIGNLESS)
      return signedness_of(pool, type) == SIGNED ? OF_SIGNED : OF_UNSIGNED;
    switch (bit_width(pool, type)) {
    case 1: return OF_I1;
    case 8: return OF_I8;
    case 16: return OF_I16;
    case 32: return OF_I32;
    case 64: return OF_I64;
    default: return OF_I64 << 1;
    }
  case TYPE_INDEX: return OF_INDEX;
  case TYPE_FLOAT: return OF_F16 << MINIMUM((int)float_format_of(pool, type), FLOAT_F64 + 1);
  case TYPE_COMPLEX: return OF_COMPLEX;
  case TYPE_OPAQUE: return OF_DIALECT;
  default: return OF_OTHER;
  }
}

IR_LOCAL bool is_of_class(const Pool *pool, Span patterns, Term type) {
  TypePattern needed = pattern_of_element(pool, element_type(pool, type)), excluding = 0;
  if (!is_shaped(pool, type))
    needed |= IN_NOTHING;
  else if (is_vector(pool, type))
    needed |= IN_VECTOR;
  else
    needed |= (is_tensor(pool, type) ? IN_RANKED_TENSOR : IN_RANKED_MEMREF) << !is_ranked(pool, type);
  if (is_ranked(pool, type))
    excluding = 1U << (EXCLUDED_RANKS_SHIFT + MINIMUM(rank_of(pool, type), (uint32_t)HIGHEST_PATTERN_RANK)) |
                (dynamic_count(shape_of(pool, type)) ? ONLY_STATIC_SHAPES : 0);
  for (uint32_t i = 0; i < patterns.count; i++)
    if ((patterns.at[i] & needed) == needed && !(patterns.at[i] & excluding)) return true;
  return !patterns.count;
}

IR_INLINE Span words_of_part(const PartConstraint *part) {
  return span((const uint32_t *)(part + 1), part->word_count);
}
IR_INLINE const PartConstraint *next_part(const PartConstraint *part) {
  return (const PartConstraint *)(words_of_part(part).at + part->word_count);
}

IR_LOCAL bool is_case_of(const Pool *pool, const PartConstraint *slot, Term value) {
  if (kind_of(pool, value) != ATTRIBUTE_INTEGER || attribute_type(pool, value) != pool->i64_type)
    return false;
  Span cases = words_of_part(slot);
  int64_t number = integer_value(pool, value);
  if (slot->source) return !(number & ~(int64_t)cases.at[0]);
  for (uint32_t i = 0; i < cases.count; i++)
    if (number == cases.at[i]) return true;
  return false;
}

IR_LOCAL bool fits_slot(const Pool *pool, const PartConstraint *slot, Term value) {
  TermKind kind = kind_of(pool, value);
  switch (slot->kind) {
  case SLOT_INTEGER:
  case SLOT_INTEGERS:
    return (slot->kind == SLOT_INTEGERS ? kind == ATTRIBUTE_INTEGERS
                                        : kind == ATTRIBUTE_INTEGER || kind == ATTRIBUTE_FLOAT) &&
           type_outline(pool, term_child(pool, value, 0)) == *words_of_part(slot).at;
  case SLOT_UNIT: return kind == ATTRIBUTE_UNIT;
  case SLOT_STRING:
  case SLOT_NAME: return kind == ATTRIBUTE_STRING;
  case SLOT_SYMBOL: return kind == ATTRIBUTE_SYMBOL;
  case SLOT_TYPE: return is_type(pool, value);
  case SLOT_ARRAY: return kind == ATTRIBUTE_ARRAY;
  case SLOT_DICTIONARY: return kind == ATTRIBUTE_DICTIONARY;
  case SLOT_MAP: return kind == ATTRIBUTE_MAP;
  case SLOT_ENUMERATION: return is_case_of(pool, slot, value);
  default: return true;
  }
}

typedef struct {
  Pool *pool;
  const Form *form;
  const RowCounts *counts;
  const PartConstraint *groups[MAX_GROUPS];
  Span types[MAX_GROUPS];
  Violation violation;
} RowCheck;

// Deals the types out to the groups from `first` to `end`. Without `sizes`, those that vary are of one size.
IR_LOCAL bool split_into_groups(RowCheck *check, uint32_t first, uint32_t end, Span types,
                                const int64_t *sizes) {
  int64_t rest = types.count, varying = 0;
  for (uint32_t i = first; i < end; i++) check->groups[i]->arity == ONE ? rest-- : varying++;
  for (uint32_t i = first; i < end; i++) {
    uint32_t arity = check->groups[i]->arity;
    int64_t size = sizes ? sizes[i] : arity == ONE ? 1 : rest / MAXIMUM(varying, 1);
    if (size < (arity == ONE) || size > types.count || (arity != VARIADIC && size > 1)) return false;
    check->types[i] = subspan(types, 0, (uint32_t)size);
    types = span_from(types, (uint32_t)size);
  }
  return !types.count;
}

IR_LOCAL const char *check_part_counts(RowCheck *check) {
  const Form *form = check->form;
  const RowCounts *counts = check->counts;
  Term segments = form_attribute(form, SEGMENT_SIZES);
  Integers sizes = term_integers(check->pool, segments);
  if (counts->segmented &&
      (kind_of(check->pool, segments) != ATTRIBUTE_INTEGERS || sizes.count != counts->operand_groups))
    return "needs 'operandSegmentSizes' with a size for each group of operands";
  if (!split_into_groups(check, 0, counts->operand_groups, form_operand_types(form),
                         counts->segmented ? sizes.at : NULL))
    return "has the wrong number of operands";
  if (!split_into_groups(check, counts->operand_groups, counts->group_count, form_result_types(form), NULL))
    return "has the wrong number of results";
  if (form->region_count < counts->least_regions ||
      (form->region_count > counts->least_regions && !counts->more_regions))
    return "has the wrong number of regions";
  if (form->successor_count < counts->least_successors ||
      (form->successor_count > counts->least_successors && !counts->more_successors))
    return "has the wrong number of successors";
  return NULL;
}

IR_LOCAL const char *check_group_types(RowCheck *check, uint32_t index) {
  const PartConstraint *group = check->groups[index];
  Span types = check->types[index], sources = check->types[group->source];
  check->violation.index = index;
  check->violation.found = check->violation.expected = NONE;
  // Two groups of any size that have the same types match one for one.
  bool paired =
      group->kind == SAME_TYPE && group->arity == VARIADIC && check->groups[group->source]->arity == VARIADIC;
  if (paired && types.count != sources.count) return "has the wrong number of values or types";
  for (uint32_t i = 0; i < types.count; i++) {
    Term type = check->violation.found = types.at[i];
    if (!type) return "has a value whose type is not known";
    if (group->kind > EXACT_TYPE && sources.count)
      check->violation.expected =
          derived_type(check->pool, (TypeRule)group->kind, sources.at[paired ? i : 0]);
    bool fits = group->kind == TYPE_OF_CLASS ? is_of_class(check->pool, words_of_part(group), type)
                : group->kind == EXACT_TYPE  ? type_outline(check->pool, type) == *words_of_part(group).at
                                             : may_be_same_type(check->pool, type, check->violation.expected);
    if (!fits) return "has a value of the wrong type";
  }
  return NULL;
}

// A dialect's type may have a shape and an element that we cannot see.
IR_LOCAL const char *check_related_types(const Pool *pool, uint32_t relation, Term a, Term b) {
  if (relation == RELATION_SAME_TYPE)
    return may_be_same_type(pool, a, b) ? NULL : "requires values of the same type";
  if (kind_of(pool, a) == TYPE_OPAQUE || kind_of(pool, b) == TYPE_OPAQUE) return NULL;
  if (relation == RELATION_SAME_ELEMENT)
    return may_be_same_type(pool, element_type(pool, a), element_type(pool, b))
               ? NULL
               : "requires values of the same element type";
  if (relation == RELATION_SAME_RANK)
    return is_ranked(pool, a) && is_ranked(pool, b) && rank_of(pool, a) != rank_of(pool, b)
               ? "requires values of the same rank"
               : NULL;
  bool fits =
      is_shaped(pool, a) == is_shaped(pool, b) && (!is_shaped(pool, a) || shapes_may_match(pool, a, b));
  return fits ? NULL : "requires values of the same shape";
}

IR_LOCAL const char *check_relation(const RowCheck *check, const Relation *relation) {
  Term first = NONE;
  for (uint32_t group = 0; group < check->counts->group_count; group++) {
    if (!(relation->groups >> group & 1)) continue;
    Span types = check->types[group];
    if (relation->kind == RELATION_DYNAMIC_COUNT)
      return has_dynamic_count(check->pool, form_attribute(check->form, relation->slot), types.count)
                 ? NULL
                 : "needs an operand for each dynamic entry of a list";
    for (uint32_t i = 0; i < types.count; i++) {
      if (!first) first = types.at[i];
      const char *problem = check_related_types(check->pool, relation->kind, first, types.at[i]);
      if (problem) return problem;
    }
  }
  return NULL;
}

IR_LOCAL const char *check_row_parts(RowCheck *check) {
  const RowCounts *counts = check->counts;
  const Form *form = check->form;
  const PartConstraint *part = (const PartConstraint *)((const uint32_t *)counts + (sizeof *counts + 3) / 4);
  for (uint32_t i = 0; i < counts->group_count; i++, part = next_part(part)) check->groups[i] = part;
  const char *problem = check_part_counts(check);
  if (problem) return problem;

  check->violation.part = IN_GROUP;
  for (uint32_t i = 0; i < counts->group_count; i++)
    if ((problem = check_group_types(check, i))) return problem;

  check->violation.part = IN_SLOT;
  for (uint32_t i = 0; i < counts->slot_count; i++, part = next_part(part)) {
    Term value = form_attribute(form, check->violation.index = i);
    if (!value && part->arity == ONE) return "lacks an attribute that it needs";
    if (value && !fits_slot(check->pool, part, value)) return "has an attribute of the wrong kind or type";
    if (value && counts->volatile_slots >> i & 1 && !(form->traits & WRITES))
      return "has an attribute that gives it other effects";
  }

  check->violation.part = IN_OP;
  for (uint32_t i = 0; i < counts->relation_count && !problem; i++)
    problem = check_relation(check, (const Relation *)part + i);
  return problem;
}

IR_FUNCTION const char *check_constraints(Pool *pool, const uint32_t *words, const Form *form,
                                          Violation *violation) {
  RowCheck check;
  check.pool = pool;
  check.form = form;
  check.counts = (const RowCounts *)words;
  check.violation.part = IN_OP;
  check.violation.index = check.violation.found = check.violation.expected = 0;
  const char *problem = check_row_parts(&check);
  if (violation) *violation = check.violation;
  return problem;
}

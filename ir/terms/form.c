#include "ir/terms/form.h"

#include "ir/terms/types.h"

enum {
  FORM_DATA_SIZE = offsetof(Form, extra) - offsetof(Form, opcode),
  FIXED_FORM_CHILDREN = 3,
  SMALL_FORM_CHILDREN = 32,
};

IR_FUNCTION FormParts parts_of_form(const Pool *pool, Term term) {
  const Form *form = form_at(pool, term);
  FormParts parts = form_parts((Opcode)form->opcode);
  if (form->opcode == OP_UNKNOWN) parts.traits = form->traits;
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

IR_FUNCTION Term intern_form(Pool *pool, Arena *scratch, const FormParts *parts) {
  Form head;
  head.opcode = (uint16_t)parts->opcode;
  head.attribute_count = MAX_ATTRIBUTE_SLOTS;
  while (head.attribute_count && !(load_word(&parts->attributes[head.attribute_count - 2]) |
                                   load_word(&parts->attributes[head.attribute_count - 4])))
    head.attribute_count -= 4;
  while (head.attribute_count && !parts->attributes[head.attribute_count - 1]) head.attribute_count--;
  head.traits = parts->traits;
  if (head.traits & EFFECTS_ON_MEMREFS && !may_have_memref(pool, parts->operand_types))
    head.traits &= ~(Traits)ANY_EFFECT;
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
  return intern(pool, TERM_FORM, 0, span(children, count), (const char *)&head + offsetof(Form, opcode),
                FORM_DATA_SIZE);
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
  return intern(pool, TERM_FORM, unit, span(&head.extra, FIXED_FORM_CHILDREN), &head.opcode, FORM_DATA_SIZE);
}

IR_FUNCTION void digest_form_head(Digest *digest, const Form *form) {
  Text name = text_of(opcode_name((Opcode)form->opcode));
  digest_bytes(digest, name.at, name.length);
  digest_word(digest, (uint64_t)form->result_count << 32 | form->operand_count);
  digest_word(digest, (uint64_t)form->successor_count << 32 | form->region_count);
}

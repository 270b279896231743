// Triton's pointer types, and its ops whose effects depend on an attribute or a type.
#include "host/dialects/syntax/syntax.h"
#include "ir/dialects/ttg/buffers.h"

// The T of `!tt.ptr<T>` or `!tt.ptr<T, 1>`; NONE for any other type, or if T has an alias in it.
static Term pointee_of(Reader *r, Term pointer) {
  static const char opening[] = "!tt.ptr<";
  Text text = term_text(r->pool, pointer);
  if (kind_of(r->pool, pointer) != TYPE_OPAQUE || term_children(r->pool, pointer).count ||
      !has_prefix(text, opening))
    return NONE;
  const char *start = text.at + strlen(opening), *end = text.at + text.length - 1, *space = end;
  while (space[-1] == ' ' || is_class(space[-1], CHAR_DIGIT)) space--;
  if (space[-1] == ',') end = space - 1;
  return type_from_text(r, text_span(start, (size_t)(end - start)));
}

// The type of the first group, from which follows that of the second: what its pointers point to.
static void parse_pointers(Reader *r, OpState *op, const uint8_t *groups) {
  Term type = parse_type(r), pointee = pointee_of(r, element_type(r->pool, type));
  if (!pointee || (is_shaped(r->pool, type) && is_shaped(r->pool, pointee)))
    fail_op(r, op, "needs a pointer, or a tensor of pointers");
  add_type(r, op, groups[0], type);
  add_type(r, op, groups[1], with_element(r->pool, type, pointee));
}
static void print_pointers(Printer *p, const uint8_t *groups) {
  print_types(p, types_of_group(p, groups[0]));
}

static void complete_foreign_code(Reader *r, OpState *op) {
  Term is_pure = op->parts.attributes[slot_named(r->pool, op->signature, text_of("pure"))];
  if (is_pure == bool_attribute(r->pool, true)) op->parts.traits &= ~(Traits)ANY_EFFECT;
}

// Two immutable buffers with the same contents may be merged, until the compiler has given them addresses.
static void complete_allocation(Reader *r, OpState *op) {
  const List *results = &op->groups[op->signature->operand_groups].types;
  if (!op->groups[0].names.count || !results->count || !is_immutable_buffer(r->pool, results->at[0])) return;
  for (uint32_t i = 0; i < op->entries.count; i += 2) {
    Text name = term_text(r->pool, op->entries.at[i]);
    if (text_is(name, "allocation.offset") || text_is(name, "tensor_memory_col_offset")) return;
  }
  op->parts.traits &= ~(Traits)ALLOCATES;
}

static const OpHooks hooks[] = {
    {OP_TT_EXTERN_ELEMENTWISE, .complete = complete_foreign_code},
    {OP_TT_ELEMENTWISE_INLINE_ASM, .complete = complete_foreign_code},
    {OP_TTG_LOCAL_ALLOC, .complete = complete_allocation},
    {OP_TTNG_TMEM_ALLOC, .complete = complete_allocation},
    {0},
};

static const Directive directives[] = {
    {"pointers", parse_pointers, print_pointers},
    {0},
};

const DialectSyntax triton_syntax = {.hooks = hooks, .directives = directives};

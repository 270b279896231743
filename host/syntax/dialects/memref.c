#include "host/syntax/syntax.h"
#include "ir/affine_map.h"
#include "ir/memref_ops.h"

static void parse_choice(Reader *r, OpState *op, uint32_t slot, const char *yes, const char *no) {
  bool chosen = accept_keyword(r, yes);
  if (!chosen) expect_keyword(r, no);
  op->parts.attributes[slot] = bool_attribute(r->pool, chosen);
}

static void parse_prefetch_hints(Reader *r, OpState *op, const uint8_t *slots) {
  parse_choice(r, op, slots[0], "write", "read");
  expect(r, ',');
  expect_keyword(r, "locality");
  expect(r, '<');
  parse_slot(r, op, slots[1]);
  expect(r, '>');
  expect(r, ',');
  parse_choice(r, op, slots[2], "data", "instr");
}

static void print_prefetch_hints(Printer *p, const uint8_t *slots) {
  print(p, integer_value(p->pool, slot_value(p, slots[0])) ? "write, locality<" : "read, locality<");
  print_slot(p, slots[1]);
  print(p, integer_value(p->pool, slot_value(p, slots[2])) ? ">, data" : ">, instr");
}

// The operands of memref.dma_start are the source, the target and the tag, each followed by its indices. The
// count comes before the tag, and a stride and its element count may come last.
enum { DMA_SOURCE, DMA_TARGET, DMA_TAG, DMA_MEMREFS };

static void parse_dma(Reader *r, OpState *op, const uint8_t *groups) {
  GroupState *operands = &op->groups[groups[0]];
  uint32_t places[DMA_MEMREFS], ranks[DMA_MEMREFS];
  for (uint32_t i = 0; i < DMA_MEMREFS; i++) {
    if (i) expect(r, ',');
    if (i == DMA_TAG) {
      parse_operand(r, op, groups[0]);
      expect(r, ',');
    }
    places[i] = operands->names.count;
    parse_operand(r, op, groups[0]);
    parse_bracketed_operands(r, op, groups[0], '[', ']');
    ranks[i] = operands->names.count - places[i] - 1;
  }
  while (accept(r, ',')) parse_operand(r, op, groups[0]);
  parse_optional_attributes(r, op);
  while (operands->types.count < operands->names.count) add_type(r, op, groups[0], r->pool->index_type);
  for (uint32_t i = 0; i < DMA_MEMREFS; i++) {
    expect(r, i ? ',' : ':');
    operands->types.at[places[i]] = parse_type(r);
    if (rank_of(r->pool, operands->types.at[places[i]]) != ranks[i])
      fail_op(r, op, "needs an index for each dimension of its memrefs");
  }
}

static void print_dma(Printer *p, const uint8_t *groups) {
  Span types = form_operand_types(p->form);
  Term memrefs[DMA_MEMREFS];
  uint32_t next = 0;
  for (uint32_t i = 0; i < DMA_MEMREFS; i++) {
    print_comma(p, i);
    if (i == DMA_TAG) {
      print_operand(p, next++);
      print(p, ", ");
    }
    memrefs[i] = types.at[next];
    print_operand(p, next++);
    print(p, "[");
    print_operands(p, (Segment){next, rank_of(p->pool, memrefs[i])});
    print(p, "]");
    next += rank_of(p->pool, memrefs[i]);
  }
  print_comma(p, types.count - next);
  print_operands(p, (Segment){next, types.count - next});
  print_attributes(p);
  print(p, " : ");
  print_types(p, span(memrefs, DMA_MEMREFS));
}

static const char *check_dma(Pool *pool, Arena *scratch, const Form *form) {
  Span types = form_operand_types(form);
  uint32_t next = 0;
  for (uint32_t i = 0; i < DMA_MEMREFS; i++) {
    next += i == DMA_TAG;
    if (next >= types.count || !is_memref(pool, types.at[next]) || !is_ranked(pool, types.at[next]))
      return "needs a source, a target and a tag that are ranked memrefs, each with its indices";
    next += 1 + rank_of(pool, types.at[next]);
  }
  return next == types.count || next + 2 == types.count ? NULL : "has the wrong number of operands";
}

static void parse_metadata_types(Reader *r, OpState *op, const uint8_t *groups) {
  List types = {0};
  parse_type_list(r, &types);
  if (types.count % 2) fail_op(r, op, "needs a base, an offset, and as many strides as sizes");
  for (uint32_t i = 0; i < types.count; i++)
    add_type(r, op, groups[i < METADATA_SIZES ? i : METADATA_SIZES + (i > types.count / 2)], types.at[i]);
}

static void print_metadata_types(Printer *p, const uint8_t *groups) {
  print_types(p, form_result_types(p->form));
}

static void parse_bare_map(Reader *r, OpState *op, const uint8_t *slots) {
  List names = {0};
  IntegerList results = {0};
  for (bool more = begin_list(r, '(', ')'); more; more = continue_list(r, ')'))
    list_add(&r->scratch, &names, string_attribute(r->pool, parse_word(r)));
  expect_arrow(r);
  for (bool more = begin_list(r, '(', ')'); more; more = continue_list(r, ')')) {
    Term name = string_attribute(r->pool, peek_word(r));
    uint32_t dimension = 0;
    while (dimension < names.count && names.at[dimension] != name) dimension++;
    if (dimension == names.count) fail_expected(r, "a dimension of the map");
    parse_word(r);
    integers_add(&r->scratch, &results, dimension);
  }
  op->parts.attributes[slots[0]] = projection_map(r->pool, &r->scratch, names.count, integers_of(results));
}

static void print_bare_map(Printer *p, const uint8_t *slots) {
  Integers results = map_projection(p->pool, &p->scratch, slot_value(p, slots[0]));
  for (int side = 0; side < 2; side++) {
    print(p, side ? ") -> (" : "(");
    for (uint32_t i = 0; i < results.count; i++) {
      print(p, i ? ", d" : "d");
      print_integer(p, side ? results.at[i] : i);
    }
  }
  print(p, ")");
}

static const OpHooks hooks[] = {
    {OP_MEMREF_DMA_START, .check = check_dma},
    {0},
};

static const Directive directives[] = {
    {"prefetch_hints", parse_prefetch_hints, print_prefetch_hints}, // read, locality<3>, data
    {"memref_dma", parse_dma, print_dma},
    {"metadata_types", parse_metadata_types, print_metadata_types},
    {"bare_map", parse_bare_map, print_bare_map}, // (d0, d1) -> (d1, d0)
    {0},
};

static const Enumeration enumerations[] = {
    {"atomic_kind",
     "addf addi andi assign maximumf maxnumf maxs maxu minimumf minnumf mins minu mulf muli ori xori", NULL,
     "i64"},
    {0},
};

const DialectSyntax memref_syntax = {.hooks = hooks, .directives = directives, .enumerations = enumerations};

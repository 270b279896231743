#include "host/dialects/syntax/syntax.h"
#include "host/text/print/dense.h"
#include "host/text/read/dense.h"
#include "ir/dialects/memref/casts.h"
#include "ir/graph/slots/memref.h"
#include "ir/terms/affine_map.h"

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
  if (accept(r, ',')) parse_operands(r, op, groups[0]);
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

// How an attribute that is kept as text ends if it has a type, which is its last child.
static const char type_suffix[] = " : ";

static bool has_type_suffix(const Pool *pool, Term term) {
  Text text = term_text(pool, term);
  return kind_of(pool, term) == ATTRIBUTE_OPAQUE && text.length >= sizeof type_suffix &&
         !memcmp(text.at + text.length - sizeof type_suffix, type_suffix, sizeof type_suffix);
}

static Term parse_elements_of_type(Reader *r, Term type) {
  Text word = peek_word(r);
  if (*r->at == '#') return parse_attribute(r);
  const char *start = r->at, *opening = skip_space(start + word.length);
  if (text_is(word, "dense") && (*opening != '<' || !is_dense_kept_as_text(r, type, skip_space(opening + 1))))
    return parse_dense_of_type(r, type);
  bool is_elements = text_is(word, "dense") || text_is(word, "sparse") || text_is(word, "dense_resource");
  if (!is_elements || *opening != '<') fail_expected(r, "'uninitialized' or an elements attribute");
  Term bare = parse_opaque(r, ATTRIBUTE_OPAQUE, start, skip_brackets(opening));
  if (has_type_suffix(r->pool, bare)) return bare;
  List children = list_copy(&r->scratch, term_children(r->pool, bare));
  list_add(&r->scratch, &children, type);
  Text text = term_text(r->pool, bare);
  char *typed = NEW_ARRAY(&r->scratch, char, text.length + sizeof type_suffix);
  memcpy(mempcpy(typed, text.at, text.length), type_suffix, sizeof type_suffix);
  return intern(r->pool, ATTRIBUTE_OPAQUE, 0, list_span(children), typed, text.length + sizeof type_suffix);
}

static void parse_global_value(Reader *r, OpState *op, const uint8_t *slots) {
  Term type = op->parts.attributes[GLOBAL_TYPE];
  if (!accept(r, '=')) return;
  if (!is_global_type(r->pool, type)) fail_op(r, op, "needs the type of a memref with a static shape");
  op->parts.attributes[GLOBAL_VALUE] = accept_keyword(r, "uninitialized")
                                           ? r->pool->unit_attribute
                                           : parse_elements_of_type(r, tensor_like(r->pool, type));
}

static void print_global_value(Printer *p, const uint8_t *slots) {
  Term value = slot_value(p, GLOBAL_VALUE);
  if (!value) return;
  print(p, " = ");
  Span children = term_children(p->pool, value);
  if (value == p->pool->unit_attribute)
    print(p, "uninitialized");
  else if (kind_of(p->pool, value) == ATTRIBUTE_DENSE)
    print_dense_without_type(p, value);
  else if (has_type_suffix(p->pool, value))
    print_unaliased(p, intern(p->pool, ATTRIBUTE_OPAQUE, 0, subspan(children, 0, children.count - 1),
                              term_data(p->pool, value), term_size(p->pool, value) - sizeof type_suffix));
  else
    print_attribute(p, value);
}

static const char *check_yielding_body(Unit *u, Node op, Span arguments) {
  Node body = entry_block(u, op, 0);
  if (!may_be_same_types(u->pool, result_types(u, body), arguments))
    return "has a body with the wrong arguments";
  return ends_with_types(u, body, 0, result_types(u, op)) ? NULL
                                                          : "yields values that do not match its results";
}

static const char *check_scope(Unit *u, Node op) { return check_yielding_body(u, op, span(NULL, 0)); }
static const char *check_atomic_body(Unit *u, Node op) {
  FOR_CHILDREN (u, inner, entry_block(u, op, 0))
    if (is_built_in(opcode_of(u, inner)) && has_trait(u, inner, ANY_EFFECT) &&
        !has_trait(u, inner, EFFECTS_ON_MEMREFS))
      return "has an op with side effects in its body";
  return check_yielding_body(u, op, result_types(u, op));
}

static const Opcode in_scope[] = {OP_MEMREF_ALLOCA_SCOPE, OP_ABSENT},
                    in_atomic[] = {OP_MEMREF_GENERIC_ATOMIC_RMW, OP_ABSENT};

static const OpHooks hooks[] = {
    {OP_MEMREF_GENERIC_ATOMIC_RMW, .check_regions = check_atomic_body},
    {OP_MEMREF_ATOMIC_YIELD, .parents = in_atomic},
    {OP_MEMREF_ALLOCA_SCOPE, .check_regions = check_scope},
    {OP_MEMREF_ALLOCA_SCOPE_RETURN, .parents = in_scope},
    {0},
};

static const Directive directives[] = {
    {"prefetch_hints", parse_prefetch_hints, print_prefetch_hints}, // read, locality<3>, data
    {"global_value", parse_global_value, print_global_value},       // = dense<[1, 2]>
    {"memref_dma", parse_dma, print_dma},
    {"metadata_types", parse_metadata_types, print_metadata_types},
    {"bare_map", parse_bare_map, print_bare_map}, // (d0, d1) -> (d1, d0)
    {0},
};

const DialectSyntax memref_syntax = {.hooks = hooks, .directives = directives};

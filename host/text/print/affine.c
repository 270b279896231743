// The functions that write take the end of the text so far, which has room after it, and give the new end.
#include "host/text/print/affine.h"

// The nodes of a map lie in postfix order.
typedef struct PrintedNode {
  int64_t value;
  uint32_t kind, size;
} PrintedNode;

static inline const PrintedNode *right_of(const PrintedNode *e) { return e - 1; }
static inline const PrintedNode *left_of(const PrintedNode *e) { return e - 1 - e[-1].size; }
static inline bool is_operation(const PrintedNode *e) { return e->kind >= AFFINE_ADD; }

// A constant, or the constant factor of a product; otherwise 1.
static inline int64_t coefficient_of(const PrintedNode *e) {
  if (e->kind == AFFINE_MULTIPLY) e = right_of(e);
  return e->kind == AFFINE_CONSTANT ? e->value : 1;
}

PrintedMap open_printed_map(Printer *p, Term map) {
  Span words = map_words(p->pool, map);
  PrintedNode *node = NEW_ARRAY(&p->scratch, PrintedNode, words.count);
  for (const uint32_t *at = words.at, *end = at + words.count; at < end; node++) {
    node->kind = read_map_node(&at, &node->value);
    node->size = is_operation(node) ? left_of(node)->size + right_of(node)->size + 1 : 1;
  }
  uint32_t count = map_result_count(p->pool, map);
  const PrintedNode **results = NEW_ARRAY(&p->scratch, const PrintedNode *, count);
  for (uint32_t i = count; i--; node -= node[-1].size) results[i] = node - 1;
  return (PrintedMap){map_dimension_count(p->pool, map), count, results};
}

typedef struct {
  Printer *p;
  bool of_values;
  uint32_t first_operand, dimension_count;
  size_t room; // Enough for the whole expression, without the names of values.
} AffinePrinter;

enum { ROOM_FOR_NODE = 32, ROOM_FOR_DECLARATION = 16 };

static inline __attribute__((always_inline)) char *write_text(char *to, const char *text) {
  copy_bytes(to, text, strlen(text));
  return to + strlen(text);
}

static inline void end_text_at(Printer *p, const char *end) { p->out->length = (size_t)(end - p->out->at); }

static inline char *write_input_name(char *to, AffineKind kind, uint32_t position) {
  *to = kind == AFFINE_SYMBOL ? 's' : 'd';
  if (position > 9) return write_decimal(to + 1, position);
  to[1] = (char)('0' + position);
  return to + 2;
}

static char *write_value_input(const AffinePrinter *printer, char *to, const PrintedNode *e) {
  bool is_symbol = e->kind == AFFINE_SYMBOL;
  end_text_at(printer->p, is_symbol ? write_text(to, "symbol(") : to);
  print_operand(printer->p,
                printer->first_operand + (is_symbol ? printer->dimension_count : 0) + (uint32_t)e->value);
  to = buffer_reserve(printer->p->out, printer->room);
  return is_symbol ? write_text(to, ")") : to;
}

static inline char *write_constant(char *to, int64_t value) {
  // This magnitude is too large to be read back.
  if (value == INT64_MIN) return write_text(to, "(-9223372036854775807 - 1)");
  *to = '-';
  return write_decimal(to + (value < 0), absolute_value(value));
}

static char *write_operation(const AffinePrinter *printer, char *to, const PrintedNode *e);

static inline __attribute__((always_inline)) char *write_expression(const AffinePrinter *printer, char *to,
                                                                    const PrintedNode *e, bool is_factor) {
  if (e->kind == AFFINE_CONSTANT) return write_constant(to, e->value);
  if (!is_operation(e))
    return printer->of_values ? write_value_input(printer, to, e)
                              : write_input_name(to, (AffineKind)e->kind, (uint32_t)e->value);
  if (!is_factor) return write_operation(printer, to, e);
  return write_text(write_operation(printer, write_text(to, "("), e), ")");
}

// A negative multiple is spelled as a subtraction.
static inline char *write_summand(const AffinePrinter *printer, char *to, const PrintedNode *e) {
  int64_t factor = coefficient_of(e);
  if (factor >= 0 || factor == INT64_MIN) return write_expression(printer, write_text(to, " + "), e, false);
  to = write_text(to, " - ");
  if (is_operation(e)) {
    to = write_expression(printer, to, left_of(e), factor != -1 || left_of(e)->kind == AFFINE_ADD);
    if (factor == -1) return to;
    to = write_text(to, " * ");
  }
  return write_decimal(to, (uint64_t)-factor);
}

static char *write_operation(const AffinePrinter *printer, char *to, const PrintedNode *e) {
  if (e->kind == AFFINE_ADD)
    return write_summand(printer, write_expression(printer, to, left_of(e), false), right_of(e));
  bool is_negation = coefficient_of(e) == -1;
  to = write_expression(printer, is_negation ? write_text(to, "-") : to, left_of(e), true);
  if (is_negation) return to;
  to = e->kind == AFFINE_MULTIPLY       ? write_text(to, " * ")
       : e->kind == AFFINE_FLOOR_DIVIDE ? write_text(to, " floordiv ")
       : e->kind == AFFINE_MOD          ? write_text(to, " mod ")
                                        : write_text(to, " ceildiv ");
  return write_expression(printer, to, right_of(e), true);
}

static void print_expression(AffinePrinter printer, const PrintedNode *e) {
  printer.room = (size_t)e->size * ROOM_FOR_NODE;
  end_text_at(printer.p, write_expression(&printer, buffer_reserve(printer.p->out, printer.room), e, false));
}

void print_results_of_values(Printer *p, const PrintedMap *map, Segment results, uint32_t first_operand) {
  for (uint32_t i = 0; i < results.count; i++) {
    print_comma(p, i);
    print_expression((AffinePrinter){p, true, first_operand, map->dimension_count},
                     map->results[results.first + i]);
  }
}

static char *write_declarations(char *to, AffineKind kind, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) to = write_input_name(i ? write_text(to, ", ") : to, kind, i);
  return to;
}

// `(d0, d1)[s0]`
static void print_declarations(Printer *p, Term map) {
  uint32_t symbol_count = map_symbol_count(p->pool, map);
  char *to = buffer_reserve(p->out, ((size_t)map_input_count(p->pool, map) + 1) * ROOM_FOR_DECLARATION);
  to = write_text(
      write_declarations(write_text(to, "("), AFFINE_DIMENSION, map_dimension_count(p->pool, map)), ")");
  if (symbol_count)
    to = write_text(write_declarations(write_text(to, "["), AFFINE_SYMBOL, symbol_count), "]");
  end_text_at(p, to);
}

// `is_equality` is NULL for a map.
static void print_results(Printer *p, Term term, const uint32_t *is_equality) {
  Arena mark = p->scratch;
  PrintedMap map = open_printed_map(p, term);
  for (uint32_t i = 0; i < map.result_count; i++) {
    print_comma(p, i);
    print_expression((AffinePrinter){.p = p}, map.results[i]);
    if (is_equality) print(p, is_equality[i] ? " == 0" : " >= 0");
  }
  print(p, ")>");
  arena_rewind(&p->scratch, &mark);
}

void print_affine_map(Printer *p, Term map) {
  print(p, "affine_map<");
  print_declarations(p, map);
  print(p, " -> (");
  print_results(p, map, NULL);
}

void print_integer_set(Printer *p, Term set) {
  print(p, "affine_set<");
  print_declarations(p, set);
  print(p, " : (");
  print_results(p, set, set_equalities(p->pool, set));
}

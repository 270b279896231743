#include "host/print/affine.h"

typedef struct {
  Printer *p;
  bool of_values;
  uint32_t first_operand, dimension_count;
} AffinePrinter;

static void print_input_name(Printer *p, char letter, uint32_t position) {
  char *at = buffer_reserve(p->out, 0);
  *at = letter;
  p->out->length = (size_t)(write_decimal(at + 1, position) - p->out->at);
}

static void print_leaf(const AffinePrinter *printer, Expression e) {
  Printer *p = printer->p;
  if (is_affine_number(e, INT64_MIN)) {
    print(p, "(-9223372036854775807 - 1)"); // Its magnitude is too large to be read back.
  } else if (is_affine_constant(e)) {
    print_integer(p, e->value);
  } else if (!printer->of_values) {
    print_input_name(p, e->kind == AFFINE_SYMBOL ? 's' : 'd', (uint32_t)e->value);
  } else {
    if (e->kind == AFFINE_SYMBOL) print(p, "symbol(");
    print_operand(p, printer->first_operand + input_number(e, printer->dimension_count));
    if (e->kind == AFFINE_SYMBOL) print(p, ")");
  }
}

static void print_expression(const AffinePrinter *printer, Expression e);

static void print_factor(const AffinePrinter *printer, Expression e) {
  if (!e->left) {
    print_leaf(printer, e);
    return;
  }
  print(printer->p, "(");
  print_expression(printer, e);
  print(printer->p, ")");
}

// A negative multiple is spelled as a subtraction.
static void print_summand(const AffinePrinter *printer, Expression e) {
  Printer *p = printer->p;
  int64_t factor = is_by_constant(e, AFFINE_MULTIPLY) ? e->right->value
                   : is_affine_constant(e)            ? e->value
                                                      : 1;
  if (factor >= 0 || factor == INT64_MIN) {
    print(p, " + ");
    print_expression(printer, e);
    return;
  }
  print(p, " - ");
  if (e->left && factor == -1) {
    e->left->kind == AFFINE_ADD ? print_factor(printer, e->left) : print_expression(printer, e->left);
    return;
  }
  if (e->left) {
    print_factor(printer, e->left);
    print(p, " * ");
  }
  print_integer(p, -factor);
}

static void print_expression(const AffinePrinter *printer, Expression e) {
  static const char *const operators[] = {[AFFINE_MULTIPLY] = " * ",
                                          [AFFINE_MOD] = " mod ",
                                          [AFFINE_FLOOR_DIVIDE] = " floordiv ",
                                          [AFFINE_CEIL_DIVIDE] = " ceildiv "};
  if (!e->left) {
    print_leaf(printer, e);
  } else if (e->kind == AFFINE_ADD) {
    print_expression(printer, e->left);
    print_summand(printer, e->right);
  } else if (e->kind == AFFINE_MULTIPLY && is_affine_number(e->right, -1)) {
    print(printer->p, "-");
    print_factor(printer, e->left);
  } else {
    print_factor(printer, e->left);
    print(printer->p, operators[e->kind]);
    print_factor(printer, e->right);
  }
}

void print_expression_of_values(Printer *p, const AffineMap *map, uint32_t result, uint32_t first_operand) {
  print_expression(&(AffinePrinter){p, true, first_operand, map->dimension_count}, map->results[result]);
}

static void print_declarations(Printer *p, char letter, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    print_comma(p, i);
    print_input_name(p, letter, i);
  }
}

static void print_map_or_set(Printer *p, Term term, const char *opening, const char *separator) {
  Arena mark = p->scratch;
  AffineMap map = open_map(p->pool, &p->scratch, term);
  print(p, opening);
  print_declarations(p, 'd', map.dimension_count);
  print(p, map.symbol_count ? ")[" : ")");
  print_declarations(p, 's', map.symbol_count);
  if (map.symbol_count) print(p, "]");
  print(p, separator);
  for (uint32_t i = 0; i < map.result_count; i++) {
    print_comma(p, i);
    print_expression(&(AffinePrinter){.p = p}, map.results[i]);
    if (map.is_equality) print(p, map.is_equality[i] ? " == 0" : " >= 0");
  }
  print(p, ")>");
  arena_rewind(&p->scratch, &mark);
}

void print_affine_map(Printer *p, Term map) { print_map_or_set(p, map, "affine_map<(", " -> ("); }
void print_integer_set(Printer *p, Term set) { print_map_or_set(p, set, "affine_set<(", " : ("); }

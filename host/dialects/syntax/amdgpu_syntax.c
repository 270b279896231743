#include "host/dialects/syntax/syntax.h"

static void parse_matrix_sizes(Reader *r, OpState *op, const uint8_t *slots) {
  for (int i = 0; i < 3; i++) {
    if (i) expect(r, 'x');
    const char *end = skip_class(r->at, CHAR_DIGIT);
    if (end == r->at || end - r->at > 9) fail_expected(r, "three sizes, such as '16x16x4'");
    op->parts.attributes[slots[i]] = i32_attribute(r->pool, strtol(r->at, NULL, 10));
    advance_to(r, end);
  }
}

static void print_matrix_sizes(Printer *p, const uint8_t *slots) {
  for (int i = 0; i < 3; i++) {
    if (i) print(p, "x");
    print_slot(p, slots[i]);
  }
}

static const Directive directives[] = {
    {"matrix_sizes", parse_matrix_sizes, print_matrix_sizes}, // 16x16x4
    {0},
};

const DialectSyntax amdgpu_syntax = {.directives = directives};

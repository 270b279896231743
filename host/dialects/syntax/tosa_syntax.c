// The attribute dictionary of TOSA's ops that have enumerations, as in `{axis = 0 : i32, nan_mode = IGNORE}`.
#include "host/dialects/syntax/syntax.h"

static void parse_tosa_attributes(Reader *r, OpState *op, const uint8_t *unused) {
  if (*r->at != '{') return;
  for (bool more = begin_list(r, '{', '}'); more; more = continue_list(r, '}')) {
    Term name = string_attribute(r->pool, *r->at == '"' ? parse_string(r) : parse_word(r));
    int slot = slot_of_entry(r->pool, op->signature, name);
    expect(r, '=');
    if (slot >= 0 && op->signature->slots[slot].kind == SLOT_ENUMERATION && peek_word(r).length) {
      parse_slot(r, op, (uint32_t)slot);
      // Every release with this syntax has the same defaults, so that one need not be kept.
      if (op->parts.attributes[slot] == op->signature->slots[slot].fallback)
        op->parts.attributes[slot] = NONE;
    } else {
      list_add(&r->scratch, &op->entries, name);
      list_add(&r->scratch, &op->entries, parse_attribute(r));
    }
  }
}

static int compare_entries(const void *a, const void *b, void *pool) {
  return compare_text(term_text(pool, *(const Term *)a), term_text(pool, *(const Term *)b));
}

static void print_tosa_attributes(Printer *p, const uint8_t *unused) {
  List entries = list_copy(&p->scratch, term_children(p->pool, p->form->extra));
  for (uint32_t slot = 0; slot < p->signature->slot_count; slot++) {
    Term entry[] = {p->signature->slots[slot].name, slot_value(p, slot)};
    if (entry[1]) list_extend(&p->scratch, &entries, span(entry, 2));
  }
  if (!entries.count) return;
  qsort_r(entries.at, entries.count / 2, 2 * sizeof(Term), compare_entries, p->pool);
  for (uint32_t i = 0; i < entries.count; i += 2) {
    Term name[] = {entries.at[i], p->pool->unit_attribute};
    int slot = slot_of_entry(p->pool, p->signature, *name);
    print(p, i ? ", " : " {");
    print_entries(p, span(name, 2));
    print(p, " = ");
    bool is_case = slot >= 0 && p->signature->slots[slot].kind == SLOT_ENUMERATION;
    is_case ? print_slot(p, (uint32_t)slot) : print_attribute(p, entries.at[i + 1]);
  }
  print(p, "}");
}

static const Directive directives[] = {
    {"tosa_attributes", parse_tosa_attributes, print_tosa_attributes},
    {0},
};

const DialectSyntax tosa_syntax = {.directives = directives};

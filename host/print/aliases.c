#include "host/print/aliases.h"

#include "host/print/templates.h"

// A term's memo leads to its alias, and a name's memo to the alias that has that name.
static PrintedAlias *alias_of(Printer *p, Term term) {
  const TermMemo *memo = memo_of(p->context, term);
  return memo->alias_epoch == p->alias_epoch ? &p->aliases[memo->alias] : NULL;
}

static void link_alias(Printer *p, Term term, uint32_t index) {
  TermMemo *memo = memo_of(p->context, term);
  if (memo->alias_epoch == p->alias_epoch) return;
  memo->alias_epoch = p->alias_epoch;
  memo->alias = index;
}

static bool is_aliasable(const Pool *pool, Term term) {
  TermKind kind = kind_of(pool, term);
  return kind == ATTRIBUTE_MAP || kind == ATTRIBUTE_SET || kind == TYPE_OPAQUE || kind == ATTRIBUTE_OPAQUE;
}

void begin_aliases(Printer *p, bool only_used) {
  p->alias_epoch++;
  p->next_map = p->next_set = 0;
  p->alias_count = p->module->alias_count;
  RESERVE(p->aliases, p->alias_capacity, p->alias_count);
  for (uint32_t i = 0; i < p->alias_count; i++) {
    const Alias *alias = &p->module->aliases[i];
    bool wanted = !only_used || p->aliases[i].used;
    p->aliases[i] = (PrintedAlias){.target = alias->target, .name = alias->name};
    if (!wanted) continue;
    link_alias(p, alias->name, i);
    if (kind_of(p->pool, alias->target) != ATTRIBUTE_MAP &&
        kind_of(p->pool, alias->target) != ATTRIBUTE_SET && is_aliasable(p->pool, alias->target))
      link_alias(p, alias->target, i);
  }
}

static void print_alias_name(Printer *p, const PrintedAlias *alias) {
  if (alias->name) {
    print_text(p, term_text(p->pool, alias->name));
    return;
  }
  print(p, kind_of(p->pool, alias->target) == ATTRIBUTE_MAP ? "#map" : "#set");
  if (alias->number) print_integer(p, alias->number);
}

// The module's own alias of the name that a generated one would have, or NULL.
static PrintedAlias *namesake(Printer *p, const PrintedAlias *generated) {
  if (!p->module->alias_count) return NULL;
  size_t start = p->out->length;
  print_alias_name(p, generated);
  Term name = string_attribute(p->pool, text_span(p->out->at + start, p->out->length - start));
  p->out->length = start;
  return alias_of(p, name);
}

static PrintedAlias *generate_alias(Printer *p, Term term) {
  uint32_t *next = kind_of(p->pool, term) == ATTRIBUTE_MAP ? &p->next_map : &p->next_set;
  PrintedAlias alias = {.target = term, .number = (*next)++};
  while (namesake(p, &alias)) alias.number = (*next)++;
  RESERVE(p->aliases, p->alias_capacity, p->alias_count + 1);
  link_alias(p, term, p->alias_count);
  p->aliases[p->alias_count] = alias;
  return &p->aliases[p->alias_count++];
}

void print_aliased(Printer *p, Term term) {
  if (p->recording) {
    record_hole(p, HOLE_TERM, term);
    return;
  }
  TermKind kind = kind_of(p->pool, term);
  PrintedAlias *alias =
      !p->module
          ? NULL
          : alias_of(p, kind == TERM_ALIAS ? string_attribute(p->pool, term_text(p->pool, term)) : term);
  if (!alias && p->module && (kind == ATTRIBUTE_MAP || kind == ATTRIBUTE_SET))
    alias = generate_alias(p, term);
  if (alias) {
    alias->used = true;
    print_alias_name(p, alias);
  } else {
    print_unaliased(p, kind == TERM_ALIAS ? term_child(p->pool, term, 0) : term);
  }
}

bool has_needless_reservation(const Printer *p) {
  for (uint32_t i = 0; i < p->module->alias_count; i++) {
    Text name = term_text(p->pool, p->aliases[i].name);
    if (!p->aliases[i].used && name.length >= 4 &&
        (!memcmp(name.at, "#map", 4) || !memcmp(name.at, "#set", 4)))
      return true;
  }
  return false;
}

static void print_definition(Printer *p, uint32_t index) {
  print_alias_name(p, &p->aliases[index]);
  print(p, " = ");
  print_unaliased(p, p->aliases[index].target);
  print(p, "\n");
}

// A definition may use the aliases of shallower terms, so this order puts each before its uses.
static int compare_definitions(const void *a, const void *b, void *printer) {
  const Printer *p = printer;
  uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
  int difference = term_header(p->pool, p->aliases[left].target)->depth -
                   term_header(p->pool, p->aliases[right].target)->depth;
  return difference ? difference : left < right ? -1 : 1;
}

// Gives the module's own aliases that are in use, in order. Printing one finds the aliases that it uses.
static List own_aliases_in_use(Printer *p) {
  List order = {0}, used = {0};
  for (uint32_t i = 0; i < p->module->alias_count; i++) list_add(&p->scratch, &order, i);
  if (order.count) qsort_r(order.at, order.count, sizeof *order.at, compare_definitions, p);
  for (uint32_t i = order.count; i--;)
    if (p->aliases[order.at[i]].used) print_definition(p, order.at[i]);
  for (uint32_t i = 0; i < order.count; i++)
    if (p->aliases[order.at[i]].used) list_add(&p->scratch, &used, order.at[i]);
  return used;
}

void insert_alias_definitions(Printer *p, size_t start) {
  Buffer *out = p->out;
  p->out = &p->definitions;
  List own = own_aliases_in_use(p);
  p->definitions.length = 0;
  for (TermKind kind = ATTRIBUTE_MAP; kind <= ATTRIBUTE_SET; kind++)
    for (uint32_t i = p->module->alias_count; i < p->alias_count; i++)
      if (kind_of(p->pool, p->aliases[i].target) == kind) print_definition(p, i);
  for (uint32_t i = 0; i < own.count; i++) print_definition(p, own.at[i]);
  p->out = out;
  size_t size = p->definitions.length;
  if (!size) return;
  buffer_reserve(out, size);
  memmove(out->at + start + size, out->at + start, out->length - start);
  memcpy(out->at + start, p->definitions.at, size);
  out->length += size;
}

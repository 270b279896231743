#include "host/text/print/aliases.h"

#include <ctype.h>

#include "host/text/print/form_texts.h"
#include "host/text/print/holes.h"

// A term's memo leads to its alias, and a name's memo to the alias that has that name.
static PrintedAlias *alias_of(Printer *p, Term term) {
  const TermMemo *memo = memo_of(p->context, term);
  return memo->alias_epoch == p->alias_epoch ? &p->aliases[memo->alias] : NULL;
}

static void link_alias(Printer *p, Term term, uint32_t index) {
  TermMemo *memo = memo_of(p->context, term);
  memo->alias_epoch = p->alias_epoch;
  memo->alias = index;
}

static bool is_location(const Printer *p, Term term) { return kind_of(p->pool, term) == ATTRIBUTE_LOCATION; }

static bool is_plain_location(const Printer *p, Term term) {
  Span children = term_children(p->pool, term);
  return is_location(p, term) && children.count <= 1 &&
         (!children.count || kind_of(p->pool, *children.at) == ATTRIBUTE_STRING);
}

// `loc(unknown)` counts as deep as a location that has only a string in it, and yet precedes those that use
// it.
static int depth_of(const Printer *p, Term term) {
  enum { PLAIN_LOCATION = 3 };
  return is_plain_location(p, term) ? PLAIN_LOCATION : term_header(p->pool, term)->depth * 2;
}

// `#a2` comes before `#a10`, and generated names last.
static int compare_alias_names(const Printer *p, const PrintedAlias *a, const PrintedAlias *b) {
  if (!a->name || !b->name) return !a->name - !b->name;
  Text names[] = {term_text(p->pool, a->name), term_text(p->pool, b->name)}, stems[] = {names[0], names[1]};
  for (size_t i = 0; i < COUNT_OF(stems); i++)
    while (isdigit((unsigned char)stems[i].at[stems[i].length - 1])) stems[i].length--;
  int order = compare_text(stems[0], stems[1]);
  if (!order) order = (names[0].length > names[1].length) - (names[0].length < names[1].length);
  return order ? order : compare_text(names[0], names[1]);
}

// A definition may use the aliases of shallower terms, so this order puts each before its uses.
static int compare_definitions(const void *a, const void *b, void *printer) {
  const Printer *p = printer;
  uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
  int difference = depth_of(p, p->aliases[left].target) - depth_of(p, p->aliases[right].target);
  if (!difference) difference = compare_alias_names(p, &p->aliases[left], &p->aliases[right]);
  return difference ? difference : left < right ? -1 : 1;
}

static void sort_definitions(Printer *p, List *aliases) {
  if (aliases->count) qsort_r(aliases->at, aliases->count, sizeof *aliases->at, compare_definitions, p);
}

static List generated_locations(Printer *p) {
  List aliases = {0};
  for (uint32_t i = p->module->alias_count; i < p->alias_count; i++)
    if (is_location(p, p->aliases[i].target)) list_add(&p->scratch, &aliases, i);
  sort_definitions(p, &aliases);
  return aliases;
}

static PrintedAlias *generate_alias(Printer *p, Term term);

void begin_aliases(Printer *p, bool again) {
  List locations = again ? generated_locations(p) : (List){0};
  for (uint32_t i = 0; i < locations.count; i++) locations.at[i] = p->aliases[locations.at[i]].target;
  p->alias_epoch++;
  p->next_map = p->next_set = p->next_location = 0;
  p->alias_count = p->module->alias_count;
  RESERVE(p->aliases, p->alias_capacity, p->alias_count);
  for (uint32_t i = 0; i < p->alias_count; i++) {
    const Alias *alias = &p->module->aliases[i];
    bool wanted = !again || p->aliases[i].used || !alias->target;
    p->aliases[i] = (PrintedAlias){.target = alias->target, .name = alias->name};
    if (!wanted || (!alias->target && alias_of(p, alias->name))) continue;
    link_alias(p, alias->name, i);
    TermKind kind = kind_of(p->pool, alias->target);
    if (kind != TYPE_OPAQUE && kind != ATTRIBUTE_OPAQUE) continue;
    const PrintedAlias *rival = alias_of(p, alias->target);
    if (!rival || compare_alias_names(p, &p->aliases[i], rival) < 0) link_alias(p, alias->target, i);
  }
  for (uint32_t i = 0; i < locations.count; i++) generate_alias(p, locations.at[i]);
}

static void print_alias_name(Printer *p, const PrintedAlias *alias) {
  if (alias->name) {
    print_text(p, term_text(p->pool, alias->name));
    return;
  }
  TermKind kind = kind_of(p->pool, alias->target);
  print(p, kind == ATTRIBUTE_MAP ? "#map" : kind == ATTRIBUTE_SET ? "#set" : "#loc");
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
  TermKind kind = kind_of(p->pool, term);
  uint32_t *next = kind == ATTRIBUTE_MAP   ? &p->next_map
                   : kind == ATTRIBUTE_SET ? &p->next_set
                                           : &p->next_location;
  PrintedAlias alias = {.target = term, .number = (*next)++};
  while (namesake(p, &alias)) alias.number = (*next)++;
  RESERVE(p->aliases, p->alias_capacity, p->alias_count + 1);
  link_alias(p, term, p->alias_count);
  p->aliases[p->alias_count] = alias;
  return &p->aliases[p->alias_count++];
}

void use_location_alias(Printer *p, Term location, bool early) {
  if (!has_aliases(p)) return;
  PrintedAlias *alias = alias_of(p, location);
  if (alias && (alias->used || !early)) return;
  (alias ? alias : generate_alias(p, location))->used = early;
  for (uint32_t i = 0; i < term_children(p->pool, location).count; i++)
    if (is_location(p, term_child(p->pool, location, i)))
      use_location_alias(p, term_child(p->pool, location, i), early);
}

void print_deferred_alias(Printer *p, Term location) {
  if (!has_aliases(p)) {
    print_bare_location(p, location);
    return;
  }
  use_location_alias(p, location, false);
  print_alias_name(p, alias_of(p, location));
}

void print_aliased(Printer *p, Term term) {
  p->aliased_count++;
  if (p->recording) {
    record_hole(p, HOLE_TERM, term);
    return;
  }
  if (p->out == p->out_with_holes) {
    write_alias_hole(buffer_reserve(p->out, ALIAS_HOLE_SIZE), term);
    p->out->length += ALIAS_HOLE_SIZE;
    return;
  }
  TermKind kind = kind_of(p->pool, term);
  if (kind == ATTRIBUTE_OPAQUE && p->module && !p->module->alias_count &&
      !term_children(p->pool, term).count) {
    buffer_append_loosely(p->out, term_data(p->pool, term), term_size(p->pool, term));
    return;
  }
  if (kind == ATTRIBUTE_LOCATION && p->module) use_location_alias(p, term, true);
  // A dense constant has no alias, and its memo is not a TermMemo: it leads to the form of its constant op.
  PrintedAlias *alias =
      !has_aliases(p) || kind == ATTRIBUTE_DENSE
          ? NULL
          : alias_of(p, kind == TERM_ALIAS ? string_attribute(p->pool, term_text(p->pool, term)) : term);
  if (!alias && has_aliases(p) && (kind == ATTRIBUTE_MAP || kind == ATTRIBUTE_SET))
    alias = generate_alias(p, term);
  if (alias) {
    alias->used = true;
    print_alias_name(p, alias);
    // The definition comes before the module, and so must those that it uses.
    for (uint32_t i = 0; kind == TERM_ALIAS && i < term_children(p->pool, term_child(p->pool, term, 0)).count;
         i++) {
      Term part = term_child(p->pool, term_child(p->pool, term, 0), i);
      if (is_location(p, part)) use_location_alias(p, part, true);
    }
  } else {
    print_unaliased(p, kind == TERM_ALIAS ? term_child(p->pool, term, 0) : term);
  }
}

bool needs_other_names(const Printer *p) {
  for (uint32_t i = 0; i < p->module->alias_count; i++) {
    Text name = term_text(p->pool, p->aliases[i].name);
    if (!p->aliases[i].used && p->aliases[i].target && name.length >= 4 &&
        (!memcmp(name.at, "#map", 4) || !memcmp(name.at, "#set", 4)))
      return true;
  }
  return p->next_location;
}

static void print_definition(Printer *p, uint32_t index) {
  print_alias_name(p, &p->aliases[index]);
  print(p, " = ");
  print_unaliased(p, p->aliases[index].target);
  print(p, "\n");
}

// Printing a definition finds the aliases that it uses: the module's own are shallower, and new ones are
// last.
static void find_aliases_in_definitions(Printer *p) {
  List own = {0};
  for (uint32_t i = 0; i < p->module->alias_count; i++)
    if (p->aliases[i].target) list_add(&p->scratch, &own, i);
  sort_definitions(p, &own);
  for (uint32_t generated = p->module->alias_count, i = own.count;;) {
    for (; generated < p->alias_count; generated++)
      if (is_location(p, p->aliases[generated].target)) print_definition(p, generated);
    if (!i--) return;
    if (p->aliases[own.at[i]].used) print_definition(p, own.at[i]);
  }
}

static void print_early_definitions(Printer *p) {
  List others = {0};
  for (uint32_t i = 0; i < p->alias_count; i++)
    if (p->aliases[i].used && (p->aliases[i].name || is_location(p, p->aliases[i].target)))
      list_add(&p->scratch, &others, i);
  sort_definitions(p, &others);
  for (uint32_t i = 0; i < others.count; i++)
    if (is_plain_location(p, p->aliases[others.at[i]].target)) print_definition(p, others.at[i]);
  for (TermKind kind = ATTRIBUTE_MAP; kind <= ATTRIBUTE_SET; kind++)
    for (uint32_t i = p->module->alias_count; i < p->alias_count; i++)
      if (kind_of(p->pool, p->aliases[i].target) == kind) print_definition(p, i);
  for (uint32_t i = 0; i < others.count; i++)
    if (!is_plain_location(p, p->aliases[others.at[i]].target)) print_definition(p, others.at[i]);
}

void insert_alias_definitions(Printer *p, size_t start) {
  Buffer *out = p->out;
  p->out = &p->definitions;
  find_aliases_in_definitions(p);
  p->definitions.length = 0;
  print_early_definitions(p);
  p->out = out;
  List locations = p->next_location ? generated_locations(p) : (List){0};
  for (uint32_t i = 0; i < locations.count; i++)
    if (!p->aliases[locations.at[i]].used) print_definition(p, locations.at[i]);
  size_t size = p->definitions.length;
  if (!size) return;
  buffer_reserve(out, size);
  memmove(out->at + start + size, out->at + start, out->length - start);
  memcpy(out->at + start, p->definitions.at, size);
  out->length += size;
}

// Locations. As in mlir-opt each gets an alias, and an argument's is also spelled out.
#include "host/text/print/aliases.h"
#include "host/text/syntax/origins.h"

// Gives NONE if nothing is to be printed.
static Term location_or_unknown(Printer *p, Term location) {
  if (kind_of(p->pool, location) == ATTRIBUTE_LOCATION) return location;
  return p->options.only_known_locations
             ? NONE
             : intern(p->pool, ATTRIBUTE_LOCATION, 0, span(NULL, 0), "unknown", strlen("unknown"));
}

// Once a rule has added or removed an argument, the block's locations no longer match up.
static Term argument_location(Printer *p, const Unit *u, Node block, uint32_t index) {
  Term all = u->location ? u->location[block] : NONE;
  bool matches =
      kind_of(p->pool, all) == ATTRIBUTE_ARRAY && term_children(p->pool, all).count == result_count(u, block);
  return location_or_unknown(p, matches ? term_child(p->pool, all, index) : NONE);
}

void print_bare_location(Printer *p, Term location) {
  Text text = term_text(p->pool, location);
  Span children = term_children(p->pool, location);
  for (uint32_t i = 0; i < children.count; i++) {
    uint32_t length = (uint32_t)strlen(text.at);
    print_text(p, text_span(text.at, length));
    if (p->module && kind_of(p->pool, children.at[i]) == ATTRIBUTE_LOCATION)
      print_deferred_alias(p, children.at[i]);
    else
      print_attribute(p, children.at[i]);
    text = text_span(text.at + length + 1, text.length - length - 1);
  }
  print_text(p, text);
}

void print_location_attribute(Printer *p, Term location) {
  print(p, "loc(");
  print_bare_location(p, location);
  print(p, ")");
}

static Term op_location(Printer *p, Node op) {
  Term location = p->unit->location ? p->unit->location[op] : NONE;
  return location_or_unknown(p, is_origin(p->pool, location) ? term_child(p->pool, location, 0) : location);
}

void number_location(Printer *p, Node op) {
  Term location = op_location(p, op);
  if (location) use_location_alias(p, location, false);
}

void print_location(Printer *p, Node node) {
  Term location = op_location(p, node);
  if (!location) return;
  print(p, " loc(");
  print_deferred_alias(p, location);
  print(p, ")");
}

void print_argument_location(Printer *p, Node block, uint32_t index) {
  if (!p->options.locations) return;
  Term location = argument_location(p, p->unit, block, index);
  if (!location) return;
  use_location_alias(p, location, true);
  print(p, " ");
  print_location_attribute(p, location);
}

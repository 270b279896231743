// A location is an ATTRIBUTE_LOCATION whose text is what stands inside `loc(...)`, in mlir-opt's spelling.
#include "host/text/read/locations.h"

#include "host/text/read/boundaries.h"
#include "host/text/syntax/origins.h"

static uint32_t reference_to(const Reader *r, const char *at) { return position_of(r, at) + 1; }

Term parse_optional_location(Reader *r) {
  const char *start = r->at;
  if (!accept_keyword(r, "loc")) return NONE;
  if (*r->at != '(') fail_expected(r, "'(' after 'loc'");
  const char *alias_end = r->at[1] == '#' ? skip_class(r->at + 2, CHAR_NAME) : r->at;
  advance_to(r, *alias_end == ')' ? alias_end + 1 : skip_brackets(r->at));
  return r->options.keep_locations ? reference_to(r, start) : NONE;
}

typedef struct {
  char *text;
  uint32_t length, capacity;
  List children;
} LocationParts;

static void add_text(Reader *r, LocationParts *parts, Text text) {
  while (parts->length + text.length > parts->capacity)
    parts->text = arena_grow_array(&r->scratch, parts->text, &parts->capacity, 1);
  copy_bytes(parts->text + parts->length, text.at, text.length);
  parts->length += text.length;
}

static void add_child(Reader *r, LocationParts *parts, const char *before, Term child) {
  add_text(r, parts, text_span(before, strlen(before) + 1));
  list_add(&r->scratch, &parts->children, child);
}

static void add_number(Reader *r, LocationParts *parts, const char *before, uint64_t number) {
  char digits[24];
  add_text(r, parts, text_of(before));
  add_text(r, parts, text_span(digits, (size_t)(write_decimal(digits, number) - digits)));
}

static Term intern_location(Reader *r, const LocationParts *parts) {
  return intern(r->pool, ATTRIBUTE_LOCATION, 0, list_span(parts->children), parts->text, parts->length);
}

static bool is_unknown_location(const Reader *r, Term location) {
  return text_is(term_text(r->pool, location), "unknown");
}

static Term parse_location_body(Reader *r);

static void parse_coordinate(Reader *r, LocationParts *parts, const char *before) {
  if (!is_class(*r->at, CHAR_DIGIT)) fail_expected(r, "a line or column number");
  add_number(r, parts, before, (uint64_t)parse_integer(r));
}

// `"file":1:2 to 3:4`, `"name"` or `"name"(location)`.
static void parse_named_location(Reader *r, LocationParts *parts) {
  add_child(r, parts, "", string_attribute(r->pool, parse_string(r)));
  if (accept(r, '(')) {
    Term child = parse_location_body(r);
    expect(r, ')');
    if (is_unknown_location(r, child)) return;
    add_child(r, parts, "(", child);
    add_text(r, parts, text_of(")"));
  } else if (accept(r, ':')) {
    parse_coordinate(r, parts, ":");
    accept(r, ':') ? parse_coordinate(r, parts, ":") : add_text(r, parts, text_of(":0"));
    if (!accept_keyword(r, "to")) return;
    *r->at == ':' ? add_text(r, parts, text_of(" to ")) : parse_coordinate(r, parts, " to ");
    expect(r, ':');
    parse_coordinate(r, parts, ":");
  }
}

static void parse_call_site(Reader *r, LocationParts *parts) {
  expect(r, '(');
  add_child(r, parts, "callsite(", parse_location_body(r));
  expect_keyword(r, "at");
  add_child(r, parts, " at ", parse_location_body(r));
  expect(r, ')');
  add_text(r, parts, text_of(")"));
}

static void parse_fused(Reader *r, LocationParts *parts) {
  add_text(r, parts, text_of("fused"));
  if (accept(r, '<')) {
    add_child(r, parts, "<", parse_attribute(r));
    expect(r, '>');
    add_text(r, parts, text_of(">"));
  }
  add_text(r, parts, text_of("["));
  const char *separator = "";
  for (bool more = begin_list(r, '[', ']'); more; more = continue_list(r, ']'), separator = ", ")
    add_child(r, parts, separator, parse_location_body(r));
  add_text(r, parts, text_of("]"));
}

static Term parse_location_body(Reader *r) {
  const char *start = r->at;
  LocationParts parts = {0};
  enter_term(r);
  if (*start == '#') {
    Term term = parse_sigil_term(r);
    if (kind_of(r->pool, term) == ATTRIBUTE_LOCATION) return leave_term(r, term);
    if (kind_of(r->pool, term) != ATTRIBUTE_OPAQUE) fail_at(start, "expected a location");
    add_child(r, &parts, "", term);
  } else if (*start == '"') {
    parse_named_location(r, &parts);
  } else if (accept_keyword(r, "callsite")) {
    parse_call_site(r, &parts);
  } else if (accept_keyword(r, "fused")) {
    parse_fused(r, &parts);
  } else if (accept_keyword(r, "unknown")) {
    add_text(r, &parts, text_of("unknown"));
  } else {
    fail_expected(r, "a location");
  }
  Term location = intern_location(r, &parts);
  if (term_header(r->pool, location)->depth > MAX_NESTING)
    fail_at(start, "locations nest more than %d deep", MAX_NESTING);
  return leave_term(r, location);
}

Term parse_location(Reader *r) {
  expect_keyword(r, "loc");
  expect(r, '(');
  Term location = parse_location_body(r);
  expect(r, ')');
  return location;
}

static const char *find_argument_place(Reader *r, const char *name) {
  const char *at = skip_space(name + name_at(name).length);
  if (*at != ':') return is_location(at) ? at : name;
  for (at = skip_space(at + 1); !is_location(at); at = skip_space(at)) {
    if (strchr(",)]}>%^\"", *at) || (*at == '{' && is_region(r, at) == IS)) return name;
    at = strchr("<([{", *at)        ? skip_brackets(at)
         : *at == '!'               ? skip_token(at)
         : is_class(*at, CHAR_WORD) ? skip_class(at, CHAR_WORD)
                                    : at + 1 + (*at == '-' && at[1] == '>');
  }
  return at;
}

typedef struct {
  Reader *r;
  const char *place;
} PlaceSearch;

static void search_for_place(void *argument) {
  PlaceSearch *search = argument;
  search->place = find_argument_place(search->r, search->place);
}

// In the header of an unknown op the brackets need not balance, since a `<` may be a comparison.
const char *argument_place(Reader *r, const char *name) {
  PlaceSearch search = {r, name};
  Failure failure;
  if (!attempt(search_for_place, &search, &failure) && failure.kind != FAILURE_INPUT) fail_again(&failure);
  return search.place;
}

uint32_t refer_to_arguments(Reader *r, Span names) {
  IntegerList references = {0};
  for (uint32_t i = 0; i < names.count; i++) {
    const char *name = r->text + names.at[i];
    integers_add(&r->scratch, &references,
                 reference_to(r, r->options.keep_names ? name : argument_place(r, name)));
  }
  return integers_attribute(r->pool, r->pool->i64_type, integers_of(references));
}

void refer_to_own_places(Reader *r) {
  Unit *u = &r->builder->unit;
  if (r->options.keep_origins)
    r->module->units[r->builder->index].positions =
        list_copy(&r->module->storage, span(r->builder->position, u->node_count)).at;
  for (Node node = ROOT; node < u->node_count; node++)
    if (!u->location[node] && is_op(u, node)) {
      const char *start = r->text + r->builder->position[node], *name = after_results(start);
      u->location[node] = reference_to(r, name ? name : start);
    }
}

static List find_line_starts(Reader *r) {
  List starts = {0};
  for (const char *at = r->text; at; at = (at = memchr(at, '\n', (size_t)(r->end - at))) ? at + 1 : NULL)
    list_add(&r->scratch, &starts, position_of(r, at));
  return starts;
}

static Term file_location(Reader *r, uint64_t line, uint64_t column) {
  LocationParts parts = {0};
  add_child(r, &parts, "",
            string_attribute(r->pool, text_of(r->options.file_name ? r->options.file_name : "-")));
  add_number(r, &parts, ":", line);
  add_number(r, &parts, ":", column);
  return intern_location(r, &parts);
}

static Term resolve(Reader *r, uint32_t reference, Span line_starts) {
  uint32_t position = reference - 1, line = 0;
  const char *at = r->text + position;
  if (r->options.keep_names)
    return *at == '%' ? string_attribute(r->pool, text_span(at, (size_t)(skip_class(at + 1, CHAR_NAME) - at)))
                      : NONE;
  if (is_location(at)) {
    advance_to(r, at);
    return parse_location(r);
  }
  if (r->options.only_written_locations) return NONE;
  for (uint32_t count = line_starts.count; count > 1; count -= count / 2)
    if (line_starts.at[line + count / 2] <= position) line += count / 2;
  return file_location(r, r->options.lines_before + line + 1, position - line_starts.at[line] + 1);
}

static Term resolve_arguments(Reader *r, Term references, Span line_starts) {
  List locations = {0};
  for (uint32_t i = 0; i < term_integers(r->pool, references).count; i++)
    list_add(&r->scratch, &locations,
             resolve(r, (uint32_t)term_integers(r->pool, references).at[i], line_starts));
  return array_attribute(r->pool, list_span(locations));
}

void resolve_locations(Reader *r) {
  Span line_starts = list_span(find_line_starts(r));
  for (uint32_t index = 0; index < r->module->unit_count; index++) {
    Unit u = view_unit(r->context, r->module, index);
    for (Node node = ROOT; node < u.node_count; node++) {
      Arena mark = r->scratch;
      Term *location = &u.location[node];
      if (!index && node == ROOT)
        *location = r->options.only_written_locations ? NONE : file_location(r, 0, 0);
      else if (*location)
        *location = is_op(&u, node) ? resolve(r, *location, line_starts)
                                    : resolve_arguments(r, *location, line_starts);
      if (r->options.keep_origins && (index || node > entry_block(&u, ROOT, 0)))
        *location = make_origin(
            r->pool, r->module->units[index].positions[node], has_trait(&u, node, CONSTANT),
            is_op(&u, node) ? span(location, !!*location)
                            : list_span(list_copy(&r->scratch, term_children(r->pool, *location))));
      arena_rewind(&r->scratch, &mark);
    }
  }
}

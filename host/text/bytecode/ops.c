// Ops, regions and blocks. Generic syntax spells the types of operands, which may be defined later, so the
// section is first decoded into a list of numbers, and then written from that.
#include "host/text/bytecode/decoder.h"
#include "host/text/read/names.h"

enum {
  HAS_ATTRIBUTES = 1,
  HAS_RESULTS = 2,
  HAS_OPERANDS = 4,
  HAS_SUCCESSORS = 8,
  HAS_REGIONS = 16,
  HAS_USE_ORDERS = 32,
  HAS_PROPERTIES = 64,
};

// Each value of the module gets a number of its own. An operand in bytecode counts the values of the open
// regions, from the nearest isolated one on.
typedef struct {
  Decoder *d;
  size_t capacity; // Of each of the three arrays.
  uint32_t *numbers, *value_types, *visible;
  size_t number_count, value_count, visible_count, first_visible;
  const uint32_t *next; // Of the numbers, while they are written.
} Walk;

// The values of a region that are still to be defined.
typedef struct {
  size_t next, end;
} Undefined;

// Decoding.

static uint32_t note(Walk *w, uint64_t number) {
  return w->numbers[checked_index(w->number_count++, w->capacity)] =
             (uint32_t)checked_index(number, UINT32_MAX);
}

static void define_value(Walk *w, Undefined *values, uint64_t type) {
  size_t value = checked_index(values->next++, values->end);
  w->value_types[note(w, value)] = (uint32_t)checked_index(type, w->d->type_count);
}

// The order of a value's uses has no meaning, and text does not keep it either.
static void skip_use_orders(Bytes *in, size_t value_count) {
  for (size_t left = value_count > 1 ? take_count(in) : 1; left--;) {
    if (value_count > 1) take_number(in);
    for (uint64_t uses = take_number(in) >> 1; uses--;) take_number(in);
  }
}

static void decode_block(Walk *w, Bytes *in, Undefined *values, uint32_t depth);

static void decode_region(Walk *w, Bytes *in, uint32_t depth) {
  if (depth > MAX_NESTING) fail(FAILURE_INPUT, NULL, "regions nest more than %d deep", MAX_NESTING);
  size_t blocks = note(w, take_count(in)), count = blocks ? take_count(in) : 0;
  checked_index(w->value_count + count, w->capacity);
  Undefined values = {w->value_count, w->value_count + count};
  while (w->value_count < values.end) w->visible[w->visible_count++] = (uint32_t)w->value_count++;
  while (blocks--) decode_block(w, in, &values, depth);
  if (values.next != values.end) fail_damaged("a region lacks some of its values");
  w->visible_count -= count;
}

static void decode_regions(Walk *w, Bytes *in, uint32_t depth) {
  uint64_t header = take_number(in);
  size_t outer = w->first_visible;
  uint32_t id = 0;
  bool is_isolated = header & 1, has_section = is_isolated && w->d->version >= WITH_REGION_SECTIONS;
  Bytes section = has_section ? take_section(w->d, in, &id) : (Bytes){in->at, in->at};
  if (is_isolated) w->first_visible = w->visible_count;
  for (uint32_t left = note(w, header >> 1); left--;)
    decode_region(w, has_section ? &section : in, depth + 1);
  if (bytes_left(&section)) fail_damaged("something follows the regions of an op");
  w->first_visible = outer;
}

static void decode_op(Walk *w, Bytes *in, Undefined *values, uint32_t depth) {
  note(w, checked_index(take_number(in), w->d->op_name_count));
  uint32_t mask = note(w, checked_index(take_byte(in), (size_t)HAS_PROPERTIES * 2));
  note(w, take_number(in));
  if (mask & HAS_ATTRIBUTES) note(w, take_number(in));
  if (mask & HAS_PROPERTIES) note(w, take_number(in));
  size_t results = mask & HAS_RESULTS ? note(w, take_count(in)) : 0;
  for (size_t i = 0; i < results; i++) define_value(w, values, take_number(in));
  for (size_t left = mask & HAS_OPERANDS ? note(w, take_count(in)) : 0; left--;)
    note(w,
         w->visible[w->first_visible + checked_index(take_number(in), w->visible_count - w->first_visible)]);
  for (size_t left = mask & HAS_SUCCESSORS ? note(w, take_count(in)) : 0; left--;) note(w, take_number(in));
  if (mask & HAS_USE_ORDERS) skip_use_orders(in, results);
  if (mask & HAS_REGIONS) decode_regions(w, in, depth);
}

static void decode_block(Walk *w, Bytes *in, Undefined *values, uint32_t depth) {
  uint32_t header = note(w, take_number(in));
  if (header & 1) {
    size_t count = note(w, take_count(in));
    for (size_t i = 0; i < count; i++) {
      uint64_t type = take_number(in);
      bool has_flag = w->d->version >= WITH_OPTIONAL_LOCATIONS;
      define_value(w, values, type >> has_flag);
      note(w, !has_flag || type & 1 ? checked_index(take_number(in), w->d->attribute_count) + 1 : 0);
    }
    if (w->d->version >= WITH_USE_ORDERS && take_byte(in)) skip_use_orders(in, count);
  }
  for (uint32_t left = header >> 1; left--;) decode_op(w, in, values, depth);
}

// Writing.

static Span next_list(Walk *w, bool is_there) {
  uint32_t count = is_there ? *w->next++ : 0;
  w->next += count;
  return span(w->next - count, count);
}

static inline void put_names(Decoder *d, const char *sigil, Span numbers) {
  for (uint32_t i = 0; i < numbers.count; i++) {
    if (i) put(d, ", ");
    put(d, sigil);
    put_unsigned(d, numbers.at[i]);
  }
}

static Text type_of_value(Walk *w, uint32_t value) { return type_at(w->d, w->value_types[value])->text; }

static void put_value_types(Walk *w, Span values, bool may_be_bare) {
  bool is_bare = may_be_bare && values.count == 1 && *type_of_value(w, *values.at).at != '(';
  if (!is_bare) put(w->d, "(");
  for (uint32_t i = 0; i < values.count; i++) {
    if (i) put(w->d, ", ");
    put_text(w->d, type_of_value(w, values.at[i]));
  }
  if (!is_bare) put(w->d, ")");
}

static void put_attribute_that_starts(Decoder *d, uint32_t index, const char *start) {
  Text text = attribute_at(d, index)->text;
  if (strncmp(text.at, start, strlen(start)) != 0) fail_damaged("an attribute is of the wrong kind");
  put(d, " ");
  put_text(d, text);
}

static void put_block(Walk *w, uint32_t number);

static void put_regions(Walk *w) {
  uint32_t count = *w->next++;
  for (uint32_t i = 0; i < count; i++) {
    put(w->d, i ? "}, {\n" : " ({\n");
    for (uint32_t block = 0, blocks = *w->next++; block < blocks; block++) put_block(w, block);
  }
  if (count) put(w->d, "})");
}

static void put_op(Walk *w) {
  Decoder *d = w->d;
  OpName *name = &d->op_names[*w->next++];
  uint32_t mask = *w->next++, location = *w->next++;
  uint32_t attributes = mask & HAS_ATTRIBUTES ? *w->next++ : 0;
  uint32_t properties = mask & HAS_PROPERTIES ? *w->next++ : 0;
  Span results = next_list(w, mask & HAS_RESULTS);
  Span operands = next_list(w, mask & HAS_OPERANDS);
  Span successors = next_list(w, mask & HAS_SUCCESSORS);
  put_names(d, "%", results);
  if (results.count) put(d, " = ");
  put_text(d, name->quoted);
  put(d, "(");
  put_names(d, "%", operands);
  put(d, ")");
  if (successors.count) {
    put(d, "[");
    put_names(d, "^bb", successors);
    put(d, "]");
  }
  if (mask & HAS_PROPERTIES) put_properties(d, name, properties);
  if (mask & HAS_REGIONS) put_regions(w);
  if (mask & HAS_ATTRIBUTES) put_attribute_that_starts(d, attributes, "{");
  put(d, " : ");
  put_value_types(w, operands, false);
  put(d, " -> ");
  put_value_types(w, results, true);
  put_attribute_that_starts(d, location, "loc(");
  put(d, "\n");
}

static void put_block(Walk *w, uint32_t number) {
  Decoder *d = w->d;
  uint32_t header = *w->next++, ops = header >> 1, arguments = header & 1 ? *w->next++ : 0;
  if (number || arguments || !ops) {
    put_names(d, "^bb", span(&number, 1));
    for (uint32_t i = 0; i < arguments; i++) {
      uint32_t value = *w->next++, location = *w->next++;
      put_names(d, i ? ", %" : "(%", span(&value, 1));
      put(d, ": ");
      put_text(d, type_of_value(w, value));
      location ? put_attribute_that_starts(d, location - 1, "loc(") : put(d, " loc(unknown)");
    }
    put(d, arguments ? "):\n" : ":\n");
  }
  while (ops--) put_op(w);
}

void put_ops(Decoder *d, Bytes section) {
  // An argument without a location takes one byte, and two numbers.
  Walk w = {d, 2 * bytes_left(&section) + 1};
  w.next = w.numbers = NEW_ARRAY(&d->arena, uint32_t, w.capacity);
  w.value_types = NEW_ARRAY(&d->arena, uint32_t, w.capacity);
  w.visible = NEW_ARRAY(&d->arena, uint32_t, w.capacity);
  decode_block(&w, &section, &(Undefined){0}, 0);
  if (bytes_left(&section)) fail_damaged("something follows the last op");
  put_block(&w, 0);
}

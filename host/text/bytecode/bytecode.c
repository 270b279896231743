// The header, the sections and the tables of a module.
#include "host/text/bytecode/bytecode.h"

#include "host/text/bytecode/decoder.h"
#include "host/text/read/releases.h"

#define MAGIC "ML\xEFR"

enum {
  STRINGS,
  DIALECTS,
  ENTRIES,
  ENTRY_SIZES,
  OPS,
  RESOURCES,
  RESOURCE_SIZES,
  VERSIONS,
  PROPERTIES,
  SECTIONS
};

static bool accept_bytes(Bytes *in, const char *literal) {
  if (bytes_left(in) < strlen(literal) || memcmp(in->at, literal, strlen(literal)) != 0) return false;
  in->at += strlen(literal);
  return true;
}

bool is_bytecode(const Buffer *content) {
  return content->length >= strlen(MAGIC) && !memcmp(content->at, MAGIC, strlen(MAGIC));
}

// A release calls itself `MLIR22.1.8`, and the builds that lead up to it `MLIR22.0.0git`.
static void read_header(Decoder *d, Bytes *in) {
  d->start = in->at;
  if (!accept_bytes(in, MAGIC)) fail_damaged("something else follows a split marker");
  d->version = take_number(in);
  const char *producer = (const char *)in->at;
  d->producer = text_span(producer, strnlen(producer, bytes_left(in)));
  take_bytes(in, (size_t)d->producer.length + 1);
  if (d->version > WITH_NATIVE_SIZES) fail_lacking(d, "a later format than", text_of("version 6"));
  char *end = NULL;
  unsigned long major = strncmp(producer, "MLIR", 4) ? 0 : strtoul(producer + 4, &end, 10);
  d->oldest = d->newest = major && major < 100 && *end == '.' ? (uint32_t)major : 0;
  if (d->newest && end[1] == '0') d->oldest--;
}

// The lengths count a zero byte, and those of the last strings come first.
static void read_strings(Decoder *d, Bytes in) {
  d->string_count = take_count(&in);
  d->strings = NEW_ARRAY(&d->arena, Text, d->string_count);
  for (size_t i = d->string_count; i--;) {
    size_t size = take_count(&in);
    if (!size) fail_damaged("a string has no end");
    in.end -= size;
    d->strings[i] = text_span((const char *)in.end, size - 1);
  }
}

static Text take_dialect(const Decoder *d, Bytes *in) {
  return d->dialects[checked_index(take_number(in), d->dialect_count)];
}

static OpName take_op_name(Decoder *d, Bytes *in, Text dialect) {
  uint64_t number = take_number(in);
  bool has_flag = d->version >= WITH_PROPERTIES;
  Text rest = string_at(d, number >> has_flag);
  size_t start = d->out.length;
  put_text(d, dialect);
  if (rest.length) put(d, ".");
  put_text(d, rest);
  Text name = cut_text(d, start);
  put_quoted(d, name);
  return (OpName){name, cut_text(d, start), has_flag && number & 1};
}

static void read_dialects(Decoder *d, Bytes in) {
  d->dialect_count = take_count(&in);
  d->dialects = NEW_ARRAY(&d->arena, Text, d->dialect_count);
  bool has_flag = d->version >= WITH_DIALECT_VERSIONS;
  for (size_t i = 0; i < d->dialect_count; i++) {
    uint64_t number = take_number(&in);
    d->dialects[i] = string_at(d, number >> has_flag);
    // Text does not tell the version of a dialect either.
    if (has_flag && number & 1) take_section(d, &in, &(uint32_t){0});
  }
  if (d->version >= WITH_OPTIONAL_LOCATIONS) take_number(&in);
  d->op_names = NEW_ARRAY(&d->arena, OpName, bytes_left(&in));
  for (d->op_name_count = 0; bytes_left(&in);) {
    Text dialect = take_dialect(d, &in);
    for (size_t left = take_count(&in); left--;)
      d->op_names[d->op_name_count++] = take_op_name(d, &in, dialect);
  }
}

static Entry *take_entries(Decoder *d, Bytes *sizes, Bytes *data, size_t count) {
  Entry *entries = NEW_ARRAY(&d->arena, Entry, count);
  for (size_t i = 0; i < count;) {
    Text dialect = take_dialect(d, sizes);
    for (size_t left = take_count(sizes); left--;) {
      uint64_t size = take_number(sizes);
      entries[checked_index(i++, count)] =
          (Entry){take_bytes(data, size >> 1), dialect, .is_binary = size & 1};
    }
  }
  return entries;
}

static void read_entries(Decoder *d, Bytes sizes, Bytes data) {
  d->attribute_count = take_count(&sizes);
  d->type_count = take_count(&sizes);
  d->attributes = take_entries(d, &sizes, &data, d->attribute_count);
  d->types = take_entries(d, &sizes, &data, d->type_count);
}

static void read_properties(Decoder *d, Bytes in) {
  d->properties_count = in.at != in.end ? take_count(&in) : 0;
  d->properties = NEW_ARRAY(&d->arena, Properties, d->properties_count);
  for (size_t i = 0; i < d->properties_count; i++) d->properties[i] = (Properties){take_blob(&in)};
}

// No section starts with a line break or a slash.
static void decode_module(Decoder *d, Bytes *in) {
  read_header(d, in);
  Bytes sections[SECTIONS] = {0};
  while (bytes_left(in) && *in->at != '\n' && *in->at != '/') {
    uint32_t id = 0;
    Bytes content = take_section(d, in, &id);
    if (id >= SECTIONS || sections[id].at) fail_damaged("a section is unknown or repeated");
    sections[id] = content;
  }
  for (uint32_t id = 0; id < SECTIONS; id++) {
    if (sections[id].at) continue;
    if (id <= OPS || (id == PROPERTIES && d->version >= WITH_PROPERTIES))
      fail_damaged("a section is missing");
    sections[id] = (Bytes){in->at, in->at};
  }
  read_strings(d, sections[STRINGS]);
  read_dialects(d, sections[DIALECTS]);
  read_entries(d, sections[ENTRY_SIZES], sections[ENTRIES]);
  read_properties(d, sections[PROPERTIES]);
  Text resources = decode_resources(d, sections[RESOURCE_SIZES], sections[RESOURCES]);
  if (d->newest && d->oldest == d->newest) buffer_format(&d->out, RELEASE_COMMENT "%u.\n", d->newest);
  put_ops(d, sections[OPS]);
  buffer_append(&d->out, resources.at, resources.length);
}

typedef struct {
  Decoder decoder;
  Bytes in;
} Decoding;

// `mlir-opt --split-input-file` writes its marker between modules of bytecode too.
static void decode_modules(void *argument) {
  Decoder *d = &((Decoding *)argument)->decoder;
  Bytes *in = &((Decoding *)argument)->in;
  buffer_reserve(&d->out, 4 * bytes_left(in));
  while (bytes_left(in)) {
    if (accept_bytes(in, "// -----\n") || accept_bytes(in, "\n// -----\n")) {
      put(d, "// -----\n");
    } else {
      arena_clear(&d->arena);
      decode_module(d, in);
    }
  }
  if (d->out.length > INT32_MAX) use_room(d, SIZE_MAX);
  d->out.at[d->out.length] = 0;
}

void decode_bytecode(Buffer *content) {
  enum { LEAST_ROOM = 16 << 20, MOST_GROWTH = 4096 };
  const uint8_t *bytes = (const uint8_t *)content->at;
  Decoding decoding = {{.room = MINIMUM(LEAST_ROOM + MOST_GROWTH * content->length, UINT32_MAX)},
                       {bytes, bytes + content->length}};
  Failure failure;
  bool is_done = attempt(decode_modules, &decoding, &failure);
  arena_free(&decoding.decoder.arena);
  buffer_free(is_done ? content : &decoding.decoder.out);
  if (!is_done) fail_again(&failure);
  *content = decoding.decoder.out;
}

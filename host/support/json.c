#include "host/support/json.h"

#include "host/support/utf8.h"
#include "ir/terms/attributes.h"

enum { PENDING_BYTES = 64 << 10 };

json_t *json_from_bytes(Text bytes) {
  static const char replacement[] = "\xEF\xBF\xBD";
  json_t *string = json_stringn(bytes.at, bytes.length);
  char *mended = string ? NULL : malloc((size_t)bytes.length * strlen(replacement) + 1), *to = mended;
  if (!mended) return string;
  for (const char *at = bytes.at, *end = at + bytes.length; at < end;) {
    size_t length = utf8_length(at, end);
    to = length ? mempcpy(to, at, length) : stpcpy(to, replacement);
    at += MAXIMUM(length, 1);
  }
  string = json_stringn(mended, (size_t)(to - mended));
  free(mended);
  return string;
}

static json_t *json_from_children(const Pool *pool, Term term) {
  bool is_array = kind_of(pool, term) == ATTRIBUTE_ARRAY;
  json_t *container = is_array ? json_array() : json_object();
  Span children = term_children(pool, term);
  for (uint32_t i = !is_array; container && i < children.count; i += 1 + !is_array) {
    json_t *member = json_from_term(pool, children.at[i]);
    Text name = term_text(pool, is_array ? NONE : children.at[i - 1]);
    if (!(is_array ? json_array_append_new(container, member)
                   : json_object_setn_new(container, name.at, name.length, member)))
      continue;
    json_decref(container);
    container = NULL;
  }
  return container;
}

static json_t *json_from_float(const Pool *pool, Term term) {
  double number = 0;
  memcpy(&number, term_data(pool, term), sizeof number);
  bool is_double = float_format_of(pool, attribute_type(pool, term)) == FLOAT_F64;
  return is_double && __builtin_isfinite(number) ? json_real(number) : json_null();
}

json_t *json_from_term(const Pool *pool, Term term) {
  switch (kind_of(pool, term)) {
  case ATTRIBUTE_STRING: return json_from_bytes(term_text(pool, term));
  case ATTRIBUTE_UNIT: return json_true();
  case ATTRIBUTE_INTEGER:
    return attribute_type(pool, term) == pool->i1_type ? json_boolean(integer_value(pool, term))
                                                       : json_integer(integer_value(pool, term));
  case ATTRIBUTE_FLOAT: return json_from_float(pool, term);
  case ATTRIBUTE_ARRAY:
  case ATTRIBUTE_DICTIONARY: return json_from_children(pool, term);
  default: return json_null();
  }
}

typedef struct {
  Buffer *out;
  const json_t *value;
} Dump;

// jansson writes into room that is made beforehand, so that no failure unwinds through it.
static void dump_json(void *argument) {
  const Dump *dump = argument;
  for (size_t room = 0, size = 1024; size > room;) {
    room = size;
    size = json_dumpb(dump->value, buffer_reserve(dump->out, room), room, JSON_ENCODE_ANY);
    require_json(size);
    if (size <= room) dump->out->length += size;
  }
  buffer_append_char(dump->out, '\n');
}

void append_json_line(Buffer *out, json_t *value) {
  Failure failure;
  bool dumped = attempt(dump_json, &(Dump){out, value}, &failure);
  json_decref(value);
  if (!dumped) fail_again(&failure);
}

void open_json_file(JsonFile *out, const char *path) {
  out->path = path;
  require_written(open_whole_file(&out->file, path, WRITE_NAMED), path);
}

static void flush_json_file(JsonFile *out) {
  require_written(write_all(out->file.descriptor, out->pending.at, out->pending.length), out->path);
  out->pending.length = 0;
}

void write_json_line(JsonFile *out, json_t *value) {
  append_json_line(&out->pending, value);
  if (out->pending.length > PENDING_BYTES) flush_json_file(out);
}

void publish_json_file(JsonFile *out) {
  flush_json_file(out);
  require_written(publish_whole_file(&out->file), out->path);
}

void free_json_file(JsonFile *out) {
  discard_whole_file(&out->file);
  buffer_free(&out->pending);
}

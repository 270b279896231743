// Attributes and types. The builtin dialect has binary encodings for most of its own, and the others are
// stored as their text.
#include <ctype.h>
#include <inttypes.h>

#include "host/text/bytecode/decoder.h"
#include "host/text/read/names.h"

// In the order of their codes.
typedef enum {
  CODE_ARRAY,
  CODE_DICTIONARY,
  CODE_STRING,
  CODE_TYPED_STRING,
  CODE_FLAT_SYMBOL,
  CODE_SYMBOL,
  CODE_TYPE,
  CODE_UNIT,
  CODE_INTEGER,
  CODE_FLOAT,
  CODE_CALL_SITE,
  CODE_FILE_POSITION,
  CODE_FUSED,
  CODE_FUSED_WITH_METADATA,
  CODE_NAMED_LOCATION,
  CODE_UNKNOWN_LOCATION,
  CODE_DENSE_RESOURCE,
  CODE_DENSE_ARRAY,
  CODE_DENSE,
  CODE_DENSE_STRINGS,
  CODE_SPARSE,
  CODE_DISTINCT,
  CODE_FILE_RANGE,
} AttributeCode;

typedef enum {
  CODE_INTEGER_TYPE,
  CODE_INDEX,
  CODE_FUNCTION,
  CODE_BF16,
  CODE_F16,
  CODE_F32,
  CODE_F64,
  CODE_F80,
  CODE_F128,
  CODE_COMPLEX,
  CODE_MEMREF,
  CODE_MEMREF_IN_SPACE,
  CODE_NONE,
  CODE_TENSOR,
  CODE_ENCODED_TENSOR,
  CODE_TUPLE,
  CODE_UNRANKED_MEMREF,
  CODE_UNRANKED_MEMREF_IN_SPACE,
  CODE_UNRANKED_TENSOR,
  CODE_VECTOR,
  CODE_SCALABLE_VECTOR,
} TypeCode;

static const Entry *take_attribute(Decoder *d, Bytes *in) { return attribute_at(d, take_number(in)); }
static const Entry *take_type(Decoder *d, Bytes *in) { return type_at(d, take_number(in)); }
static void put_attribute(Decoder *d, Bytes *in) { put_text(d, take_attribute(d, in)->text); }
static void put_type(Decoder *d, Bytes *in) { put_text(d, take_type(d, in)->text); }

static void put_list(Decoder *d, Bytes *in, const char *open, void (*put_item)(Decoder *, Bytes *),
                     const char *close) {
  put(d, open);
  for (size_t i = 0, count = take_count(in); i < count; i++) {
    if (i) put(d, ", ");
    put_item(d, in);
  }
  put(d, close);
}

static void put_colon_type(Decoder *d, const Entry *type) {
  put(d, " : ");
  put_text(d, type->text);
}

// What follows the code of an attribute that must have this one or the other.
static Bytes take_content(Decoder *d, Bytes *in, AttributeCode code, AttributeCode other) {
  const Entry *entry = take_attribute(d, in);
  Bytes content = entry->bytes;
  uint64_t found = entry->is_binary ? take_number(&content) : UINT64_MAX;
  if (found != code && found != other) fail_damaged("an attribute is of the wrong kind");
  return content;
}

static Text take_string_attribute(Decoder *d, Bytes *in) {
  Bytes content = take_content(d, in, CODE_STRING, CODE_TYPED_STRING);
  return string_at(d, take_number(&content));
}

// Types.

static void put_shape(Decoder *d, Bytes *in, Entry *type, Bytes scalable) {
  type->shape = *in;
  for (size_t left = take_count(in); left--;) {
    int64_t size = take_signed(in);
    bool is_scalable = scalable.at && take_byte(&scalable);
    if (is_scalable) put(d, "[");
    size == INT64_MIN ? put(d, "?") : buffer_append_integer(&d->out, size);
    put(d, is_scalable ? "]x" : "x");
  }
}

static void put_shaped(Decoder *d, Bytes *in, Entry *type, const char *open, TypeCode code) {
  bool has_attribute =
      code == CODE_MEMREF_IN_SPACE || code == CODE_ENCODED_TENSOR || code == CODE_UNRANKED_MEMREF_IN_SPACE;
  const Entry *attribute = has_attribute ? take_attribute(d, in) : NULL;
  put(d, open);
  if (!strchr(open, '*')) put_shape(d, in, type, code == CODE_SCALABLE_VECTOR ? take_blob(in) : (Bytes){0});
  put_type(d, in);
  if (code == CODE_MEMREF || code == CODE_MEMREF_IN_SPACE) {
    put(d, ", ");
    put_attribute(d, in);
  }
  if (attribute) {
    put(d, ", ");
    put_text(d, attribute->text);
  }
  put(d, ">");
}

static void put_integer_type(Decoder *d, uint64_t width_and_sign) {
  static const char *const prefixes[] = {"i", "si", "ui"};
  put(d, prefixes[checked_index(width_and_sign & 3, COUNT_OF(prefixes))]);
  put_unsigned(d, width_and_sign >> 2);
}

static void put_binary_type(Decoder *d, Bytes *in, Entry *type) {
  static const char *const floats[] = {"bf16", "f16", "f32", "f64", "f80", "f128"};
  TypeCode code = (TypeCode)(take_byte(in) >> 1);
  switch (code) {
  case CODE_INTEGER_TYPE: put_integer_type(d, take_number(in)); break;
  case CODE_INDEX: put(d, "index"); break;
  case CODE_NONE: put(d, "none"); break;
  case CODE_BF16:
  case CODE_F16:
  case CODE_F32:
  case CODE_F64:
  case CODE_F80:
  case CODE_F128: put(d, floats[code - CODE_BF16]); break;
  case CODE_FUNCTION:
    put_list(d, in, "(", put_type, ") -> ");
    put_list(d, in, "(", put_type, ")");
    break;
  case CODE_COMPLEX:
    put(d, "complex<");
    put_type(d, in);
    put(d, ">");
    break;
  case CODE_TUPLE: put_list(d, in, "tuple<", put_type, ">"); break;
  case CODE_MEMREF:
  case CODE_MEMREF_IN_SPACE: put_shaped(d, in, type, "memref<", code); break;
  case CODE_TENSOR:
  case CODE_ENCODED_TENSOR: put_shaped(d, in, type, "tensor<", code); break;
  case CODE_UNRANKED_MEMREF:
  case CODE_UNRANKED_MEMREF_IN_SPACE: put_shaped(d, in, type, "memref<*x", code); break;
  case CODE_UNRANKED_TENSOR: put_shaped(d, in, type, "tensor<*x", code); break;
  case CODE_VECTOR:
  case CODE_SCALABLE_VECTOR: put_shaped(d, in, type, "vector<", code); break;
  default: fail_lacking(d, "a type of the dialect", type->dialect);
  }
}

// Numbers.

static bool is_float_type(const Entry *type) { return strchr("bft", *type->text.at); }

// The name of each integer and float type has its width, but for `index`.
static uint32_t width_of(const Entry *type) {
  enum { MAX_WIDTH = 1 << 24 };
  if (text_is(type->text, "index")) return 64;
  size_t letters = strspn(type->text.at, "bfistu");
  if (!letters || !isdigit((unsigned char)type->text.at[letters]))
    fail_damaged("a number has no type of one");
  return (uint32_t)checked_index(strtoul(type->text.at + letters, NULL, 10), MAX_WIDTH);
}

// Floats and wide integers are spelled in hexadecimal, which is exact. The words are changed.
static void put_number(Decoder *d, const Entry *type, uint64_t *words, size_t count) {
  uint32_t width = width_of(type);
  if (text_is(type->text, "i1")) {
    put(d, *words & 1 ? "true" : "false");
    return;
  }
  bool is_signed = !is_float_type(type) && *type->text.at != 'u';
  if (is_signed && width && count == (width + 63) / 64 && words[count - 1] >> (width - 1) % 64 & 1) {
    put(d, "-");
    bool carries = true;
    for (size_t i = 0; i < count; i++) {
      words[i] = ~words[i] + carries;
      carries &= !words[i];
    }
    words[count - 1] &= UINT64_MAX >> (63 - (width - 1) % 64);
  }
  while (count > 1 && !words[count - 1]) count--;
  if (count == 1 && !is_float_type(type)) {
    put_unsigned(d, *words);
    return;
  }
  buffer_format(&d->out, "0x%" PRIX64, words[--count]);
  while (count--) buffer_format(&d->out, "%016" PRIX64, words[count]);
}

static void put_scalar(Decoder *d, Bytes *in) {
  const Entry *type = take_type(d, in);
  uint32_t width = width_of(type);
  size_t count = width > 64 ? take_count(in) : 1;
  uint64_t *words = NEW_ZEROED(&d->arena, uint64_t, count + 1);
  for (size_t i = 0; i < count; i++) words[i] = width <= 8 ? take_byte(in) : (uint64_t)take_signed(in);
  put_number(d, type, words, MAXIMUM(count, 1));
  if (!text_is(type->text, "i1")) put_colon_type(d, type);
}

static void put_dense_array(Decoder *d, Bytes *in) {
  const Entry *type = take_type(d, in);
  size_t count = take_count(in), size = (width_of(type) + 7) / 8, word_count = (size + 7) / 8;
  Bytes data = take_blob(in);
  if (!size || bytes_left(&data) != count * size) fail_damaged("an array has the wrong size");
  uint64_t *words = count ? NEW_ARRAY(&d->arena, uint64_t, word_count) : NULL;
  put(d, "array<");
  put_text(d, type->text);
  for (size_t i = 0; i < count; i++) {
    for (size_t j = 0; j < word_count; j++) words[j] = take_fixed(&data, MINIMUM(size - j * 8, 8));
    put(d, i ? ", " : ": ");
    put_number(d, type, words, word_count);
  }
  put(d, ">");
}

// Elements.

// Nested lists, for the dimensions that are left in `shape`.
static void put_nested(Decoder *d, Bytes *in, Bytes shape, size_t rank,
                       void (*put_item)(Decoder *, Bytes *)) {
  if (!rank) {
    put_item(d, in);
    return;
  }
  use_room(d, 4);
  put(d, "[");
  for (int64_t i = 0, size = take_signed(&shape); i < size; i++) {
    if (i) put(d, ", ");
    put_nested(d, in, shape, rank - 1, put_item);
  }
  put(d, "]");
}

static void put_elements(Decoder *d, Bytes *in, const Entry *type, void (*put_item)(Decoder *, Bytes *)) {
  Bytes shape = type->shape;
  if (!shape.at) fail_lacking(d, "elements of the type", type->text);
  size_t rank = checked_index(take_number(&shape), MAX_NESTING);
  if (bytes_left(in)) put_nested(d, in, shape, rank, put_item);
}

static void put_string(Decoder *d, Bytes *in) { put_quoted(d, string_at(d, take_number(in))); }

// These two write what stands between the brackets of `dense<>`, and give the type.
static const Entry *put_dense_strings(Decoder *d, Bytes *in) {
  const Entry *type = take_type(d, in);
  take_number(in) ? put_string(d, in) : put_elements(d, in, type, put_string);
  return type;
}

static const Entry *put_dense_data(Decoder *d, Bytes *in) {
  const Entry *type = take_type(d, in);
  Bytes data = take_blob(in);
  if (!bytes_left(&data)) return type;
  put(d, "\"0x");
  put_hex(d, data);
  put(d, "\"");
  return type;
}

static void put_index(Decoder *d, Bytes *in) { buffer_append_integer(&d->out, (int64_t)take_fixed(in, 8)); }

static void put_repeated_index(Decoder *d, Bytes *in) {
  Bytes again = *in;
  use_room(d, 24);
  put_index(d, &again);
}

// The indices may not be in hexadecimal.
static const Entry *put_sparse(Decoder *d, Bytes *in) {
  const Entry *type = take_type(d, in);
  Bytes indices = take_content(d, in, CODE_DENSE, CODE_DENSE), peeked = *in;
  Bytes values = take_content(d, in, CODE_DENSE, CODE_DENSE_STRINGS);
  bool has_strings = *take_attribute(d, &peeked)->bytes.at >> 1 == CODE_DENSE_STRINGS;
  const Entry *index_type = take_type(d, &indices);
  Bytes data = take_blob(&indices);
  if (!bytes_left(&data)) return type;
  put_elements(d, &data, index_type, bytes_left(&data) == 8 ? put_repeated_index : put_index);
  put(d, ", ");
  has_strings ? put_dense_strings(d, &values) : put_dense_data(d, &values);
  return type;
}

static const Entry *put_resource_key(Decoder *d, Bytes *in) {
  const Entry *type = take_type(d, in);
  put_key(d, d->resource_keys[checked_index(take_number(in), d->resource_count)]);
  return type;
}

static void put_shaped_attribute(Decoder *d, Bytes *in, const char *open,
                                 const Entry *(*put_content)(Decoder *, Bytes *)) {
  put(d, open);
  const Entry *type = put_content(d, in);
  put(d, ">");
  put_colon_type(d, type);
}

// Locations.

static void put_inner_location(Decoder *d, Bytes *in) {
  Text text = take_attribute(d, in)->text;
  if (text.length < strlen("loc()") || strncmp(text.at, "loc(", strlen("loc(")) != 0)
    fail_damaged("an attribute is of the wrong kind");
  put_text(d, text_span(text.at + strlen("loc("), text.length - strlen("loc()")));
}

// A range has up to four numbers. Of three, the last is the column at which it ends; of four, the last two
// are its last line and column.
static void put_file_location(Decoder *d, Bytes *in, bool is_range) {
  put_attribute(d, in);
  size_t count = is_range ? checked_index(take_number(in), 5) : 2;
  for (size_t i = 0; i < MAXIMUM(count, 2); i++) {
    put(d, i != 2 ? ":" : count == 3 ? " to :" : " to ");
    put_unsigned(d, i < count ? take_number(in) : 0);
  }
}

static void put_location(Decoder *d, Bytes *in, AttributeCode code) {
  put(d, "loc(");
  if (code == CODE_CALL_SITE) {
    put(d, "callsite(");
    put_inner_location(d, in);
    put(d, " at ");
    put_inner_location(d, in);
    put(d, ")");
  } else if (code == CODE_NAMED_LOCATION) {
    put_attribute(d, in);
    put(d, "(");
    put_inner_location(d, in);
    put(d, ")");
  } else if (code == CODE_FUSED) {
    put_list(d, in, "fused[", put_inner_location, "]");
  } else if (code == CODE_FUSED_WITH_METADATA) {
    Bytes list = *in;
    for (size_t left = take_count(in); left--;) take_number(in);
    put(d, "fused<");
    put_attribute(d, in);
    put_list(d, &list, ">[", put_inner_location, "]");
  } else if (code == CODE_UNKNOWN_LOCATION) {
    put(d, "unknown");
  } else {
    put_file_location(d, in, code == CODE_FILE_RANGE);
  }
  put(d, ")");
}

// Other attributes.

static void put_named_attribute(Decoder *d, Bytes *in) {
  put_key(d, take_string_attribute(d, in));
  Text value = take_attribute(d, in)->text;
  if (text_is(value, "unit")) return;
  put(d, " = ");
  put_text(d, value);
}

static void put_symbol(Decoder *d, Bytes *in, bool is_nested) {
  put(d, "@");
  put_key(d, take_string_attribute(d, in));
  for (size_t left = is_nested ? take_count(in) : 0; left--;) {
    put(d, "::");
    put_attribute(d, in);
  }
}

static void put_distinct(Decoder *d, Bytes *in) {
  buffer_format(&d->out, "distinct[%" PRIu64 "]<", d->distinct_count++);
  Text referenced = take_attribute(d, in)->text;
  if (!text_is(referenced, "unit")) put_text(d, referenced);
  put(d, ">");
}

static void put_binary_attribute(Decoder *d, Bytes *in, Entry *attribute) {
  AttributeCode code = (AttributeCode)(take_byte(in) >> 1);
  switch (code) {
  case CODE_ARRAY: put_list(d, in, "[", put_attribute, "]"); break;
  case CODE_DICTIONARY: put_list(d, in, "{", put_named_attribute, "}"); break;
  case CODE_STRING: put_string(d, in); break;
  case CODE_TYPED_STRING:
    put_string(d, in);
    put_colon_type(d, take_type(d, in));
    break;
  case CODE_FLAT_SYMBOL:
  case CODE_SYMBOL: put_symbol(d, in, code == CODE_SYMBOL); break;
  case CODE_TYPE: put_type(d, in); break;
  case CODE_UNIT: put(d, "unit"); break;
  case CODE_INTEGER:
  case CODE_FLOAT: put_scalar(d, in); break;
  case CODE_CALL_SITE:
  case CODE_FILE_POSITION:
  case CODE_FUSED:
  case CODE_FUSED_WITH_METADATA:
  case CODE_NAMED_LOCATION:
  case CODE_UNKNOWN_LOCATION:
  case CODE_FILE_RANGE: put_location(d, in, code); break;
  case CODE_DENSE_ARRAY: put_dense_array(d, in); break;
  case CODE_DENSE_RESOURCE: put_shaped_attribute(d, in, "dense_resource<", put_resource_key); break;
  case CODE_DENSE: put_shaped_attribute(d, in, "dense<", put_dense_data); break;
  case CODE_DENSE_STRINGS: put_shaped_attribute(d, in, "dense<", put_dense_strings); break;
  case CODE_SPARSE: put_shaped_attribute(d, in, "sparse<", put_sparse); break;
  case CODE_DISTINCT: put_distinct(d, in); break;
  default: fail_lacking(d, "an attribute of the dialect", attribute->dialect);
  }
}

// Each text numbers its distinct attributes from zero, and shares none of them with another.
static void put_stored_text(Decoder *d, Bytes in) {
  const char *at = (const char *)in.at, *copied = at;
  if (bytes_left(&in) < 2 || memchr(at, 0, bytes_left(&in)) != in.end - 1) fail_damaged("a text has no end");
  uint64_t first = d->distinct_count;
  for (bool is_quoted = false; *at; at++) {
    if (is_quoted && *at == '\\' && at[1]) {
      at++;
    } else if (*at == '"') {
      is_quoted = !is_quoted;
    } else if (*at == '[' && !is_quoted && at - copied >= 8 && !strncmp(at - 8, "distinct", 8) &&
               isdigit((unsigned char)at[1])) {
      char *end = NULL;
      uint64_t number = first + (uint32_t)strtoul(at + 1, &end, 10);
      put_text(d, text_span(copied, (size_t)(at + 1 - copied)));
      put_unsigned(d, number);
      d->distinct_count = MAXIMUM(d->distinct_count, number + 1);
      copied = end;
      at = end - 1;
    }
  }
  put_text(d, text_span(copied, (size_t)(at - copied)));
}

static const Entry *spell(Decoder *d, Entry *entry, bool is_type) {
  if (++d->depth > MAX_NESTING)
    fail(FAILURE_INPUT, NULL, "types and attributes nest more than %d deep", MAX_NESTING);
  size_t start = d->out.length;
  Bytes in = entry->bytes;
  if (!entry->is_binary) {
    put_stored_text(d, in);
  } else if (text_is(entry->dialect, "builtin")) {
    if (!bytes_left(&in) || !(*in.at & 1)) fail_damaged("an attribute or type has no code");
    is_type ? put_binary_type(d, &in, entry) : put_binary_attribute(d, &in, entry);
    if (bytes_left(&in)) fail_damaged("something follows an attribute or type");
  } else {
    fail_lacking(d, is_type ? "a type of the dialect" : "an attribute of the dialect", entry->dialect);
  }
  entry->text = cut_text(d, start);
  d->depth--;
  return entry;
}

const Entry *attribute_at(Decoder *d, uint64_t index) {
  Entry *entry = &d->attributes[checked_index(index, d->attribute_count)];
  return entry->text.at ? entry : spell(d, entry, false);
}

const Entry *type_at(Decoder *d, uint64_t index) {
  Entry *entry = &d->types[checked_index(index, d->type_count)];
  return entry->text.at ? entry : spell(d, entry, true);
}

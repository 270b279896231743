// The tables of one module of bytecode, and the primitives of its encoding.
#pragma once

#include "host/support/failure.h"
#include "host/support/memory.h"

// The versions of the format, by what each added.
enum {
  WITH_DIALECT_VERSIONS = 1,
  WITH_REGION_SECTIONS,
  WITH_USE_ORDERS,
  WITH_OPTIONAL_LOCATIONS,
  WITH_PROPERTIES,
  WITH_NATIVE_SIZES,
};

typedef struct {
  const uint8_t *at, *end;
} Bytes;

// An attribute or a type, which is spelled when it is first needed.
typedef struct {
  Bytes bytes;
  Text dialect, text;
  bool is_binary;
  Bytes shape; // Of a ranked type.
} Entry;

typedef struct {
  Text name, quoted;
  bool is_registered; // With the tool that wrote it.
  const char *layout; // Of its properties, once it has been looked up.
} OpName;

// Ops of several kinds may share the bytes, so the text is that for the last kind.
typedef struct {
  Bytes bytes;
  const OpName *op;
  Text text;
} Properties;

typedef struct {
  Buffer out;
  Arena arena;
  size_t
      room; // How much more text may be made. A few bytes that refer to one another can stand for any amount.
  const uint8_t *start;
  uint64_t version;
  Text producer;
  uint32_t oldest,
      newest; // The release that wrote it, or the two that a development build lies between; or 0.
  Text *strings, *dialects, *resource_keys;
  OpName *op_names;
  Entry *attributes, *types;
  Properties *properties;
  size_t string_count, dialect_count, resource_count, op_name_count, attribute_count, type_count,
      properties_count;
  uint32_t depth;
  uint64_t distinct_count;
} Decoder;

_Noreturn void fail_damaged(const char *what);
_Noreturn void fail_lacking(const Decoder *d, const char *what, Text name);

static inline size_t bytes_left(const Bytes *in) { return (size_t)(in->end - in->at); }

static inline Bytes take_bytes(Bytes *in, uint64_t count) {
  if (UNLIKELY(count > bytes_left(in))) fail_damaged("a part of it is cut short");
  in->at += count;
  return (Bytes){in->at - count, in->at};
}

static inline uint8_t take_byte(Bytes *in) { return *take_bytes(in, 1).at; }

static inline uint64_t take_fixed(Bytes *in, size_t size) {
  const uint8_t *at = take_bytes(in, size).at;
  uint64_t value = 0;
  while (size--) value = value << 8 | at[size];
  return value;
}

// The trailing zeros of the first byte count the bytes that follow it.
static inline uint64_t take_number(Bytes *in) {
  uint32_t first = take_byte(in);
  if (LIKELY(first & 1)) return first >> 1;
  if (!first) return take_fixed(in, 8);
  uint32_t more = (uint32_t)__builtin_ctz(first);
  return (take_fixed(in, more) << 8 | first) >> (more + 1);
}

static inline int64_t take_signed(Bytes *in) {
  uint64_t zigzag = take_number(in);
  return (int64_t)(zigzag >> 1 ^ -(zigzag & 1));
}

// Of items that take a byte or more each.
static inline size_t take_count(Bytes *in) {
  uint64_t count = take_number(in);
  if (count > bytes_left(in)) fail_damaged("a list is longer than its data");
  return count;
}

static inline Bytes take_blob(Bytes *in) { return take_bytes(in, take_number(in)); }

static inline size_t checked_index(uint64_t index, size_t count) {
  if (UNLIKELY(index >= count)) fail_damaged("an index is out of range");
  return index;
}

static inline Text string_at(const Decoder *d, uint64_t index) {
  return d->strings[checked_index(index, d->string_count)];
}

// Gives the section's content, and its number in `id`.
Bytes take_section(const Decoder *d, Bytes *in, uint32_t *id);

// Writing.

static inline void use_room(Decoder *d, size_t length) {
  if (UNLIKELY(length > d->room)) fail(FAILURE_INPUT, NULL, "the text of this bytecode would be too large");
  d->room -= length;
}

static inline void put_text(Decoder *d, Text text) {
  use_room(d, text.length);
  buffer_append(&d->out, text.at, text.length);
}

static inline __attribute__((always_inline)) void put(Decoder *d, const char *literal) {
  buffer_append_string(&d->out, literal);
}

static inline void put_unsigned(Decoder *d, uint64_t number) {
  d->out.length = (size_t)(write_decimal(buffer_reserve(&d->out, 24), number) - d->out.at);
}

void put_hex(Decoder *d, Bytes bytes);
void put_quoted(Decoder *d, Text text);

// In quotes, unless it is an identifier.
void put_key(Decoder *d, Text text);

// Moves what has been written from this offset on into the arena.
Text cut_text(Decoder *d, size_t start);

// Neither of these two writes anything.
const Entry *attribute_at(Decoder *d, uint64_t index);
const Entry *type_at(Decoder *d, uint64_t index);

// Writes ` <{...}>`, or nothing if the op has none.
void put_properties(Decoder *d, OpName *op, uint64_t index);

void put_ops(Decoder *d, Bytes section);

// Notes the keys that attributes refer to, and gives the `{-# ... #-}` section, which may be empty.
Text decode_resources(Decoder *d, Bytes offsets, Bytes data);

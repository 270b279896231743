#include "host/text/bytecode/decoder.h"

#include "host/support/text.h"
#include "host/text/syntax/characters.h"

void fail_damaged(const char *what) { fail(FAILURE_INPUT, NULL, "this bytecode is damaged: %s", what); }

// No other tool is sure to have the same dialects in the same versions.
void fail_lacking(const Decoder *d, const char *what, Text name) {
  fail(
      FAILURE_INPUT, NULL,
      "Wavefold lacks the binary encoding of %s '%.*s' in bytecode from '%.*s'; have the tool that wrote the "
      "file print it as text",
      what, (int)MINIMUM(name.length, 100), name.at, (int)MINIMUM(d->producer.length, 100), d->producer.at);
}

Bytes take_section(const Decoder *d, Bytes *in, uint32_t *id) {
  enum { IS_ALIGNED = 0x80 };
  uint32_t first = take_byte(in);
  uint64_t length = take_number(in), alignment = first & IS_ALIGNED ? take_number(in) : 1;
  if (!alignment || alignment & (alignment - 1)) fail_damaged("an alignment is no power of two");
  take_bytes(in, -(uint64_t)(in->at - d->start) & (alignment - 1));
  *id = first & (IS_ALIGNED - 1);
  return take_bytes(in, length);
}

void put_hex(Decoder *d, Bytes bytes) {
  size_t length = 2 * bytes_left(&bytes);
  use_room(d, length);
  char *to = buffer_reserve(&d->out, length);
  for (const uint8_t *at = bytes.at; at < bytes.end; at++) {
    *to++ = "0123456789ABCDEF"[*at >> 4];
    *to++ = "0123456789ABCDEF"[*at & 15];
  }
  d->out.length += length;
}

void put_quoted(Decoder *d, Text text) {
  use_room(d, text.length);
  put(d, "\"");
  for (const uint8_t *at = (const uint8_t *)text.at, *end = at + text.length; at < end; at++) {
    bool is_plain = *at >= ' ' && *at <= '~' && *at != '"';
    if (!is_plain || *at == '\\') put(d, "\\");
    is_plain ? buffer_append(&d->out, at, 1) : put_hex(d, (Bytes){at, at + 1});
  }
  put(d, "\"");
}

void put_key(Decoder *d, Text text) {
  bool is_identifier = text.length && is_class(*text.at, CHAR_LETTER);
  for (uint32_t i = 0; i < text.length; i++) is_identifier &= is_class(text.at[i], CHAR_WORD);
  is_identifier ? put_text(d, text) : put_quoted(d, text);
}

Text cut_text(Decoder *d, size_t start) {
  if (d->out.length > INT32_MAX) use_room(d, SIZE_MAX);
  Text text = text_span(d->out.at + start, d->out.length - start);
  d->out.length = start;
  return text_span(copy_text(&d->arena, text), text.length);
}

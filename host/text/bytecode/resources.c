// The resources of dialects and of tools, as the `{-# ... #-}` section of a text.
#include "host/text/bytecode/decoder.h"

enum { BLOB, BOOLEAN, STRING };

static void put_resource(Decoder *d, uint8_t kind, Bytes in) {
  if (kind == BOOLEAN) {
    put(d, take_byte(&in) ? "true" : "false");
  } else if (kind == STRING) {
    put_quoted(d, string_at(d, take_number(&in)));
  } else if (kind == BLOB) {
    uint32_t alignment = (uint32_t)take_number(&in);
    size_t size = take_count(&in);
    put(d, "\"0x");
    put_hex(d, (Bytes){(const uint8_t *)&alignment, (const uint8_t *)(&alignment + 1)});
    put_hex(d, (Bytes){in.end - size, in.end});
    put(d, "\"");
  } else {
    fail_damaged("a resource is of an unknown kind");
  }
}

// A resource without data is only declared, and a group of such is left out.
static void put_group(Decoder *d, Bytes *offsets, Bytes *data, bool is_of_dialect, size_t section_start) {
  uint64_t owner = take_number(offsets);
  Text name = is_of_dialect ? d->dialects[checked_index(owner, d->dialect_count)] : string_at(d, owner);
  bool is_open = false;
  for (size_t left = take_count(offsets); left--;) {
    Text key = string_at(d, take_number(offsets));
    Bytes content = take_bytes(data, take_number(offsets));
    uint8_t kind = take_byte(offsets);
    if (is_of_dialect) d->resource_keys[d->resource_count++] = key;
    if (!bytes_left(&content)) continue;
    if (d->out.length > section_start) put(d, ",\n");
    if (!is_open) {
      put(d, "    ");
      put_key(d, name);
      put(d, ": {\n");
    }
    is_open = true;
    put(d, "      ");
    put_key(d, key);
    put(d, ": ");
    put_resource(d, kind, content);
  }
  if (is_open) put(d, "\n    }");
}

static void put_section(Decoder *d, const char *opening, Text groups) {
  if (!groups.length) return;
  put(d, opening);
  buffer_append(&d->out, groups.at, groups.length);
  put(d, "\n  }");
}

Text decode_resources(Decoder *d, Bytes offsets, Bytes data) {
  size_t start = d->out.length;
  d->resource_count = 0;
  d->resource_keys = NEW_ARRAY(&d->arena, Text, bytes_left(&offsets));
  for (size_t left = bytes_left(&offsets) ? take_count(&offsets) : 0; left--;)
    put_group(d, &offsets, &data, false, start);
  Text external = cut_text(d, start);
  while (bytes_left(&offsets)) put_group(d, &offsets, &data, true, start);
  Text of_dialects = cut_text(d, start);
  if (!external.length && !of_dialects.length) return external;
  put(d, "{-#\n");
  put_section(d, "  dialect_resources: {\n", of_dialects);
  if (external.length && of_dialects.length) put(d, ",\n");
  put_section(d, "  external_resources: {\n", external);
  put(d, "\n#-}\n");
  return cut_text(d, start);
}

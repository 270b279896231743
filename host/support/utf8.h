#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The length of the well-formed UTF-8 sequence that starts here, or 0.
static inline size_t utf8_length(const char *at, const char *end) {
  const unsigned char *bytes = (const unsigned char *)at;
  if (bytes[0] < 0x80) return 1;
  size_t length = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
  if (bytes[0] < 0xC2 || bytes[0] > 0xF4 || (size_t)(end - at) < length) return 0;
  uint32_t point = bytes[0] & (0x7F >> length);
  for (size_t i = 1; i < length; i++) {
    if ((bytes[i] & 0xC0) != 0x80) return 0;
    point = point << 6 | (bytes[i] & 0x3F);
  }
  bool is_overlong = point < (length == 2 ? 0x80U : length == 3 ? 0x800U : 0x10000U);
  return is_overlong || point > 0x10FFFF || (point >= 0xD800 && point < 0xE000) ? 0 : length;
}

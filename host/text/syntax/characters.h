// Classes of characters, one at a time and sixteen at a time.
#pragma once

#include "ir/base/base.h"

enum {
  CHAR_DIGIT = 1,
  CHAR_LETTER = 2,
  CHAR_WORD = 4,
  CHAR_NAME = 8,
  CHAR_SPACE = 16,
  CHAR_HEX = 32,
  CHAR_SLASH = 64,
  CHAR_NESTS = 128, // It may open or close a bracket, or hide one, or it ends the text.
};
extern const uint8_t character_classes[256];
static inline bool is_class(char character, int classes) {
  return character_classes[(unsigned char)character] & classes;
}

static inline const char *skip_class(const char *at, int classes) {
  while (is_class(*at, classes)) at++;
  return at;
}

typedef unsigned char Characters __attribute__((vector_size(16), aligned(1), may_alias));
typedef char Verdicts __attribute__((vector_size(16))); // Each is 0 or all ones.

static inline Characters characters_at(const char *at) { return *(const Characters *)at; }

static inline uint32_t verdict_bits(Verdicts verdicts) {
#ifdef __SSE2__
  return (uint32_t)__builtin_ia32_pmovmskb128(verdicts);
#else
  uint64_t low = load_word(&verdicts) & 0x8040201008040201ULL,
           high = load_word((char *)&verdicts + 8) & 0x8040201008040201ULL;
  return (uint32_t)(low * 0x0101010101010101ULL >> 56 | high * 0x0101010101010101ULL >> 56 << 8);
#endif
}

static inline Verdicts are_spaces(Characters text) { return (Verdicts)(text == ' '); }
static inline Verdicts are_digits(Characters text) { return (Verdicts)(text - '0' <= 9); }
static inline Verdicts are_of_words(Characters text) {
  return (Verdicts)(((text | 32) - 'a' <= 'z' - 'a') | (text == '_') | (text == '$') | (text == '.')) |
         are_digits(text);
}
static inline Verdicts are_of_names(Characters text) { return are_of_words(text) | (Verdicts)(text == '-'); }

// skip_class without a branch for each character. The text must have slack.
static inline __attribute__((always_inline)) const char *skip_run(const char *at,
                                                                  Verdicts (*belong)(Characters)) {
  for (;; at += sizeof(Characters)) {
    uint32_t others = verdict_bits(belong(characters_at(at))) ^ 0xFFFF;
    if (LIKELY(others)) return at + __builtin_ctz(others);
  }
}

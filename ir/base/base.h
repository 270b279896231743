// What lets one source serve the host and the device. Code in ir/ is the common subset of C11 and C++17,
// and uses no libc, no heap and no recursion. The device build is one translation unit, so even the names
// of IR_LOCAL functions are unique across ir/.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__CUDACC__) || defined(__HIP__)
#define IR_ON_DEVICE 1
#define IR_FUNCTION __attribute__((device, noinline))
#define IR_LOCAL \
  static __attribute__((device, noinline)) // Or the code triples, and so does its compile time.
#define IR_INLINE static inline __attribute__((device))
#define IR_TABLE static __attribute__((device)) const
#define UNROLLED _Pragma("unroll")
#define ZEROED \
  { \
  }
#else
#define IR_ON_DEVICE 0
#define IR_FUNCTION
#define IR_LOCAL static
#define IR_INLINE static inline
#define IR_TABLE static const
#define UNROLLED _Pragma("GCC unroll 4")
#define ZEROED {0}
#endif

// A loop over a small constant. See device/entries.h for why it ends in a `while`.
#define FOR_UNROLLED(index, count) \
  for (uint32_t index = ~0U, index##_runs = 1; index##_runs; index##_runs = 0) \
  UNROLLED while (++(index) < (count))

#define IR_NORETURN __attribute__((noreturn))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MINIMUM(a, b) ((a) < (b) ? (a) : (b))
#define MAXIMUM(a, b) ((a) > (b) ? (a) : (b))

typedef uint32_t Term;  // A type, attribute or form: an offset into the pool.
typedef uint32_t Node;  // An op, region or block: a row of a unit.
typedef uint32_t Value; // An op's result, a block's argument or a block's label.
typedef uint32_t Use;   // One operand or successor of one op.

// Index 0 of each kind is reserved.
#define NONE 0U

// Stands for `?` in shapes, strides and offset lists.
#define DYNAMIC INT64_MIN

// A view of terms, nodes or values.
typedef struct {
  const uint32_t *at;
  uint32_t count;
} Span;

typedef struct {
  const int64_t *at;
  uint32_t count;
} Integers;

typedef struct {
  const char *at;
  uint32_t length;
} Text;

IR_INLINE Span span(const uint32_t *at, uint32_t count) {
  Span result = {at, count};
  return result;
}

IR_INLINE Span subspan(Span whole, uint32_t first, uint32_t count) { return span(whole.at + first, count); }
IR_INLINE Span span_from(Span whole, uint32_t first) { return span(whole.at + first, whole.count - first); }

IR_INLINE __attribute__((always_inline)) bool same_span(Span a, Span b) {
  if (a.count != b.count) return false;
  for (uint32_t i = 0; i < a.count; i++)
    if (a.at[i] != b.at[i]) return false;
  return true;
}

IR_INLINE Integers integers(const int64_t *at, uint32_t count) {
  Integers result = {at, count};
  return result;
}

IR_INLINE bool same_integers(Integers a, Integers b) {
  if (a.count != b.count) return false;
  for (uint32_t i = 0; i < a.count; i++)
    if (a.at[i] != b.at[i]) return false;
  return true;
}

IR_INLINE Text text_span(const char *at, size_t length) {
  Text result = {at, (uint32_t)length};
  return result;
}

IR_INLINE Text text_of(const char *string) {
  size_t length = 0;
  while (string[length]) length++;
  return text_span(string, length);
}

IR_INLINE bool text_is(Text text, const char *string) {
  for (uint32_t i = 0; i < text.length; i++)
    if (!string[i] || text.at[i] != string[i]) return false;
  return !string[text.length];
}

// A device takes memory of unknown alignment byte by byte, so these go by words there where they can.
#define AS_WORDS(Type, pointer) ((Type *)__builtin_assume_aligned(pointer, 4))
IR_INLINE bool goes_by_words(const void *a, const void *b, size_t size) {
  return IR_ON_DEVICE && !(((uintptr_t)a | (uintptr_t)b | size) % 4);
}

IR_INLINE void copy_bytes(void *to, const void *from, size_t size) {
  if (goes_by_words(to, from, size))
    for (size_t i = 0; i < size; i += 4)
      __builtin_memcpy(AS_WORDS(char, (char *)to + i), AS_WORDS(const char, (const char *)from + i), 4);
  else if (size)
    __builtin_memcpy(to, from, size);
}

IR_INLINE void clear_bytes(void *to, size_t size) {
  if (goes_by_words(to, NULL, size))
    for (size_t i = 0; i < size; i += 4) __builtin_memset(AS_WORDS(char, (char *)to + i), 0, 4);
  else if (size)
    __builtin_memset(to, 0, size);
}

IR_INLINE uint64_t load_word(const void *from) {
  uint64_t word;
  if (goes_by_words(from, NULL, 0))
    __builtin_memcpy(&word, AS_WORDS(const char, from), sizeof word);
  else
    __builtin_memcpy(&word, from, sizeof word);
  return word;
}

// Edits of tokens and lines. Unlike libFuzzer's edits of bytes they often leave a module valid, and so reach
// the checks and the rules.
#include <ctype.h>

#include "host/support/memory.h"
#include "ir/terms/attributes.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
__attribute__((visibility("default"))) size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size,
                                                                      size_t max_size, unsigned seed);

// Any word of a row may replace any other. Those of the first replace any number.
static const char *const families[] = {
    " 0 1 -1 2 3 4 7 8 0 1 -1 2 31 32 63 64 65 127 128 -128 255 4096 2147483647 -2147483648 4294967296 "
    "9223372036854775807 -9223372036854775807 -9223372036854775808 4611686018427387904 ? [4] 1x1 0.0 -0.0 ",
    " i0 i1 i2 i8 i16 i32 i64 i65 i128 si8 ui32 index f16 bf16 f32 f64 f80 f128 f8E4M3FN f8E8M0FNU f4E2M1FN "
    "vector<i32> vector<4xi32> vector<2xf32> vector<[2]xindex> tensor<?xi8> tensor<0xf32> complex<f32> !a.b ",
    " vector tensor memref ",
    " true false ",
    " eq ne slt sle sgt sge ult ule ugt uge ",
    " mod floordiv ceildiv * + - ",
    " addi subi muli divsi divui remsi remui ceildivsi floordivsi andi ori xori shli shrsi shrui minsi "
    "maxui ",
    " addf subf mulf divf remf maximumf minnumf ",
    " extsi extui trunci index_cast index_castui bitcast sitofp fptoui extf truncf ",
    " broadcast shape_cast bitcast ",
    " cast reinterpret_cast memory_space_cast ",
    " apply min max ",
    " type element width rank element_count is_scalar is_vector is_static of_floats is_constant has_one_use "
    "is_repeated is_splat is_signed_min length log2 inverted not ",
    " add sub mul shl carry ctlz ipowi negf sqrt resize_signed convert_exactly sum_flags splat item "
    "dimension "
    "with_element ",
    " x y a b c T f poison absent erase _ ",
};

typedef struct {
  char *text;
  size_t size, max_size;
  unsigned seed;
} Mutation;

typedef struct {
  size_t start, end;
} Range;

static size_t below(Mutation *m, size_t limit) { return (size_t)rand_r(&m->seed) % limit; }
static Text text_in(const Mutation *m, Range range) {
  return text_span(m->text + range.start, range.end - range.start);
}

// The `x` of a shape parts its sizes and its element type.
static bool is_in_token(const Mutation *m, size_t at) {
  unsigned char character = (unsigned char)m->text[at];
  if (character == 'x' && at && strchr("0123456789?]*", m->text[at - 1])) return false;
  return isalnum(character) || (character && strchr("_%^@#!?-", character));
}

static bool is_in_line(const Mutation *m, size_t at) { return m->text[at] != '\n'; }

static Range extend(const Mutation *m, size_t at, bool (*belongs)(const Mutation *, size_t)) {
  at = MINIMUM(at, m->size);
  while (at < m->size && !belongs(m, at)) at++;
  Range range = {at, at};
  while (range.start && belongs(m, range.start - 1)) range.start--;
  while (range.end < m->size && belongs(m, range.end)) range.end++;
  return range;
}

static Range any_token(Mutation *m) { return extend(m, below(m, m->size), is_in_token); }
static Range any_line(Mutation *m) { return extend(m, below(m, m->size), is_in_line); }

// Gives the end of the new text, which must lie elsewhere.
static size_t replace(Mutation *m, Range old, Text text) {
  size_t size = m->size - (old.end - old.start) + text.length;
  if (size > m->max_size) return old.end;
  memmove(m->text + old.start + text.length, m->text + old.end, m->size - old.end);
  copy_bytes(m->text + old.start, text.at, text.length);
  m->size = size;
  return old.start + text.length;
}

static Text copy_of(Arena *arena, Text text) {
  char *copy = NEW_ZEROED(arena, char, text.length + 1);
  copy_bytes(copy, text.at, text.length);
  return text_span(copy, text.length);
}

static const char *family_of(Text token) {
  if (isdigit((unsigned char)token.at[*token.at == '-']) || *token.at == '?') return families[0];
  for (size_t i = 1; i < COUNT_OF(families); i++)
    for (const char *at = families[i]; (at = strstr(at, token.at)); at++)
      if (at[-1] == ' ' && at[token.length] == ' ') return families[i];
  return NULL;
}

// A word of the token's family, or else a token of the input that starts alike.
static Text relative_of(Mutation *m, Text token) {
  enum { TRIES = 32 };
  const char *family = family_of(token);
  if (family) {
    const char *word = (const char *)memrchr(family, ' ', below(m, strlen(family) - 1) + 1) + 1;
    return text_span(word, strcspn(word, " "));
  }
  for (int i = 0; i < TRIES; i++) {
    Text other = text_in(m, any_token(m));
    if (other.length && *other.at == *token.at && compare_text(other, token)) return other;
  }
  return token;
}

// A type or a size must usually change everywhere at once.
static void replace_token(Mutation *m, Arena *arena, bool everywhere) {
  Range range = any_token(m);
  for (int i = 0; i < 4 && range.start < m->size && isalpha((unsigned char)m->text[range.start]); i++)
    if (!family_of(copy_of(arena, text_in(m, range)))) range = any_token(m);
  if (range.start == range.end) return;
  Text old = copy_of(arena, text_in(m, range)), fresh = copy_of(arena, relative_of(m, old));
  if (!everywhere || !family_of(old)) {
    replace(m, range, fresh);
    return;
  }
  for (size_t at = 0; (range = extend(m, at, is_in_token)).start >= at && range.start < range.end;)
    at = compare_text(text_in(m, range), old) ? range.end + 1 : replace(m, range, fresh) + 1;
}

// `%a = op ... : type` becomes poison, or the result of an unknown op.
static void replace_definition(Mutation *m) {
  Range line = any_line(m);
  const char *start = m->text + line.start, *end = m->text + line.end;
  const char *equals = memchr(start, '=', (size_t)(end - start)),
             *type = memrchr(start, ' ', (size_t)(end - start));
  if (equals && type > equals)
    replace(m, (Range){(size_t)(equals - m->text), (size_t)(type - m->text)},
            text_of(below(m, 2) ? "= ub.poison :" : "= toy.value :"));
}

static void move_line(Mutation *m, Arena *arena, bool keep_original) {
  Range from = any_line(m);
  from.end += from.end < m->size;
  Text line = copy_of(arena, text_in(m, from));
  if (!keep_original) replace(m, from, text_of(""));
  size_t to = m->size ? any_line(m).start : 0;
  replace(m, (Range){to, to}, line);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
  Mutation m = {(char *)data, size, max_size, seed};
  if (!size || !below(&m, 3)) return LLVMFuzzerMutate(data, size, max_size);
  Arena arena = {0};
  switch (below(&m, 12)) {
  case 0: replace(&m, any_line(&m), text_of("")); break;
  case 1: move_line(&m, &arena, below(&m, 2)); break;
  case 2: replace_definition(&m); break;
  default: replace_token(&m, &arena, below(&m, 2));
  }
  arena_free(&arena);
  return m.size;
}

#include "host/text/read/line_scan.h"

#include "host/text/read/line_table.h"
#include "host/text/read/reader.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

#define INLINED static inline __attribute__((always_inline))

// One bit for each byte of a window. A line ends at a newline, or at the end of the text.
typedef struct {
  uint64_t ends, sigils, name_characters;
} WindowMasks;

// The steps that each instruction set does in its own way.
typedef struct {
  WindowMasks (*classify)(const char *window, bool has_aliases);
  size_t (*count_spaces)(const char *at); // It may stop short.
  uint64_t (*hash)(uint64_t hash, uint64_t word);
  KeyComparer *same_key;
} Kernels;

typedef char KeyStride __attribute__((vector_size(KEY_STRIDE), aligned(1), may_alias));

INLINED void copy_window(char *to, const char *from) {
  ((KeyStride *)to)[0] = ((const KeyStride *)from)[0];
  ((KeyStride *)to)[1] = ((const KeyStride *)from)[1];
}

// An alias means something else in each module, so the key gets what it stands for. Other names that start as
// aliases do, like `#gpu.address_space` or the `#1` of `%a#1`, get their text.
INLINED char *add_aliases_to_key(const KeySources *sources, ScannedLine *line, char *to) {
  const NameTable *aliases = sources->aliases;
  for (uint32_t i = 0; i < line->hole_count; i++) {
    Text name = hole_text(line, i);
    if (*name.at == '%' || *name.at == '^') continue;
    // No alias has a dot in its name, and few are long.
    bool may_be_alias =
        name.at[name.length] != '<' && (name.length <= SHORT_KEY || !memchr(name.at, '.', name.length));
    const NameEntry *alias =
        may_be_alias ? find_name(aliases, name_key(sources->pool, name.at, name.length)) : aliases->entries;
    *to++ = '\n';
    if (is_live(aliases, alias)) {
      *to++ = '=';
      to = (char *)memcpy(to, alias->pinned ? &alias->pinned : &alias->value, sizeof(Term)) + sizeof(Term);
      line->alias_count++;
    } else {
      copy_window(to, name.at);
      to += name.length;
    }
  }
  return to;
}

// Copies the text between the names of a line to its key, each piece with more than it needs, which the next
// one overwrites. `all_sigils` keeps the bits that all sigils share. Gives the end of the key, or NULL.
INLINED char *cut_names(ScannedLine *line, const char *start, bool has_aliases, char *all_sigils,
                        Kernels kernels) {
  char *key = line->key;
  Hole *hole = line->holes;
  for (size_t offset = 0;;) {
    const char *window = start + offset;
    WindowMasks masks = kernels.classify(window, has_aliases);
    uint64_t sigils = masks.sigils & (masks.ends - 1) & ~masks.ends;
    // Adding a bit at the start of a run of name characters carries through the run, and lands just past it.
    uint64_t past = (masks.name_characters + (sigils << 1)) & ~masks.name_characters;
    size_t done = 0;
    for (; past; past &= past - 1, sigils &= sigils - 1, hole++) {
      size_t sigil = (size_t)__builtin_ctzll(sigils);
      *(KeyStride *)key = *(const KeyStride *)(window + done);
      if (UNLIKELY(sigil - done >= KEY_STRIDE)) copy_window(key, window + done);
      *all_sigils = (char)(*all_sigils & window[sigil]);
      key += sigil + 1 - done;
      done = (size_t)__builtin_ctzll(past);
      hole->start = (uint16_t)(offset + sigil);
      hole->length = (uint16_t)(done - sigil);
    }
    copy_window(key, window + done);
    if (UNLIKELY(hole > line->holes + MAX_HOLES)) return NULL;
    if (masks.ends) {
      size_t end = (size_t)__builtin_ctzll(masks.ends);
      line->end = window + end;
      line->hole_count = (uint32_t)(hole - line->holes);
      return LIKELY(window[end]) ? key + (end - done) : NULL;
    }
    // The next window starts with the name that this one ends in.
    size_t step = sigils ? (size_t)__builtin_ctzll(sigils) : SCAN_WINDOW;
    key += step - done;
    offset += step;
    if (UNLIKELY(!step || offset > MAX_LINE - SCAN_WINDOW)) return NULL;
  }
}

static const char *opening_of_location(const ScannedLine *line, const char *body) {
  return body >= line->start + 5 && !memcmp(body - 5, " loc(", 5) && (*body == '#' || is_location(body - 4))
             ? body - 5
             : NULL;
}

// Finds the likes of `loc(#loc1)` and `loc("file":1:2)`, which need no further check.
static const char *find_plain_location(const ScannedLine *line, const char *close) {
  const char *body = close;
  while (body > line->start && (is_class(body[-1], CHAR_NAME) || body[-1] == ':' || body[-1] == '#')) body--;
  if (body > line->start && body[-1] == '"') {
    const char *quote = body - 1;
    body = memrchr(line->start, '"', (size_t)(quote - line->start));
    if (!body || memchr(body, '\\', (size_t)(quote - body))) return NULL;
  }
  return opening_of_location(line, body);
}

static const char *find_location(const ScannedLine *line, const char *close) {
  for (const char *at = close; at > line->start && *at != '%' && *at != '>'; at--)
    if (*at == '(' && opening_of_location(line, at + 1)) return at - 4;
  return NULL;
}

// As `affine.apply #map(%a)` does.
INLINED bool ends_with_operand(const ScannedLine *line) {
  if (!line->hole_count) return false;
  Text last = hole_text(line, line->hole_count - 1);
  return last.at + last.length == line->end - 1 && *last.at == '%';
}

// A location differs from line to line and is no part of the form, so it is cut from the key, whose new
// end this gives.
static char *cut_location(ScannedLine *line, char *key_end) {
  const char *close = line->end - 1, *plain = find_plain_location(line, close),
             *location = plain ? plain : find_location(line, close);
  if (!location) return key_end;
  line->is_plain = plain;
  size_t cut = (size_t)(line->end - location);
  line->end = location;
  for (; line->hole_count && hole_text(line, line->hole_count - 1).at > location; line->hole_count--)
    cut -= line->holes[line->hole_count - 1].length - 1U;
  return key_end - cut;
}

INLINED void hash_key(ScannedLine *line, const LineTable *table, Kernels kernels) {
  uint64_t hash = 0;
  const char *at = line->key, *end = at + line->key_size;
  do {
#pragma GCC unroll 4
    for (int i = 0; i < KEY_STRIDE; i += 8) hash = kernels.hash(hash, load_word(at + i));
  } while ((at += KEY_STRIDE) < end);
  line->hash = (uint32_t)hash;
  __builtin_prefetch(&table->slots[line->hash & table->mask]);
}

INLINED uint32_t scan_lines(const KeySources *sources, const char *start, ScannedLine *lines, uint32_t most,
                            Kernels kernels) {
  enum { NOT_AN_ALIAS = 4 }; // A bit of `%` and `^` that `#` and `!` lack.
  const bool has_aliases = sources->aliases;
  ScannedLine *line = lines, *limit = lines + most;
  while (line < limit) {
    char all_sigils = NOT_AN_ALIAS;
    char *key_end = cut_names(line, start, has_aliases, &all_sigils, kernels);
    if (UNLIKELY(!key_end)) break;
    const char *next = line->end + 1;
    line->start = start;
    line->alias_count = 0;
    line->is_plain = true;
    if (line->end[-1] == ')' && !ends_with_operand(line)) key_end = cut_location(line, key_end);
    if (!all_sigils) key_end = add_aliases_to_key(sources, line, key_end);
    *(KeyStride *)key_end = (KeyStride){0};
    line->key_size = (uint16_t)((size_t)(key_end - line->key + KEY_STRIDE) / KEY_STRIDE * KEY_STRIDE);
    prefetch_beyond(next);
    start = next + kernels.count_spaces(next);
    if (UNLIKELY(*start != '%') && !may_start_op(*(start = skip_space(start)))) limit = line;
    line++->next = start;
  }
  // By now the pieces of the keys have reached the cache, and the look-ups can wait for memory side by side.
  const LineTable table = *sources->table;
  for (ScannedLine *scanned = lines; scanned < line; scanned++) hash_key(scanned, &table, kernels);
  for (const ScannedLine *scanned = lines; scanned < line; scanned++) prefetch_line(&table, scanned->hash);
  for (ScannedLine *scanned = lines; scanned < line; scanned++)
    scanned->place = find_line(&table, scanned, kernels.same_key);
  return (uint32_t)(line - lines);
}

#define DEFINE_SCANNER(name, ...) \
  static uint32_t name(const KeySources *sources, const char *start, ScannedLine *lines, uint32_t most) { \
    return scan_lines(sources, start, lines, most, (Kernels){__VA_ARGS__}); \
  }

INLINED WindowMasks classify_portable(const char *window, bool has_aliases) {
  const unsigned char attribute = has_aliases ? '#' : '%', type = has_aliases ? '!' : '%';
  WindowMasks masks = {0};
  for (uint32_t i = 0; i < SCAN_WINDOW; i += sizeof(Characters)) {
    Characters text = characters_at(window + i);
    masks.ends |= (uint64_t)verdict_bits((Verdicts)((text == '\n') | (text == 0))) << i;
    masks.sigils |= (uint64_t)verdict_bits(
                        (Verdicts)((text == '%') | (text == '^') | (text == attribute) | (text == type)))
                    << i;
    masks.name_characters |= (uint64_t)verdict_bits(are_of_names(text)) << i;
  }
  return masks;
}

INLINED size_t count_spaces_portable(const char *at) { return (size_t)(skip_run(at, are_spaces) - at); }

DEFINE_SCANNER(scan_portable, classify_portable, count_spaces_portable, hash_step, same_key_portable)

#ifdef __x86_64__
#define AVX2 __attribute__((target("avx2,bmi")))
#define AVX512 __attribute__((target("avx512bw,bmi")))

// A byte is a name character if the entries of its two nibbles share a bit. The bits stand for the rows of
// ASCII that start at 0x20, 0x30, 0x40 or 0x60, 0x50 and 0x70.
#define LOW_NIBBLES 26, 30, 30, 30, 31, 30, 30, 30, 30, 30, 28, 4, 4, 5, 5, 12
#define HIGH_NIBBLES 0, 0, 1, 2, 4, 8, 4, 16, 0, 0, 0, 0, 0, 0, 0, 0

// A byte is in a set if it is the entry for its low nibble. No byte with that nibble equals the other
// entries.
#define LINE_ENDS 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, '\n', 0, 0, 0, 0, 0
#define SPACES ' ', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0
#define VALUE_SIGILS 1, 0, 0, 0, 0, '%', 0, 0, 0, 0, 0, 0, 0, 0, '^', 0
#define ALL_SIGILS 1, '!', 0, '#', 0, '%', 0, 0, 0, 0, 0, 0, 0, 0, '^', 0

static const KeyStride sigil_sets[2] = {{VALUE_SIGILS, VALUE_SIGILS}, {ALL_SIGILS, ALL_SIGILS}};

AVX2 INLINED uint64_t members_avx2(__m256i bytes, KeyStride set) {
  return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_shuffle_epi8((__m256i)set, bytes), bytes));
}

AVX2 INLINED WindowMasks classify_half_avx2(const char *half, bool has_aliases) {
  __m256i bytes = _mm256_loadu_si256((const __m256i *)half);
  __m256i high = _mm256_and_si256(_mm256_srli_epi16(bytes, 4), _mm256_set1_epi8(15));
  __m256i shared =
      _mm256_and_si256(_mm256_shuffle_epi8((__m256i)(KeyStride){LOW_NIBBLES, LOW_NIBBLES}, bytes),
                       _mm256_shuffle_epi8((__m256i)(KeyStride){HIGH_NIBBLES, HIGH_NIBBLES}, high));
  return (WindowMasks){members_avx2(bytes, (KeyStride){LINE_ENDS, LINE_ENDS}),
                       members_avx2(bytes, sigil_sets[has_aliases]),
                       (uint32_t)_mm256_movemask_epi8(_mm256_cmpgt_epi8(shared, _mm256_setzero_si256()))};
}

AVX2 INLINED WindowMasks classify_avx2(const char *window, bool has_aliases) {
  WindowMasks low = classify_half_avx2(window, has_aliases),
              high = classify_half_avx2(window + 32, has_aliases);
  return (WindowMasks){low.ends | high.ends << 32, low.sigils | high.sigils << 32,
                       low.name_characters | high.name_characters << 32};
}

AVX2 INLINED size_t count_spaces_avx2(const char *at) {
  return _tzcnt_u64(~members_avx2(_mm256_loadu_si256((const __m256i *)at), (KeyStride){SPACES, SPACES}));
}

AVX2 INLINED uint64_t hash_avx2(uint64_t hash, uint64_t word) { return _mm_crc32_u64(hash, word); }

AVX2 INLINED bool same_key_avx2(const char *a, const char *b, size_t size) {
  KeyStride difference = {0};
  do difference |= ((const KeyStride *)(a + size))[-1] ^ ((const KeyStride *)(b + size))[-1];
  while (size -= KEY_STRIDE);
  return _mm256_testz_si256((__m256i)difference, (__m256i)difference);
}

AVX2 DEFINE_SCANNER(scan_avx2, classify_avx2, count_spaces_avx2, hash_avx2, same_key_avx2)

AVX512 INLINED uint64_t either_avx512(__m512i bytes, char a, char b) {
  return _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8(a)) |
         _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8(b));
}

AVX512 INLINED WindowMasks classify_avx512(const char *window, bool has_aliases) {
  __m512i bytes = _mm512_loadu_si512(window),
          high = _mm512_and_si512(_mm512_srli_epi16(bytes, 4), _mm512_set1_epi8(15));
  return (WindowMasks){
      either_avx512(bytes, '\n', 0),
      either_avx512(bytes, '%', '^') | (has_aliases ? either_avx512(bytes, '#', '!') : 0),
      _mm512_test_epi8_mask(_mm512_shuffle_epi8(_mm512_broadcast_i32x4(_mm_setr_epi8(LOW_NIBBLES)), bytes),
                            _mm512_shuffle_epi8(_mm512_broadcast_i32x4(_mm_setr_epi8(HIGH_NIBBLES)), high))};
}

AVX512 DEFINE_SCANNER(scan_avx512, classify_avx512, count_spaces_avx2, hash_avx2, same_key_avx2)
#endif

LineScanner *choose_line_scanner(void) {
#ifdef __x86_64__
  const char *limit = getenv("WAVEFOLD_SCANNER");
  // Processors without VBMI2 slow down for 512-bit vectors.
  if (!limit && __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512bw"))
    return scan_avx512;
  if ((!limit || !strcmp(limit, "avx2")) && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi"))
    return scan_avx2;
#endif
  return scan_portable;
}

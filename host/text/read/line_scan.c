#include "host/text/read/line_scan.h"

#include "host/text/read/line_table.h"
#include "host/text/read/reader.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

#define INLINED static inline __attribute__((always_inline))

// One bit for each of 64 bytes.
typedef struct {
  uint64_t ends, zeros, spaces, value_sigils, alias_sigils, name_characters;
} BlockMasks;

// The steps that each instruction set does in its own way.
typedef struct {
  BlockMasks (*classify)(const char *block);
  void (*compress)(char *to, const char *block, uint64_t kept);
  void (*list_bits)(uint16_t *to, uint64_t bits, uint32_t offset);

  uint64_t (*hash)(uint64_t hash, uint64_t word);
} Kernels;

// An alias means something else in each module, so the key gets what it stands for. Other names that start as
// aliases do, like `#gpu.address_space` or the `#1` of `%a#1`, get their text.
static uint32_t add_aliases_to_key(Pool *pool, const NameTable *aliases, ScannedLine *line,
                                   uint32_t key_length) {
  char *to = line->key + key_length;
  for (uint32_t i = 0; i < line->hole_count; i++) {
    const char *name = line->start + line->hole_starts[i];
    if (*name == '%' || *name == '^') continue;
    uint32_t length = line->hole_ends[i] - line->hole_starts[i];
    const NameEntry *alias =
        name[length] == '<' ? aliases->entries : find_name(aliases, name_key(pool, name, length));
    *to++ = '\n';
    if (is_live(aliases, alias)) {
      *to++ = '=';
      to = mempcpy(to, alias->pinned ? &alias->pinned : &alias->value, sizeof alias->value);
      line->alias_count++;
    } else {
      for (uint32_t done = 0; done < length; done += KEY_STRIDE) memcpy(to + done, name + done, KEY_STRIDE);
      to += length;
    }
  }
  return (uint32_t)(to - line->key);
}

INLINED void finish_key(ScannedLine *line, uint32_t length) {
  memset(line->key + length, 0, KEY_STRIDE);
  line->key_size = (length + KEY_STRIDE) / KEY_STRIDE * KEY_STRIDE;
}

INLINED void hash_key(ScannedLine *line, const LineTable *table, Kernels kernels) {
  uint64_t hash = 0;
  const char *at = line->key, *end = at + line->key_size;
  do {
#pragma GCC unroll 4
    for (int i = 0; i < KEY_STRIDE; i += 8) hash = kernels.hash(hash, load_word(at + i));
  } while ((at += KEY_STRIDE) < end);
  line->hash = (uint32_t)hash;
  prefetch_slot(table, line);
}

// Gives the length of the key, or -1.
INLINED int scan_line(ScannedLine *line, uint64_t *aliases, Kernels kernels) {
  uint32_t key_length = 0, starts = 0, ends = 0;
  uint64_t carry = 0; // A name goes on from the last block.
  *aliases = 0;
  for (uint32_t offset = 0; offset < MAX_LINE && starts <= MAX_HOLES; offset += 64) {

    BlockMasks masks = kernels.classify(line->start + offset);

    uint64_t inside = (masks.ends - 1) & ~masks.ends,
             sigils = (masks.value_sigils | masks.alias_sigils) & inside;
    // Adding a bit at the start of a run of name characters carries through the run, and lands just past it.
    uint64_t sum = masks.name_characters + (sigils << 1 | carry);
    uint64_t names = masks.name_characters & ~sum, kept = inside & ~names,
             past = sum & ~masks.name_characters;
    carry = (names | sigils) >> 63;
    *aliases |= masks.alias_sigils & inside;
    kernels.compress(line->key + key_length, line->start + offset, kept);
    kernels.list_bits(line->hole_starts + starts, sigils, offset);
    kernels.list_bits(line->hole_ends + ends, past, offset);
    key_length += (uint32_t)__builtin_popcountll(kept);
    starts += (uint32_t)__builtin_popcountll(sigils);
    ends += (uint32_t)__builtin_popcountll(past);
    if (masks.ends) {
      line->end = line->start + offset + __builtin_ctzll(masks.ends);
      line->hole_count = starts;
      return starts <= MAX_HOLES ? (int)key_length : -1;
    }
  }
  return -1;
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
  uint32_t last = line->hole_count - 1;
  return line->hole_count && line->start + line->hole_ends[last] == line->end - 1 &&
         line->start[line->hole_starts[last]] == '%';
}

// A location differs from line to line and is no part of the form, so it is cut from the key, whose new
// length this gives.
static uint32_t cut_location(ScannedLine *line, const char *close, uint32_t key_length) {
  const char *plain = find_plain_location(line, close),
             *location = plain ? plain : find_location(line, close);
  if (!location) return key_length;
  line->is_plain = plain;
  key_length -= (uint32_t)(line->end - location);
  line->end = location;
  for (; line->hole_count && line->start + line->hole_starts[line->hole_count - 1] > location;
       line->hole_count--)
    key_length += line->hole_ends[line->hole_count - 1] - line->hole_starts[line->hole_count - 1] - 1U;
  return key_length;
}

// Lists where the lines after the first start, past their indentation, until it has enough or the text ends.
// With these known beforehand, the scan of one line need not wait for that of the last.
INLINED uint32_t find_starts(const char *text, uint16_t *starts, uint32_t enough, Kernels kernels) {
  uint32_t count = 0;
  uint64_t carry = 0; // The indentation goes on from the last block.
  for (uint32_t offset = 0; count < enough && offset < MAX_LINE * (count + 2); offset += 64) {
    prefetch_beyond(text + offset);
    BlockMasks masks = kernels.classify(text + offset);
    uint64_t inside = masks.zeros ^ (masks.zeros - 1), ends = masks.ends & inside;
    // Adding a bit at the start of a run of spaces carries through the run, and lands just past it.
    uint64_t sum = masks.spaces + (ends << 1 | carry), found = sum & ~masks.spaces & inside;
    carry = (ends | (masks.spaces & ~sum)) >> 63;
    kernels.list_bits(starts + count, found, offset);
    count += (uint32_t)__builtin_popcountll(found);
    if (UNLIKELY(masks.zeros)) break;
  }
  return count;
}

INLINED uint32_t scan_lines(Pool *pool, const NameTable *aliases, const LineTable *table, const char *start,
                            ScannedLine *lines, uint32_t most, Kernels kernels) {
  enum { HASH_LAG = 2 };
  uint16_t starts[LINES_AHEAD + 64];
  const char *text = start;
  uint32_t count = *start == '#' || *start == '!' ? 0 : find_starts(text, starts, most, kernels);
  most = MINIMUM(most, count);
  ScannedLine *line = lines;
  for (const uint16_t *next = starts; line < lines + most && *start != '#' && *start != '!';
       start = line++->next) {
    uint64_t has_aliases = 0;
    line->start = start;
    line->alias_count = 0;
    int length = scan_line(line, &has_aliases, kernels);
    if (length < 0) break;
    line->next = text + *next++;
    line->is_plain = true;
    if (UNLIKELY(line->end > start && line->end[-1] == ')') && !ends_with_operand(line))
      length = (int)cut_location(line, line->end - 1, (uint32_t)length);
    finish_key(line,
               has_aliases ? add_aliases_to_key(pool, aliases, line, (uint32_t)length) : (uint32_t)length);
    // By now the pieces of that key have reached the cache, and loads that span them need not wait.
    if (line >= lines + HASH_LAG) hash_key(line - HASH_LAG, table, kernels);
  }
  for (ScannedLine *last = line - MINIMUM(line - lines, HASH_LAG); last < line; last++)
    hash_key(last, table, kernels);
  for (const ScannedLine *scanned = lines; scanned < line; scanned++) prefetch_line(table, scanned);
  return (uint32_t)(line - lines);
}

#define DEFINE_SCANNER(name, ...) \
  static uint32_t name(Pool *pool, const NameTable *aliases, const LineTable *table, const char *start, \
                       ScannedLine *lines, uint32_t most) { \
    return scan_lines(pool, aliases, table, start, lines, most, (Kernels){__VA_ARGS__}); \
  }

INLINED BlockMasks classify_portable(const char *block) {
  BlockMasks masks = {0};
  for (uint32_t i = 0; i < 64; i += sizeof(Characters)) {
    Characters text = characters_at(block + i);
    masks.ends |= (uint64_t)verdict_bits((Verdicts)(text == '\n')) << i;
    masks.zeros |= (uint64_t)verdict_bits((Verdicts)(text == 0)) << i;
    masks.spaces |= (uint64_t)verdict_bits((Verdicts)(text == ' ')) << i;
    masks.value_sigils |= (uint64_t)verdict_bits((Verdicts)((text == '%') | (text == '^'))) << i;
    masks.alias_sigils |= (uint64_t)verdict_bits((Verdicts)((text == '#') | (text == '!'))) << i;
    masks.name_characters |= (uint64_t)verdict_bits(are_of_names(text)) << i;
  }
  return masks;
}

// Copies run by run, each time more than the run: the next one overwrites the excess.
INLINED void compress_portable(char *to, const char *block, uint64_t kept) {
  while (kept) {
    uint64_t past = kept + (kept & -kept);
    int first = __builtin_ctzll(kept);
    memcpy(to, block + first, 64);
    to += (past ? __builtin_ctzll(past) : 64) - first;
    kept &= past;
  }
}

INLINED void list_bits_portable(uint16_t *to, uint64_t bits, uint32_t offset) {
  for (; bits; bits &= bits - 1) *to++ = (uint16_t)(offset + (uint32_t)__builtin_ctzll(bits));
}

DEFINE_SCANNER(scan_portable, classify_portable, compress_portable, list_bits_portable, hash_step)

#ifdef __x86_64__
#define AVX2 __attribute__((target("avx2,bmi,popcnt")))
#define AVX512 __attribute__((target("avx512bw,avx512vbmi2,bmi,popcnt")))

// A byte is a name character if the entries of its two nibbles share a bit. The bits stand for the rows of
// ASCII that start at 0x20, 0x30, 0x40 or 0x60, 0x50 and 0x70.
#define LOW_NIBBLES _mm_setr_epi8(26, 30, 30, 30, 31, 30, 30, 30, 30, 30, 28, 4, 4, 5, 5, 12)
#define HIGH_NIBBLES _mm_setr_epi8(0, 0, 1, 2, 4, 8, 4, 16, 0, 0, 0, 0, 0, 0, 0, 0)

AVX2 INLINED uint64_t either_avx2(__m256i bytes, char a, char b) {
  return (uint32_t)_mm256_movemask_epi8(_mm256_or_si256(_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(a)),
                                                        _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(b))));
}

AVX2 INLINED BlockMasks classify_avx2(const char *block) {
  BlockMasks masks = {0};
  for (int half = 0; half < 64; half += 32) {
    __m256i bytes = _mm256_loadu_si256((const __m256i *)(block + half));
    __m256i high = _mm256_and_si256(_mm256_srli_epi16(bytes, 4), _mm256_set1_epi8(15));
    __m256i shared = _mm256_and_si256(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(LOW_NIBBLES), bytes),
                                      _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(HIGH_NIBBLES), high));
    masks.ends |= either_avx2(bytes, '\n', '\n') << half;
    masks.zeros |= either_avx2(bytes, 0, 0) << half;
    masks.spaces |= either_avx2(bytes, ' ', ' ') << half;
    masks.value_sigils |= either_avx2(bytes, '%', '^') << half;
    masks.alias_sigils |= either_avx2(bytes, '#', '!') << half;
    masks.name_characters |= (either_avx2(shared, 0, 0) ^ UINT32_MAX) << half;
  }
  return masks;
}

AVX2 INLINED uint64_t hash_avx2(uint64_t hash, uint64_t word) { return _mm_crc32_u64(hash, word); }

AVX2 DEFINE_SCANNER(scan_avx2, classify_avx2, compress_portable, list_bits_portable, hash_avx2)

AVX512 INLINED uint64_t either_avx512(__m512i bytes, char a, char b) {
  return _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8(a)) |
         _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8(b));
}

AVX512 INLINED BlockMasks classify_avx512(const char *block) {
  __m512i bytes = _mm512_loadu_si512(block),
          high = _mm512_and_si512(_mm512_srli_epi16(bytes, 4), _mm512_set1_epi8(15));
  return (BlockMasks){either_avx512(bytes, '\n', '\n'),
                      either_avx512(bytes, 0, 0),
                      either_avx512(bytes, ' ', ' '),
                      either_avx512(bytes, '%', '^'),
                      either_avx512(bytes, '#', '!'),
                      _mm512_test_epi8_mask(_mm512_shuffle_epi8(_mm512_broadcast_i32x4(LOW_NIBBLES), bytes),
                                            _mm512_shuffle_epi8(_mm512_broadcast_i32x4(HIGH_NIBBLES), high))};
}

AVX512 INLINED void compress_avx512(char *to, const char *block, uint64_t kept) {
  _mm512_storeu_si512(to, _mm512_maskz_compress_epi8(kept, _mm512_loadu_si512(block)));
}

AVX512 INLINED void list_bits_avx512(uint16_t *to, uint64_t bits, uint32_t offset) {
  const long long first = 0x0706050403020100, step = 0x0808080808080808;
  __m512i places = _mm512_maskz_compress_epi8(
      bits, _mm512_setr_epi64(first, first + step, first + step * 2, first + step * 3, first + step * 4,
                              first + step * 5, first + step * 6, first + step * 7));
  if (UNLIKELY(__builtin_popcountll(bits) > 16))
    list_bits_portable(to, bits, offset);
  else
    _mm256_storeu_si256((__m256i *)to, _mm256_add_epi16(_mm256_cvtepu8_epi16(_mm512_castsi512_si128(places)),
                                                        _mm256_set1_epi16((short)offset)));
}

AVX512 DEFINE_SCANNER(scan_avx512, classify_avx512, compress_avx512, list_bits_avx512, hash_avx2)
#endif

LineScanner *choose_line_scanner(void) {
#ifdef __x86_64__
  const char *limit = getenv("WAVEFOLD_SCANNER");
  if (!limit && __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512bw"))
    return scan_avx512;
  if ((!limit || !strcmp(limit, "avx2")) && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi"))
    return scan_avx2;
#endif
  return scan_portable;
}

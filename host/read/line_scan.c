#include "host/read/line_scan.h"

#include "host/read/reader.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

#define INLINED static inline __attribute__((always_inline))

// One bit for each of 64 bytes.
typedef struct {
  uint64_t ends, value_sigils, alias_sigils, name_characters;
} BlockMasks;

typedef BlockMasks Classifier(const char *block);
typedef void Compressor(char *to, const char *block, uint64_t kept);

INLINED bool scan_line(const char *start, ScannedLine *line, Classifier *classify, Compressor *compress) {
  uint32_t key_length = 0, starts = 0, ends = 0;
  uint64_t carry = 0, aliases = 0; // A name goes on from the last block.
  for (uint32_t offset = 0; offset < MAX_LINE && starts <= MAX_HOLES; offset += 64) {
    BlockMasks masks = classify(start + offset);
    uint64_t inside = (masks.ends - 1) & ~masks.ends,
             sigils = (masks.value_sigils | masks.alias_sigils) & inside;
    // Adding a bit at the start of a run of name characters carries through the run, and lands just past it.
    uint64_t sum = masks.name_characters + (sigils << 1 | carry);
    uint64_t names = masks.name_characters & ~sum, kept = inside & ~names;
    carry = (names | sigils) >> 63;
    aliases |= masks.alias_sigils & inside;
    compress(line->key + key_length, start + offset, kept);
    key_length += (uint32_t)__builtin_popcountll(kept);
    for (; sigils; sigils &= sigils - 1)
      line->holes[starts++].offset = (uint16_t)(offset + (uint32_t)__builtin_ctzll(sigils));
    for (uint64_t past = sum & ~masks.name_characters; past; past &= past - 1, ends++)
      line->holes[ends].length =
          (uint16_t)(offset + (uint32_t)__builtin_ctzll(past) - line->holes[ends].offset);
    if (masks.ends) {
      line->start = start;
      line->length = offset + (uint32_t)__builtin_ctzll(masks.ends);
      line->key_length = key_length;
      line->hole_count = starts;
      line->has_aliases = aliases;
      return starts <= MAX_HOLES;
    }
  }
  return false;
}

INLINED BlockMasks classify_portable(const char *block) {
  BlockMasks masks = {0};
  for (uint32_t i = 0; i < 64 && !masks.ends; i++) {
    masks.ends |= (uint64_t)(!block[i] || block[i] == '\n') << i;
    masks.value_sigils |= (uint64_t)(block[i] == '%' || block[i] == '^') << i;
    masks.alias_sigils |= (uint64_t)(block[i] == '#' || block[i] == '!') << i;
    masks.name_characters |= (uint64_t)is_class(block[i], CHAR_NAME) << i;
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

static bool scan_portable(const char *start, ScannedLine *line) {
  return scan_line(start, line, classify_portable, compress_portable);
}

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
    masks.ends |= either_avx2(bytes, '\n', 0) << half;
    masks.value_sigils |= either_avx2(bytes, '%', '^') << half;
    masks.alias_sigils |= either_avx2(bytes, '#', '!') << half;
    masks.name_characters |= (either_avx2(shared, 0, 0) ^ UINT32_MAX) << half;
  }
  return masks;
}

AVX2 static bool scan_avx2(const char *start, ScannedLine *line) {
  return scan_line(start, line, classify_avx2, compress_portable);
}

AVX512 INLINED uint64_t either_avx512(__m512i bytes, char a, char b) {
  return _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8(a)) |
         _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8(b));
}

AVX512 INLINED BlockMasks classify_avx512(const char *block) {
  __m512i bytes = _mm512_loadu_si512(block),
          high = _mm512_and_si512(_mm512_srli_epi16(bytes, 4), _mm512_set1_epi8(15));
  return (BlockMasks){either_avx512(bytes, '\n', 0), either_avx512(bytes, '%', '^'),
                      either_avx512(bytes, '#', '!'),
                      _mm512_test_epi8_mask(_mm512_shuffle_epi8(_mm512_broadcast_i32x4(LOW_NIBBLES), bytes),
                                            _mm512_shuffle_epi8(_mm512_broadcast_i32x4(HIGH_NIBBLES), high))};
}

AVX512 INLINED void compress_avx512(char *to, const char *block, uint64_t kept) {
  _mm512_storeu_si512(to, _mm512_maskz_compress_epi8(kept, _mm512_loadu_si512(block)));
}

AVX512 static bool scan_avx512(const char *start, ScannedLine *line) {
  return scan_line(start, line, classify_avx512, compress_avx512);
}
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

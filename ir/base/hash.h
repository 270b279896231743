// Hashing that the host and the device compute alike.
#pragma once

#include "ir/base/base.h"

// For hash tables: quick, and free to change.
IR_INLINE uint64_t hash_step(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * 0x9E3779B97F4A7C15ULL;
  return hash ^ (hash >> 32);
}

// The last `size` % 8 bytes, as a word.
IR_INLINE uint64_t load_tail(const void *data, size_t size) {
  const unsigned char *bytes = (const unsigned char *)data;
  if (size > 8 && size % 8) return load_word(bytes + size - 8) >> (64 - size % 8 * 8);
  if (!(size % 8)) return 0;
  // The pieces overlap.
  if (size < 4)
    return bytes[0] | (uint64_t)bytes[size / 2] << size / 2 * 8 | (uint64_t)bytes[size - 1] << (size - 1) * 8;
  uint32_t low, high;
  __builtin_memcpy(&low, bytes, 4);
  __builtin_memcpy(&high, bytes + size - 4, 4);
  return low | (uint64_t)high << (size - 4) * 8;
}

IR_INLINE uint64_t hash_bytes(uint64_t hash, const void *data, size_t size) {
  for (size_t i = 0; i + 8 <= size; i += 8) hash = hash_step(hash, load_word((const char *)data + i));
  return size % 8 ? hash_step(hash, load_tail(data, size)) : hash;
}

// For fingerprints, which users store: any change to this arithmetic is a new fingerprint version.
typedef struct {
  uint64_t low, high;
} Digest;

IR_INLINE bool same_digest(Digest a, Digest b) { return a.low == b.low && a.high == b.high; }

// Two Feistel rounds, so that no step loses any of the 128 bits of state.
IR_INLINE void digest_word(Digest *digest, uint64_t word) {
  uint64_t mixed = (digest->low ^= word) * 0xBF58476D1CE4E5B9ULL + 0x2545F4914F6CDD1DULL;
  digest->high += (mixed ^ (mixed >> 29)) * 0x94D049BB133111EBULL;
  mixed = (digest->high ^ (digest->high >> 32)) * 0xD6E8FEB86659FD93ULL;
  digest->low += mixed ^ (mixed >> 31);
}

IR_INLINE void digest_digest(Digest *digest, Digest part) {
  digest_word(digest, part.low);
  digest_word(digest, part.high);
}

IR_INLINE void digest_bytes(Digest *digest, const void *data, size_t size) {
  digest_word(digest, size);
  for (size_t i = 0; i + 8 <= size; i += 8) digest_word(digest, load_word((const char *)data + i));
  if (size % 8) digest_word(digest, load_tail(data, size));
}

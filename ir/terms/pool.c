#include "ir/terms/pool.h"

#include "ir/terms/affine_map.h"
#include "ir/terms/form.h"
#include "ir/terms/types.h"

// The rest of a form's data follows from the first part.
IR_INLINE size_t stored_size(TermKind kind, size_t size) {
  return kind == TERM_FORM ? (size_t)FORM_DATA_SIZE : size;
}

IR_INLINE bool term_matches(const Pool *pool, Term term, TermKind kind, uint32_t detail, Span children,
                            const char *data, size_t size) {
  const TermHeader *header = term_header(pool, term);
  if (header->kind != kind || header->detail != detail || header->size != stored_size(kind, size))
    return false;
  const char *stored = (const char *)(header + 1);
  for (size_t i = 0; i + 8 <= size; i += 8)
    if (load_word(stored + i) != load_word(data + i)) return false;
  if (size % 8 && load_word(stored + (size & ~(size_t)7)) != load_tail(data, size)) return false;
  return same_span(term_children(pool, term), children);
}

IR_LOCAL Digest content_digest(const Pool *pool, Term term) {
  const TermHeader *header = term_header(pool, term);
  Span children = term_children(pool, term);
  if (header->kind == TERM_ALIAS) return term_digest(pool, children.at[0]);
  Digest digest = {header->kind, header->detail};
  if (header->kind == TERM_FORM) {
    digest.high = meaningful_detail(form_at(pool, term));
    digest_form(&digest, pool, form_at(pool, term));
    return digest;
  }
  if (header->kind == ATTRIBUTE_MAP)
    digest_map(&digest, pool, term);
  else
    digest_bytes(&digest, header + 1, header->size);
  for (uint32_t i = 0; i < children.count; i++) digest_digest(&digest, term_digest(pool, children.at[i]));
  return digest;
}

// An atomic operation makes a CPU wait for all its stores, so it is kept for when other threads can see it.
IR_INLINE bool is_contended(const Pool *pool) { return IR_ON_DEVICE || pool->is_shared; }

IR_INLINE uint32_t add_to_pool(Pool *pool, uint32_t *count, uint32_t amount) {
  return is_contended(pool) ? atomic_add(count, amount) : (*count += amount) - amount;
}

enum { DIGEST_WORDS = sizeof(Digest) / 4 };

IR_LOCAL __attribute__((noinline)) Term append_term(Pool *pool, uint32_t words, TermKind kind,
                                                    uint32_t detail, Span children, const void *data,
                                                    size_t size) {
  Term term = add_to_pool(pool, &pool->used, words);
  if ((uint64_t)term + words > pool->capacity) pool_overflow(pool, words); // Another thread took the room.
  uint32_t data_words = (uint32_t)(stored_size(kind, size) + 7) / 8 * 2;
  uint32_t *body = pool->words + term + TERM_HEADER_WORDS;
  if (size % 8) clear_bytes(body + data_words - 2, 8);
  copy_bytes(body, data, size);

  uint32_t flags = kind == TYPE_OPAQUE || kind == ATTRIBUTE_OPAQUE ? TERM_HAS_OPAQUE : 0, depth = 0;
  if (kind == ATTRIBUTE_SYMBOL) flags = TERM_MAY_NAME_SYMBOL;
  for (size_t i = 0, end = flags & TERM_HAS_OPAQUE || kind == TERM_SPELLING ? size : 0; i < end; i++)
    flags |= ((const char *)data)[i] == '@' ? TERM_MAY_NAME_SYMBOL : 0;
  uint64_t weight = size + 1;
  for (uint32_t i = 0; i < children.count; i++) {
    const TermHeader *child = term_header(pool, body[data_words + i] = children.at[i]);
    flags |= child->flags;
    depth = MAXIMUM(depth, child->depth);
    weight += child->weight;
  }
  TermHeader *header = (TermHeader *)(pool->words + term), begun = ZEROED;
  begun.kind = (uint8_t)kind;
  begun.flags = (uint8_t)flags;
  begun.depth = (uint16_t)MINIMUM(depth + 1, UINT16_MAX);
  begun.detail = detail;
  begun.child_count = children.count;
  begun.size = (uint32_t)stored_size(kind, size);
  begun.weight = (uint32_t)MINIMUM(weight, UINT32_MAX);
  *header = begun;
  if (kind == TERM_FORM) summarize_form(pool, (Form *)header);
  if (!pool->lacks_digests)
    *(Digest *)(pool->words + term + words - DIGEST_WORDS) = content_digest(pool, term);
  add_to_pool(pool, &pool->term_count, 1);
  return term;
}

IR_INLINE uint32_t term_hash(TermKind kind, uint32_t detail, Span children, const char *data, size_t size) {
  uint64_t state =
      hash_bytes((size << 40) + ((uint64_t)detail << 8 | kind) * 0xD6E8FEB86659FD93ULL, data, size);
  for (size_t i = 1; i < children.count; i += 2)
    state = (state + load_word(children.at + i - 1)) * 0x9E3779B97F4A7C15ULL;
  if (children.count % 2) state = (state + children.at[children.count - 1]) * 0x9E3779B97F4A7C15ULL;
  return (uint32_t)hash_step(state, state >> 32);
}

IR_FUNCTION Term intern(Pool *pool, TermKind kind, uint32_t detail, Span children, const void *data,
                        size_t size) {
  uint32_t hash = term_hash(kind, detail, children, (const char *)data, size);
  Term fresh = NONE;
  for (uint32_t slot = hash;;) {
    uint64_t *at = &pool->slots[slot & pool->slot_mask], entry = atomic_read(at);
    if (entry) {
      if (entry >> 32 == hash) {
        if ((Term)entry >= pool->settled) acquire_fence();
        if (term_matches(pool, (Term)entry, kind, detail, children, (const char *)data, size))
          return (Term)entry;
      }
      slot++;
    } else if (fresh) {
      entry = (uint64_t)hash << 32 | fresh;
      if (is_contended(pool) ? publish_if_zero(at, entry) : (*at = entry)) return fresh;
    } else {
      uint32_t words = TERM_HEADER_WORDS + (uint32_t)((stored_size(kind, size) + 7) / 8 * 2) +
                       (children.count + 1) / 2 * 2 + (pool->lacks_digests ? 0 : DIGEST_WORDS);
      if ((uint64_t)pool->used + words > pool->capacity || pool->term_count > pool->slot_mask / 2) {
        pool_overflow(pool, words);
        slot = hash;
      } else {
        fresh = append_term(pool, words, kind, detail, children, data, size);
      }
    }
  }
}

IR_FUNCTION void pool_start(Pool *pool) {
  // NONE reads as a term with nothing in it, and as a form with no operands or results.
  pool->used = (FORM_WORDS + 5) / 2 * 2;
  clear_bytes(pool->words, (size_t)pool->used * 4);
  pool->index_type = intern_leaf(pool, TYPE_INDEX, 0);
  pool->i1_type = integer_type(pool, 1);
  pool->i32_type = integer_type(pool, 32);
  pool->i64_type = integer_type(pool, 64);
  pool->unit_attribute = intern_leaf(pool, ATTRIBUTE_UNIT, 0);
  pool->poison_attribute = intern_leaf(pool, ATTRIBUTE_POISON, 0);
  FormParts region = form_parts(OP_REGION);
  pool->region_form = intern_form(pool, NULL, &region);
}

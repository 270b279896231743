// Types, attributes and forms are terms: immutable word sequences, interned in one pool, so that equal terms
// are equal numbers. Any number of threads or lanes may intern at once. A term's number depends on the
// schedule, so nothing that reaches the output may depend on the order of those numbers.
#pragma once

#include "ir/base/arena.h"
#include "ir/base/hash.h"

// Digests cover these numbers: add kinds at the end.
typedef enum {
  TERM_ABSENT,          // The kind of NONE.
  TYPE_INTEGER,         // detail: width << 2 | Signedness
  TYPE_INDEX,           //
  TYPE_FLOAT,           // detail: FloatFormat
  TYPE_NONE,            //
  TYPE_VECTOR,          // children: element; data: shape; detail: bit i is set if dimension i is scalable
  TYPE_TENSOR,          // children: element, encoding; data: shape; detail: 1 if unranked
  TYPE_MEMREF,          // children: element, layout, memory space; data: shape; detail: 1 if unranked
  TYPE_COMPLEX,         // children: element
  TYPE_TUPLE,           // children: members
  TYPE_FUNCTION,        // children: inputs, results; detail: number of inputs
  TYPE_OPAQUE,          // A dialect's type. data: its text, with a zero byte for each child
  ATTRIBUTE_OPAQUE,     // Any attribute kept as text, laid out as TYPE_OPAQUE
  ATTRIBUTE_UNIT,       //
  ATTRIBUTE_INTEGER,    // children: type; data: 64-bit words, lowest first, sign-extended from the width
  ATTRIBUTE_FLOAT,      // children: type; data: the bits, in one 64-bit word or two
  ATTRIBUTE_STRING,     // children: none, or a type; data: the bytes
  ATTRIBUTE_SYMBOL,     // children: strings, outermost first
  ATTRIBUTE_ARRAY,      // children: elements
  ATTRIBUTE_DICTIONARY, // children: name, value, name, value... sorted by name
  ATTRIBUTE_INTEGERS,   // `array<i64: 1, 2>`. children: element type; data: one int64_t for each element
  ATTRIBUTE_DENSE,      // children: shaped type; data: see ir/terms/dense.h
  ATTRIBUTE_STRIDED,    // data: offset, strides
  ATTRIBUTE_MAP,        // See ir/terms/affine_map.h
  ATTRIBUTE_SET,        // See ir/terms/affine_map.h
  ATTRIBUTE_POISON,     //
  ATTRIBUTE_LOCATION,   // Laid out as TYPE_OPAQUE
  TERM_ALIAS,           // An alias that opaque text names. children: target; data: the name, with its sigil
  TERM_SPELLING,        // The text of an unknown op in custom syntax. See host/text/syntax/spelling.h
  TERM_FORM,            // See ir/terms/form.h
  TERM_MEMO_KEY,        // See ir/terms/memo.h
} TermKind;

// Set on a term if they hold for it or for any term inside it.
enum { TERM_HAS_OPAQUE = 1, TERM_MAY_NAME_SYMBOL = 2 };

// Followed by `size` bytes of data, padded to 8, then by the children, likewise, and then by a digest unless
// the pool lacks those.
typedef struct {
  uint8_t kind, flags;
  uint16_t depth; // Of the tree of terms; saturates.
  uint32_t detail;
  uint32_t child_count, size;
  uint32_t weight; // Bytes in the tree of terms if nothing were shared; saturates.
  uint32_t memo;   // Leads to what has been worked out about this term, or is 0.
} TermHeader;

enum { TERM_HEADER_WORDS = sizeof(TermHeader) / 4 };

typedef struct Pool {
  uint32_t *words;
  uint64_t *slots; // Open addressing: hash << 32 | term.
  uint32_t used, capacity;
  uint32_t term_count, slot_mask;
  uint32_t settled;   // Terms below this were written before the running kernel began.
  bool lacks_digests; // Set by a job that makes no fingerprints, before it reads anything.
  bool is_shared;     // Other threads use the pool, so it cannot move.
  Term index_type, i1_type, i32_type, i64_type, unit_attribute, poison_attribute, region_form;
  const struct RuleTable *rules; // For the opcodes that this pool's forms have.
  struct PoolOwner *owner;       // The host's.
} Pool;

// Makes the terms that every pool has. The words and slots must be in place, and the slots zero.
IR_FUNCTION void pool_start(Pool *pool);

IR_FUNCTION Term intern(Pool *pool, TermKind kind, uint32_t detail, Span children, const void *data,
                        size_t size);

IR_INLINE const TermHeader *term_header(const Pool *pool, Term term) {
  return (const TermHeader *)(pool->words + term);
}

IR_INLINE TermKind kind_of(const Pool *pool, Term term) { return (TermKind)term_header(pool, term)->kind; }
IR_INLINE uint32_t term_detail(const Pool *pool, Term term) { return term_header(pool, term)->detail; }
IR_INLINE uint32_t term_size(const Pool *pool, Term term) { return term_header(pool, term)->size; }
IR_INLINE const void *term_data(const Pool *pool, Term term) { return term_header(pool, term) + 1; }

IR_INLINE Span term_children(const Pool *pool, Term term) {
  const TermHeader *header = term_header(pool, term);
  return span((const Term *)(header + 1) + (size_t)(header->size + 7) / 8 * 2, header->child_count);
}

// Of the content alone: the same in every pool. That of NONE is zero.
IR_INLINE Digest term_digest(const Pool *pool, Term term) {
  Span children = term_children(pool, term);
  return *(const Digest *)(children.at + (size_t)(children.count + 1) / 2 * 2);
}

// NONE past the last child.
IR_INLINE Term term_child(const Pool *pool, Term term, uint32_t index) {
  Span children = term_children(pool, term);
  return index < children.count ? children.at[index] : NONE;
}

IR_INLINE Integers term_integers(const Pool *pool, Term term) {
  return integers((const int64_t *)term_data(pool, term), term_size(pool, term) / 8);
}

IR_INLINE Text term_text(const Pool *pool, Term term) {
  return text_span((const char *)term_data(pool, term), term_size(pool, term));
}

IR_INLINE bool has_opaque_part(const Pool *pool, Term term) {
  return term_header(pool, term)->flags & TERM_HAS_OPAQUE;
}

// Whether it holds a symbol, or text with an `@`.
IR_INLINE bool may_name_symbol(const Pool *pool, Term term) {
  return term_header(pool, term)->flags & TERM_MAY_NAME_SYMBOL;
}

IR_INLINE Term intern_leaf(Pool *pool, TermKind kind, uint32_t detail) {
  return intern(pool, kind, detail, span(NULL, 0), NULL, 0);
}

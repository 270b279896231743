// The reader keeps a dialect's types as text. This takes apart those of llvm that have members.
#pragma once

#include "host/text/read/op_parser.h"
#include "ir/graph/slots/llvm.h"

typedef enum { LLVM_UNREAD, LLVM_PLAIN, LLVM_STRUCT, LLVM_ARRAY, LLVM_FUNCTION } LlvmKind;

// A part of a type's text, and a term for each zero byte in it.
typedef struct {
  Text text;
  Span children;
} TypePiece;

typedef struct {
  LlvmKind kind;
  TypePiece *pieces; // An array has one. The first of a function is its result.
  uint32_t piece_count;
  int64_t length; // The number of members.
  bool is_variadic;
} LlvmType;

// The pieces lie in scratch.
LlvmType split_llvm_type(const Pool *pool, Arena *scratch, Term type);

// A term that prints as the piece, but in which a builtin type is only text.
Term printable_piece(Pool *pool, Arena *scratch, TypePiece piece);

// NONE if the piece cannot be read by itself.
Term type_of_piece(Reader *r, TypePiece piece);

// Whether the piece may be this type. NONE stands for `void`.
bool may_be_piece(Reader *r, TypePiece piece, Term type);

// The type whose text is the parts in this order, with commas between the members. `first` may be NONE.
Term join_llvm_type(Reader *r, const char *name, Term first, const char *opening, Span members,
                    const char *closing);

// The first type of a group, or NONE. A `complete` hook runs before the sizes of the groups are checked.
static inline Term given_type(const OpState *op, uint32_t group) {
  return op->groups[group].types.count ? op->groups[group].types.at[0] : NONE;
}

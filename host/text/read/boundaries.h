// What can be told about the extent of an op without knowing its syntax.
#pragma once

#include "host/text/read/reader.h"

typedef struct {
  Traits traits;        // If it is kept as text.
  Text default_dialect; // Whose prefix the ops directly inside may leave out.
} OpDescription;

// What an op's name stands for in the region being read.
typedef struct {
  Term name;     // With the region's default dialect, if it needs one.
  Opcode opcode; // OP_UNKNOWN unless the op is built in.
  OpDescription description;
  bool is_known;    // It has a row, if only of traits.
  Opcode first_row; // OP_UNKNOWN if it has no full row.
} OpIdentity;

OpIdentity identify_op(Reader *r, Text name, bool may_be_bare);

static inline bool has_dialect_prefix(Text name) { return memchr(name.at, '.', name.length); }

// Heeds no other brackets, since a `<` or `>` in the ops of a region need not have a partner.
const char *skip_braces(const char *at);

// What follows `%a, %b:2 =`, or NULL.
const char *after_results(const char *at);

typedef enum { IS_NOT, MAY_BE, IS } Certainty;

// Whether the token at `at`, outside all brackets, is past the end of the unknown op before it.
Certainty is_past_op(Reader *r, const char *at, bool starts_line);

// Whether a word without a dialect may be an op of a default dialect that no row lists.
bool may_be_unlisted_op(const Reader *r, Text word);

// Whether a word with a dialect may be part of another op's text, as in `applies llvm.add`.
bool may_only_be_named(Reader *r, Text word);

// An empty line settles a doubt: it ends an op, and after `{` it starts a region.
bool has_blank_line(const char *from, const char *to);

// Whether the `{` at `at` opens a region; and whether the word after it could be an op at all.
Certainty is_region(Reader *r, const char *at);
bool may_start_with_op(const char *opening);

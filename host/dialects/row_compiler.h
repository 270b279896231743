// What the parts of the compiler of rows share. A row is compiled the first time that a context meets its op.
#pragma once

#include <ctype.h>

#include "host/support/text.h"
#include "host/text/syntax/format.h"

typedef struct {
  Context *context;
  Signature *signature;
  const char *at;        // In the row's text.
  const RowTable *scope; // Where that text lies, and so where its names are looked up.
  Relation relations[32];
  uint32_t relation_count;
} RowCompiler;

static inline void begin_row_text(RowCompiler *c, RowText place) {
  c->at = row_text(c->context->rows, place);
  c->scope = place < shipped_rows.text_end ? &shipped_rows : c->context->rows;
}

// A fault in a shipped row is ours, and one in a user's row has its place in the table's text.
_Noreturn void fail_row(const RowCompiler *c, Text word, const char *problem);

static inline Text take_word(const char **at) {
  const char *start = *at;
  while (isalnum((unsigned char)**at) || **at == '_') ++*at;
  return text_span(start, (size_t)(*at - start));
}

static inline Text take_until(const char **at, const char *stops) {
  Text text = text_span(*at, strcspn(*at, stops));
  *at += text.length;
  return text;
}

static inline bool take_char(const char **at, char expected) { return **at == expected && ++*at; }
static inline void skip_blanks(const char **at) { *at += strspn(*at, " \t"); }

// Fails with the rest of the word at `c->at`.
void require_char(RowCompiler *c, char expected, const char *problem);

// -1 if the op has no such group.
int find_group(const Signature *signature, Text name);
uint8_t require_group(const RowCompiler *c, Text name);
uint8_t require_row_slot(const RowCompiler *c, Text name);

// A class of types; false if the text does not start like one.
bool compile_class(RowCompiler *c, Text text, List *patterns);

// The first looks in the table, and the others in host/dialects/syntax/. The first two give NULL for an
// unknown name.
const Enumeration *find_enumeration(RowCompiler *c, Text name);
const Directive *find_directive(Text name);
const OpHooks *find_hooks(Opcode opcode);

void add_relation(RowCompiler *c, Relation relation);
void compile_relations(RowCompiler *c);

// Sets the last part of the signature from the text at `c->at`.
void compile_syntax(RowCompiler *c);

// Sets the words for check_constraints, once all else is compiled.
void encode_constraints(RowCompiler *c);

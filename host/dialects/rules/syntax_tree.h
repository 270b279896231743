// A file of rules as it is written. docs/rule-language.md describes the language.
#pragma once

#include "host/support/memory.h"

typedef enum {
  SYNTAX_WORD,    // A name or an operator.
  SYNTAX_INTEGER, // Or `true` or `false`.
  SYNTAX_FLOAT,   // `number` holds the bits of an f64.
  SYNTAX_TERM,    // A type or attribute as MLIR spells it.
  SYNTAX_REST,    // `...`, after the name that `text` holds, if any.
  SYNTAX_LIST,    // In parentheses. Its first item is a word.
} SyntaxKind;

// `label=binder@item:type`, of which only the item must be there.
typedef struct Syntax {
  SyntaxKind kind;
  const char *at;
  Text text, label, binder;
  int64_t number;
  struct Syntax *type, *items, *next;
} Syntax;

typedef struct RuleSyntax {
  const char *at;
  Text name;
  bool is_fold;
  int32_t priority;
  Syntax *pattern;
  Syntax *clauses; // `let` has a label, and `if` has none.
  Syntax *native;  // The name after `=> native`; or else
  Syntax *results; // one for each result of the op.
  struct RuleSyntax *next;
} RuleSyntax;

// Fails with a position in the text, which must have a zero byte after it, and must outlive the rules.
RuleSyntax *parse_rules(Arena *arena, Text text);

static inline bool is_word(const Syntax *syntax, const char *word) {
  return syntax->kind == SYNTAX_WORD && text_is(syntax->text, word);
}

static inline bool is_list_of(const Syntax *syntax, const char *head) {
  return syntax->kind == SYNTAX_LIST && is_word(syntax->items, head);
}

static inline uint32_t count_syntax(const Syntax *first) {
  uint32_t count = 0;
  for (; first; first = first->next) count++;
  return count;
}

// The two arguments of "%.*s".
#define QUOTED(text) (int)(text).length, (text).at

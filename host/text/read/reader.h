// MLIR text to a module. This header has the reader's state, its tokens, and types and attributes;
// op_parser.h has what the syntax of an op needs besides.
#pragma once

#include "host/text/module.h"
#include "host/text/read/names.h"
#include "host/text/read/recent_types.h"
#include "host/text/syntax/characters.h"
#include "host/text/syntax/format.h"
#include "ir/graph/releases.h"

// A chunk of a large module (see host/engine/chunks.h) has either some ops of the top level, or one module op
// with some ops.
typedef enum { NO_CHUNK, CHUNK_OF_TOP_LEVEL, CHUNK_OF_MODULE } ChunkKind;

typedef struct {
  bool keep_locations;
  bool only_written_locations; // With the first: an op without `loc(...)` does not get its place in the file.
  bool keep_origins;           // With the first: see origins.h.
  bool keep_names;             // With origins: they hold the names of arguments, and no locations.
  const char *file_name;       // For the locations of ops that have none; NULL stands for "-".
  uint64_t lines_before;       // The text, in that file.
  bool may_lack_symbols;       // It is a part of a module, whose symbols are not resolved.
  bool is_strict;              // What would be a warning is an error.
  bool keeps_unreadable_ops;   // An op that fits none of its rows is unknown.
  bool is_for_generic_syntax;  // It will be printed so.
  uint32_t release;            // Of LLVM, where the text does not tell; or 0.
  ChunkKind chunk_kind;
} ReadOptions;

// Fills a cleared module, or fails with a position in the text. `text.at[text.length]` must be zero, and
// BUFFER_SLACK bytes from there readable.
void read_module(Context *context, Text text, const ReadOptions *options, Module *module);

// Spells a type or attribute for a message. That takes the printer, which the reader does not depend on.
typedef const char *TermQuoter(Context *context, Arena *scratch, Term term);

void create_reader(Context *context, TermQuoter *quote_term);
void destroy_reader(Reader *r);

// A unit being read: growable packed columns, `value_type`, `previous` for the first op of each block,
// `definer` for labels, and each node's position.
typedef struct {
  Unit unit;
  uint32_t *position;
  uint32_t index;          // In the module.
  bool has_inner_branches; // In any region but the first of the root.
  uint32_t structures;     // Regions and blocks.
  uint32_t terminators;    // That are not yet known to end their blocks.
} UnitBuilder;

// The name of an op by its text, which is at most twice SHORT_KEY long.
typedef struct {
  NameKey head, tail;
  uint32_t scope; // The scope's key, if the name may leave out its dialect; or else 0.
  Term name;
} RecentOpName;

enum { RECENT_OP_BITS = 8, CHECKED_FORMS = 1024 };

// A use of a name that is not defined yet.
typedef struct {
  Use use; // NONE if the name was read as no use, which a definition that it could reach puts in doubt.
  uint32_t position, length;
  Term type;
} PendingUse;

// The region being read.
typedef struct {
  Node region, block, last_op;
  uint32_t depth;
  uint32_t visible_from;       // Names from shallower scopes are out of reach,
  uint32_t unique_from;        // and those from shallower than this may be defined again.
  uint32_t first_visible_name; // The first entry that is not out of reach.
  uint32_t first_pending;
  Opcode owner;
  const char *default_dialect; // Of an op in the table, or NULL.
  Text manifest_dialect;       // The same, of another op.
  bool needs_prefixes;         // The owner will be printed in generic syntax, and has no default dialect.
  bool may_have_bare_ops;      // Other than those that we know.
  bool is_graph;
} Scope;

struct Reader {
  const char *at;        // The next token.
  const char *token_end; // Of the last one.
  const char *text, *end;
  Context *context;
  TermQuoter *quote_term;
  Pool *pool;
  Arena scratch; // Released after each op.
  Module *module;
  ReadOptions options;
  uint32_t term_depth;
  size_t resource_capacity; // Of the module's `resources`, unless they are empty.

  Scope scope;
  UnitBuilder *builder, *builders[MAX_NESTING + 2];
  uint32_t builder_depth;
  NameTable names, aliases;
  NameTable location_aliases; // Each leads to its text, which is parsed only if it is needed.
  NameTable header_names;     // The arguments that the header of an unknown op names.
  PendingUse *pending;
  uint32_t pending_count, pending_capacity;

  Releases assumed;           // For the generic syntax of this module.
  Releases evidence;          // What its text has shown so far.
  bool has_met_other_release; // In any module, so the cache may have such forms.

  struct LineCache *cache;
  bool use_cache;
  bool after_cached_line; // The last op came from the cache, which cannot tell that it goes on past its line.
  bool uncacheable;       // The form of the op being parsed depends on more than the key of its line.
  bool merges_names;      // Its form would be another if two of its operands had one name.
  bool depends_on_scope;  // Its form may be another under another default dialect.
  uint32_t alias_uses;    // By the op being parsed.
  RecentTypes recent;
  RecentOpName recent_ops[1 << RECENT_OP_BITS];
  Term checked_forms[CHECKED_FORMS]; // Some that have passed the checks of their rows.
  Term recent_blocks[2];             // The forms of the last blocks without arguments and with some.
  Term *stubs;                       // The forms, by the number of the unit.
  uint32_t stub_count, stub_capacity;
  Term recent_terminator; // The last that the text left out.
};

#define fail_at(at, ...) fail(FAILURE_INPUT, at, __VA_ARGS__)

// Fails with "expected ...".
_Noreturn void fail_expected(Reader *r, const char *what);

// Tokens. Each function that takes one also skips the spaces and comments after it.

const char *skip_long_space(const char *at);
static inline const char *skip_space(const char *at) {
  if (*at == ' ') at++;
  return UNLIKELY(is_class(*at, CHAR_SPACE | CHAR_SLASH)) ? skip_long_space(at) : at;
}

static inline bool has_line_break(const char *from, const char *to) {
  while (from < to && *from != '\n' && *from != '\r') from++;
  return from < to;
}

static inline void advance_to(Reader *r, const char *token_end) {
  r->at = skip_space(r->token_end = token_end);
}
static inline uint32_t position_of(const Reader *r, const char *at) { return (uint32_t)(at - r->text); }

static inline bool accept(Reader *r, char punctuation) {
  if (*r->at != punctuation) return false;
  advance_to(r, r->at + 1);
  return true;
}
_Noreturn void fail_expected_punctuation(Reader *r, char punctuation);
static inline void expect(Reader *r, char punctuation) {
  if (UNLIKELY(!accept(r, punctuation))) fail_expected_punctuation(r, punctuation);
}

static inline bool accept_arrow(Reader *r) {
  if (r->at[0] != '-' || r->at[1] != '>') return false;
  advance_to(r, r->at + 2);
  return true;
}
void expect_arrow(Reader *r);

// The bare identifier that comes next, which may be empty. It is not taken.
static inline Text peek_word(const Reader *r) {
  return text_span(r->at,
                   is_class(*r->at, CHAR_LETTER) ? (size_t)(skip_run(r->at, are_of_words) - r->at) : 0);
}
Text parse_word(Reader *r);

static inline bool accept_keyword(Reader *r, const char *keyword) {
  size_t length = strlen(keyword);
  if (*r->at != *keyword || memcmp(r->at, keyword, length) != 0 || is_class(r->at[length], CHAR_WORD))
    return false;
  advance_to(r, r->at + length);
  return true;
}
void expect_keyword(Reader *r, const char *keyword);

// For `open a, b close`: for (bool more = begin_list(r, open, close); more; more = continue_list(r, close))
bool begin_list(Reader *r, char open, char close);
bool continue_list(Reader *r, char close);

// A name with its sigil, such as `%a`, `^bb1` or `#map`, at any place in the text.
static inline Text name_at(const char *at) {
  const char *end =
      is_class(at[1], CHAR_DIGIT) ? skip_run(at + 1, are_digits) : skip_run(at + 1, are_of_names);

  if (UNLIKELY(end == at + 1)) fail_at(at, "expected a name after '%c'", *at);
  return text_span(at, (size_t)(end - at));
}

// The end of the string literal, or of the brackets, that open here.
const char *skip_string(const char *at);
const char *skip_brackets(const char *at);

// The same for the `<` after the name of a dialect's type or attribute, inside which there are no comments.
const char *skip_dialect_text(const char *at);

// Past a string, or a dialect's type or attribute with its brackets, or else one character.
const char *skip_token(const char *at);

// Whether `loc(` and the start of a location come here. Some ops have a list of values by that name.
bool is_location(const char *at);

// With its escapes decoded, in scratch if it has any.
Text parse_string(Reader *r);

// `@name` or `@"name"`, as a string attribute.
Term parse_symbol_name(Reader *r);

static inline bool at_integer(const Reader *r) { return is_class(r->at[*r->at == '-'], CHAR_DIGIT); }
int64_t parse_integer(Reader *r);

// Types and attributes.

extern const char *const float_spellings[FLOAT_FORMAT_COUNT];

Term parse_type(Reader *r);
bool at_type(Reader *r);

// `a, b`; and `(a, b)` or a single type, as after an arrow.
void parse_type_list(Reader *r, List *types);
void parse_result_types(Reader *r, List *types);

// For a row, whose text has no slack. Gives NONE unless it is just one type.
Term type_from_text(Reader *r, Text text);

Term parse_attribute(Reader *r);

// `{a = 1, b}`, sorted; and the same from names and values in any order, where none gives NONE.
Term parse_dictionary(Reader *r);
Term make_dictionary(Reader *r, List *entries, const char *position);

// A number at any place in the text, whose type may come after it.
typedef struct {
  const char *start; // At its sign, if it has one.
  Text digits;
  bool negative, is_float, is_hex;
} Literal;

// Takes a number, `true` or `false`.
Literal parse_literal(Reader *r);

// The words of an integer attribute, in scratch.
const int64_t *integer_literal_words(Reader *r, Literal literal, Term type);

// An integer or float attribute.
Term literal_attribute(Reader *r, Literal literal, Term type);
Term float_literal_attribute(Reader *r, Literal literal, Term type);

// The magnitude of an integer literal in `count` words; false if it does not fit.
bool literal_magnitude(Literal literal, uint64_t *words, uint32_t count);

// Each starts at its keyword.
Term parse_dense(Reader *r);
Term parse_affine_map(Reader *r);
Term parse_integer_set(Reader *r);

// An alias, or a dialect's type or attribute, starting at its `!` or `#`.
Term parse_sigil_term(Reader *r);

// Keeps the text from `start` to `end` as a term of this kind, and takes it; the first also takes the type of
// an attribute.
Term parse_opaque(Reader *r, TermKind kind, const char *start, const char *end);
Term parse_untyped_opaque(Reader *r, TermKind kind, const char *start, const char *end);

// A TERM_ALIAS, which is printed by this very name; NONE if there is no such alias.
Term pin_alias(Reader *r, Text name);

// `#name = ...` or `!name = ...`, and `{-# ... #-}`.
void parse_alias_definition(Reader *r);
void parse_resources(Reader *r);

// Takes `loc(...)` if it comes next. If locations are kept it gives what goes into Unit.location, and
// otherwise NONE.
Term parse_optional_location(Reader *r);

// Bracket the parsing of anything that may contain itself.
static inline void enter_term(Reader *r) {
  if (++r->term_depth > MAX_NESTING)
    fail_at(r->at, "types and attributes nest more than %d deep", MAX_NESTING);
}
static inline Term leave_term(Reader *r, Term term) {
  r->term_depth--;
  return term;
}

// What a row refers to by name: classes of types, enumerations, directives and hooks.
#include "host/dialects/row_compiler.h"

#define SYNTAX_FILE(name) extern const DialectSyntax name##_syntax;
#include "syntax_files.def"
#undef SYNTAX_FILE

static const DialectSyntax *const dialects[] = {
#define SYNTAX_FILE(name) &name##_syntax,
#include "syntax_files.def"
#undef SYNTAX_FILE
};

const OpHooks *find_hooks(Opcode opcode) {
  static const OpHooks none;
  for (size_t i = 0; i < COUNT_OF(dialects); i++)
    for (const OpHooks *hooks = dialects[i]->hooks; hooks && hooks->opcode; hooks++)
      if (hooks->opcode == opcode) return hooks;
  return &none;
}

const Directive *find_directive(Text name) {
  for (size_t i = 0; i < COUNT_OF(dialects); i++)
    for (const Directive *directive = dialects[i]->directives; directive && directive->name; directive++)
      if (text_is(name, directive->name)) return directive;
  return NULL;
}

// Enumerations.

// The reader calls this for each case that it passes, and cases are too short for strcspn to pay.
bool next_case(const char **cursor, Text *keyword, int64_t *value) {
  const char *start = *cursor;
  while (*start == ' ' || *start == '\t') start++;
  const char *end = start;
  while (*end > '=' || (*end && *end != '=' && *end != ' ' && *end != '\t')) end++;
  *keyword = text_span(start, (size_t)(end - start));
  *cursor = end;
  *value = take_char(cursor, '=') ? strtoll(take_until(cursor, " \t").at, NULL, 10) : *value + 1;
  return keyword->length;
}

static const char *take_quoted(RowCompiler *c) {
  skip_blanks(&c->at);
  require_char(c, '"', "should be a text in double quotes");
  Text text = take_until(&c->at, "\"");
  if (!take_char(&c->at, '"') || !text.length) fail_row(c, text, "should be a text in double quotes");
  return copy_text(&c->context->permanent, text);
}

static void check_cases(const RowCompiler *c, const char *cases) {
  Text keyword;
  int64_t value = -1;
  const char *cursor = cases;
  while (next_case(&cursor, &keyword, &value)) {
    for (uint32_t i = 0; i < keyword.length; i++)
      if (!isalnum((unsigned char)keyword.at[i]) && !strchr("_.$", keyword.at[i]))
        fail_row(c, keyword, "is not a case; expected a word, or word=NUMBER");
    if (value < 0 || value > UINT32_MAX)
      fail_row(c, keyword, "needs a value that fits 32 bits without a sign");
  }
  if (value < 0 || *cursor) fail_row(c, text_of(cases), "should list the cases");
}

static const Enumeration *compile_enumeration(RowCompiler c, const OpRow *row) {
  Enumeration *enumeration = NEW_ZEROED(&c.context->permanent, Enumeration, 1);
  begin_row_text(&c, row->signature);
  enumeration->name = row_text(c.scope, row->name);
  enumeration->opening = take_quoted(&c);
  if (row->definition == DEFINES_FLAGS) enumeration->separator = take_quoted(&c);
  skip_blanks(&c.at);
  check_cases(&c, enumeration->cases = c.at);
  return enumeration;
}

const Enumeration *find_enumeration(RowCompiler *c, Text name) {
  OpRows rows = find_rows(c->scope, name);
  if (rows.count && (rows.at->definition == DEFINES_ENUMERATION || rows.at->definition == DEFINES_FLAGS))
    return compile_enumeration(*c, rows.at);
  return NULL;
}

// Classes of types.

enum {
  IN_TENSOR = IN_RANKED_TENSOR | IN_UNRANKED_TENSOR,
  IN_MEMREF = IN_RANKED_MEMREF | IN_UNRANKED_MEMREF,
  IN_VALUE = IN_NOTHING | IN_VECTOR | IN_TENSOR,
  OF_INTEGER = OF_SIGNLESS | OF_INDEX,
  DIALECT_TYPE = IN_NOTHING | OF_DIALECT, // It may have the interface of a shaped type.
};

static const struct {
  const char *name, *description;
  TypePattern patterns[2];
} common_classes[] = {
    {"integer", "a signless integer or index", {IN_NOTHING | OF_INTEGER}},
    {"float", "a float", {IN_NOTHING | OF_FLOAT}},
    {"ints", "signless integers or indices", {IN_VALUE | OF_INTEGER}},
    {"fixed_ints", "signless integers", {IN_VALUE | OF_SIGNLESS}},
    {"floats", "floats", {IN_VALUE | OF_FLOAT}},
    {"bools", "of i1", {IN_VALUE | OF_I1}},
    {"vector", "a vector", {IN_VECTOR | OF_ANY}},
    {"memref", "a memref", {IN_MEMREF | OF_ANY, DIALECT_TYPE}},
    {"ranked_memref", "a ranked memref", {IN_RANKED_MEMREF | OF_ANY, DIALECT_TYPE}},
    {"shaped", "a shaped type", {IN_VECTOR | IN_TENSOR | IN_MEMREF | OF_ANY, DIALECT_TYPE}},
};

typedef struct {
  const char *word;
  TypePattern bits;
} PatternWord;

static const PatternWord element_words[] = {{"i1", OF_I1},
                                            {"i8", OF_I8},
                                            {"i16", OF_I16},
                                            {"i32", OF_I32},
                                            {"i64", OF_I64},
                                            {"signless", OF_SIGNLESS},
                                            {"signed", OF_SIGNED},
                                            {"unsigned", OF_UNSIGNED},
                                            {"index", OF_INDEX},
                                            {"f16", OF_F16},
                                            {"bf16", OF_BF16},
                                            {"f32", OF_F32},
                                            {"f64", OF_F64},
                                            {"float", OF_FLOAT},
                                            {"complex", OF_COMPLEX},
                                            {"dialect", OF_DIALECT},
                                            {"other", OF_OTHER},
                                            {"any", OF_ANY},
                                            {0}};

static const PatternWord container_words[] = {{"vector", IN_VECTOR},
                                              {"tensor", IN_TENSOR},
                                              {"ranked_tensor", IN_RANKED_TENSOR},
                                              {"static_tensor", IN_RANKED_TENSOR | ONLY_STATIC_SHAPES},
                                              {"memref", IN_MEMREF},
                                              {"ranked_memref", IN_RANKED_MEMREF},
                                              {"static_memref", IN_RANKED_MEMREF | ONLY_STATIC_SHAPES},
                                              {0}};

static TypePattern bits_of_word(const PatternWord *words, Text word) {
  while (words->word && !text_is(word, words->word)) words++;
  return words->bits;
}

const char *describe_class(Text name) {
  for (size_t i = 0; i < COUNT_OF(common_classes); i++)
    if (text_is(name, common_classes[i].name)) return common_classes[i].description;
  return NULL;
}

static TypePattern take_element(RowCompiler *c) {
  Text word = take_word(&c->at);
  TypePattern element = bits_of_word(element_words, word);
  if (!element) fail_row(c, word, "is not a class of types");
  return element;
}

// `[1,2](f32|index)`
static TypePattern take_contents(RowCompiler *c) {
  TypePattern pattern = 0;
  if (take_char(&c->at, '[')) {
    for (pattern = ~0U << EXCLUDED_RANKS_SHIFT; !take_char(&c->at, ']'); take_char(&c->at, ',')) {
      if (*c->at < '0' || *c->at > '0' + HIGHEST_PATTERN_RANK)
        require_char(c, ']', "should be a rank up to 7");
      pattern &= ~(1U << (EXCLUDED_RANKS_SHIFT + *c->at++ - '0'));
    }
  }
  require_char(c, '(', "should be the elements in parentheses");
  do pattern |= take_element(c);
  while (take_char(&c->at, '|'));
  require_char(c, ')', "should be ')'");
  return pattern;
}

static void compile_alternatives(RowCompiler c, List *patterns) {
  TypePattern scalars = 0;
  do {
    const char *start = c.at;
    TypePattern container = bits_of_word(container_words, take_word(&c.at));
    if (!container) c.at = start;
    container ? list_add(&c.context->permanent, patterns, container | take_contents(&c))
              : (void)(scalars |= take_element(&c));
  } while (take_char(&c.at, '|'));
  if (scalars) list_add(&c.context->permanent, patterns, IN_NOTHING | scalars);
  if (*c.at && !isblank((unsigned char)*c.at)) require_char(&c, '|', "cannot follow a class of types");
}

bool compile_class(RowCompiler *c, Text text, List *patterns) {
  if (text_is(text, "any")) return true;
  for (size_t i = 0; i < COUNT_OF(common_classes); i++) {
    if (!text_is(text, common_classes[i].name)) continue;
    const TypePattern *common = common_classes[i].patterns;
    *patterns = list_copy(&c->context->permanent, span(common, common[1] ? 2 : 1));
    return true;
  }
  RowCompiler inner = *c;
  inner.at = text.at;
  Text word = take_word(&inner.at);
  OpRows rows = word.length == text.length ? find_rows(c->scope, word) : (OpRows){0};
  if (rows.count && rows.at->definition == DEFINES_CLASS) {
    begin_row_text(&inner, rows.at->signature);
    skip_blanks(&inner.at);
  } else if (word.length == text.length ? bits_of_word(element_words, word) &&
                                              !isdigit((unsigned char)inner.at[-1]) && !text_is(word, "index")
                                        : word.length && strchr("|[(", *inner.at)) {
    inner.at = text.at;
  } else {
    return false;
  }
  compile_alternatives(inner, patterns);
  return true;
}

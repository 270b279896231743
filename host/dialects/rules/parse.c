#include <errno.h>
#include <locale.h>

#include "host/dialects/rules/syntax_tree.h"
#include "host/support/text.h"
#include "host/text/read/reader.h"

enum { MAX_RULE_DEPTH = 16, MAX_RULE_NAME = 60, MAX_PRIORITY = 1000000 };

typedef struct {
  Arena *arena;
  const char *at, *end;
} Parser;

static void skip_blanks(Parser *p) {
  for (;;) {
    while (isspace((unsigned char)*p->at)) p->at++;
    bool is_comment = !strncmp(p->at, "//", 2) || (*p->at == '#' && !isalpha((unsigned char)p->at[1]));
    if (!is_comment) return;
    p->at += strcspn(p->at, "\n");
  }
}

static bool take(Parser *p, const char *punctuation) {
  size_t length = strlen(punctuation);
  if (strncmp(p->at, punctuation, length) != 0) return false;
  p->at += length;
  skip_blanks(p);
  return true;
}

static bool is_of_name(char character) { return isalnum((unsigned char)character) || character == '_'; }

// Op names have dots, alternatives have bars, flags have plus signs, and `#1` is an op's second result.
static Text peek_name(const Parser *p) {
  const char *end = p->at + (*p->at == '$');
  if (!isalpha((unsigned char)*end) && *end != '_') return text_span(p->at, 0);
  while (is_of_name(*end) || (*end && strchr(".|+#", *end) && is_of_name(end[1]))) end++;
  return text_span(p->at, (size_t)(end - p->at));
}

static bool take_keyword(Parser *p, const char *keyword) {
  return text_is(peek_name(p), keyword) && take(p, keyword);
}

static void skip_past(Parser *p, Text text) {
  p->at = text.at + text.length;
  skip_blanks(p);
}

// `name=` or `name@`
static Text take_prefix(Parser *p, char sign) {
  Parser start = *p;
  Text name = peek_name(p);
  skip_past(p, name);
  if (name.length && *p->at == sign && p->at[1] != '>') {
    skip_past(p, text_span(p->at, 1));
    return name;
  }
  *p = start;
  return text_span(NULL, 0);
}

static bool is_type_name(Text word) {
  for (size_t i = 0; i < FLOAT_FORMAT_COUNT; i++)
    if (text_is(word, float_spellings[i])) return true;
  size_t sign = *word.at == 's' || *word.at == 'u';
  return text_is(word, "index") || (word.length > sign + 1 && word.at[sign] == 'i' &&
                                    strspn(word.at + sign + 1, "0123456789") == word.length - sign - 1);
}

static void parse_number(Parser *p, Syntax *item) {
  char *end = NULL, *float_end = NULL;
  bool is_hex = !strncmp(p->at + (*p->at == '-'), "0x", 2);
  // The caller's locale may write a comma for the point.
  locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
  if (!plain) fail(FAILURE_MEMORY, NULL, "out of memory");
  double real = strtod_l(p->at, &float_end, plain);
  freelocale(plain);
  errno = 0;
  item->kind = SYNTAX_INTEGER;
  item->number = strtoll(p->at, &end, is_hex ? 16 : 10);
  if (float_end > end) {
    item->kind = SYNTAX_FLOAT;
    memcpy(&item->number, &real, sizeof real);
    end = float_end;
  } else if (errno || item->number == DYNAMIC) {
    fail_at(p->at, "the number does not fit a signed integer of 64 bits");
  }
  if (end == p->at || is_of_name(*end)) fail_at(p->at, "expected a number");
  item->text = text_span(p->at, (size_t)(end - p->at));
}

static void parse_atom(Parser *p, Syntax *item) {
  const char *at = p->at;
  Text name = item->text = peek_name(p);
  if (!strncmp(at + name.length, "...", 3)) {
    item->kind = SYNTAX_REST;
    skip_past(p, text_span(at, name.length + 3));
    return;
  }
  if (isdigit((unsigned char)at[*at == '-']) || !strncmp(at, "-inf", 4) || text_is(name, "inf") ||
      text_is(name, "nan")) {
    parse_number(p, item);
  } else if (text_is(name, "true") || text_is(name, "false")) {
    item->kind = SYNTAX_INTEGER;
    item->number = *at == 't';
  } else if (*at == '`') {
    item->kind = SYNTAX_TERM;
    item->text = text_span(at + 1, strcspn(at + 1, "`\n"));
    if (item->text.at[item->text.length] != '`') fail_at(at, "this backquote is not closed on its line");
    skip_past(p, text_span(at, item->text.length + 2));
    return;
  } else if (name.length && at[name.length] == '<') {
    item->kind = SYNTAX_TERM;
    item->text = text_span(at, (size_t)(skip_brackets(at + name.length) - at));
  } else if (name.length) {
    item->kind = is_type_name(name) ? SYNTAX_TERM : SYNTAX_WORD;
  } else {
    item->text = text_span(at, strspn(at, "+-*/%&|<>=!"));
    if (!item->text.length || text_is(item->text, "=>"))
      fail_at(at, *at == ')' || text_is(item->text, "=>") || at == p->end
                      ? "expected a name, a number or '('"
                      : "expected a name, a number or '('; other types and attributes go in `backquotes`");
  }
  skip_past(p, item->text);
}

static Syntax *parse_item(Parser *p, uint32_t depth) {
  if (depth > MAX_RULE_DEPTH) fail_at(p->at, "a rule may nest only %d deep", MAX_RULE_DEPTH);
  Syntax *item = NEW_ZEROED(p->arena, Syntax, 1);
  item->label = take_prefix(p, '=');
  item->binder = take_prefix(p, '@');
  item->at = p->at;
  if (take(p, "(")) {
    item->kind = SYNTAX_LIST;
    for (Syntax **end = &item->items; !take(p, ")"); end = &(*end)->next) {
      if (p->at == p->end || !strncmp(p->at, "=>", 2)) fail_at(item->at, "this '(' is not closed");
      *end = parse_item(p, depth + 1);
    }
    if (!item->items || item->items->kind != SYNTAX_WORD || item->items->binder.length || item->items->type)
      fail_at(item->at, "expected the name of an op or a function after '('");
  } else {
    parse_atom(p, item);
  }
  if (take(p, ":")) item->type = parse_item(p, depth + 1);
  return item;
}

static Syntax *parse_unlabelled(Parser *p) {
  Syntax *item = parse_item(p, 0);
  if (item->label.length) fail_at(item->label.at, "'%.*s=' can only stand inside an op", QUOTED(item->label));
  return item;
}

static void parse_heading(Parser *p, RuleSyntax *rule) {
  rule->at = p->at;
  rule->is_fold = take_keyword(p, "fold");
  if (!rule->is_fold && !take_keyword(p, "pattern")) fail_at(p->at, "expected 'fold' or 'pattern'");
  rule->name = text_span(p->at, 0);
  while (is_of_name(p->at[rule->name.length]) || p->at[rule->name.length] == '-') rule->name.length++;
  if (!rule->name.length || rule->name.length > MAX_RULE_NAME)
    fail_at(p->at, "expected the rule's name, of at most %d letters, digits and underscores", MAX_RULE_NAME);
  skip_past(p, rule->name);
  if (take_keyword(p, "priority")) {
    Syntax priority = {.at = p->at};
    parse_number(p, &priority);
    if (priority.kind != SYNTAX_INTEGER || llabs(priority.number) > MAX_PRIORITY)
      fail_at(priority.at, "expected a whole number from -%d to %d", MAX_PRIORITY, MAX_PRIORITY);
    rule->priority = (int32_t)priority.number;
    skip_past(p, priority.text);
  }
  if (!take(p, ":")) fail_at(p->at, "expected ':' after the rule's name");
}

static void parse_rule(Parser *p, RuleSyntax *rule) {
  parse_heading(p, rule);
  rule->pattern = parse_unlabelled(p);
  if (rule->pattern->kind != SYNTAX_LIST) fail_at(rule->pattern->at, "expected an op in parentheses");
  for (Syntax **end = &rule->clauses; !take(p, "=>"); end = &(*end)->next) {
    bool is_let = take_keyword(p, "let");
    if (!is_let && !take_keyword(p, "if")) fail_at(p->at, "expected 'if', 'let' or '=>'");
    *end = is_let ? parse_item(p, 0) : parse_unlabelled(p);
    if (is_let && !(*end)->label.length) fail_at((*end)->at, "expected 'let NAME = ...'");
  }
  if (take_keyword(p, "native")) {
    rule->native = parse_unlabelled(p);
    return;
  }
  Syntax **end = &rule->results;
  do *end = parse_unlabelled(p), end = &(*end)->next;
  while (take(p, ","));
}

RuleSyntax *parse_rules(Arena *arena, Text text) {
  Parser p = {arena, text.at, text.at + text.length};
  const char *zero = memchr(text.at, 0, text.length);
  if (zero) fail_at(zero, "the file has a zero byte; save it as UTF-8 text");
  RuleSyntax *first = NULL;
  skip_blanks(&p);
  for (RuleSyntax **end = &first; p.at < p.end; end = &(*end)->next)
    parse_rule(&p, *end = NEW_ZEROED(arena, RuleSyntax, 1));
  return first;
}

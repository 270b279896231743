// Checks a file of rules. Each line is compiled alone, in a context of its own, so that no other rule fires.
#include <stdio.h>

#include "host/check/search.h"
#include "host/dialects/rules/compiler.h"
#include "host/engine/entry.h"
#include "host/files/source.h"
#include "host/support/diagnostic.h"

// A line has one of these for each op that it is a rule of.
typedef struct Verdict {
  WavefoldRuleCheck check;
  struct Verdict *next;
} Verdict;

typedef struct {
  const WavefoldDialects *dialects;
  const char *path;
  WavefoldRuleReporter *report;
  void *user;
  Source source;
  Buffer text;
  Arena syntax;

  // Of one line.
  RuleCompiler compiler;
  Trial *trial;
  Verdict *verdicts;
} Checker;

static void end_line(Checker *c) {
  if (c->trial) free_trial(c->trial);
  destroy_context(c->compiler.context);
  arena_free(&c->compiler.arena);
  c->compiler = (RuleCompiler){0};
  c->trial = NULL;
  c->verdicts = NULL;
}

static void compile_alone(Checker *c, const RuleSyntax *rules, bool is_shipped) {
  end_line(c);
  Context *context = c->compiler.context = require_context(c->dialects);
  begin_rules(&c->compiler, NULL);
  compile_rules(&c->compiler, rules, is_shipped);
  context->pool.rules = finish_rules(&c->compiler);
  context->workspace.unit.pool = &context->pool;
}

static bool has_shipped_name(const RuleTable *table) {
  for (uint32_t number = 1; number < shipped_rules()->rule_limit; number++)
    if (!strcmp(rule_name(shipped_rules(), number), rule_name(table, 1))) return true;
  return false;
}

// A native rule takes its op on trust, so only those that are shipped for the op can be run.
static bool has_known_natives(const RuleTable *table, Opcode opcode) {
  const RuleTable *shipped = shipped_rules();
  uint32_t first = listed_programs(table, rules_of_opcode(table, opcode)->own)->offset;
  uint32_t own = rules_of_opcode(shipped, opcode)->own;
  uint32_t native = ((const RuleProgram *)table_words(table, first))->native;
  for (const ListedProgram *listed = listed_programs(shipped, own); own && listed->offset; listed++)
    if (((const RuleProgram *)table_words(shipped, listed->offset))->native == native) return true;
  return !native;
}

static const char *keep_text(Checker *c, Buffer text) {
  if (!text.length) return NULL;
  return memcpy(NEW_ARRAY(&c->compiler.arena, char, text.length + 1), text.at, text.length + 1);
}

// The variants for one op have the verdict of the worst among them.
static void add_verdict(Checker *c, const WavefoldRuleCheck *check) {
  Verdict **place = &c->verdicts;
  while (*place && strcmp((*place)->check.name, check->name) != 0) place = &(*place)->next;
  if (!*place) {
    *place = NEW_ARRAY(&c->compiler.arena, Verdict, 1);
    **place = (Verdict){*check};
    return;
  }
  WavefoldRuleCheck *known = &(*place)->check, earlier = *known;
  if (check->verdict > known->verdict) *known = *check;
  known->inputs = earlier.inputs + check->inputs;
  known->width = MINIMUM(earlier.width, check->width);
}

static void check_choices(Checker *c, Program *p, Variant *variant) {
  const RuleSyntax *rule = p->rule;
  Findings *findings = &c->trial->findings;
  WavefoldRuleCheck check = {.line = (uint32_t)count_lines(c->text.at, rule->at) + 1,
                             .column = column_at(&c->text, rule->at),
                             .verdict = WAVEFOLD_RULE_UNCHECKED,
                             .reason = choose_variant(p, &c->trial->meanings, variant)};
  snprintf(check.name, sizeof check.name, "%s/%.*s", variant->root_name, QUOTED(rule->name));
  if (!check.reason) {
    if (!has_known_natives(p->context->pool.rules, variant->parts->meaning->signature->opcode))
      fail_at(rule->native->at, "'%.*s' is not written for '%s'", QUOTED(rule->native->text),
              variant->root_name);
    *findings = (Findings){.reason = findings->reason, .counterexample = findings->counterexample};
    findings->reason.length = findings->counterexample.length = 0;
    check_variant(p, c->trial, &check);
    check.reason = keep_text(c, findings->reason);
    check.counterexample = keep_text(c, findings->counterexample);
  }
  add_verdict(c, &check);
}

static void check_line(Checker *c, const RuleSyntax *line) {
  RuleSyntax rule = *line;
  rule.next = NULL;
  // A user's rule does not fire where it would build an invalid op, whereas for a shipped one that is a
  // fault.
  compile_alone(c, &rule, true);
  if (!rule.native && !has_shipped_name(c->compiler.context->pool.rules)) compile_alone(c, &rule, false);
  Arena *arena = &c->compiler.arena;
  Program *p = NEW_ARRAY(arena, Program, 1);
  Variant *variant = NEW_ARRAY(arena, Variant, 1);
  c->trial = NEW_ZEROED(arena, Trial, 1);
  c->trial->meanings.context = c->compiler.context;
  c->trial->variant = variant;
  Choices alternatives = {0};
  do {
    *p = (Program){c->compiler.context, arena, &rule, .choices = &alternatives};
    check_choices(c, p, variant);
  } while (next_choices(&alternatives));
  for (const Verdict *verdict = c->verdicts; verdict; verdict = verdict->next)
    c->report(c->user, &verdict->check);
}

static void check_file(void *argument) {
  Checker *c = argument;
  read_whole_source(&c->source, c->path, &c->text);
  const RuleSyntax *rules = parse_rules(&c->syntax, text_span(c->text.at, c->text.length));
  compile_alone(c, rules, true);
  for (const RuleSyntax *line = rules; line; line = line->next) check_line(c, line);
}

bool wavefold_check_rules(const WavefoldDialects *dialects, const char *path, WavefoldRuleReporter *report,
                          void *user, WavefoldError *error) {
  Checker c = {dialects, path, report, user};
  bool is_done = guard(check_file, &c, &c.text, error);
  end_line(&c);
  close_source(&c.source);
  buffer_free(&c.text);
  arena_free(&c.syntax);
  return is_done;
}

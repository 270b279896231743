// Turns each rule into programs, and refuses those that clash with the rules before them.
#include "host/dialects/rules/compiler.h"

#include <stdio.h>

#include "host/dialects/rules/program.h"

enum { MAX_PROGRAMS_OF_RULE = 1024 };

typedef struct {
  Opcode root;
  List conditions;
} Variant;

static const char *name_of_rule(const RuleCompiler *compiler, uint32_t number) {
  return (const char *)(compiler->words.at + ((const RuleRecord *)compiler->records.at)[number].name);
}

static bool is_subset(Span part, Span whole) {
  for (uint32_t i = 0, found = 0; i < part.count; i++, found = 0) {
    while (found < whole.count && whole.at[found] != part.at[i]) found++;
    if (found == whole.count) return false;
  }
  return true;
}

// Lines of one file may share a name, and are then one rule.
static uint32_t number_rule(RuleCompiler *compiler, Program *p, const RuleProgram *added) {
  char name[256];
  const char *family = p->root == ANY_STRUCTURED_OP ? "structured" : "commutative";
  snprintf(name, sizeof name, "%s/%.*s", p->signature ? p->signature->name : family, QUOTED(p->rule->name));
  List others = programs_of(compiler, p->root)->programs;
  for (uint32_t i = 0; i < others.count; i++) {
    const RuleProgram *other = program_at(compiler, others.at[i]);
    bool is_same_file = other->file == added->file;
    if (!strcmp(name_of_rule(compiler, other->rule), name)) {
      if (is_same_file && other->is_fold == added->is_fold) return other->rule;
      fail_at(p->rule->name.at, "there is a rule '%s' already; choose another name", name);
    }
    // Users give their files in an order, but the shipped ones have none.
    if (!p->is_users && !is_same_file && stays_before(other, added) && stays_before(added, other))
      fail_at(p->rule->at, "'%s' is in another file, so one of the two must state its priority",
              name_of_rule(compiler, other->rule));
  }
  uint32_t number = compiler->records.count * 4 / sizeof(RuleRecord);
  if (number == MAX_RULES) fail_at(p->rule->at, "there may be at most %d rules in all", MAX_RULES - 1);
  RuleRecord record = {append_to_table(compiler, name, strlen(name) + 1), added->is_fold};
  list_extend(&compiler->arena, &compiler->records, keep_words(p, &record, sizeof record));
  return number;
}

// The rule that always fires in place of this program, or 0. A shipped pattern does not count against a
// user's rule, as the user may disable it.
static uint32_t find_shadow(RuleCompiler *compiler, const Program *p, const RuleProgram *added,
                            List conditions) {
  List others = programs_of(compiler, p->root)->programs;
  for (uint32_t i = 0; i < others.count; i++) {
    const RuleProgram *other = program_at(compiler, others.at[i]);
    const uint32_t *needed = compiler->words.at + other->conditions;
    if (other->conditions && stays_before(other, added) &&
        (other->is_fold || other->is_checked == added->is_checked) &&
        is_subset(span(needed + 1, *needed), list_span(conditions)))
      return other->rule;
  }
  return 0;
}

// A native rule takes the op's operands and attributes on trust.
static void require_known_native(RuleCompiler *compiler, Program *p) {
  List others = programs_of(compiler, p->root)->programs;
  for (uint32_t i = 0; i < others.count; i++)
    if (program_at(compiler, others.at[i])->native == p->native) return;
  fail_at(p->rule->native->at, "'%.*s' is not written for '%s'", QUOTED(p->rule->native->text),
          p->signature->name);
}

static void compile_program(Program *p) {
  p->register_count = 1;
  compile_pattern(p);
  compile_clauses(p);
  compile_result(p);
  for (const Variable *variable = p->variables; variable < p->variables + p->variable_count; variable++)
    if (variable->must_be_used)
      fail_at(variable->name.at, "expected one of: %s", variable->value.enumeration->cases);
}

// Swapping the operands of a commutative op often gives a program that tests just the same.
static bool repeats_variant(const Variant *variants, uint32_t last) {
  Span own = list_span(variants[last].conditions);
  for (uint32_t i = 0; i < last; i++)
    if (variants[i].root == variants[last].root && is_subset(list_span(variants[i].conditions), own) &&
        is_subset(own, list_span(variants[i].conditions)))
      return true;
  return false;
}

static void add_program(RuleCompiler *compiler, Program *p, RuleProgram head, List words, List conditions) {
  head.rule = number_rule(compiler, p, &head);
  memcpy(head.keys, p->keys, sizeof head.keys);
  head.needs_equal_operands = needs_equal_operands(p);
  if (!p->may_fail) {
    head.conditions = append_to_table(compiler, &conditions.count, 4);
    append_to_table(compiler, conditions.at, (size_t)conditions.count * 4);
  }
  OpPrograms *op = programs_of(compiler, p->root);
  list_add(&compiler->arena, &op->programs, append_to_table(compiler, &head, sizeof head));
  append_to_table(compiler, words.at, (size_t)words.count * 4);
  op->is_changed = true;
  op->is_commutative = p->signature && p->signature->traits & COMMUTATIVE;
}

static void compile_rule(RuleCompiler *compiler, const RuleSyntax *rule, bool is_shipped, Program *p,
                         Variant *variants) {
  Choices choices = {0};
  uint32_t count = 0, added = 0, shadow = 0;
  do {
    if (count == MAX_PROGRAMS_OF_RULE)
      fail_at(rule->at, "the rule has too many alternatives and commutative ops");
    *p = (Program){compiler->context, &compiler->arena, rule, !is_shipped, &choices};
    compile_program(p);
    if (p->native && p->is_users) require_known_native(compiler, p);
    List words = {0};
    variants[count] = (Variant){p->root};
    encode_program(p, &words, &variants[count].conditions);
    if (repeats_variant(variants, count)) continue;
    RuleProgram head = {0, rule->is_fold, p->is_users, p->native, rule->priority, compiler->file_count};
    shadow = find_shadow(compiler, p, &head, variants[count].conditions);
    if (!shadow) add_program(compiler, p, head, words, variants[count].conditions);
    added += !shadow;
  } while (count++, next_choices(&choices));
  if (!added)
    fail_at(rule->at, "the rule can never fire, because '%s' always fires first; give it a higher priority",
            name_of_rule(compiler, shadow));
}

void compile_rules(RuleCompiler *compiler, const RuleSyntax *rules, bool is_shipped) {
  Program *program = NEW_ARRAY(&compiler->arena, Program, 1);
  Variant *variants = NEW_ARRAY(&compiler->arena, Variant, MAX_PROGRAMS_OF_RULE);
  compiler->file_count++;
  for (const RuleSyntax *rule = rules; rule; rule = rule->next)
    compile_rule(compiler, rule, is_shipped, program, variants);
}

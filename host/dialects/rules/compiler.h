// Compiles files of rules into a table for ir/match/interpreter.c.
#pragma once

#include "host/dialects/rules/syntax_tree.h"
#include "host/text/context.h"
#include "ir/match/rule_table.h"

// The rules in ir/dialects/, which the build compiles.
extern const uint32_t shipped_rule_words[];
static inline const RuleTable *shipped_rules(void) { return (const RuleTable *)shipped_rule_words; }

static inline const RuleRecord *rule_record(const RuleTable *table, uint32_t number) {
  return (const RuleRecord *)table_words(table, table->rules) + number;
}

// `arith.addi/plus_zero`
static inline const char *rule_name(const RuleTable *table, uint32_t number) {
  return (const char *)table_words(table, rule_record(table, number)->name);
}

// The programs of one opcode.
typedef struct {
  List programs;
  bool is_changed, is_commutative;
} OpPrograms;

// Starts zeroed but for `context`, which knows the ops. All its memory is in `arena`.
typedef struct {
  Context *context;
  Arena arena;
  List words, records;
  List masks_by_key; // The offsets of those that it has added to the table.
  OpPrograms *ops;
  uint32_t opcode_count, file_count;
} RuleCompiler;

// `base` has the rules to add to, and may be NULL.
void begin_rules(RuleCompiler *compiler, const RuleTable *base);

// Adds the rules of one file, or fails with a position in it. A shipped rule is trusted: it may name any
// native rule, and the ops that it builds are not checked.
void compile_rules(RuleCompiler *compiler, const RuleSyntax *rules, bool is_shipped);

// The table lies in the compiler's arena.
const RuleTable *finish_rules(RuleCompiler *compiler);

// For the compiler's own files.

static inline const RuleProgram *program_at(const RuleCompiler *compiler, uint32_t offset) {
  return (const RuleProgram *)(compiler->words.at + offset);
}

// Gives the offset of the copy, which is padded with zeros to whole words.
uint32_t append_to_table(RuleCompiler *compiler, const void *bytes, size_t size);
OpPrograms *programs_of(RuleCompiler *compiler, Opcode opcode);

// Whether one rule is tried before another that comes later in the files.
static inline bool stays_before(const RuleProgram *earlier, const RuleProgram *later) {
  return earlier->priority != later->priority ? earlier->priority > later->priority
                                              : earlier->is_fold >= later->is_fold;
}

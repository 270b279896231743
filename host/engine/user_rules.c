// Adds a user's rules to the table.
#include "host/dialects/rules/compiler.h"
#include "host/engine/entry.h"

typedef struct {
  WavefoldDialects *dialects;
  Text file;
  RuleCompiler compiler;
} RuleFile;

static void compile_file(void *argument) {
  RuleFile *work = argument;
  RuleCompiler *compiler = &work->compiler;
  compiler->context = require_context(work->dialects);
  begin_rules(compiler, rules_of(work->dialects));
  compile_rules(compiler, parse_rules(&compiler->arena, work->file), false);
  const RuleTable *table = finish_rules(compiler);
  size_t size = (size_t)table->length * 4;
  work->dialects->rules = memcpy(reallocate(work->dialects->rules, size), table, size);
}

void add_user_rules(WavefoldDialects *dialects, Text file) {
  RuleFile work = {dialects, file};
  Failure failure;
  bool is_valid = attempt(compile_file, &work, &failure);
  destroy_context(work.compiler.context);
  arena_free(&work.compiler.arena);
  if (!is_valid) fail_again(&failure);
}

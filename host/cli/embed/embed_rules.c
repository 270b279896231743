// embed-rules OUTPUT.c FILE.rules...: the step of the build that compiles the shipped rules.
#include <stdio.h>

#include "host/dialects/rules/compiler.h"
#include "host/engine/entry.h"
#include "host/files/source.h"

// This program is the library before it has any rules.
const uint32_t shipped_rule_words[sizeof(RuleTable) / 4];

static RuleCompiler compiler;
static Buffer text;

static void start(void *unused) {
  compiler.context = require_context(NULL);
  compiler.context->pool.rules = NULL;
  begin_rules(&compiler, NULL);
}

static void add_file(void *path) {
  static Source source;
  read_whole_source(&source, path, &text);
  compile_rules(&compiler, parse_rules(&compiler.arena, text_span(text.at, text.length)), true);
}

static void write_table(void *path) {
  const RuleTable *table = finish_rules(&compiler);
  FILE *out = fopen(path, "w");
  if (!out) fail(FAILURE_SYSTEM, NULL, "cannot create the file");
  fprintf(out, "#include <stdint.h>\nconst uint32_t shipped_rule_words[] = {");
  for (uint32_t i = 0; i < table->length; i++)
    fprintf(out, "%s%u,", i % 16 ? "" : "\n", *table_words(table, i));
  fprintf(out, "};\n");
  if (ferror(out) | fclose(out)) fail(FAILURE_SYSTEM, NULL, "cannot write the file");
}

static bool step(void (*work)(void *), char *path) {
  WavefoldError error;
  if (guard(work, path, &text, &error)) return true;
  fprintf(stderr, "%s:%u:%u: error: %s\n", path, error.line, error.column, error.message);
  return false;
}

int main(int argc, char **argv) {
  if (argc < 2 || !step(start, argv[1])) return 1;
  bool are_valid = true;
  for (int i = 2; i < argc; i++) are_valid &= step(add_file, argv[i]);
  return !(are_valid && step(write_table, argv[1]));
}

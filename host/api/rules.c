// The rules that a user loads, and the list of all rules.
#include <stdio.h>

#include "host/dialects/rules/compiler.h"
#include "host/engine/entry.h"
#include "host/files/source.h"

typedef struct {
  WavefoldDialects *dialects;
  const char *path;
  Source source;
  Buffer text;
} Load;

static void load_rules(void *argument) {
  Load *load = argument;
  read_whole_source(&load->source, load->path, &load->text);
  struct stat status;
  if (!stat(load->path, &status)) buffer_append(&load->dialects->files, &status, sizeof status);
  add_user_rules(load->dialects, text_span(load->text.at, load->text.length));
}

bool wavefold_dialects_load_rules(WavefoldDialects *dialects, const char *path, WavefoldError *error) {
  Load load = {dialects, path};
  bool loaded = guard(load_rules, &load, &load.text, error);
  close_source(&load.source);
  buffer_free(&load.text);
  return loaded;
}

size_t wavefold_dialects_rule_count(const WavefoldDialects *dialects) {
  return rules_of(dialects)->rule_limit - 1;
}

bool wavefold_dialects_rule(const WavefoldDialects *dialects, size_t index, WavefoldRule *rule) {
  if (index >= wavefold_dialects_rule_count(dialects)) return false;
  snprintf(rule->name, sizeof rule->name, "%s", rule_name(rules_of(dialects), (uint32_t)index + 1));
  rule->is_fold = rule_record(rules_of(dialects), (uint32_t)index + 1)->is_fold;
  return true;
}

size_t wavefold_rule_count(void) { return wavefold_dialects_rule_count(NULL); }
bool wavefold_rule(size_t index, WavefoldRule *rule) { return wavefold_dialects_rule(NULL, index, rule); }

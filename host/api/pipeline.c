// The public face of rules and pipelines.
#include <stdio.h>

#include "host/engine/entry.h"
#include "host/engine/passes.h"
#include "host/engine/rules.h"

size_t wavefold_rule_count(void) { return rule_limit() - 1; }

typedef struct {
  uint32_t number;
  Buffer name;
} RuleQuery;

static void name_rule(void *argument) {
  RuleQuery *query = argument;
  append_rule_name(&query->name, query->number);
}

bool wavefold_rule(size_t index, WavefoldRule *rule) {
  RuleQuery query = {.number = (uint32_t)index + 1};
  bool found = index < wavefold_rule_count() && guard(name_rule, &query, NULL, NULL);
  if (found) {
    snprintf(rule->name, sizeof rule->name, "%s", query.name.at);
    rule->is_fold = rule_row(query.number)->is_fold;
  }
  buffer_free(&query.name);
  return found;
}

typedef struct {
  WavefoldPipeline *pipeline;
  const char *text, *options;
} PipelineEdit;

static void create_pipeline(void *argument) {
  PipelineEdit *edit = argument;
  edit->pipeline = allocate_zeroed(1, sizeof *edit->pipeline);
  parse_pipeline(edit->pipeline, edit->text ? edit->text : "");
}

WavefoldPipeline *wavefold_pipeline_create(const char *text, WavefoldError *error) {
  PipelineEdit edit = {.text = text};
  if (guard(create_pipeline, &edit, NULL, error)) return edit.pipeline;
  wavefold_pipeline_destroy(edit.pipeline);
  return NULL;
}

static void add_to_pipeline(void *argument) {
  PipelineEdit *edit = argument;
  add_named_pass(edit->pipeline, 0, text_of(edit->text), text_of(edit->options ? edit->options : ""));
}

bool wavefold_pipeline_add(WavefoldPipeline *pipeline, const char *pass, const char *options,
                           WavefoldError *error) {
  return guard(add_to_pipeline, &(PipelineEdit){pipeline, pass, options}, NULL, error);
}

void wavefold_pipeline_destroy(WavefoldPipeline *pipeline) {
  if (pipeline) free_pipeline(pipeline);
  free(pipeline);
}

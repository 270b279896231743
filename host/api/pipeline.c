// The public face of pipelines.
#include "host/engine/entry.h"
#include "host/engine/passes.h"

typedef struct {
  WavefoldPipeline *pipeline;
  const char *text, *options;
  const WavefoldDialects *dialects;
} PipelineEdit;

static void create_pipeline(void *argument) {
  PipelineEdit *edit = argument;
  edit->pipeline = allocate_zeroed(1, sizeof *edit->pipeline);
  edit->pipeline->dialects = edit->dialects;
  parse_pipeline(edit->pipeline, edit->text ? edit->text : "");
}

WavefoldPipeline *wavefold_pipeline_create_for(const WavefoldDialects *dialects, const char *text,
                                               WavefoldError *error) {
  PipelineEdit edit = {.text = text, .dialects = dialects};
  if (guard(create_pipeline, &edit, NULL, error)) return edit.pipeline;
  wavefold_pipeline_destroy(edit.pipeline);
  return NULL;
}

WavefoldPipeline *wavefold_pipeline_create(const char *text, WavefoldError *error) {
  return wavefold_pipeline_create_for(NULL, text, error);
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

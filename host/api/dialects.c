// The rows and the rules that a user loads.
#include "host/engine/entry.h"
#include "host/files/source.h"

static void create_dialects(void *argument) {
  *(WavefoldDialects **)argument = allocate_zeroed(1, sizeof(WavefoldDialects));
}

WavefoldDialects *wavefold_dialects_create(WavefoldError *error) {
  WavefoldDialects *dialects = NULL;
  guard(create_dialects, &dialects, NULL, error);
  return dialects;
}

typedef struct {
  WavefoldDialects *dialects;
  const char *path;
  Source source;
  Buffer text;
} Load;

static Text read_file(Load *load) {
  read_whole_source(&load->source, load->path, &load->text);
  struct stat status;
  if (!stat(load->path, &status)) buffer_append(&load->dialects->files, &status, sizeof status);
  return text_span(load->text.at, load->text.length);
}

static void load_rows(void *argument) {
  Load *load = argument;
  // Compiled rules rely on the rows that they were compiled with.
  if (load->dialects->rules) fail(FAILURE_INPUT, NULL, "dialects must be loaded before any rules");
  const char *suffix = strrchr(load->path, '.');
  if (suffix && !strcmp(suffix, ".td"))
    fail(FAILURE_INPUT, NULL, "'%s' is TableGen; wavefold-import-dialect turns it into rows", load->path);
  add_user_rows(load->dialects, read_file(load));
}

static void load_rules(void *argument) {
  Load *load = argument;
  add_user_rules(load->dialects, read_file(load));
}

static bool load_file(void (*work)(void *), Load load, WavefoldError *error) {
  bool loaded = guard(work, &load, &load.text, error);
  close_source(&load.source);
  buffer_free(&load.text);
  return loaded;
}

bool wavefold_dialects_load(WavefoldDialects *dialects, const char *path, WavefoldError *error) {
  return load_file(load_rows, (Load){dialects, path}, error);
}

bool wavefold_dialects_load_rules(WavefoldDialects *dialects, const char *path, WavefoldError *error) {
  return load_file(load_rules, (Load){dialects, path}, error);
}

void wavefold_dialects_destroy(WavefoldDialects *dialects) {
  if (!dialects) return;
  destroy_rows(dialects->rows);
  buffer_free(&dialects->files);
  free(dialects->rules);
  free(dialects);
}

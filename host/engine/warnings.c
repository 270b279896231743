#include "host/engine/warnings.h"

#include "host/support/diagnostic.h"

static int compare_warnings(const void *first, const void *second) {
  const Warning *a = first, *b = second;
  if (a->file != b->file) return a->file < b->file ? -1 : 1;
  if (a->line != b->line) return a->line < b->line ? -1 : 1;
  return a->column < b->column ? -1 : a->column > b->column;
}

// Takes over the words of `new`, or leaves it those that are no longer needed. There must be room for one
// more.
static void keep_warning(Warnings *warnings, Warning *new) {
  uint32_t i = 0;
  while (i < warnings->count && strcmp(new->words.at, warnings->at[i].words.at) != 0) i++;
  if (i < warnings->count && compare_warnings(&warnings->at[i], new) <= 0) return;
  Buffer unneeded = i < warnings->count ? warnings->at[i].words : (Buffer){0};
  warnings->count += i == warnings->count;
  for (; i && compare_warnings(&warnings->at[i - 1], new) > 0; i--) warnings->at[i] = warnings->at[i - 1];
  warnings->at[i] = *new;
  new->words = unneeded;
}

static void add_warning(Warnings *warnings, Text message, const char *at, ModulePlace place) {
  Warning new = {place.file, column_at(place.text, at), place.line + count_lines(place.start, at)};
  // All the room is made first, so that a failure leaves nothing behind.
  RESERVE(warnings->at, warnings->capacity, warnings->count + 1);
  buffer_reserve(&new.words, message.length + MOST_EXCERPT_BYTES + 2);
  buffer_append(&new.words, message.at, message.length);
  buffer_append_char(&new.words, 0);
  append_excerpt(&new.words, place.text, at);
  buffer_append_char(&new.words, 0);
  keep_warning(warnings, &new);
  buffer_free(&new.words);
}

void move_warnings(Warnings *to, Warnings *from) {
  RESERVE(to->at, to->capacity, to->count + from->count);
  for (uint32_t i = 0; i < from->count; i++) keep_warning(to, &from->at[i]);
  free_warnings(from);
}

void add_warnings(Warnings *warnings, const Context *context, const Module *module, ModulePlace place) {
  for (const ReadWarning *warning = module->warnings; warning < module->warnings + module->warning_count;
       warning++)
    add_warning(warnings, term_text(&context->pool, warning->message), place.start + warning->position,
                place);
}

void add_print_warning(Warnings *warnings, const Context *context, Term message, uint32_t file) {
  if (!message) return;
  Text text = term_text(&context->pool, message);
  Warning new = {file};
  RESERVE(warnings->at, warnings->capacity, warnings->count + 1);
  buffer_reserve(&new.words, text.length + 2);
  buffer_append(&new.words, text.at, text.length);
  buffer_append(&new.words, "\0", 2);
  keep_warning(warnings, &new);
  buffer_free(&new.words);
}

void tell_warning(const Warning *warning, const char *path, const WavefoldCallbacks *callbacks,
                  Buffer *scratch) {
  const char *message = warning->words.at;
  send_diagnostic(
      callbacks, scratch,
      (WavefoldDiagnostic){WAVEFOLD_SEVERITY_WARNING, path, warning->line, warning->column, message},
      message + strlen(message) + 1);
}

void free_warnings(Warnings *warnings) {
  for (uint32_t i = 0; i < warnings->count; i++) buffer_free(&warnings->at[i].words);
  free(warnings->at);
  *warnings = (Warnings){0};
}

// The warnings about many modules. Each message is kept once, at the first place that has it.
#pragma once

#include "host/include/wavefold.h"
#include "host/text/module.h"

typedef struct {
  uint32_t file, column;
  uint64_t line;
  Buffer words; // The message and the source line, each with a zero byte after it.
} Warning;

// Starts zeroed. They are in the order of their places.
typedef struct {
  Warning *at;
  uint32_t count, capacity;
} Warnings;

// The module was read from `start`, which lies in `text` and on this line of its file.
typedef struct {
  const Buffer *text;
  const char *start;
  uint64_t line;
  uint32_t file;
} ModulePlace;

void add_warnings(Warnings *warnings, const Context *context, const Module *module, ModulePlace place);
// What print_module gave, which may be NONE. It has no line, and comes before the other warnings of `file`.
void add_print_warning(Warnings *warnings, const Context *context, Term message, uint32_t file);
void move_warnings(Warnings *to, Warnings *from);
void tell_warning(const Warning *warning, const char *path, const WavefoldCallbacks *callbacks,
                  Buffer *scratch);
void free_warnings(Warnings *warnings);

// What every entry to the library needs.
#pragma once

#include "host/engine/batch.h"
#include "host/engine/contexts.h"
#include "host/include/wavefold.h"
#include "host/text/print/printer.h"
#include "host/text/read/reader.h"

struct WavefoldDialects {
  RowTable *rows;   // NULL until a file of them is loaded.
  RuleTable *rules; // The shipped ones and the user's, or NULL if the user has none.
  Buffer files;     // The `struct stat` of each that was loaded.
};

// `dialects` may be NULL.
const RuleTable *rules_of(const WavefoldDialects *dialects);

// Each adds one file, or else fails with a position in its text, which must have a zero byte after it.
void add_user_rows(WavefoldDialects *dialects, Text file);
void add_user_rules(WavefoldDialects *dialects, Text file);

// Runs the work. If it fails, gives false and fills in `error`, which may be NULL. `text` is the input that
// a failure's position would lie in, or NULL.
bool guard(void (*work)(void *), void *argument, const Buffer *text, WavefoldError *error);

// Fails if the options are not valid, or ask for a GPU that is not there.
BatchOptions batch_options(const WavefoldOptions *options);

ReadOptions read_options(const WavefoldOptions *options);
PrintOptions print_options(const WavefoldOptions *options);

// Fails where create_context would give NULL.
Context *require_context(const WavefoldDialects *dialects);

// The first unit that the last rewrite failed on, with the reason in `message`; or NO_UNIT.
uint32_t find_failed_unit(const Context *context, const Module *module, Buffer *message);

WavefoldDeviceUse public_device_use(const BatchTotals *totals);
void warn_of_gpu_failure(const BatchTotals *totals, const WavefoldCallbacks *callbacks, Buffer *scratch);

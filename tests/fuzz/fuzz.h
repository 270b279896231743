// What the fuzz targets share. Each is a C file in targets/ that defines fuzz().
#pragma once

#include <wavefold.h>

#include "host/support/memory.h"
#include "ir/terms/attributes.h"

// `choices` are bits that depend on the input, for choosing options while the inputs stay plain text.
void fuzz(Text input, uint32_t choices);

// Reports a finding. That ends the process, unless WAVEFOLD_FINDINGS names a folder: then one input is saved
// there for each kind of finding, and the next input is tried.
_Noreturn void found(const char *what, const char *detail);

// A call may refuse its input, with a message, but must not fail in any other way. Gives `succeeded`.
bool accepted(bool succeeded, const WavefoldError *error);

// These two last until the end of fuzz().
WavefoldBatch *create_batch(WavefoldOptions options);
Text keep(Text text);

// Adds a module to the batch, or gives false.
bool read_text(WavefoldBatch *batch, Text text);
Text print_text_of(WavefoldBatch *batch, size_t module);
void rewrite(WavefoldBatch *batch, const char *pipeline);
void expect_same(const char *what, Text a, Text b);

// The text, which is zero-terminated, must be accepted, and be printed as it is.
void expect_stable(WavefoldOptions options, Text text);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Shares the reading or printing of one large module of a batch among threads, in the chunks that a job uses.
// Both functions give false, with nothing done, if the module is unfit for that or has any fault. It must
// then be done as a whole, which also finds the message.
#pragma once

#include "host/api/helpers.h"

// Whether a module of this many bytes of text would keep the other threads waiting, among modules of `total`.
bool is_worth_sharing(const SharedWork *threads, uint64_t bytes, uint64_t total);

// These take the threads and the context from `threads`, which needs no task. The text must have no carriage
// return, and needs no slack.
bool read_in_chunks(const SharedWork *threads, const WavefoldOptions *options, Text text, Module *module);
bool print_in_chunks(const SharedWork *threads, const WavefoldOptions *options, const Module *module,
                     Buffer *out);

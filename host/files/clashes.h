// Keeps a file that a job writes from replacing another file of the same job.
#pragma once

#include "host/files/inputs.h"

// Whether writing to one path would replace the other, of which neither need exist. Either may be NULL.
bool is_same_place(const char *path, const char *other);

// Fails if `output`, which may be NULL, is a file that was loaded into the dialects.
void require_no_manifest(const WavefoldDialects *dialects, const char *output);

// Fails if the report or `output_file` would replace what the job reads or writes. Only the latter may
// replace an input.
void check_named_outputs(Inputs *inputs, const WavefoldJob *job);

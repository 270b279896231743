// The output that mirrors one input under an output folder, or replaces it in place.
#pragma once

#include "host/files/inputs.h"
#include "host/files/result.h"
#include "host/support/whole_file.h"

// Starts zeroed but for the first two, and serves one input after another.
typedef struct {
  const WavefoldJob *request;
  const Inputs *inputs;
  WholeFile file;
  Buffer path, compressed;
  bool is_changed, has_failure, has_success;
  int error;
} FileOutput;

// It lasts until the next call.
const char *output_path(FileOutput *output, uint32_t input);

// Takes the results of a file in order. After the last it gives 0 or an errno.
int write_file_output(FileOutput *output, const Result *result);
void free_file_output(FileOutput *output);

// Candidates as text.
#include <dirent.h>

#include "host/support/diagnostic.h"
#include "host/sweep/sweep.h"

static void print_from_batch(Sweep *sweep, uint32_t index, Buffer *out) {
  PrintOptions options = print_options(&sweep->options);
  select_from_batch(sweep, index);
  if (find_failed_unit(sweep->source.context, &sweep->source.module, &sweep->name) != NO_UNIT)
    fail(FAILURE_FAULT, NULL, "%s", sweep->name.at);
  print_module(sweep->source.context, &sweep->source.module, &options, out);
}

void print_candidate(Sweep *sweep, uint32_t place) {
  run_candidates(sweep, NULL, place, 1, TO_PRINT);
  sweep->scratch.length = 0;
  print_from_batch(sweep, 0, &sweep->scratch);
}

const char *kernel_path(Sweep *sweep, uint32_t candidate) {
  sweep->name.length = 0;
  buffer_format(&sweep->name, "%s/%u.mlir", sweep->job->output_dir, candidate);
  return sweep->name.at;
}

static void write_own_file(Sweep *sweep, uint32_t candidate, Text text) {
  WholeFile file = {0};
  const char *path = kernel_path(sweep, candidate);
  int error = open_whole_file(&file, path, WRITE_MIRRORED);
  if (!error) error = write_all(file.descriptor, text.at, text.length);
  if (!error) error = publish_whole_file(&file);
  discard_whole_file(&file);
  require_written(error, path);
}

static void write_kernel(Sweep *sweep, uint32_t survivor, uint32_t index_in_batch) {
  uint32_t candidate = candidate_at(sweep, sweep->survivors[survivor]);
  Buffer *out = &sweep->scratch;
  heed_cancel(sweep);
  out->length = 0;
  if (sweep->job->output_file) {
    buffer_format(out, "%s// candidate %u: ", survivor ? "// -----\n" : "", candidate);
    append_parameters(out, &sweep->space, candidate);
    buffer_append_char(out, '\n');
  }
  size_t start = out->length;
  print_from_batch(sweep, index_in_batch, out);
  if (sweep->job->output_dir)
    write_own_file(sweep, candidate, text_span(out->at + start, out->length - start));
  if (sweep->job->output_file) write_out(sweep, &sweep->output, sweep->job->output_file, out);
}

// What an earlier sweep left would pass for survivors of this one.
static void warn_of_other_kernels(Sweep *sweep) {
  uint64_t count = 0;
  DIR *folder = opendir(sweep->job->output_dir);
  if (!folder) return;
  for (const struct dirent *entry = NULL; (entry = readdir(folder));) {
    size_t digits = strspn(entry->d_name, "0123456789");
    count += digits && !strcmp(entry->d_name + digits, ".mlir");
  }
  closedir(folder);
  if (count > sweep->funnel.fates[WAVEFOLD_KEPT])
    send_diagnostic(
        &sweep->job->callbacks, &sweep->scratch,
        (WavefoldDiagnostic){WAVEFOLD_SEVERITY_WARNING, sweep->job->output_dir,
                             .message = "the folder also holds kernels that are not survivors of this sweep"},
        NULL);
}

void write_kernels(Sweep *sweep) {
  uint32_t survivors = (uint32_t)sweep->funnel.fates[WAVEFOLD_KEPT];
  for (uint32_t done = 0, count = 0; done < survivors; done += count) {
    count = MINIMUM(candidates_per_batch(sweep, TO_PRINT), survivors - done);
    run_candidates(sweep, sweep->survivors + done, 0, count, TO_PRINT);
    for (uint32_t i = 0; i < count; i++) write_kernel(sweep, done + i, i);
  }
  if (sweep->job->output_dir && sweep->step == 1) warn_of_other_kernels(sweep);
}

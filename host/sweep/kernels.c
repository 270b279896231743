// Candidates as text.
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

static void write_kernel(Sweep *sweep, uint32_t survivor, uint32_t index_in_batch) {
  uint32_t candidate = candidate_at(sweep, sweep->survivors[survivor]);
  Buffer *out = &sweep->scratch;
  heed_cancel(sweep);
  out->length = 0;
  if (survivor) buffer_append_string(out, "// -----\n");
  size_t start = out->length;
  append_kernel_heading(out, &sweep->space, candidate);
  print_from_batch(sweep, index_in_batch, out);
  if (sweep->job->output_dir)
    write_kernel_file(sweep, candidate, text_span(out->at + start, out->length - start));
  if (sweep->job->output_file) write_out(sweep, &sweep->output, sweep->job->output_file, out);
}

void write_kernels(Sweep *sweep) {
  uint32_t survivors = (uint32_t)sweep->funnel.fates[WAVEFOLD_KEPT];
  for (uint32_t done = 0, count = 0; done < survivors; done += count) {
    count = MINIMUM(candidates_per_batch(sweep, TO_PRINT), survivors - done);
    run_candidates(sweep, sweep->survivors + done, 0, count, TO_PRINT);
    for (uint32_t i = 0; i < count; i++) write_kernel(sweep, done + i, i);
  }
  if (sweep->job->output_dir) tidy_output_folder(sweep);
}

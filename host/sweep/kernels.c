// Candidates as text.
#include "host/sweep/sweep.h"

// The tree gives them in its own order, so this many are held until they can be written in theirs.
enum { KERNELS_PER_THREAD = 256, MOST_HELD_KERNELS = 4096 };

typedef struct {
  size_t start, end;
} TextRange;

typedef struct {
  Sweep *sweep;
  TextRange *texts; // In `sweep->text`, for each candidate.
} Printing;

static void print_leaf(void *argument, const Leaf *leaf) {
  const Printing *printing = argument;
  Sweep *sweep = printing->sweep;
  if (leaf->fate != WAVEFOLD_KEPT)
    fail(leaf->fate == WAVEFOLD_REJECTED_BY_ERROR ? FAILURE_FAULT : FAILURE_INPUT, NULL, "%.*s",
         (int)leaf->reason.length, leaf->reason.at);
  PrintOptions options = print_options(&sweep->options);
  size_t start = sweep->text.length;
  Term warning = print_module(sweep->tree.context, &leaf->instance->module, &options, &sweep->text);
  add_print_warning(&sweep->tree.warnings, sweep->tree.context, warning, 1);
  for (uint32_t member = leaf->members.first, left = leaf->members.count; left--;
       member = sweep->tree.next[member])
    printing->texts[member] = (TextRange){start, sweep->text.length};
}

static void heed_cancel_of_printing(void *printing) { heed_cancel(((const Printing *)printing)->sweep); }

static const TextRange *print_places(Sweep *sweep, const uint32_t *places, uint32_t count) {
  arena_clear(&sweep->temporary);
  Printing printing = {sweep, NEW_ARRAY(&sweep->temporary, TextRange, count)};
  uint32_t *candidates = NEW_ARRAY(&sweep->temporary, uint32_t, count);
  for (uint32_t i = 0; i < count; i++) candidates[i] = candidate_at(sweep, places[i]);
  sweep->text.length = 0;
  make_candidates(&sweep->tree, candidates, count,
                  &(Visitor){print_leaf, heed_cancel_of_printing, &printing, .prints = true});
  return printing.texts;
}

void print_candidate(Sweep *sweep, uint32_t place) { print_places(sweep, &place, 1); }

static void write_kernel(Sweep *sweep, uint32_t survivor, TextRange text) {
  uint32_t candidate = candidate_at(sweep, sweep->survivors[survivor]);
  Buffer *out = &sweep->scratch;
  heed_cancel(sweep);
  out->length = 0;
  if (survivor) buffer_append_string(out, "// -----\n");
  size_t start = out->length;
  append_kernel_heading(out, &sweep->space, candidate);
  buffer_append(out, sweep->text.at + text.start, text.end - text.start);
  if (sweep->job->output_dir)
    write_kernel_file(sweep, candidate, text_span(out->at + start, out->length - start));
  if (sweep->job->output_file) write_out(sweep, &sweep->output, sweep->job->output_file, out);
}

void write_kernels(Sweep *sweep) {
  uint32_t survivors = (uint32_t)sweep->funnel.fates[WAVEFOLD_KEPT],
           most = MINIMUM(KERNELS_PER_THREAD * sweep->tree.run.threads, MOST_HELD_KERNELS);
  for (uint32_t done = 0; done < survivors; done += most) {
    uint32_t count = MINIMUM(most, survivors - done);
    const TextRange *texts = print_places(sweep, sweep->survivors + done, count);
    for (uint32_t i = 0; i < count; i++) write_kernel(sweep, done + i, texts[i]);
  }
  if (sweep->job->output_dir) tidy_output_folder(sweep);
}

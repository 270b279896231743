// A sweep goes through these steps. It evaluates its candidates in batches, of which only the features are
// kept (evaluate.c), or reads those from the reports of shards (merge.c). It decides each candidate's fate
// (select.c), and writes the report (report.c). Only the survivors are made again, to be printed (kernels.c).
#pragma once

#include "host/engine/entry.h"
#include "host/engine/features.h"
#include "host/engine/report_versions.h"
#include "host/files/source.h"
#include "host/sweep/template.h"
#include "ir/analysis/lds/banks.h"

// All that is kept of a candidate, besides its fingerprint.
typedef struct {
  uint64_t values[FEATURE_COUNT];
  uint32_t reason; // 1 + its number, if the candidate is rejected.
} Verdict;

typedef struct {
  WavefoldFate fate;
  const char *text, *json;
} Reason;

typedef struct {
  uint64_t top;
  Feature by;
  bool prefers_most;
} Ranking;

typedef struct {
  Feature feature;
  uint64_t most;
  uint32_t reason;
} Limit;

// What a run of candidates is for.
typedef enum { TO_SCREEN, TO_MEASURE, TO_PRINT } Purpose;

// The candidates that are on the device together.
typedef struct {
  Batch batch;
  Arena storage;
} CandidateBatch;

struct WavefoldSweep {
  const WavefoldSweepJob *job; // Only until the call that made the sweep returns.
  WavefoldOptions options;
  BatchOptions run;
  BatchTotals totals;
  double start, last_progress;

  Buffer text;
  const char *path;
  SweepTemplate source;
  WavefoldPipeline pipeline;
  UnitList inputs, screens; // The first are the units that vary.
  uint32_t fresh_pool_words;
  CandidateBatch current;
  uint32_t *visits, visit; // Of each unit, the last search for a failed assertion that reached it.
  List reached;

  Space space;
  uint32_t first, step, count; // Place `i` has candidate `first + i * step`.
  Limit limits[2];
  Ranking ranking;
  Chipset chipset;
  bool has_conflicts; // A merge knows only this.
  ReportVersions versions;
  char identity[33]; // The same for all shards of one sweep.

  // For each place.
  Digest *fingerprints;
  Verdict *verdicts;
  uint32_t *firsts; // The first place with the same fingerprint.

  Reason *reasons;
  uint32_t reason_count, reason_capacity;
  uint32_t screened; // The reason of a candidate that has failed a screen, and has not been measured.
  uint32_t *survivors;
  WavefoldFunnel funnel;

  Source file;
  JsonFile report;
  WholeFile output;
  Buffer scratch, name;
  Arena lists;
};

typedef WavefoldSweep Sweep;

static inline uint32_t candidate_at(const Sweep *sweep, uint32_t place) {
  return sweep->first + place * sweep->step;
}

static inline const Reason *reason_at(const Sweep *sweep, uint32_t place) {
  return sweep->verdicts[place].reason ? &sweep->reasons[sweep->verdicts[place].reason - 1] : NULL;
}

static inline WavefoldFate fate_at(const Sweep *sweep, uint32_t place) {
  return reason_at(sweep, place)         ? reason_at(sweep, place)->fate
         : sweep->firsts[place] == place ? WAVEFOLD_KEPT
                                         : WAVEFOLD_DUPLICATE;
}

// evaluate.c

// Reads the template into a fresh context.
void load_template(Sweep *sweep);

// Once the space is complete: rewrites the units that have no parameters, and makes the pipeline for the
// others.
void prepare_candidates(Sweep *sweep);

// How many candidates to run at once.
uint32_t candidates_per_batch(const Sweep *sweep, Purpose purpose);

// Runs the candidates at these places; or from `first` on, if `places` is NULL.
void run_candidates(Sweep *sweep, const uint32_t *places, uint32_t first, uint32_t count, Purpose purpose);

// Makes the module that candidate of the current batch.
void select_from_batch(Sweep *sweep, uint32_t index);

void evaluate_candidates(Sweep *sweep);

// Gives a candidate its features and its reason, if it has only been screened.
void complete_verdict(Sweep *sweep, uint32_t place);

// Fails if the job has been cancelled.
void heed_cancel(const Sweep *sweep);

// select.c

// Fails if there is no such feature.
Ranking parse_ranking(uint64_t top, const char *by);

// They are not initialized.
void allocate_verdicts(Sweep *sweep);

// Leaves a candidate without features.
void reset_verdict(Sweep *sweep, uint32_t place, uint32_t reason);

// Gives what goes into a verdict.
uint32_t add_reason(Sweep *sweep, WavefoldFate fate, Text text);

// The same for a candidate that lacks a feature.
uint32_t add_unknown_reason(Sweep *sweep, Feature feature);

// Finds the duplicates and the best, and fills in the funnel.
void select_survivors(Sweep *sweep);

// report.c

extern const char *const rejecter_names[WAVEFOLD_FATE_COUNT];

static inline bool is_standard_output(const char *path) { return path && !strcmp(path, "-"); }

// To the open file, or else to the job's callback. Empties the text.
void write_out(Sweep *sweep, const WholeFile *file, const char *path, Buffer *text);
void write_report(Sweep *sweep);

// kernels.c

// Replaces the content of `scratch`.
void print_candidate(Sweep *sweep, uint32_t place);
void write_kernels(Sweep *sweep);

// folder.c

// Valid until the next call.
const char *kernel_path(Sweep *sweep, uint32_t candidate);

// A line of comment.
void append_kernel_heading(Buffer *out, const Space *space, uint32_t candidate);
void write_kernel_file(Sweep *sweep, uint32_t candidate, Text text);
void remove_kernel_file(Sweep *sweep, uint32_t candidate);

// Before the work: fails if the folder has kernels of another sweep. After it: deals with those that are
// left.
void check_output_folder(Sweep *sweep);
void tidy_output_folder(Sweep *sweep);

// merge.c

void merge_shards(Sweep *sweep, const char *const *reports, size_t count);

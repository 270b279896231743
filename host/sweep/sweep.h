// A sweep goes through these steps. It finds out what its candidates are, a window of them at a time
// (evaluate.c), or reads that back (records.c, merge.c). It sorts them into classes (classes.c), picks the
// best (select.c), and writes the report and the plot. Only the survivors are made again, to be printed
// (kernels.c).
#pragma once

#include <stdio.h>

#include "host/engine/features.h"
#include "host/engine/report_versions.h"
#include "host/files/source.h"
#include "host/sweep/class_list.h"
#include "host/sweep/tree.h"

typedef struct {
  WavefoldFate fate;
  Word word;
} Reason;

// All that is kept of a candidate besides its fingerprint. Many have the same, so each is stored once.
typedef struct {
  uint64_t values[FEATURE_COUNT]; // All unknown unless it is measured.
  uint32_t reason;                // 1 + its number, if the candidate is rejected.
  uint16_t is_measured, is_known;
} Verdict;

// What the tree says of some candidates, before limits and conditions.
typedef struct {
  Digest fingerprint;
  uint32_t verdict;
  uint32_t class_number; // From 1, once it is known to be the same for all of them.
} Finding;

// Candidates that are the same kernel with the same extra parameters, or that are rejected alike.
typedef struct {
  Digest fingerprint;
  uint32_t verdict;
  uint32_t best; // The place of the one that the others are duplicates of.
} Class;

enum { MOST_RANKING_KEYS = 8 };

typedef struct {
  uint64_t top;
  SweepExpression keys[MOST_RANKING_KEYS];
  bool prefers_most[MOST_RANKING_KEYS];
  uint32_t key_count;
  bool uses_parameters;
  const char *spelling; // With the direction of each key.
} Ranking;

typedef struct {
  Feature feature;
  uint64_t most;
  uint32_t reason;
} Limit;

// The places from `first` on that are evaluated together.
typedef struct {
  uint32_t first, count;
  uint32_t *finding_of, finding_of_capacity; // For each of them.
  Finding *findings;
  uint32_t finding_count, finding_capacity;
  uint32_t *candidates, candidate_capacity; // Those that the tree is given.
  uint32_t decided;
} Window;

struct WavefoldSweep {
  const WavefoldSweepJob *job; // Only until the call that made the sweep returns.
  WavefoldOptions options;
  BatchTotals totals;
  double start, last_progress;

  Template source;
  Space space;
  Tree tree;
  uint32_t first, step, count; // Place `i` has candidate `first + i * step`.
  Window window;

  Limit limits[2];
  SweepExpression condition, axes[2];
  uint32_t condition_reason;
  Ranking ranking;
  List extras; // The parameters.
  Digest *known;
  uint32_t known_count, known_capacity;
  IndexTable known_table;

  // What the report has. A merge takes them from the shards.
  ReportVersions versions;
  bool has_feature[FEATURE_COUNT], has_known, has_passed_columns;
  char identity[33]; // The same for all shards of one sweep; empty unless this is one.

  Reason *reasons;
  Verdict *verdicts;
  Class *classes;
  uint32_t reason_count, reason_capacity, verdict_count, verdict_capacity, class_count, class_capacity;
  IndexTable reason_table, verdict_table, class_table;
  ClassList class_of; // For each place.
  ClassCursor cursor, other_cursor;
  uint32_t *ranks; // With a ranking, of each class: from 1, or 0 if it is not among the best.
  uint32_t top_reason;
  uint32_t *survivors; // Their places, in order.
  WavefoldFunnel funnel;

  Source file;
  json_t *line; // Of a report that is being read.
  FILE *records;
  const char *progress_path;
  Digest record_identity;
  JsonFile report;
  WholeFile output, plot;
  Buffer text, scratch, name;
  Arena lists, temporary;
};

typedef WavefoldSweep Sweep;

static inline uint32_t candidate_at(const Sweep *sweep, uint32_t place) {
  return sweep->first + place * sweep->step;
}

// evaluate.c

// Finds out about the places from `first` to before `end`, and calls `take` after each window of them.
void evaluate_places(Sweep *sweep, uint32_t first, uint32_t end, void (*take)(Sweep *sweep));
void begin_window(Sweep *sweep, uint32_t first, uint32_t count);
uint32_t add_finding(Sweep *sweep, Digest fingerprint, const Verdict *verdict);

// Fails if the job has been cancelled.
void heed_cancel(const Sweep *sweep);

// records.c

// Of the template, the values and the options that findings depend on.
Digest identify_findings(const Sweep *sweep);

// Evaluates and admits all places, except those that the job's parts or an interrupted run have.
void evaluate_sweep(Sweep *sweep);

// Sends the findings of a part to the job's callback.
void evaluate_part(Sweep *sweep, WavefoldShard part);

// Once all outputs are written.
void remove_progress(Sweep *sweep);

// criteria.c. Each needs the parameters, and fails on an expression that is not valid.

void parse_criteria(Sweep *sweep);
Ranking parse_ranking(Sweep *sweep, uint64_t top, const char *by);
void parse_axes(Sweep *sweep);

// NaN if it is unknown, or no number.
double plain_value(const Sweep *sweep, const SweepExpression *expression, uint32_t place,
                   const Verdict *verdict);

// The value of each key for a candidate, such that less is better; NaN if it is unknown.
void compute_keys(const Sweep *sweep, uint32_t place, const Verdict *verdict, double *keys);
int compare_keys(const double *a, const double *b, uint32_t count);

// Why the limits, the condition or the ranking reject a measured candidate; or 0.
uint32_t apply_criteria(Sweep *sweep, uint32_t place, const Verdict *verdict);

// classes.c

// Once the space is complete.
void note_parameter_roles(Sweep *sweep);

// Gives what goes into a verdict.
uint32_t add_reason(Sweep *sweep, WavefoldFate fate, Text text);
uint32_t add_verdict(Sweep *sweep, const Verdict *verdict);
Verdict unmeasured_verdict(uint32_t reason);

// Counts a candidate in the funnel, and gives its class. The order of the calls makes no difference.
uint32_t admit_candidate(Sweep *sweep, uint32_t place, Finding *finding);
void admit_window(Sweep *sweep);

// A candidate as the report shows it.
typedef struct {
  WavefoldFate fate;
  const Reason *reason; // Or NULL.
  const Class *members;
  const Verdict *verdict;
  uint32_t rank; // Or 0.
} Standing;

Standing standing_at(Sweep *sweep, uint32_t place);

// known.c

void read_known_reports(Sweep *sweep);
bool is_known_candidate(Sweep *sweep, uint32_t place, Digest fingerprint);

// select.c

enum { FUNNEL_STAGE_COUNT = WAVEFOLD_FATE_COUNT - 1 };
extern const WavefoldStage funnel_stages[FUNNEL_STAGE_COUNT];

// Finds the best, and completes the funnel.
void select_survivors(Sweep *sweep);

// report.c

extern const char *const rejecter_names[WAVEFOLD_FATE_COUNT];

static inline bool is_standard_output(const char *path) { return path && !strcmp(path, "-"); }

// To the open file, or else to the job's callback. Empties the text.
void write_out(Sweep *sweep, const WholeFile *file, const char *path, Buffer *text);

// Without the closing brace.
void append_line(Buffer *out, Sweep *sweep, uint32_t place);
void write_report(Sweep *sweep);

// Calls `take` with each line that is not blank, and names the file and the line if that fails.
void read_report_lines(Sweep *sweep, const char *path, void (*take)(void *argument, Text line),
                       void *argument);

// Leaves it in `line`. Fails if it is not JSON.
json_t *load_report_line(Sweep *sweep, Text line);

// 0 if the line does not tell.
json_int_t fingerprint_version_of(const json_t *line);

void send_sweep_message(Sweep *sweep, WavefoldSeverity severity, const char *path, const char *message);

// outputs.c

// Fails if one would replace another file of the job, or one of these reports that it reads.
void open_sweep_outputs(Sweep *sweep, const char *const *reports, size_t report_count);

// plot.c

void write_plot(Sweep *sweep);

// kernels.c

// Replaces the content of `text`.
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

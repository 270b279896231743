// libwavefold: reads, rewrites, fingerprints and prints MLIR in bulk. docs/api.md has examples.
//
// The library never exits or prints. A function that can fail gives false or NULL, and fills in its `error`
// unless that is NULL. Any threads may call at once, provided that each object which a call takes without
// `const` is theirs alone. A zeroed struct of options means the defaults.
#ifndef WAVEFOLD_H
#define WAVEFOLD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WAVEFOLD_API __attribute__((visibility("default")))

enum { WAVEFOLD_FINGERPRINT_VERSION = 2, WAVEFOLD_REPORT_VERSION = 2, WAVEFOLD_MAX_THREADS = 1024 };

WAVEFOLD_API const char *wavefold_version(void);

// Errors.

typedef enum {
  WAVEFOLD_OK,
  WAVEFOLD_ERROR_INPUT,    // A module or an argument is not valid.
  WAVEFOLD_ERROR_SYSTEM,   // A file or a device could not be used, or the job was cancelled.
  WAVEFOLD_ERROR_MEMORY,   //
  WAVEFOLD_ERROR_INTERNAL, // A defect of Wavefold's, such as rules that do not converge.
} WavefoldCode;

typedef struct {
  WavefoldCode code;
  uint32_t line, column; // From 1; 0 if the error has no position.
  char message[512];
} WavefoldError;

// The shipped rules, numbered from 0.

typedef struct {
  char name[128]; // `arith.addi/plus_zero`
  bool is_fold;   // Otherwise a pattern.
} WavefoldRule;

WAVEFOLD_API size_t wavefold_rule_count(void);

// Gives false past the last rule.
WAVEFOLD_API bool wavefold_rule(size_t index, WavefoldRule *rule);

// Pipelines.

typedef struct WavefoldPipeline WavefoldPipeline;

typedef struct {
  const char *name, *summary;
} WavefoldPass;

// Gives NULL past the last pass.
WAVEFOLD_API const WavefoldPass *wavefold_pass(size_t index);

// Takes mlir-opt's syntax, `builtin.module(func.func(canonicalize{max-iterations=2},cse))`, or a plain list
// such as `canonicalize,cse`, which may be empty.
WAVEFOLD_API WavefoldPipeline *wavefold_pipeline_create(const char *text, WavefoldError *error);

// Appends a pass that runs on the whole module. `options` is like `max-iterations=2 top-down`, or NULL.
WAVEFOLD_API bool wavefold_pipeline_add(WavefoldPipeline *pipeline, const char *pass, const char *options,
                                        WavefoldError *error);
WAVEFOLD_API void wavefold_pipeline_destroy(WavefoldPipeline *pipeline);

// Dialect manifests, beyond those that are built in.

typedef struct WavefoldDialects WavefoldDialects;

WAVEFOLD_API WavefoldDialects *wavefold_dialects_create(WavefoldError *error);
WAVEFOLD_API bool wavefold_dialects_load(WavefoldDialects *dialects, const char *path, WavefoldError *error);
WAVEFOLD_API void wavefold_dialects_destroy(WavefoldDialects *dialects);

// Adds a file of rewrite rules, which then apply wherever these dialects are used. No dialect can be loaded
// after it. On failure nothing is added.
WAVEFOLD_API bool wavefold_dialects_load_rules(WavefoldDialects *dialects, const char *path,
                                               WavefoldError *error);

// The shipped rules, and after them those that were loaded. `dialects` may be NULL.
WAVEFOLD_API size_t wavefold_dialects_rule_count(const WavefoldDialects *dialects);
WAVEFOLD_API bool wavefold_dialects_rule(const WavefoldDialects *dialects, size_t index, WavefoldRule *rule);

// What wavefold_check_rules has found out about one line of a file, for one of the ops that it rewrites.

typedef enum {
  WAVEFOLD_RULE_HOLDS,     // On all inputs of up to `width` bits, and on samples of wider ones.
  WAVEFOLD_RULE_SAMPLED,   // It holds on samples, and needs types that are too wide for more.
  WAVEFOLD_RULE_UNCHECKED, //
  WAVEFOLD_RULE_WRONG,     //
} WavefoldRuleVerdict;

typedef struct {
  char name[128];
  uint32_t line, column;
  WavefoldRuleVerdict verdict;
  uint32_t width;
  uint64_t inputs;            // How many were tried.
  const char *reason;         // If it is unchecked or wrong, or else NULL.
  const char *counterexample; // If it is wrong: the IR before and after, the inputs and both results.
} WavefoldRuleCheck;

// The texts are valid during the call.
typedef void WavefoldRuleReporter(void *user, const WavefoldRuleCheck *check);

// Tries each rule of a file alone, without loading it. `dialects` may be NULL. A wrong rule is only reported:
// this gives false for a file that cannot be read or compiled.
WAVEFOLD_API bool wavefold_check_rules(const WavefoldDialects *dialects, const char *path,
                                       WavefoldRuleReporter *report, void *user, WavefoldError *error);

// A pipeline whose `disable-patterns` and `enable-patterns` may name the loaded rules too. The dialects must
// outlive it.
WAVEFOLD_API WavefoldPipeline *wavefold_pipeline_create_for(const WavefoldDialects *dialects,
                                                            const char *text, WavefoldError *error);

// What batches and jobs have in common.

typedef enum {
  WAVEFOLD_DEVICE_AUTO,
  WAVEFOLD_DEVICE_CPU,
  WAVEFOLD_DEVICE_GPU,
  WAVEFOLD_DEVICE_EMULATE32,
  WAVEFOLD_DEVICE_EMULATE64,
} WavefoldDevice;

typedef struct {
  WavefoldDevice device;
  uint32_t threads;                 // 0 for one on each core, within any CPU quota.
  const WavefoldDialects *dialects; // May be NULL. Must outlive the batch or job.
  bool print_generic;               //
  bool keep_locations;              // And print them.
  bool ignore_names;                // Fingerprints leave out the names of kernels that nothing refers to.
  bool strict;                      // An op that its dialect lacks is an error, and not a warning.
  uint32_t gpu;                     // Which one, from 0, in the order of the vendor's runtime.
  uint32_t mlir_version;            // The release of LLVM, from 19, where the text does not tell; or 0.
  bool keep_unreadable_ops;         // An op that fits none of its rows is unknown, and not an error.
  bool ignore_order;                // Comparisons leave out the order of independent pure ops.
  bool print_local_scope;           // Aliases are written out.
  uint64_t elide_elements_above;    // Leave out constants with more elements; 0 for no limit.
} WavefoldOptions;

// Why the CPU did work that was meant for a device.
typedef enum {
  WAVEFOLD_FALLBACK_TOO_LARGE,  // One wavefront would have kept all the others waiting.
  WAVEFOLD_FALLBACK_NO_ROOM,    // It outgrew the largest workspace.
  WAVEFOLD_FALLBACK_FAULT,      // It failed there, and the CPU has the last word on that.
  WAVEFOLD_FALLBACK_GPU_FAILED, //
  WAVEFOLD_FALLBACK_COUNT,
} WavefoldFallback;

// Where the work ran. A function counts once for each pipeline and each candidate.
typedef struct {
  char device[96]; // Such as `gpu:0 (NVIDIA H100)` or `emulate32`; empty if only the CPU was used.
  uint64_t on_device, on_cpu;
  uint64_t
      fallbacks[WAVEFOLD_FALLBACK_COUNT]; // These count the top levels of modules too, as `restarts` does.
  uint64_t restarts;                      // On the device, with more room.
  uint64_t bytes_to_device, bytes_from_device;
  double kernel_seconds;
  char problem[400]; // Why `auto` could not use the GPU that it wanted, or empty.
} WavefoldDeviceUse;

// A feature that cannot be counted. It exceeds any limit.
#define WAVEFOLD_UNKNOWN UINT64_MAX

typedef struct {
  char fingerprint[33]; // 32 hexadecimal digits.
  uint64_t ops, lds_bytes;
  uint64_t memory_ops, matrix_ops, wait_ops, barrier_ops;
} WavefoldFeatures;

// A batch keeps modules, numbered from 0, in memory over any number of pipelines: the GPU's, if it has one.

typedef struct WavefoldBatch WavefoldBatch;

WAVEFOLD_API WavefoldBatch *wavefold_batch_create(const WavefoldOptions *options, WavefoldError *error);
WAVEFOLD_API void wavefold_batch_destroy(WavefoldBatch *batch);
WAVEFOLD_API size_t wavefold_batch_size(const WavefoldBatch *batch);

// Appends one module. On failure the batch is as it was.
WAVEFOLD_API bool wavefold_batch_read(WavefoldBatch *batch, const char *text, size_t length,
                                      WavefoldError *error);

typedef struct {
  const char *text;
  size_t length;
} WavefoldText;

// Appends a module for each text, and reads them on all cores. If one is not valid the batch is as it was,
// and `failed`, which may be NULL, receives the index of the first such.
WAVEFOLD_API bool wavefold_batch_read_all(WavefoldBatch *batch, const WavefoldText *texts, size_t count,
                                          size_t *failed, WavefoldError *error);

// Warning `index`, from 0, of those about the texts read and printed so far; false past the last. Each
// message is given once. Its `code` is WAVEFOLD_OK, and its `line` is 0 if it is about printing.
WAVEFOLD_API bool wavefold_batch_warning(const WavefoldBatch *batch, size_t index, WavefoldError *warning);

// Rewrites every module. One that fails stays valid and spoils no other; `error` is that of the first.
WAVEFOLD_API bool wavefold_batch_run(WavefoldBatch *batch, const WavefoldPipeline *pipeline,
                                     WavefoldError *error);

// Gives a zero-terminated text that is valid until the next call on the batch. `length` may be NULL.
WAVEFOLD_API const char *wavefold_batch_print(WavefoldBatch *batch, size_t module, size_t *length,
                                              WavefoldError *error);

// The same for every module, on all cores. Gives one element for each.
WAVEFOLD_API const WavefoldText *wavefold_batch_print_all(WavefoldBatch *batch, WavefoldError *error);

// These fill one element for each module. `firsts[i]` is the first module that equals module i, often i.
WAVEFOLD_API bool wavefold_batch_fingerprint(WavefoldBatch *batch, WavefoldFeatures *features,
                                             WavefoldError *error);
WAVEFOLD_API bool wavefold_batch_dedup(WavefoldBatch *batch, size_t *firsts, WavefoldError *error);

// The totals since the batch was created.
WAVEFOLD_API void wavefold_batch_device_use(const WavefoldBatch *batch, WavefoldDeviceUse *use);

// A job streams files through a pipeline, in memory that does not grow with their size.

typedef enum { WAVEFOLD_SEVERITY_ERROR, WAVEFOLD_SEVERITY_WARNING, WAVEFOLD_SEVERITY_NOTE } WavefoldSeverity;

typedef struct {
  WavefoldSeverity severity;
  const char *path;      // NULL if it is about no file.
  uint64_t line, column; // From 1; 0 if it has no position.
  const char *message;
  const char *text; // All of the above and the source line, safe to show on a terminal.
} WavefoldDiagnostic;

enum { WAVEFOLD_UNKNOWN_OPS = 5 };

typedef struct {
  double done; // The share of the job, from 0 to 1.
  uint64_t files, bytes, modules;
  uint64_t failures; // Modules that failed, and files that could not be read or written.
  uint64_t duplicates;
  uint64_t changed_files; // With `in_place` or `check`.
  uint64_t ops_before, ops_after;
  double seconds;

  // The rest is filled in at the end. The times are sums over the threads.
  double read_seconds, transfer_seconds, rewrite_seconds, print_seconds;
  struct {
    char name[64];
    uint64_t count; // 0 in the places that are left over.
  } unknown_ops[WAVEFOLD_UNKNOWN_OPS];
  WavefoldDeviceUse device_use;
  uint64_t skipped_files; // With `skip_unchanged`.
  uint64_t chunks;        // In which large modules were done, so that all threads could share them.
} WavefoldSummary;

// The calls come one at a time, in the order of the inputs, from any of the job's threads. Each may be NULL.
typedef struct {
  int (*output)(void *user, const char *text, size_t length); // Gives 0, or an errno that ends the job.
  void (*diagnostic)(void *user, const WavefoldDiagnostic *diagnostic);
  void (*progress)(void *user, const WavefoldSummary *so_far); // At most ten times a second.
  void *user;
  const volatile int *cancel; // The job ends soon after this is set, as a signal handler may do.
} WavefoldCallbacks;

// Shard `index` modulo `count`, so that 0 to N-1 and 1 to N both cover a job. A count of 0 is the whole job.
typedef struct {
  uint32_t index, count;
} WavefoldShard;

// What to tell about the passes.
typedef struct {
  bool trace; // Each rewrite, with its line, its rule, and the op before and after.
  bool print_before_all, print_after_all; // The module at each pass, under mlir-opt's headers.
} WavefoldExplanation;

typedef struct {
  WavefoldOptions options;
  const WavefoldPipeline *pipeline; // NULL to read and print.

  const char *const *inputs; // Files, folders, or `-` for standard input.
  size_t input_count;
  const char *const *lists; // Files that name more inputs, one on each line.
  size_t list_count;
  const char *split_marker;  // What separates the modules of a file, usually `// -----`; or NULL.
  const char *output_marker; // What separates those of an output; NULL for `// -----`.
  WavefoldShard shard;

  // At most one of these four. With none, the text goes to `callbacks.output`.
  const char *output_file, *output_dir;
  bool in_place, check;

  bool dedup;
  const char *report;    // A path for JSON Lines, or NULL.
  uint64_t *rule_counts; // If not NULL, receives a count for each rule of `options.dialects`.
  WavefoldCallbacks callbacks;
  bool skip_unchanged; // With `output_dir`: remembers the results there, and reuses those of unchanged files.
  WavefoldExplanation explain;
  int (*explanation)(void *user, const char *text,
                     size_t length); // Receives that, as `callbacks.output` would.
} WavefoldJob;

// Gives false if the job could not start or go on. A module or file that fails is only a diagnostic, and
// counts in `summary->failures`. `summary` may be NULL.
WAVEFOLD_API bool wavefold_run_job(const WavefoldJob *job, WavefoldSummary *summary, WavefoldError *error);

// Joins the reports of shards, named by `inputs` and `lists`, into the `report` of one whole run. Of the rest
// of the job it heeds `options`, `dedup` and `callbacks.cancel`.
WAVEFOLD_API bool wavefold_merge_reports(const WavefoldJob *job, WavefoldSummary *summary,
                                         WavefoldError *error);

// An inquiry says what the passes do to a module, or how two modules differ after them.

// A file, `-` for standard input, or a text in memory, for which `path` is only a name and may be NULL.
typedef struct {
  const char *path, *text;
  size_t length;
} WavefoldSource;

typedef struct {
  WavefoldOptions options;
  const WavefoldPipeline *pipeline;                           // NULL for no passes.
  int (*output)(void *user, const char *text, size_t length); // Gives 0, or an errno. May be NULL.
  void *user;
} WavefoldInquiry;

// If a pass fails, the output has what led up to that.
WAVEFOLD_API bool wavefold_explain(const WavefoldInquiry *inquiry, const WavefoldSource *source,
                                   WavefoldExplanation what, WavefoldError *error);

// The modules differ if wavefold_batch_dedup would tell them apart, and the output is then a unified diff.
// `failed`, which may be NULL, receives the index of the source that an error is about, or else 2.
WAVEFOLD_API bool wavefold_diff(const WavefoldInquiry *inquiry, const WavefoldSource sources[2], bool *differ,
                                size_t *failed, WavefoldError *error);

// A sweep turns a template into candidates, and sorts them before any is compiled. See docs/sweeps.md.

enum { WAVEFOLD_MAX_CANDIDATES = 100000000, WAVEFOLD_MAX_PARAMETERS = 1024 };

typedef struct {
  const char *name;
  const char *values; // Such as `1,2,8..64:8` or `f16,bf16`. NULL for an extra one that `configs` has.
  bool is_extra;      // It tells candidates apart even if their IR is the same, and the template may lack it.
} WavefoldParameter;

typedef struct {
  WavefoldOptions options;
  WavefoldSource source;  // The template.
  WavefoldSource configs; // CSV or JSON Lines, if any. Each row is combined with the values of `parameters`.
  const WavefoldParameter *parameters;
  size_t parameter_count;
  WavefoldShard shard;

  const uint64_t *max_lds_bytes, *max_ops; // NULL for no limit.
  const char *chipset;                     // Such as `gfx942`, for the modelled features; or NULL.
  uint64_t top;                            // Keep this many; 0 for all.
  const char *by; // Expressions, each with `:max` if the best have the most of it; `ops` if NULL.

  // Each may be NULL. The first two go to `callbacks.output` if they are `-`.
  const char *report, *output_file, *output_dir;
  WavefoldCallbacks callbacks; // The progress counts candidates as modules.
  bool overwrite; // Remove the kernels that other sweeps left in `output_dir`, in place of failing.

  const char *where;            // A condition over features and parameters, or NULL.
  const char *plot, *plot_axes; // A file for SVG, and two expressions with a comma between; or NULL.
  const char *const *known;     // Reports of earlier sweeps, whose survivors are to be marked.
  size_t known_count;
  bool resume; // Go on where an interrupted run with the same outputs stopped.

  // All that wavefold_sweep_run_part gave, in the order of the parts. It takes the place of the work.
  const void *parts;
  size_t parts_length;

  // To run on each candidate once it is simplified, as in `amdgpu-optimize-shared-memory{mode=best}`; or
  // NULL.
  const char *passes;
} WavefoldSweepJob;

typedef enum {
  WAVEFOLD_KEPT,
  WAVEFOLD_DUPLICATE,
  WAVEFOLD_REJECTED_BY_ERROR, // A defect of Wavefold's.
  WAVEFOLD_REJECTED_BY_ASSERT,
  WAVEFOLD_REJECTED_BY_LDS_BYTES,
  WAVEFOLD_REJECTED_BY_OPS,
  WAVEFOLD_REJECTED_BY_TOP,
  WAVEFOLD_REJECTED_BY_UNKNOWN, // A limit or the ranking needs a feature that cannot be counted.
  WAVEFOLD_REJECTED_BY_INVALID, // Not valid IR, or certain to do something undefined.
  WAVEFOLD_REJECTED_BY_WHERE,
  WAVEFOLD_FATE_COUNT,
} WavefoldFate;

typedef struct {
  WavefoldFate fate;
  const char *name; // `rejected by an assertion`
} WavefoldStage;

// The stages of a funnel, and the names of the features, in order. Each gives NULL past the last.
WAVEFOLD_API const WavefoldStage *wavefold_sweep_stage(size_t index);
WAVEFOLD_API const char *wavefold_feature_name(size_t index);

typedef struct {
  uint64_t candidates; // Of the shard.
  uint64_t fates[WAVEFOLD_FATE_COUNT];
  const char *const *idle_parameters; // Those that made no difference. A shard cannot tell.
  size_t idle_parameter_count;
  WavefoldSummary totals;     // Its times, and the counts that apply.
  uint64_t known, incomplete; // Of the survivors: those that were known, and those with an unknown feature.
  uint64_t resumed;           // Candidates that an interrupted run had done.
  const char *first_invalid;  // Why the first invalid candidate is so, or NULL.
} WavefoldFunnel;

typedef struct {
  uint64_t number; // In the whole sweep, from 0.
  WavefoldFate fate;
  uint64_t same_as;               // The number of the first candidate like it, if it is a duplicate.
  const char *reason;             // If it is rejected, or else NULL.
  const char *params;             // A JSON object.
  WavefoldFeatures features;      // Of one that was pruned, all are unknown and the fingerprint is empty.
  uint64_t bank_conflicts;        // With a chipset.
  const uint64_t *feature_values; // All of them, numbered as by wavefold_feature_name.
  uint64_t rank;                  // Of a survivor, from 1, if the job has a `top`; or else 0.
  bool is_known;
  const char *line; // Its line of the report.
} WavefoldCandidate;

typedef struct WavefoldSweep WavefoldSweep;

// Checks the job, runs it and writes its files. Of the job, only `options.dialects` has to outlive the call.
WAVEFOLD_API WavefoldSweep *wavefold_sweep_run(const WavefoldSweepJob *job, WavefoldError *error);

// Does one of `part.count` shares of the job's work, as another process or machine may, and sends the result
// to `callbacks.output`. Only the same release can take that as `parts`. It writes no files.
WAVEFOLD_API bool wavefold_sweep_run_part(const WavefoldSweepJob *job, WavefoldShard part,
                                          WavefoldError *error);

// Joins the reports of all shards into the sweep that one run would give, which cannot print. Of the job it
// heeds `options`, `top`, `by`, `report`, the plot and `callbacks`, and it removes from `output_dir` what
// only a shard kept.
WAVEFOLD_API WavefoldSweep *wavefold_sweep_merge(const WavefoldSweepJob *job, const char *const *reports,
                                                 size_t report_count, WavefoldError *error);
WAVEFOLD_API void wavefold_sweep_destroy(WavefoldSweep *sweep);

WAVEFOLD_API const WavefoldFunnel *wavefold_sweep_funnel(const WavefoldSweep *sweep);

// A place counts the candidates of the shard, from 0. This gives that of survivor `index`, in order.
WAVEFOLD_API size_t wavefold_sweep_survivor(const WavefoldSweep *sweep, size_t index);

// The texts that these two give are valid until the next call on the sweep. `length` may be NULL.
WAVEFOLD_API bool wavefold_sweep_candidate(WavefoldSweep *sweep, size_t place, WavefoldCandidate *candidate,
                                           WavefoldError *error);
WAVEFOLD_API const char *wavefold_sweep_print(WavefoldSweep *sweep, size_t place, size_t *length,
                                              WavefoldError *error);

// A builder makes one function, op by op, and can fold each op as it is made.

typedef struct WavefoldBuilder WavefoldBuilder;
typedef uint32_t WavefoldValue; // Never 0. Two are equal exactly if they are the same value.

// Types as MLIR spells them, and room for a value of each, which the call fills in.
typedef struct {
  const char *const *types;
  WavefoldValue *values;
  size_t count;
} WavefoldDefinitions;

typedef struct {
  const char *name; // `arith.addi`
  const WavefoldValue *operands;
  size_t operand_count;
  WavefoldDefinitions results;
  const char *attributes; // As in generic syntax, without the braces: `value = 0 : i32`; or NULL.
} WavefoldOp;

WAVEFOLD_API WavefoldBuilder *wavefold_builder_create(const WavefoldOptions *options, const char *name,
                                                      WavefoldDefinitions arguments, WavefoldError *error);
WAVEFOLD_API void wavefold_builder_destroy(WavefoldBuilder *builder);

// Appends an op. One that is not valid leaves the builder as it was.
WAVEFOLD_API bool wavefold_builder_create_op(WavefoldBuilder *builder, const WavefoldOp *op,
                                             WavefoldError *error);

// The same, but folds an op without regions until no fold applies, so its results may be earlier values.
WAVEFOLD_API bool wavefold_builder_create_or_fold(WavefoldBuilder *builder, const WavefoldOp *op,
                                                  WavefoldError *error);

// Ops go into a new region of one block until it ends. The regions that have just ended belong to the next
// op, whose name must be `owner`.
WAVEFOLD_API bool wavefold_builder_begin_region(WavefoldBuilder *builder, const char *owner,
                                                WavefoldDefinitions arguments, WavefoldError *error);
WAVEFOLD_API bool wavefold_builder_end_region(WavefoldBuilder *builder, WavefoldError *error);

// Once `func.return` has been added. The text is valid until the next call on the builder. `length` may be
// NULL.
WAVEFOLD_API const char *wavefold_builder_print(WavefoldBuilder *builder, size_t *length,
                                                WavefoldError *error);

#ifdef __cplusplus
}
#endif
#endif

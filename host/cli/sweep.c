// wavefold-sweep, which sorts the candidates of an autotuner. docs/sweeps.md describes it.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shared/command.h"

static WavefoldSweepJob job;
static WavefoldParameter parameters[WAVEFOLD_MAX_PARAMETERS];
static uint64_t max_lds_bytes, max_ops;
static bool merge;
static const char **known;

static void *require_memory(void *memory) {
  if (!memory) exit_with(STATUS_FAILED, "out of memory");
  return memory;
}

// An extra parameter without values is a column of the configurations.
static void add_parameter(const Option *option, const char *text) {
  const char *equals = strchrnul(text, '=');
  bool is_extra = strcmp(option->name, "param") != 0;
  if (!*equals && !is_extra)
    exit_with(STATUS_USAGE, "--param takes NAME=VALUES, as in BM=16,32 or STAGES=1..4, not '%s'", text);
  if (job.parameter_count == WAVEFOLD_MAX_PARAMETERS)
    exit_with(STATUS_USAGE, "a sweep may have at most %d parameters", WAVEFOLD_MAX_PARAMETERS);
  parameters[job.parameter_count++] = (WavefoldParameter){
      require_memory(strndup(text, (size_t)(equals - text))), *equals ? equals + 1 : NULL, is_extra};
}

static void add_condition(const Option *option, const char *text) {
  static char *joined;
  char *both = NULL;
  if (job.where && asprintf(&both, "(%s) and (%s)", job.where, text) < 0) require_memory(NULL);
  free(joined);
  joined = both;
  job.where = both ? both : text;
}

static void add_known(const Option *option, const char *path) {
  job.known = known =
      (const char **)require_memory(realloc((void *)known, (job.known_count + 1) * sizeof *known));
  known[job.known_count++] = path;
}

static void set_configs(const Option *option, const char *path) {
  if (job.configs.path) exit_with(STATUS_USAGE, "--configs can be given only once");
  job.configs.path = path;
}

static void set_max_lds_bytes(const Option *option, const char *value) {
  max_lds_bytes = parse_count(option, value, 0, INT64_MAX);
  job.max_lds_bytes = &max_lds_bytes;
}

static void set_max_ops(const Option *option, const char *value) {
  max_ops = parse_count(option, value, 0, INT64_MAX);
  job.max_ops = &max_ops;
}

static void set_top(const Option *option, const char *value) {
  job.top = parse_count(option, value, 1, INT64_MAX);
}

static const Option options[] = {
    {"param", "NAME=VALUES", "A parameter's values, as in 16,32 or 1..4 or 8..64:8 or f16,bf16",
     .handle = add_parameter},
    {"extra-param", "NAME=VALUES", "One that tells candidates apart even if their IR is the same",
     .handle = add_parameter},
    {"configs", "FILE", "Explicit candidates, as CSV or JSON Lines", .handle = set_configs},
    {"max-lds-bytes", "N", "Reject candidates with more workgroup memory", .handle = set_max_lds_bytes},
    {"max-ops", "N", "Reject candidates with more ops", .handle = set_max_ops},
    {"where", "CONDITION", "Reject candidates for which an expression is false", .handle = add_condition},
    {"chipset", "NAME", "Model the traffic, bank conflicts and registers on a GPU, such as gfx942",
     .text = &job.chipset},
    {"passes", "TEXT", "Run these on each candidate, as in 'amdgpu-optimize-shared-memory{mode=best}'",
     .text = &job.passes},
    {"top", "K", "Keep only the K best", .handle = set_top},
    {"by", "EXPRESSIONS", "The best have the least of each in turn, or with :max the most; ops by default",
     .text = &job.by},
    {"report", "FILE", "Write a line of JSON for each candidate; - is standard output", .text = &job.report},
    {"output-dir", "FOLDER", "Write each survivor to FOLDER/NUMBER.mlir", .text = &job.output_dir},
    {"overwrite", NULL, "Remove the kernels that other sweeps left in --output-dir", &job.overwrite},
    {"o", "FILE", "Write the survivors to one file; - is standard output", .text = &job.output_file},
    {"plot", "FILE.svg", "Draw the funnel, and the survivors over two features", .text = &job.plot},
    {"plot-axes", "X,Y", "Those two, which may be expressions", .text = &job.plot_axes},
    {"known", "REPORT", "Mark the kernels that an earlier sweep kept", .handle = add_known},
    {"resume", NULL, "Go on where the same sweep was interrupted", &job.resume},
    {"merge-reports", NULL, "The inputs are shards' reports, to join into --report", &merge},
    {NULL},
};

static const Command command = {
    "wavefold-sweep",
    "Usage: wavefold-sweep TEMPLATE [--param NAME=VALUES]... [OPTION]...\n"
    "       wavefold-sweep --merge-reports REPORT... [OPTION]...\n"
    "Makes a candidate for each combination of values, by replacing ${NAME} in the text, and the\n"
    "function arguments that are marked {wavefold.param = \"NAME\"}. Simplifies the candidates,\n"
    "and drops those that cannot run and those that equal an earlier one.\n",
    options};

// A message may quote the template, which must not reach a terminal as control characters.
static void print_first_invalid(const char *reason) {
  fputs("The first invalid candidate: ", stderr);
  for (const char *at = reason; *at; at++) fputc(*at < ' ' || *at > '~' ? '?' : *at, stderr);
  fputc('\n', stderr);
}

static void print_funnel(const WavefoldFunnel *funnel) {
  const bool is_always_shown[WAVEFOLD_FATE_COUNT] = {[WAVEFOLD_REJECTED_BY_ASSERT] = true,
                                                     [WAVEFOLD_REJECTED_BY_LDS_BYTES] = job.max_lds_bytes,
                                                     [WAVEFOLD_REJECTED_BY_OPS] = job.max_ops,
                                                     [WAVEFOLD_REJECTED_BY_WHERE] = job.where,
                                                     [WAVEFOLD_DUPLICATE] = true,
                                                     [WAVEFOLD_REJECTED_BY_TOP] = job.top};
  uint64_t left = funnel->candidates;
  const WavefoldStage *stage = NULL;
  fprintf(stderr, "%10" PRIu64 " candidate%s\n", left, left == 1 ? "" : "s");
  for (size_t i = 0; (stage = wavefold_sweep_stage(i)); i++) {
    uint64_t count = funnel->fates[stage->fate];
    left -= count;
    if (count || is_always_shown[stage->fate])
      fprintf(stderr, "%10" PRIu64 " %s, leaving %" PRIu64 "\n", count, stage->name, left);
  }
  fprintf(stderr, "%10" PRIu64 " kept, in %.2f s\n", left, funnel->totals.seconds);
  if (funnel->known || job.known_count) fprintf(stderr, "%10" PRIu64 " of them known\n", funnel->known);
  if (funnel->incomplete)
    fprintf(stderr, "%10" PRIu64 " of them with an unknown feature\n", funnel->incomplete);
  if (funnel->resumed) fprintf(stderr, "Resumed after %" PRIu64 " candidates\n", funnel->resumed);
  if (funnel->first_invalid) print_first_invalid(funnel->first_invalid);
  for (size_t i = 0; i < funnel->idle_parameter_count; i++)
    fprintf(stderr, "%s%s", i ? ", " : "Parameters that made no difference: ", funnel->idle_parameters[i]);
  if (funnel->idle_parameter_count) fputc('\n', stderr);
}

static void check_inputs(int count) {
  if (!count)
    exit_with(STATUS_USAGE, "%s; --help says more", merge ? "name the reports to merge" : "name a template");
  if (!merge && count > 1) exit_with(STATUS_USAGE, "a sweep has one template, and --param takes no spaces");
  if (merge && (job.parameter_count || job.configs.path || job.max_lds_bytes || job.max_ops || job.chipset ||
                job.shard.count || job.where || job.known_count || job.resume || job.passes))
    exit_with(STATUS_USAGE, "a merge takes its parameters, limits and chipset from the shards");
}

static void exit_if_invalid(const WavefoldError *error) {
  if (error->line) {
    fprintf(stderr, "%s:%u:%u: error: %s\n", job.source.path, error->line, error->column, error->message);
    exit(STATUS_FAILED);
  }
  if (error->code == WAVEFOLD_ERROR_INPUT) exit_with(STATUS_USAGE, "%s", error->message);
}

int main(int argc, char **argv) {
  int first = parse_options(&command, argc, argv);
  job.options = settings.options;
  job.shard = settings.shard;
  job.parameters = parameters;
  check_inputs(argc - first);
  job.source.path = merge ? NULL : argv[first];

  WavefoldError error;
  job.callbacks = begin_work();
  WavefoldSweep *sweep =
      merge ? wavefold_sweep_merge(&job, (const char *const *)argv + first, (size_t)(argc - first), &error)
            : wavefold_sweep_run(&job, &error);
  exit_if_invalid(&error);
  end_work(sweep, &error);
  const WavefoldFunnel *funnel = wavefold_sweep_funnel(sweep);
  if (settings.timing) print_timing(&funnel->totals);
  if (settings.summary || !settings.quiet) print_funnel(funnel);
  if (settings.timing || settings.summary) print_device_use(&funnel->totals.device_use);
  bool has_failed = funnel->totals.failures && !merge;
  wavefold_sweep_destroy(sweep);
  return has_failed ? STATUS_FAILED : 0;
}

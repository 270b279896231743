// wavefold-bench-sweep [--benchmark_...] TEMPLATE SPACE
// Candidates per second, of whole sweeps with --top=100 and of mlir-opt on one core. Each line of SPACE is
// what one --param takes. mlir-opt gets an even sample. MLIR_OPT names mlir-opt.
#include "host/sweep/sweep.h"

#include <signal.h>
#include <stdio.h>

#include "host/engine/gpu/gpu.h"
#include "host/support/clock.h"
#include "perf/benchmark.h"

// A prime, so that a shard meets every value of every parameter.
enum { SHARDS_FOR_MLIR_OPT = 5237 };

typedef struct {
  const char *name;
  WavefoldOptions options;
  uint32_t shards;
  const char *report;
  double rate; // The best of its repetitions.
} Contender;

static WavefoldSweepJob job;
static WavefoldParameter parameters[WAVEFOLD_MAX_PARAMETERS];

static Sweep *run_contender(const Contender *contender) {
  static const uint64_t max_lds_bytes = 65536;
  WavefoldError error;
  job.options = contender->options;
  job.shard.count = contender->shards;
  job.max_lds_bytes = &max_lds_bytes;
  job.top = 100;
  job.report = contender->report;
  Sweep *sweep = wavefold_sweep_run(&job, &error);
  if (!sweep) fprintf(stderr, "%s\n", error.message);
  if (!sweep) exit(1);
  return sweep;
}

static void report_rate(BenchmarkState *state, Contender *contender, double count, uint64_t runs,
                        double seconds) {
  contender->rate = MAXIMUM(contender->rate, count * (double)runs / seconds);
  benchmark_set_rate(state, "candidates", count);
}

static void benchmark_sweep(BenchmarkState *state, void *contender) {
  double count = 0, start = seconds_now();
  uint64_t runs = 0;
  for (; benchmark_keep_running(state); runs++) {
    Sweep *sweep = run_contender(contender);
    count = sweep->count;
    wavefold_sweep_destroy(sweep);
  }
  report_rate(state, contender, count, runs, seconds_now() - start);
}

// Its fastest arrangement: one process and one file, in which the constants are already written in; one run
// of the passes, without the checks between them.
static void benchmark_mlir_opt(BenchmarkState *state, void *contender) {
  const char *command = "\"${MLIR_OPT:-/usr/lib/llvm-22/bin/mlir-opt}\" --mlir-disable-threading "
                        "--verify-each=false --mlir-print-assume-verified --canonicalize --cse -o /dev/null";
  Sweep *sweep = run_contender(contender);
  Buffer text = {0};
  // Only binds the parameters. mlir-opt is spared the unrolling, and the candidates that are not valid IR.
  sweep->tree.pipeline.pipeline.pass_count = 1;
  sweep->tree.pipeline.pipeline.repeat_count = 0;
  for (uint32_t place = 0; place < sweep->count; place++) {
    size_t length = 0;
    const char *candidate = wavefold_sweep_print(sweep, place, &length, NULL);
    if (candidate) buffer_append(&text, candidate, length);
  }
  double start = seconds_now();
  uint64_t runs = 0;
  for (; benchmark_keep_running(state); runs++) {
    FILE *input = popen(command, "w"); // NOLINT(bugprone-command-processor): no input is part of it.
    bool written = input && fwrite(text.at, 1, text.length, input) == text.length;
    if (!input || pclose(input) || !written) benchmark_skip(state, "mlir-opt failed");
  }
  report_rate(state, contender, sweep->count, runs, seconds_now() - start);
  buffer_free(&text);
  wavefold_sweep_destroy(sweep);
}

static bool read_space(const char *path) {
  FILE *file = fopen(path, "r");
  if (!file) return false;
  char *name = NULL, *values = NULL;
  while (job.parameter_count < WAVEFOLD_MAX_PARAMETERS &&
         fscanf(file, " %m[^=]=%m[^\n]", &name, &values) == 2)
    parameters[job.parameter_count++] = (WavefoldParameter){name, values};
  job.parameters = parameters;
  return !fclose(file);
}

int main(int argc, char **argv) {
  benchmark_initialize(&argc, argv);
  if (argc != 3 || !read_space(argv[2])) {
    fprintf(stderr, "usage: wavefold-bench-sweep [--benchmark_...] TEMPLATE SPACE\n");
    return 1;
  }
  signal(SIGPIPE, SIG_IGN); // Should mlir-opt be missing.
  job.source.path = argv[1];
  Contender contenders[] = {{"sweep/mlir-opt", {WAVEFOLD_DEVICE_CPU, 1}, SHARDS_FOR_MLIR_OPT},
                            {"sweep/cpu-1-thread", {WAVEFOLD_DEVICE_CPU, 1}},
                            {"sweep/cpu-1-thread/report", {WAVEFOLD_DEVICE_CPU, 1}, 0, "/dev/null"},
                            {"sweep/cpu-all-threads", {WAVEFOLD_DEVICE_CPU}},
                            {"sweep/cpu-all-threads/report", {WAVEFOLD_DEVICE_CPU}, 0, "/dev/null"},
                            {"sweep/gpu", {WAVEFOLD_DEVICE_GPU}},
                            {"sweep/gpu/report", {WAVEFOLD_DEVICE_GPU}, 0, "/dev/null"}};
  size_t count = COUNT_OF(contenders) - (load_gpu(0, NULL) ? 0 : 2);
  for (size_t i = 0; i < count; i++)
    benchmark_register(contenders[i].name, i ? benchmark_sweep : benchmark_mlir_opt, &contenders[i]);
  if (!benchmark_run_all()) return 1;
  for (size_t i = 1; i < count && contenders[0].rate; i++)
    if (contenders[i].rate)
      fprintf(stderr, "%-28s %8.1fx mlir-opt\n", contenders[i].name, contenders[i].rate / contenders[0].rate);
  return 0;
}

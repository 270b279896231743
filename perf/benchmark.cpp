#include "perf/benchmark.h"

#include <benchmark/benchmark.h>

struct BenchmarkState {
  benchmark::State &state;
};

void benchmark_initialize(int *argc, char **argv) { benchmark::Initialize(argc, argv); }

void benchmark_register(const char *name, BenchmarkFunction *function, void *argument) {
  auto run = [=](benchmark::State &state) {
    BenchmarkState wrapped{state};
    function(&wrapped, argument);
  };
  benchmark::RegisterBenchmark(name, run)->UseRealTime()->Unit(benchmark::kMillisecond);
}

void benchmark_describe(const char *key, const char *value) { benchmark::AddCustomContext(key, value); }

int benchmark_run_all(void) {
  size_t count = benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return static_cast<int>(count);
}

bool benchmark_keep_running(BenchmarkState *state) { return state->state.KeepRunning(); }

void benchmark_set_rate(BenchmarkState *state, const char *name, double each_iteration) {
  state->state.counters[name] =
      benchmark::Counter(each_iteration, benchmark::Counter::kIsIterationInvariantRate);
}

void benchmark_skip(BenchmarkState *state, const char *reason) { state->state.SkipWithError(reason); }

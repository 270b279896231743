// Google Benchmark, for benchmarks written in C.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct BenchmarkState BenchmarkState;
typedef void BenchmarkFunction(BenchmarkState *state, void *argument);

// Takes Google Benchmark's own options out of the command line.
void benchmark_initialize(int *argc, char **argv);

// The benchmark is timed by the wall clock, and reported in milliseconds.
void benchmark_register(const char *name, BenchmarkFunction *function, void *argument);

// Adds a line to the report's description of the machine.
void benchmark_describe(const char *key, const char *value);

// Gives how many benchmarks ran.
int benchmark_run_all(void);

// while (benchmark_keep_running(state)) { ... }
bool benchmark_keep_running(BenchmarkState *state);

// Reports how much of something each iteration does, as a rate.
void benchmark_set_rate(BenchmarkState *state, const char *name, double each_iteration);
void benchmark_skip(BenchmarkState *state, const char *reason);

#ifdef __cplusplus
}
#endif

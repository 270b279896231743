#include <pthread.h>
#include <string.h>
#include <wavefold.h>

#include "tests/check.h"

static const char source[] = "func.func @f(%x: i32, %n: i32 {wavefold.param = \"N\"}) -> i32 {\n"
                             "  %c2 = arith.constant 2 : i32\n"
                             "  %holds = arith.cmpi ne, %n, %c2 : i32\n"
                             "  cf.assert %holds, \"not two\"\n"
                             "  %half = arith.divui %n, %c2 : i32\n"
                             "  %y = arith.muli %x, %half : i32\n"
                             "  return %y : i32\n"
                             "}\n";

static WavefoldSweepJob job_for(const WavefoldParameter *parameter) {
  return (WavefoldSweepJob){
      .source = {NULL, source, strlen(source)}, .parameters = parameter, .parameter_count = 1};
}

static void *test_candidates(void *unused) {
  WavefoldError error;
  WavefoldCandidate candidate;
  WavefoldSweepJob job = job_for(&(WavefoldParameter){"N", "2..5"});
  WavefoldSweep *sweep = wavefold_sweep_run(&job, &error);
  CHECK(sweep && wavefold_sweep_funnel(sweep)->fates[WAVEFOLD_KEPT] == 2);
  CHECK(wavefold_sweep_survivor(sweep, 1) == 2 && wavefold_sweep_survivor(sweep, 2) == SIZE_MAX);
  CHECK(wavefold_sweep_candidate(sweep, 0, &candidate, &error) &&
        candidate.fate == WAVEFOLD_REJECTED_BY_ASSERT);
  CHECK(!strcmp(candidate.reason, "not two") && !strcmp(candidate.params, "{\"N\": 2}") &&
        candidate.features.ops == WAVEFOLD_UNKNOWN);
  CHECK(wavefold_sweep_candidate(sweep, 3, &candidate, &error) && candidate.fate == WAVEFOLD_DUPLICATE &&
        candidate.same_as == 2);
  CHECK(strstr(wavefold_sweep_print(sweep, 1, NULL, &error), "@f(%arg0: i32) -> i32 {\n    return %arg0"));
  CHECK(!wavefold_sweep_print(sweep, 4, NULL, &error) && error.code == WAVEFOLD_ERROR_INPUT);
  wavefold_sweep_destroy(sweep);
  return NULL;
}

// So many different constants that the sweep starts its pool afresh on the way.
static void test_many_waves(void) {
  WavefoldSweepJob job = job_for(&(WavefoldParameter){"N", "0..599999"});
  job.top = 3;
  job.by = "ops:max";
  WavefoldSweep *sweep = wavefold_sweep_run(&job, NULL);
  CHECK(sweep);
  const uint64_t *fates = wavefold_sweep_funnel(sweep)->fates;
  CHECK(fates[WAVEFOLD_DUPLICATE] == 299999 && fates[WAVEFOLD_REJECTED_BY_TOP] == 299997);
  CHECK(wavefold_sweep_survivor(sweep, 0) == 4 && wavefold_sweep_survivor(sweep, 2) == 8);
  CHECK(strstr(wavefold_sweep_print(sweep, 599999, NULL, NULL), "constant 299999 : i32"));
  wavefold_sweep_destroy(sweep);
}

static char parts[4096];
static size_t parts_length;

static int keep_part(void *unused, const char *bytes, size_t length) {
  CHECK(parts_length + length <= sizeof parts);
  memcpy(parts + parts_length, bytes, length);
  parts_length += length;
  return 0;
}

static void test_parts(void) {
  WavefoldError error;
  WavefoldCandidate candidate;
  WavefoldSweepJob job = job_for((WavefoldParameter[]){{"N", "2..9"}, {"WARPS", "4,8", .is_extra = true}});
  job.parameter_count = 2;
  job.where = "N != 4";
  job.callbacks.output = keep_part;
  for (uint32_t part = 0; part < 3; part++)
    CHECK(wavefold_sweep_run_part(&job, (WavefoldShard){part, 3}, &error));
  job.parts = parts;
  job.parts_length = parts_length;
  job.top = 1;
  job.by = "N * WARPS:max";
  WavefoldSweep *sweep = wavefold_sweep_run(&job, &error);
  CHECK(sweep && wavefold_sweep_funnel(sweep)->fates[WAVEFOLD_REJECTED_BY_WHERE] == 2);
  CHECK(wavefold_sweep_candidate(sweep, wavefold_sweep_survivor(sweep, 0), &candidate, &error));
  CHECK(candidate.rank == 1 && strstr(candidate.line, "{\"N\": 9, \"WARPS\": 8}"));
  CHECK(!strcmp(wavefold_feature_name(0), "ops") && candidate.feature_values[0] == candidate.features.ops);
  wavefold_sweep_destroy(sweep);
  job.parts_length--;
  CHECK(!wavefold_sweep_run(&job, &error) && strstr(error.message, "incomplete"));
}

// Past 16 million, what is kept of each candidate is compressed.
static void test_very_many(void) {
  WavefoldCandidate candidate;
  WavefoldSweepJob job =
      job_for((WavefoldParameter[]){{"WARPS", "1..4200", .is_extra = true}, {"N", "1..4096"}});
  job.parameter_count = 2;
  job.where = "N == WARPS - 200";
  WavefoldSweep *sweep = wavefold_sweep_run(&job, NULL);
  CHECK(sweep && wavefold_sweep_funnel(sweep)->fates[WAVEFOLD_KEPT] == 3999);
  for (size_t index = 3900; index < 3999; index++)
    CHECK(wavefold_sweep_candidate(sweep, wavefold_sweep_survivor(sweep, index), &candidate, NULL) &&
          candidate.fate == WAVEFOLD_KEPT && candidate.number % 4096 == index + 1);
  wavefold_sweep_destroy(sweep);
}

static void test_failures(void) {
  static const volatile int cancelled = 1;
  WavefoldError error;
  WavefoldSweepJob job = job_for(&(WavefoldParameter){"N", "1"});
  job.callbacks.cancel = &cancelled;
  CHECK(!wavefold_sweep_run(&job, &error) && error.code == WAVEFOLD_ERROR_SYSTEM);
  job.source.length -= 3;
  CHECK(!wavefold_sweep_run(&job, &error) && error.code == WAVEFOLD_ERROR_INPUT && error.line == 7);
  CHECK(!wavefold_sweep_run(&(WavefoldSweepJob){0}, &error) && error.code == WAVEFOLD_ERROR_INPUT);
}

int main(void) {
  pthread_t threads[4];
  for (size_t i = 0; i < sizeof threads / sizeof *threads; i++)
    CHECK(!pthread_create(&threads[i], NULL, test_candidates, NULL));
  for (size_t i = 0; i < sizeof threads / sizeof *threads; i++) CHECK(!pthread_join(threads[i], NULL));
  test_many_waves();
  test_parts();
  test_very_many();
  test_failures();
  return 0;
}

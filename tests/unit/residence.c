// A batch stays on its device, which the counts of bytes show, and loses nothing if the device fails.
#include "host/dialects/rules/compiler.h"
#include "host/engine/contexts.h"
#include "host/engine/gpu/session.h"
#include "host/engine/resident.h"
#include "host/text/print/printer.h"
#include "host/text/read/reader.h"
#include "tests/check.h"

enum { MODULES = 48, DISTINCT = 20, CHAIN = 60 };

// Modules `i` and `i + DISTINCT` become equal. Unless `is_reordered`, they become so word for word.
static void write_module(Buffer *text, int i, bool is_reordered, int chain) {
  text->length = 0;
  for (int function = 0; function < 1 + i % DISTINCT % 2; function++) {
    buffer_format(text, "func.func @f%d(%%0: i64, %%y: i64) -> i64 {\n%%c = arith.constant %d : i64\n",
                  function, i % DISTINCT + 2);
    buffer_format(text, "%%unused = arith.constant %d : i64\n%%square = arith.muli %%c, %%c : i64\n", i);
    for (int j = 1; j <= chain; j++)
      buffer_format(text, "%%%d = arith.%s %%%d, %s : i64\n", j, j % 2 ? "divsi" : "xori", j - 1,
                    j % 2 ? "%square" : "%y");
    buffer_format(text,
                  is_reordered ? "%%r = arith.addi %%y, %%%d : i64\n" : "%%r = arith.addi %%%d, %%y : i64\n",
                  chain);
    buffer_format(text, "return %%r : i64\n}\n");
  }
}

typedef struct {
  WavefoldBatch *tested, *expected;
  uint64_t bytes;
} Pair;

static Pair create_pair(WavefoldDevice device, bool ignore_names) {
  Pair pair = {
      wavefold_batch_create(&(WavefoldOptions){device, .ignore_names = ignore_names}, NULL),
      wavefold_batch_create(&(WavefoldOptions){WAVEFOLD_DEVICE_CPU, .ignore_names = ignore_names}, NULL)};
  CHECK(pair.tested && pair.expected);
  return pair;
}

static void read_into_both(const Pair *pair, int i, bool is_reordered, int chain) {
  Buffer text = {0};
  write_module(&text, i, is_reordered, chain);
  CHECK(wavefold_batch_read(pair->tested, text.at, text.length, NULL));
  CHECK(wavefold_batch_read(pair->expected, text.at, text.length, NULL));
  buffer_free(&text);
}

static void run_on_both(const Pair *pair, const char *passes) {
  WavefoldPipeline *pipeline = wavefold_pipeline_create(passes, NULL);
  CHECK(pipeline && wavefold_batch_run(pair->tested, pipeline, NULL) &&
        wavefold_batch_run(pair->expected, pipeline, NULL));
  wavefold_pipeline_destroy(pipeline);
}

static void compare_fingerprints(const Pair *pair) {
  WavefoldFeatures tested[MODULES + 2], expected[MODULES + 2];
  CHECK(wavefold_batch_fingerprint(pair->tested, tested, NULL) &&
        wavefold_batch_fingerprint(pair->expected, expected, NULL));
  for (size_t i = 0; i < wavefold_batch_size(pair->tested); i++)
    CHECK(!strcmp(tested[i].fingerprint, expected[i].fingerprint) && tested[i].ops == expected[i].ops);
}

static void compare_duplicates(const Pair *pair) {
  size_t tested[MODULES + 2], expected[MODULES + 2], count = wavefold_batch_size(pair->tested);
  CHECK(wavefold_batch_dedup(pair->tested, tested, NULL) &&
        wavefold_batch_dedup(pair->expected, expected, NULL));
  CHECK(!memcmp(tested, expected, count * sizeof *tested));
  for (size_t i = 0; i < MINIMUM(count, MODULES + 1); i++) CHECK(tested[i] == i % DISTINCT);
}

static void compare_texts(const Pair *pair) {
  for (size_t i = 0; i < wavefold_batch_size(pair->tested); i++) {
    const char *tested = wavefold_batch_print(pair->tested, i, NULL, NULL);
    CHECK(tested && !strcmp(tested, wavefold_batch_print(pair->expected, i, NULL, NULL)));
  }
}

static WavefoldDeviceUse use_of(const Pair *pair) {
  WavefoldDeviceUse use;
  wavefold_batch_device_use(pair->tested, &use);
  return use;
}

static uint64_t bytes_since_last(Pair *pair) {
  WavefoldDeviceUse use = use_of(pair);
  uint64_t earlier = pair->bytes;
  pair->bytes = use.bytes_to_device + use.bytes_from_device;
  return pair->bytes - earlier;
}

static void destroy_pair(const Pair *pair) {
  wavefold_batch_destroy(pair->tested);
  wavefold_batch_destroy(pair->expected);
}

static void check_traffic(WavefoldDevice device) {
  Pair pair = create_pair(device, false);
  for (int i = 0; i < MODULES; i++) read_into_both(&pair, i, false, CHAIN);
  CHECK(use_of(&pair).bytes_to_device); // Units leave while others are being read.
  run_on_both(&pair, "canonicalize,cse");
  uint64_t first = bytes_since_last(&pair) - (uint64_t)shipped_rules()->length * 4;
  run_on_both(&pair, "canonicalize,cse");
  CHECK(bytes_since_last(&pair) * 100 < first);
  run_on_both(&pair, "builtin.module(func.func(cse))");
  CHECK(bytes_since_last(&pair) * 20 < first);
  compare_fingerprints(&pair);
  compare_duplicates(&pair);
  uint64_t measuring = bytes_since_last(&pair);
  compare_texts(&pair);
  CHECK(measuring * 3 < bytes_since_last(&pair));
  compare_texts(&pair);
  CHECK(!bytes_since_last(&pair));
  run_on_both(&pair, "cse");
  CHECK(bytes_since_last(&pair) * 20 < first);

  // A later module joins those on the device, and is a duplicate that only the host can confirm.
  read_into_both(&pair, MODULES, true, CHAIN);
  run_on_both(&pair, "canonicalize");
  compare_duplicates(&pair);
  compare_texts(&pair);
  WavefoldDeviceUse use = use_of(&pair);
  CHECK(use.on_device && !use.on_cpu && !use.restarts && *use.device);
  destroy_pair(&pair);
}

static void check_mixed_batch(void) {
  Pair pair = create_pair(WAVEFOLD_DEVICE_EMULATE32, true);
  for (int i = 0; i <= MODULES; i++) read_into_both(&pair, i, false, 2);
  read_into_both(&pair, 0, false, 70000);
  run_on_both(&pair, "cse");
  run_on_both(&pair, "canonicalize");
  CHECK(use_of(&pair).fallbacks[WAVEFOLD_FALLBACK_TOO_LARGE] == 2 && use_of(&pair).on_cpu == 2);
  compare_fingerprints(&pair);
  compare_duplicates(&pair);
  compare_texts(&pair);
  destroy_pair(&pair);
}

static uint32_t copies_until_failure;

static const char *copy_or_fail(DeviceStream *stream, CopyKind kind, void *to, const void *from, size_t bytes,
                                uint32_t segment) {
  return --copies_until_failure ? emulated_gpu(32)->backend->copy(stream, kind, to, from, bytes, segment)
                                : "injected";
}

// Reads, rewrites and prints in turns, so that the host's copies are of different ages.
static bool takes_over(const Gpu *gpu, Buffer *out) {
  enum { COUNT = 3 };
  static const char *const passes[COUNT] = {"cse", "builtin.module(func.func(canonicalize))",
                                            "canonicalize,cse"};
  BatchTotals totals = {0};
  Module modules[COUNT] = {0};
  Buffer text = {0};
  ResidentModules resident = {create_context(), {.device = DEVICE_AUTO, .totals = &totals}, .gpu = gpu};
  for (int i = 0; i < COUNT; i++) {
    write_module(&text, i, false, 4);
    prepare_to_read(&resident);
    read_module(resident.context, text_span(text.at, text.length), &(ReadOptions){0}, &modules[i]);
    add_resident_module(&resident, &modules[i]);
    WavefoldPipeline *pipeline = wavefold_pipeline_create(passes[i], NULL);
    rewrite_resident_modules(&resident, pipeline);
    wavefold_pipeline_destroy(pipeline);
    fetch_resident_modules(&resident, (bool[COUNT]){false, true});
  }
  fetch_resident_modules(&resident, NULL);
  out->length = 0;
  for (int i = 0; i < COUNT; i++) print_module(resident.context, &modules[i], &(PrintOptions){0}, out);
  free_resident_modules(&resident);
  for (int i = 0; i < COUNT; i++) free_module(&modules[i]);
  destroy_context(resident.context);
  buffer_free(&text);
  return totals.gpu_has_failed;
}

static void check_each_copy_failing(void) {
  Gpu gpu = *emulated_gpu(32);
  DeviceBackend backend = *gpu.backend;
  gpu.backend = &backend;
  backend.copy = copy_or_fail;
  Buffer expected = {0}, actual = {0};
  takes_over(NULL, &expected);
  uint32_t failing = 0;
  for (bool has_failed = true; has_failed;) {
    copies_until_failure = ++failing;
    has_failed = takes_over(&gpu, &actual);
    CHECK(actual.length == expected.length && !memcmp(actual.at, expected.at, actual.length));
  }
  CHECK(failing > 20);
  buffer_free(&expected);
  buffer_free(&actual);
}

int main(void) {
  const char *tests_gpu = getenv("WAVEFOLD_TEST_GPU");
  if (tests_gpu && *tests_gpu) check_traffic(WAVEFOLD_DEVICE_GPU);
  check_traffic(WAVEFOLD_DEVICE_EMULATE64);
  check_mixed_batch();
  check_each_copy_failing();
}

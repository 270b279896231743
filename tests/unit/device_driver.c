// The driver of a device that is short of memory or fails, and rules that never settle.
#include "host/engine/contexts.h"
#include "host/engine/gpu.h"
#include "host/text/print/printer.h"
#include "host/text/read/reader.h"
#include "tests/check.h"

enum { FUNCTIONS = 200, CHAIN = 40 };

static size_t largest_allocation;
static uint32_t launches, failing_launch;

static const char *allocate_within_limit(void **memory, size_t bytes) {
  *memory = NULL;
  return bytes > largest_allocation ? NULL : emulated_backend(32)->allocate(memory, bytes);
}

static const char *rewrite_or_fail(const Launch *launch) {
  return ++launches == failing_launch ? "injected" : emulated_backend(32)->rewrite(launch);
}

// Each function folds to constants that no other has, which overflows the room that the pool starts with.
static void read_functions(Context *context, Module *module) {
  Buffer text = {0};
  for (int i = 0; i < FUNCTIONS; i++) {
    buffer_format(&text, "func.func @f%d() -> i64 {\n%%0 = arith.constant %d : i64\n", i, i * 2 + 3);
    for (int j = 1; j <= CHAIN; j++) buffer_format(&text, "%%%d = arith.muli %%%d, %%0 : i64\n", j, j - 1);
    buffer_format(&text, "return %%%d : i64\n}\n", CHAIN);
  }
  read_module(context, text_span(text.at, text.length), &(ReadOptions){0}, module);
  buffer_free(&text);
}

static void run_work(void *work) { run_on_device(work); }

// Gives whether the device did its part without failing. With no back end, the CPU does all.
static bool rewrite_functions(const DeviceBackend *backend, const BatchOptions *options, Buffer *out) {
  Context *context = create_context();
  Module module = {0};
  read_functions(context, &module);
  PackedUnit units[FUNCTIONS], results[FUNCTIONS];
  UnitReport reports[FUNCTIONS];
  uint32_t anchors[FUNCTIONS];
  for (int i = 0; i < FUNCTIONS; i++) {
    units[i] = module.units[i + 1].packed;
    anchors[i] = 1;
  }
  Batch batch = {
      units, anchors, FUNCTIONS, .reports = reports, .results = results, .storage = &module.storage};
  DeviceWork work = {context, backend, &batch, options, FUNCTIONS};
  Failure failure;
  bool succeeded = !backend || attempt(run_work, &work, &failure);
  CHECK(succeeded || failure.kind == FAILURE_SYSTEM);
  for (int i = 0; i < FUNCTIONS && backend && succeeded; i++) CHECK(reports[i].status == UNIT_DONE);
  backend ? finish_on_cpu(&work) : run_batch(context, &batch, options);
  for (int i = 0; i < FUNCTIONS; i++) module.units[i + 1].packed = results[i];
  out->length = 0;
  print_module(context, &module, &(PrintOptions){0}, out);
  free_module(&module);
  destroy_context(context);
  return succeeded;
}

static void check_device_faults(const BatchOptions *options) {
  DeviceBackend backend = *emulated_backend(32);
  backend.allocate = allocate_within_limit;
  backend.rewrite = rewrite_or_fail;
  Buffer expected = {0}, actual = {0};
  rewrite_functions(NULL, options, &expected);
  CHECK(!memmem(expected.at, expected.length, "muli", 4));

  const struct {
    size_t largest_allocation;
    uint32_t failing_launch, least_launches;
    bool succeeds;
  } cases[] = {{SIZE_MAX, 0, 2, true},
               {5 << 20, 0, 4, true},
               {5 << 20, 2, 2, false},
               {SIZE_MAX, 1, 1, false},
               {100, 0, 0, false}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    largest_allocation = cases[i].largest_allocation;
    failing_launch = cases[i].failing_launch;
    launches = 0;
    CHECK(rewrite_functions(&backend, options, &actual) == cases[i].succeeds);
    CHECK(launches >= cases[i].least_launches);
    CHECK(actual.length == expected.length && !memcmp(actual.at, expected.at, actual.length));
  }
  buffer_free(&expected);
  buffer_free(&actual);
}

int main(void) {
  static Pass pass = {.kind = PASS_CANONICALIZE};
  BatchOptions options = {.pipeline = &(Pipeline){&pass, 1}, .device = DEVICE_CPU};
  check_device_faults(&options);
}

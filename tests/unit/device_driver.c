// The driver of a device that is short of memory or fails, and rules that never settle.
#include "host/engine/contexts.h"
#include "host/engine/devices.h"
#include "host/text/print/printer.h"
#include "host/text/read/reader.h"
#include "tests/check.h"

enum { FUNCTIONS = 200, CHAIN = 40 };

static size_t largest_allocation;
static uint32_t launches, failing_launch;

static const char *allocate_within_limit(DeviceStream *stream, void **memory, size_t bytes) {
  *memory = NULL;
  return bytes > largest_allocation ? NULL : emulated_gpu(32)->backend->allocate(stream, memory, bytes);
}

static const char *rewrite_or_fail(DeviceStream *stream, Launch *launch, uint32_t wavefronts) {
  return ++launches == failing_launch ? "injected"
                                      : emulated_gpu(32)->backend->rewrite(stream, launch, wavefronts);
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

// Gives whether the device did its part without failing. With no GPU, the CPU does all.
static bool rewrite_functions(const Gpu *gpu, const BatchOptions *options, Buffer *out) {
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
  uint8_t fates[FUNCTIONS];
  DeviceWork work = {context, gpu, &batch, options, FUNCTIONS, LARGEST_DEVICE_UNIT, fates};
  choose_fates(&work);
  Failure failure;
  bool succeeded = !gpu || attempt(run_work, &work, &failure);
  CHECK(succeeded || failure.kind == FAILURE_SYSTEM);
  for (int i = 0; i < FUNCTIONS && gpu && succeeded; i++) CHECK(fates[i] == TASK_DELIVERED);
  end_session(context);
  finish_on_cpu(&work, &module.storage);
  for (int i = 0; i < FUNCTIONS; i++) module.units[i + 1].packed = results[i];
  out->length = 0;
  print_module(context, &module, &(PrintOptions){0}, out);
  free_module(&module);
  destroy_context(context);
  return succeeded;
}

static void check_device_faults(const BatchOptions *options) {
  Gpu gpu = *emulated_gpu(32);
  DeviceBackend backend = *gpu.backend;
  gpu.backend = &backend;
  gpu.info.wavefronts = FUNCTIONS; // Their workspaces are then the largest allocation.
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
               {8 << 20, 0, 2, true},
               {SIZE_MAX, 2, 2, false},
               {SIZE_MAX, 1, 1, false},
               {100, 0, 0, false}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    largest_allocation = cases[i].largest_allocation;
    failing_launch = cases[i].failing_launch;
    launches = 0;
    CHECK(rewrite_functions(&gpu, options, &actual) == cases[i].succeeds);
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

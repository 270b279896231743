// wavefold-bench [--benchmark_...] FOLDER
// Times each stage, and the whole job, on a folder that has one module in each file.
#include <ftw.h>
#include <omp.h>
#include <stdio.h>

#include "host/engine/batch.h"
#include "host/engine/contexts.h"
#include "host/engine/gpu/gpu.h"
#include "host/engine/passes.h"
#include "host/text/print/printer.h"
#include "host/text/read/reader.h"
#include "perf/benchmark.h"

enum { MOST_KERNELS = 200000, MOST_KERNELS_FOR_CPU = 20000, MOST_KERNELS_FOR_EMULATION = 200 };

// The files that can be read, as text and as modules.
static struct {
  const char *folder;
  Context *context;
  Buffer *texts;
  Module *modules;
  uint32_t count, text_capacity, module_capacity;
  double bytes, ops;
  WavefoldPipeline pipeline;
} corpus;

typedef struct {
  const char *name;
  Device device;
  uint32_t threads, most_kernels;
  uint32_t kernels;
} Setting;

static double count_ops(const Module *module) {
  double ops = 0;
  for (uint32_t i = 0; i < module->unit_count; i++) {
    if (!module->units[i].packed.words) continue;
    Unit view = view_unit(corpus.context, module, i);
    for (Node node = ROOT; node < view.node_count; node++) ops += opcode_of(&view, node) > OP_UNIT;
  }
  return ops;
}

static void read_text(Context *context, uint32_t index, Module *module) {
  read_module(context, text_span(corpus.texts[index].at, corpus.texts[index].length), &(ReadOptions){0},
              module);
}

static void read_newest(void *unused) {
  read_text(corpus.context, corpus.count, &corpus.modules[corpus.count]);
}

static int load_file(const char *path, const struct stat *status, int kind, struct FTW *place) {
  const char *suffix = strrchr(path, '.');
  FILE *file = kind == FTW_F && suffix && !strcmp(suffix, ".mlir") ? fopen(path, "rb") : NULL;
  if (!file) return 0;
  RESERVE(corpus.texts, corpus.text_capacity, corpus.count + 1);
  RESERVE(corpus.modules, corpus.module_capacity, corpus.count + 1);
  Buffer *text = memset(&corpus.texts[corpus.count], 0, sizeof *text);
  Module *module = memset(&corpus.modules[corpus.count], 0, sizeof *module);
  text->length = fread(buffer_reserve(text, (size_t)status->st_size), 1, (size_t)status->st_size, file);
  text->at[text->length] = 0;
  fclose(file);
  Failure failure;
  if (attempt(read_newest, NULL, &failure)) {
    corpus.bytes += (double)text->length;
    corpus.ops += count_ops(&corpus.modules[corpus.count++]);
  } else {
    fprintf(stderr, "%s: left out: %s\n", path, failure.message);
    buffer_free(text);
    free_module(module);
  }
  return 0;
}

static void report_corpus_rates(BenchmarkState *state) {
  benchmark_set_rate(state, "ops", corpus.ops);
  benchmark_set_rate(state, "bytes", corpus.bytes);
}

// Each iteration starts with empty caches, as a run of the command does.
static void benchmark_read(BenchmarkState *state, void *unused) {
  Module module = {0};
  while (benchmark_keep_running(state)) {
    Context *context = create_context();
    for (uint32_t i = 0; i < corpus.count; i++) read_text(context, i, &module);
    destroy_context(context);
  }
  free_module(&module);
  report_corpus_rates(state);
}

static void benchmark_print(BenchmarkState *state, void *unused) {
  Buffer out = {0};
  while (benchmark_keep_running(state))
    for (uint32_t i = 0; i < corpus.count; i++, out.length = 0)
      print_module(corpus.context, &corpus.modules[i], &(PrintOptions){0}, &out);
  buffer_free(&out);
  report_corpus_rates(state);
}

// The batch repeats the corpus as often as it needs to. Its input stays as it is, and on a GPU the time
// includes the transfers both ways.
static void benchmark_rewrite(BenchmarkState *state, void *argument) {
  const Setting *setting = argument;
  Arena lists = {0}, storage = {0};
  size_t most = 0;
  for (uint32_t i = 0; i < setting->kernels; i++) most += corpus.modules[i % corpus.count].unit_count;
  PackedUnit *units = NEW_ARRAY(&lists, PackedUnit, most);
  uint32_t *anchors = NEW_ARRAY(&lists, uint32_t, most);
  Batch batch = {units, anchors, .reports = NEW_ARRAY(&lists, UnitReport, most),
                 .results = NEW_ARRAY(&lists, PackedUnit, most), .storage = &storage};
  double ops = 0;
  for (uint32_t i = 0; i < setting->kernels; i++) {
    const Module *module = &corpus.modules[i % corpus.count];
    ops += count_ops(module);
    for (uint32_t unit = 0; unit < module->unit_count; unit++) {
      if (!module->units[unit].packed.words) continue;
      anchors[batch.unit_count] = 1;
      units[batch.unit_count++] = module->units[unit].packed;
    }
  }
  BatchOptions options = {
      .pipeline = &corpus.pipeline.pipeline, .device = setting->device, .threads = setting->threads};
  while (benchmark_keep_running(state)) {
    arena_clear(&storage);
    run_batch(corpus.context, &batch, &options);
  }
  benchmark_set_rate(state, "ops", ops);
  arena_free(&lists);
  arena_free(&storage);
}

static int discard_output(void *user, const char *text, size_t length) { return 0; }

static void benchmark_job(BenchmarkState *state, void *argument) {
  const Setting *setting = argument;
  WavefoldJob job = {.options = {.device = (WavefoldDevice)setting->device, .threads = setting->threads},
                     .pipeline = &corpus.pipeline,
                     .inputs = &corpus.folder,
                     .input_count = 1,
                     .callbacks.output = discard_output};
  WavefoldError error;
  while (benchmark_keep_running(state))
    if (!wavefold_run_job(&job, NULL, &error)) benchmark_skip(state, error.message);
  report_corpus_rates(state);
}

static void register_setting(Setting setting) {
  char name[64];
  for (setting.kernels = 2; setting.kernels <= setting.most_kernels; setting.kernels *= 10) {
    snprintf(name, sizeof name, "rewrite/%s/%u", setting.name, setting.kernels);
    benchmark_register(name, benchmark_rewrite,
                       memcpy(NEW_ARRAY(&corpus.context->permanent, Setting, 1), &setting, sizeof setting));
  }
  snprintf(name, sizeof name, "job/%s", setting.name);
  benchmark_register(name, benchmark_job,
                     memcpy(NEW_ARRAY(&corpus.context->permanent, Setting, 1), &setting, sizeof setting));
}

static void run_benchmarks(void *unused) {
  uint32_t cores = (uint32_t)omp_get_num_procs();
  corpus.context = create_context();
  parse_pipeline(&corpus.pipeline, "canonicalize,cse");
  if (nftw(corpus.folder, load_file, 16, 0) != 0 || !corpus.count)
    fail(FAILURE_INPUT, NULL, "no module can be read in '%s'", corpus.folder);
  benchmark_describe("corpus", corpus.folder);
  benchmark_register("read", benchmark_read, NULL);
  benchmark_register("print", benchmark_print, NULL);
  register_setting((Setting){"cpu-1-thread", DEVICE_CPU, 1, MOST_KERNELS_FOR_CPU});
  register_setting((Setting){"cpu-all-threads", DEVICE_CPU, cores,
                             load_gpu(0, NULL) ? MOST_KERNELS : MOST_KERNELS_FOR_CPU});
  register_setting((Setting){"emulate32", DEVICE_EMULATE32, 1, MOST_KERNELS_FOR_EMULATION});
  register_setting((Setting){"emulate64", DEVICE_EMULATE64, 1, MOST_KERNELS_FOR_EMULATION});
  if (load_gpu(0, NULL)) {
    register_setting((Setting){"gpu", DEVICE_GPU, cores, MOST_KERNELS});
    register_setting((Setting){"auto", DEVICE_AUTO, cores, MOST_KERNELS});
  }
  if (!benchmark_run_all()) fail(FAILURE_INPUT, NULL, "no benchmark matches the filter");
}

int main(int argc, char **argv) {
  benchmark_initialize(&argc, argv);
  Failure failure = {.message = "usage: wavefold-bench [--benchmark_...] FOLDER"};
  corpus.folder = argv[argc - 1];
  if (argc == 2 && attempt(run_benchmarks, NULL, &failure)) return 0;
  fprintf(stderr, "%s\n", failure.message);
  return 1;
}

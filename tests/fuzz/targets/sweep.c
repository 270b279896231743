// A sweep runs or is refused, its candidates are valid JSON, and its kernels can be read. An input has lines
// of `--param NAME=VALUES`, then any table of configurations, and then, from `func.func` on, any template.
#include <jansson.h>

#include "tests/fuzz/fuzz.h"

enum { MOST_PARAMETERS = 8, MOST_CANDIDATES = 16 };

static const char usual_template[] =
    "func.func @kernel(%m: memref<?xf16>, %tile: index {wavefold.param = \"tile\"},\n"
    "    %shift: i8 {wavefold.param = \"shift\"}, %flag: i1 {wavefold.param = \"flag\"},\n"
    "    %scale: f16 {wavefold.param = \"scale\"}) {\n"
    "  %offset = arith.index_cast %shift : i8 to index\n"
    "  %fits = arith.cmpi slt, %offset, %tile : index\n"
    "  cf.assert %fits, \"too far\"\n"
    "  %place = arith.divsi %offset, %tile : index\n"
    "  scf.if %flag {\n"
    "    memref.store %scale, %m[%place] : memref<?xf16>\n"
    "  }\n"
    "  return\n"
    "}\n";

static WavefoldSweep *sweep;

static bool run_sweep(const WavefoldSweepJob *job) {
  WavefoldError error;
  wavefold_sweep_destroy(sweep);
  sweep = wavefold_sweep_run(job, &error);
  return accepted(sweep, &error);
}

// Moves past the lines that it takes.
static size_t take_parameters(char **at, WavefoldParameter *parameters) {
  static const char option[] = "--param ";
  size_t count = 0;
  for (char *end;
       count < MOST_PARAMETERS && !strncmp(*at, option, strlen(option)) && (end = strchr(*at, '\n'));
       *at = end + 1) {
    *end = 0;
    char *values = *at + strlen(option), *name = strsep(&values, "=");
    parameters[count++] = (WavefoldParameter){name, values};
  }
  return count;
}

static void check_candidates(void) {
  WavefoldError error;
  for (size_t place = 0; place < wavefold_sweep_funnel(sweep)->candidates; place++) {
    WavefoldCandidate candidate;
    if (!wavefold_sweep_candidate(sweep, place, &candidate, &error)) found("no candidate", error.message);
    if (candidate.fate == WAVEFOLD_REJECTED_BY_ERROR) found("a candidate failed", candidate.reason);
    json_t *values = json_loads(candidate.params, JSON_DECODE_INT_AS_REAL, NULL);
    if (!values) found("the values are not JSON", candidate.params);
    json_decref(values);
  }
  if (!wavefold_sweep_funnel(sweep)->fates[WAVEFOLD_KEPT]) return;
  size_t length = 0;
  const char *kernel = wavefold_sweep_print(sweep, wavefold_sweep_survivor(sweep, 0), &length, &error);
  if (!kernel) found("a kernel cannot be printed", error.message);
  expect_stable((WavefoldOptions){0}, text_span(kernel, length));
}

void fuzz(Text input, uint32_t choices) {
  char *at = (char *)keep(input).at, *end = at + input.length;
  WavefoldParameter parameters[MOST_PARAMETERS];
  WavefoldSweepJob job = {.options = {WAVEFOLD_DEVICE_CPU, 1},
                          .source = {.text = usual_template, .length = strlen(usual_template)},
                          .parameters = parameters,
                          .parameter_count = take_parameters(&at, parameters),
                          .top = choices % 3,
                          .chipset = choices % 2 ? "gfx942" : NULL};
  char *own_template = strstr(at, "func.func");
  if (own_template)
    job.source = (WavefoldSource){.text = own_template, .length = (size_t)(end - own_template)};
  if (own_template) end = own_template;
  if (at < end) job.configs = (WavefoldSource){.text = at, .length = (size_t)(end - at)};

  // This shard has one candidate if the sweep is too large to run whole, and otherwise none.
  job.shard = (WavefoldShard){MOST_CANDIDATES, UINT32_MAX};
  if (!run_sweep(&job)) return;
  job.shard = (WavefoldShard){0};
  if (wavefold_sweep_funnel(sweep)->candidates || run_sweep(&job)) check_candidates();
}

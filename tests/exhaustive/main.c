// Canonicalizes every small integer function of some shapes, and runs each before and after on all inputs.
// --check-rules tries each rule alone; this tries them together, and in the pass that runs them.
//
//   test-exhaustive-integers          the quick slice
//   test-exhaustive-integers full     all widths in the table
//   test-exhaustive-integers print    the functions of the quick slice, in modules for --split-input-file
#include <stdio.h>

#include "host/check/evaluate.h"
#include "host/engine/batch.h"
#include "host/engine/contexts.h"
#include "host/text/read/reader.h"
#include "tests/exhaustive/generate.h"

#define LINEAR "addi|subi|muli"
#define CAST "extui|extsi|trunci|bitcast|index_cast|index_castui"
#define TWO_RESULTS "addui_extended|mulsi_extended|mului_extended"
#define BINARY \
  LINEAR \
  "|andi|ori|xori|divui|divsi|ceildivui|ceildivsi|floordivsi|remui|remsi|shli|shrui|shrsi|maxsi|maxui|" \
  "minsi|minui|cmpi"
#define INDEX_BINARY \
  "index.maxs|index.maxu|index.mins|index.minu|index.add|index.mul|index.and|index.or|index.xor|index.sub|" \
  "index.divs|index.divu|index.ceildivs|index.ceildivu|index.floordivs|index.rems|index.remu|index.shl|" \
  "index.shrs|index.shru|index.cmp"

// The main type is each from i1 up to a width, and then maybe index, whose samples are the edges of 32 and 64
// bits.
typedef enum { NEVER, IN_FULL, ALWAYS } IndexUse;

typedef struct {
  const char *shape;
  uint32_t quick_width, full_width;
  IndexUse index;
} ShapeRow;

static const ShapeRow shapes[] = {
    {"x|C x|y|C " BINARY, 3, 8, ALWAYS},
    {"x|C x|y|C " TWO_RESULTS " keep|drop", 3, 8, ALWAYS},
    {"x|C via_float", 8, 8, NEVER},
    {"x|C " CAST " " CAST, 4, 8, ALWAYS},
    {"x " CAST " " CAST " " CAST, 3, 8, IN_FULL},
    {"x C " LINEAR " C " LINEAR, 2, 6, IN_FULL},
    {"x y " BINARY " x|y " BINARY, 2, 5, NEVER},
    {"x|y x y " BINARY " " BINARY, 2, 5, NEVER},
    {"x|y|C x|y|C " BINARY " x|y|C " BINARY, 0, 2, NEVER},
    {"x|y|C x|y|C x|y|C " BINARY " " BINARY, 0, 2, NEVER},
    {"p|B x|C x|y|C select", 3, 7, ALWAYS},
    {"x y|C cmpi x|y|C x|y|C select", 1, 4, NEVER},
    {"x|C x|y|C " INDEX_BINARY, 0, 0, ALWAYS},
};

enum { FUNCTIONS_IN_MODULE = 500 };

static Context *context;
static Module module;
static Buffer text;
static Pass pass = {.kind = PASS_CANONICALIZE, .region_simplify = SIMPLIFY_NORMAL};
static Meanings meanings;
static uint64_t function_count, rewritten_count, input_count;
static bool is_full, only_print;

static void load_function(uint32_t index, Code *code) {
  Unit *function = unpack_into(&context->workspace, &context->pool, &module.units[index + 1].packed, 1);
  if (load_code(&meanings, function, code)) fail(FAILURE_FAULT, NULL, "the evaluator does not know an op");
}

// On all samples, and on poison. Prints the first input on which it does not.
static bool refines(const Code *before, const Code *after, uint32_t index_width) {
  static Evaluation old_run, new_run;
  begin_evaluation(&old_run, before, index_width);
  begin_evaluation(&new_run, after, index_width);
  for (uint32_t input = 0;; input++, input_count++) {
    uint32_t rest = input;
    for (uint32_t i = 0; i < before->argument_count; i++) {
      Number *argument = &old_run.values[i];
      uint32_t count = sample_count(before->widths[i]), index = rest % (count + 1);
      rest /= count + 1;
      argument->is_poison = index == count;
      argument->bits = zero_extend((int64_t)sample(before->widths[i], index % count), argument->width);
    }
    if (rest) return true;
    if (is_refinement(compare_evaluations(&old_run, &new_run))) continue;
    for (uint32_t i = 0; i < before->argument_count; i++)
      printf("argument %u is %llu%s\n", i, (unsigned long long)old_run.values[i].bits,
             old_run.values[i].is_poison ? " (poison)" : "");
    return false;
  }
}

static void check_module(uint32_t count, const size_t *starts) {
  static Code before[FUNCTIONS_IN_MODULE], after;
  read_module(context, text_span(text.at, text.length), &(ReadOptions){0}, &module);
  for (uint32_t i = 0; i < count; i++) load_function(i, &before[i]);
  Pipeline pipeline = {.passes = &pass, .pass_count = 1};
  BatchOptions options = {.pipeline = &pipeline, .device = DEVICE_CPU, .threads = 1};
  rewrite_modules(context, (Module *[]){&module}, 1, &options);
  for (uint32_t i = 0; i < count; i++, function_count++) {
    const UnitReport *report = &module.units[i + 1].report;
    if (report->status == UNIT_DONE && !report->rewrites) continue;
    rewritten_count++;
    load_function(i, &after);
    if (report->status != UNIT_DONE || !refines(&before[i], &after, 64) ||
        (before[i].allows_narrow_index && !refines(&before[i], &after, 32))) {
      printf("%.*s", (int)(starts[i + 1] - starts[i]), text.at + starts[i]);
      fail(FAILURE_FAULT, NULL, "the function above is rewritten wrongly");
    }
  }
}

static void check_shape(const char *shape, uint32_t width) {
  Generator generator = {.shape = shape, .width = width};
  for (uint32_t count = FUNCTIONS_IN_MODULE; count == FUNCTIONS_IN_MODULE;) {
    size_t starts[FUNCTIONS_IN_MODULE + 1] = {0};
    for (text.length = count = 0; count < FUNCTIONS_IN_MODULE && generate_function(&generator, count, &text);)
      starts[++count] = text.length;
    if (count && only_print)
      printf("%s// -----\n", text.at);
    else if (count)
      check_module(count, starts);
  }
}

static void check_all(void *unused) {
  meanings.context = context = create_context();
  for (const ShapeRow *row = shapes; row < shapes + COUNT_OF(shapes); row++) {
    for (uint32_t width = 1; width <= (is_full ? row->full_width : row->quick_width); width++)
      check_shape(row->shape, width);
    if (row->index >= (is_full ? IN_FULL : ALWAYS)) check_shape(row->shape, INDEX_WIDTH);
  }
  if (only_print) return;
  printf("%llu functions, %llu rewritten, %llu inputs, none wrong\n", (unsigned long long)function_count,
         (unsigned long long)rewritten_count, (unsigned long long)input_count);
}

int main(int argc, char **argv) {
  is_full = argc == 2 && !strcmp(argv[1], "full");
  only_print = argc == 2 && !strcmp(argv[1], "print");
  if (argc > 1 && !is_full && !only_print) {
    fprintf(stderr, "usage: %s [full|print]\n", argv[0]);
    return 2;
  }
  Failure failure;
  if (attempt(check_all, NULL, &failure)) return 0;
  fprintf(stderr, "error: %s\n%.200s\n", failure.message, failure.at ? failure.at : "");
  return 1;
}

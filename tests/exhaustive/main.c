// Canonicalizes every small integer function of some shapes, and runs each before and after on all inputs.
//
//   test-exhaustive-integers          the quick slice
//   test-exhaustive-integers full     all widths in the table
//   test-exhaustive-integers print    the functions of the quick slice, in modules for --split-input-file
#include <stdio.h>

#include "host/dialects/rules/compiler.h"
#include "host/engine/batch.h"
#include "host/engine/contexts.h"
#include "host/text/read/reader.h"
#include "tests/exhaustive/evaluate.h"
#include "tests/exhaustive/generate.h"

#define LINEAR "addi|subi|muli"
#define LOGIC "andi|ori|xori"
#define EXTEND "extui|extsi"
#define CAST EXTEND "|trunci|bitcast|index_cast|index_castui"
#define TWO_RESULTS "addui_extended|mulsi_extended|mului_extended"
#define BINARY \
  LINEAR "|" LOGIC "|divui|divsi|ceildivui|ceildivsi|floordivsi|remui|remsi|shli|shrui|shrsi|maxsi|maxui|" \
         "minsi|minui|cmpi"
#define INDEX_EXTREMUM "index.maxs|index.maxu|index.mins|index.minu"
#define INDEX_ASSOCIATIVE INDEX_EXTREMUM "|index.add|index.mul|index.and|index.or|index.xor"
#define INDEX_BINARY \
  INDEX_ASSOCIATIVE "|index.sub|index.divs|index.divu|index.ceildivs|index.ceildivu|index.floordivs|index." \
                    "rems|index.remu|" \
                    "index.shl|index.shrs|index.shru|index.cmp"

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
    {"x|C " CAST, 8, 8, ALWAYS},
    {"x|C via_float", 8, 8, NEVER},
    {"x " CAST " " CAST, 8, 8, ALWAYS},
    {"x " CAST " " CAST " " CAST, 3, 8, IN_FULL},
    {"x C " LINEAR " C " LINEAR, 3, 6, IN_FULL},
    {"C x subi C addi|subi", 3, 6, IN_FULL},
    {"C x C addi|subi subi", 3, 6, IN_FULL},
    {"C C x subi subi", 3, 6, IN_FULL},
    {"x y " BINARY " x|y " BINARY, 2, 5, NEVER},
    {"x|y x y " BINARY " " BINARY, 2, 5, NEVER},
    {"x|y|C x|y|C " BINARY " x|y|C " BINARY, 0, 2, NEVER},
    {"x|y|C x|y|C x|y|C " BINARY " " BINARY, 0, 2, NEVER},
    {"x C muli|xori x|y addi|" LOGIC, 3, 6, ALWAYS},
    {"x|y x C muli|xori addi|" LOGIC, 3, 6, ALWAYS},
    {"x C muli C divui|divsi", 2, 6, IN_FULL},
    {"x " EXTEND " y|p " EXTEND " cmpi|" LOGIC, 3, 8, NEVER},
    {"x " EXTEND " K cmpi", 2, 5, NEVER},
    {"x C shrsi|shrui trunci", 4, 7, NEVER},
    {"x y cmpi B " LOGIC, 3, 8, ALWAYS},
    {"p|B x|C x|y|C select", 3, 7, ALWAYS},
    {"x y|C cmpi x|y|C x|y|C select", 1, 4, NEVER},
    {"p B xori x y select", 2, 8, NEVER},
    {"p p|q x y select x|y|z select", 2, 5, NEVER},
    {"p x|y|z p|q x y select select", 2, 5, NEVER},
    {"x|C x|y|C " INDEX_BINARY, 0, 0, ALWAYS},
    {"x|C index.casts|index.castu", 3, 8, ALWAYS},
    {"x C " INDEX_ASSOCIATIVE " C " INDEX_ASSOCIATIVE, 0, 0, ALWAYS},
    {"x C " INDEX_EXTREMUM " C index.cmp", 0, 0, ALWAYS},
    {"x y index.sub C index.cmp", 0, 0, ALWAYS},
    {"C x y index.sub index.cmp", 0, 0, ALWAYS},
};

enum { FUNCTIONS_IN_MODULE = 500 };

static Context *context;
static Module module;
static Buffer text;
static Pass pass = {.kind = PASS_CANONICALIZE, .region_simplify = SIMPLIFY_NORMAL};
static BatchTotals totals;
static uint64_t function_count, rewritten_count, input_count;
static bool is_full, only_print;

static Program load_function(uint32_t index) {
  Unit function = view_unit(context, &module, index + 1);
  return load_program(&function);
}

static void read_text(void) {
  read_module(context, text_span(text.at, text.length), &(ReadOptions){0}, &module);
}

// Only the index dialect allows for a narrower index.
static void check_module(uint32_t count, const size_t *starts, bool any_index_width) {
  static Program before[FUNCTIONS_IN_MODULE];
  read_text();
  for (uint32_t i = 0; i < count; i++) before[i] = load_function(i);
  Pipeline pipeline = {.passes = &pass, .pass_count = 1};
  BatchOptions options = {
      .pipeline = &pipeline, .device = DEVICE_CPU, .threads = 1, .count_rules = true, .totals = &totals};
  rewrite_modules(context, (Module *[]){&module}, 1, &options);
  for (uint32_t i = 0; i < count; i++, function_count++) {
    const UnitReport *report = &module.units[i + 1].report;
    if (report->status == UNIT_DONE && !report->rewrites) continue;
    rewritten_count++;
    Program after = load_function(i);
    if (report->status != UNIT_DONE || !refines(&before[i], &after, 64, true, &input_count) ||
        (any_index_width && !refines(&before[i], &after, 32, true, &input_count))) {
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
      check_module(count, starts, strstr(shape, "index."));
  }
}

// Wrong rewrites, which the check must catch: a flag kept, a value changed, and undefined behaviour brought
// in.
static void check_the_check(void) {
  static const char *const pairs[][2] = {
      {"arith.addi %x, %c", "arith.addi %x, %c overflow<nsw>"},
      {"arith.divsi %x, %c", "arith.floordivsi %x, %c"},
      {"arith.subi %c, %c", "arith.remui %x, %x"},
  };
  for (size_t i = 0; i < COUNT_OF(pairs); i++) {
    text.length = 0;
    for (int side = 0; side < 2; side++)
      buffer_format(
          &text,
          "func.func @f%d(%%x: i8) -> i8 {\n%%c = arith.constant 3 : i8\n%%r = %s : i8\nreturn %%r : i8\n}\n",
          side, pairs[i][side]);
    read_text();
    Program before = load_function(0), after = load_function(1);
    if (refines(&before, &after, 64, false, &(uint64_t){0}))
      fail(FAILURE_FAULT, NULL, "'%s' passes for '%s'", pairs[i][1], pairs[i][0]);
  }
}

// The ops on floats have names that end in `f`, or that hold `fp`.
static bool is_scalar_integer_rule(const char *name) {
  static const char *const others[] = {"f/", "fp", "/dense", "/of_vector_step", "/into_contract"};
  for (size_t i = 0; i < COUNT_OF(others); i++)
    if (strstr(name, others[i])) return false;
  return !strncmp(name, "arith.", strlen("arith.")) || !strncmp(name, "index.", strlen("index."));
}

static uint32_t count_fired_rules(void) {
  uint32_t count = 0;
  for (uint32_t number = 1; number < shipped_rules()->rule_limit; number++) {
    const char *name = rule_name(shipped_rules(), number);
    if (!is_scalar_integer_rule(name)) continue;
    if (!totals.rule_counts[number]) fail(FAILURE_FAULT, NULL, "no shape reaches %s", name);
    count++;
  }
  return count;
}

static void check_all(void *unused) {
  context = create_context();
  check_the_check();
  for (const ShapeRow *row = shapes; row < shapes + COUNT_OF(shapes); row++) {
    for (uint32_t width = 1; width <= (is_full ? row->full_width : row->quick_width); width++)
      check_shape(row->shape, width);
    if (row->index >= (is_full ? IN_FULL : ALWAYS)) check_shape(row->shape, INDEX_WIDTH);
  }
  if (only_print) return;
  printf("all %u scalar integer rules fired; %llu functions, %llu rewritten, %llu inputs, none wrong\n",
         count_fired_rules(), (unsigned long long)function_count, (unsigned long long)rewritten_count,
         (unsigned long long)input_count);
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

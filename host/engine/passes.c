// The table of passes, and their options. To add a pass, add a row.
#include "host/engine/passes.h"

#include <errno.h>
#include <fnmatch.h>

#include "host/dialects/rules/compiler.h"
#include "host/engine/entry.h"
#include "host/engine/module_passes/module_passes.h"
#include "ir/passes/swizzle.h"

// A pass while its options are read.
typedef struct {
  Pass *pass;
  const RuleTable *rules;
  RuleSelection enabled, disabled; // The rules that the options name are the exceptions.
  bool does_nothing;
  Text option; // The name of the one being read.
  Buffer *scratch;
} PassDraft;

typedef struct {
  const char *name;
  void (*read)(PassDraft *draft, Text value);
} PassOption;

typedef struct {
  WavefoldPass public;
  PassKind kind;
  const PassOption *options;        // Ends with a row without a name. May be NULL.
  void (*finish)(PassDraft *draft); // Checks the options together. May be NULL.
  int32_t defaults[PASS_OPTIONS];
} PassRow;

static _Noreturn void fail_value(const PassDraft *draft, Text value, const char *expected) {
  fail(FAILURE_INPUT, NULL, "pass option '%.*s' takes %s, not '%.*s'", (int)draft->option.length,
       draft->option.at, expected, (int)value.length, value.at);
}

// Valid until the next call.
static const char *terminated(PassDraft *draft, Text text) {
  draft->scratch->length = 0;
  buffer_format(draft->scratch, "%.*s", (int)text.length, text.at);
  return draft->scratch->at;
}

static bool read_flag(const PassDraft *draft, Text value) {
  if (!value.length || text_is(value, "true") || text_is(value, "True") || text_is(value, "1")) return true;
  if (text_is(value, "false") || text_is(value, "False") || text_is(value, "0")) return false;
  fail_value(draft, value, "true or false");
}

// Gives -1 for no limit.
static int64_t read_limit(PassDraft *draft, Text value) {
  char *end = NULL;
  errno = 0;
  long long limit = strtoll(terminated(draft, value), &end, 10);
  if (!value.length || *end || errno || limit < -1) fail_value(draft, value, "a count, or -1 for no limit");
  return limit > UINT32_MAX ? -1 : limit;
}

// A rule answers to its whole name, to either half of it, and to a wildcard pattern for the whole.
static bool rule_answers_to(const char *name, const char *label) {
  return !fnmatch(label, name, FNM_LEADING_DIR) || !strcmp(label, strrchr(name, '/') + 1);
}

static void mark_rules(PassDraft *draft, Text labels, RuleSelection *marks) {
  while (labels.length) {
    Text label = take_item(&labels, ",");
    const char *wanted = terminated(draft, label);
    bool found = false;
    for (uint32_t number = 1; number < draft->rules->rule_limit; number++) {
      if (!rule_answers_to(rule_name(draft->rules, number), wanted)) continue;
      marks->exceptions[number / 32] |= 1U << number % 32;
      found = true;
    }
    if (!found) fail_value(draft, label, "names that --list-rules prints");
  }
}

static void disable_patterns(PassDraft *draft, Text value) { mark_rules(draft, value, &draft->disabled); }

// As in mlir-opt, the folds stay enabled.
static void enable_patterns(PassDraft *draft, Text value) {
  if (value.length) draft->enabled = (RuleSelection){.only_folds = true};
  mark_rules(draft, value, &draft->enabled);
}

static void max_iterations(PassDraft *draft, Text value) {
  int64_t limit = read_limit(draft, value);
  draft->pass->max_rounds = (uint32_t)MAXIMUM(limit, 0);
  draft->does_nothing = !limit;
}

static void max_num_rewrites(PassDraft *draft, Text value) {
  int64_t limit = read_limit(draft, value);
  draft->pass->max_rewrites = (uint32_t)MAXIMUM(limit, 0);
  if (!limit) draft->pass->rules.has_none = true;
}

static void region_simplify(PassDraft *draft, Text value) {
  static const char *const levels[] = {
      [SIMPLIFY_DISABLED] = "disabled", [SIMPLIFY_NORMAL] = "normal", [SIMPLIFY_AGGRESSIVE] = "aggressive"};
  size_t level = 0;
  while (level < COUNT_OF(levels) && !text_is(value, levels[level])) level++;
  if (level == COUNT_OF(levels)) fail_value(draft, value, "disabled, normal or aggressive");
  draft->pass->region_simplify = (RegionSimplify)level;
}

static void test_convergence(PassDraft *draft, Text value) {
  draft->pass->options[MUST_CONVERGE] = read_flag(draft, value);
}

// The order of visits is always the program's.
static void top_down(PassDraft *draft, Text value) { read_flag(draft, value); }

static const PassOption canonicalize_options[] = {
    {"disable-patterns", disable_patterns},
    {"enable-patterns", enable_patterns},
    {"max-iterations", max_iterations},
    {"max-num-rewrites", max_num_rewrites},
    {"region-simplify", region_simplify},
    {"test-convergence", test_convergence},
    {"top-down", top_down},
    {NULL},
};

static int32_t read_power_of_two(PassDraft *draft, Text value) {
  enum { LARGEST_SIZE = 1 << 16 };
  char *end = NULL;
  long size = strtol(terminated(draft, value), &end, 10);
  if (*end || size < 1 || size > LARGEST_SIZE || size & (size - 1))
    fail_value(draft, value, "a power of two, up to 65536");
  return (int32_t)size;
}

static void line_size(PassDraft *draft, Text value) {
  draft->pass->options[SWIZZLE_LINE_BYTES] = read_power_of_two(draft, value);
}

static void vector_size(PassDraft *draft, Text value) {
  draft->pass->options[SWIZZLE_VECTOR_BITS] = read_power_of_two(draft, value);
}

static void assume_aligned(PassDraft *draft, Text value) {
  draft->pass->options[SWIZZLE_ASSUMES_ALIGNMENT] = read_flag(draft, value);
}

static void swizzle_chipset(PassDraft *draft, Text value) {
  draft->pass->options[SWIZZLE_CHIPSET] = (int32_t)chipset_named(value);
  if (!draft->pass->options[SWIZZLE_CHIPSET]) fail_value(draft, value, CHIPSET_NAMES);
}

static void draw_banks(PassDraft *draft, Text value) {
  draft->pass->options[SWIZZLE_DRAWS] = read_flag(draft, value);
}

static void swizzle_mode(PassDraft *draft, Text value) {
  static const char *const modes[] = {[MODE_XOR] = "xor", [MODE_PAD] = "pad", [MODE_BEST] = "best"};
  size_t mode = 0;
  while (mode < COUNT_OF(modes) && !text_is(value, modes[mode])) mode++;
  if (mode == COUNT_OF(modes)) fail_value(draft, value, "xor, pad or best");
  draft->pass->options[SWIZZLE_MODE] = (int32_t)mode;
}

static void lds_budget(PassDraft *draft, Text value) {
  int64_t limit = read_limit(draft, value);
  draft->pass->options[SWIZZLE_BUDGET] = limit < 0 || limit > INT32_MAX ? INT32_MAX : (int32_t)limit;
}

static void finish_swizzle(PassDraft *draft) {
  if (draft->pass->options[SWIZZLE_DRAWS] && !draft->pass->options[SWIZZLE_CHIPSET])
    fail(FAILURE_INPUT, NULL, "pass option 'draw-banks' needs a chipset: " CHIPSET_NAMES);
}

static const PassOption swizzle_options[] = {
    {"assume-aligned", assume_aligned},
    {"chipset", swizzle_chipset},
    {"default-vector-size-bits", vector_size},
    {"draw-banks", draw_banks},
    {"max-lds-bytes", lds_budget},
    {"mode", swizzle_mode},
    {"shared-memory-line-size-bytes", line_size},
    {NULL},
};

static void inline_pipeline(PassDraft *draft, Text value) {
  if (value.length && !text_is(value, "canonicalize")) fail_value(draft, value, "canonicalize, or nothing");
  draft->pass->options[INLINE_CANONICALIZES] = !!value.length;
}

static void inline_threshold(PassDraft *draft, Text value) {
  int64_t limit = read_limit(draft, value);
  draft->pass->options[INLINE_THRESHOLD] = limit > INT32_MAX ? -1 : (int32_t)limit;
}

// An indirect call that leads back to itself can be inlined for ever, so there is always a limit.
static void inline_iterations(PassDraft *draft, Text value) {
  enum { MOST_ITERATIONS = 1000 };
  int64_t limit = read_limit(draft, value);
  draft->pass->options[INLINE_ITERATIONS] =
      limit < 0 || limit > MOST_ITERATIONS ? MOST_ITERATIONS : (int32_t)limit;
}

static const PassOption inline_options[] = {
    {"default-pipeline", inline_pipeline},
    {"inlining-threshold", inline_threshold},
    {"max-iterations", inline_iterations},
    {NULL},
};

static const PassRow pass_rows[] = {
    {{"canonicalize", "Fold, apply patterns and remove dead code, to the fixed point"},
     PASS_CANONICALIZE,
     canonicalize_options},
    {{"cse", "Eliminate common subexpressions"}, PASS_CSE},
    {{"inline", "Inline calls, and canonicalize each function"},
     PASS_INLINE,
     inline_options,
     .defaults = {[INLINE_ITERATIONS] = 4, [INLINE_THRESHOLD] = -1, [INLINE_CANONICALIZES] = true}},
    {{"symbol-dce", "Remove the private symbols that nothing public leads to"}, PASS_SYMBOL_DCE},
    {{"loop-invariant-code-motion", "Hoist out of loops what does not vary and cannot trap"},
     PASS_HOIST_INVARIANTS},
    {{"reconcile-unrealized-casts", "Remove the conversion casts that cancel out"}, PASS_RECONCILE_CASTS},
    {{"strip-debuginfo", "Make all locations unknown"}, PASS_STRIP_LOCATIONS},
    {{"single-fold", "Visit each op once and fold it, with no patterns"}, PASS_SINGLE_FOLD},
    {{"rocdl-fuse-waits", "Fuse adjacent ROCDL wait ops"}, PASS_FUSE_WAITS},
    {{SWIZZLE_PASS_NAME, "Swizzle or pad buffers in workgroup memory to avoid bank conflicts"},
     PASS_SWIZZLE,
     swizzle_options,
     finish_swizzle,
     {[SWIZZLE_LINE_BYTES] = DEFAULT_LINE_BYTES, [SWIZZLE_BUDGET] = -1}},
};

const WavefoldPass *wavefold_pass(size_t index) {
  return index < COUNT_OF(pass_rows) ? &pass_rows[index].public : NULL;
}

const char *pass_name(PassKind kind) {
  const PassRow *row = pass_rows;
  while (row->kind != kind) REQUIRE(++row < pass_rows + COUNT_OF(pass_rows));
  return row->public.name;
}

static _Noreturn void fail_unknown_option(const PassDraft *draft, const PassRow *row) {
  draft->scratch->length = 0;
  buffer_format(draft->scratch, row->options ? "its options are" : "it takes none");
  for (const PassOption *option = row->options; option && option->name; option++)
    buffer_format(draft->scratch, "%s %s", option == row->options ? "" : ",", option->name);
  fail(FAILURE_INPUT, NULL, "pass '%s' has no option '%.*s'; %s", row->public.name, (int)draft->option.length,
       draft->option.at, draft->scratch->at);
}

static Text without_quotes(Text value) {
  bool is_quoted = value.length >= 2 && strchr("\"'{", value.at[0]) &&
                   value.at[value.length - 1] == (value.at[0] == '{' ? '}' : value.at[0]);
  return is_quoted ? text_span(value.at + 1, value.length - 2) : value;
}

static void read_pass_options(PassDraft *draft, const PassRow *row, Text options) {
  while (options.length) {
    Text value = take_item(&options, " \t\n");
    if (!value.length) continue;
    draft->option = take_item(&value, "=");
    const PassOption *option = row->options;
    while (option && option->name && !text_is(draft->option, option->name)) option++;
    if (!option || !option->name) fail_unknown_option(draft, row);
    option->read(draft, without_quotes(value));
  }
}

// The pass is not counted until it is finished, so a failure leaves the pipeline as it was.
static void begin_pass(PassDraft *draft, WavefoldPipeline *pipeline, PassKind kind) {
  Pipeline *passes = &pipeline->pipeline;
  passes->passes = reallocate(passes->passes, sizeof(Pass) * (passes->pass_count + 1));
  *draft = (PassDraft){.pass = &passes->passes[passes->pass_count], .scratch = &pipeline->scratch};
  *draft->pass = (Pass){.kind = kind, .region_simplify = SIMPLIFY_NORMAL};
  draft->rules = rules_of(pipeline->dialects);
  draft->enabled.only_folds = kind != PASS_CANONICALIZE;
}

static Pass *finish_pass(PassDraft *draft, WavefoldPipeline *pipeline) {
  RuleSelection *selection = &draft->pass->rules;
  selection->only_folds = draft->enabled.only_folds;
  for (uint32_t word = 0; word < COUNT_OF(selection->exceptions); word++)
    for (uint32_t named = draft->enabled.exceptions[word] | draft->disabled.exceptions[word]; named;
         named &= named - 1) {
      uint32_t bit = named & -named, number = word * 32 + (uint32_t)__builtin_ctz(bit);
      bool is_wanted = !(draft->disabled.exceptions[word] & bit);
      if (is_selected(selection, number, rule_record(draft->rules, number)->is_fold) == is_wanted) continue;
      selection->exceptions[word] |= bit;
      selection->has_exceptions = true;
    }
  pipeline->pipeline.pass_count += !draft->does_nothing;
  return draft->pass;
}

Pass *add_pass(WavefoldPipeline *pipeline, PassKind kind) {
  REQUIRE(pipeline->pipeline.pass_count < MAX_PASSES);
  PassDraft draft;
  begin_pass(&draft, pipeline, kind);
  return finish_pass(&draft, pipeline);
}

static const PassRow *find_pass(Text name, Buffer *scratch) {
  for (size_t i = 0; i < COUNT_OF(pass_rows); i++)
    if (text_is(name, pass_rows[i].public.name)) return &pass_rows[i];
  scratch->length = 0;
  for (size_t i = 0; i < COUNT_OF(pass_rows); i++)
    buffer_format(scratch, "%s%s", i ? ", " : "", pass_rows[i].public.name);
  fail(FAILURE_INPUT, NULL, "unknown pass '%.*s'; the passes are %s", (int)name.length, name.at, scratch->at);
}

void add_named_pass(WavefoldPipeline *pipeline, uint32_t anchor, Text name, Text options) {
  enum { MAX_NAMED_PASSES = MAX_PASSES - 2 }; // A job adds passes of its own.
  const PassRow *row = find_pass(name, &pipeline->scratch);
  if (pipeline->pipeline.pass_count == MAX_NAMED_PASSES)
    fail(FAILURE_INPUT, NULL, "a pipeline may have at most %d passes", MAX_NAMED_PASSES);
  const char *around = pipeline->anchors[anchor].name;
  if (is_module_pass(row->kind) && anchor && strcmp(around, "any") != 0 && !strstr(around, ".module"))
    fail(FAILURE_INPUT, NULL, "pass '%s' runs on modules, so it cannot be nested in '%s'", row->public.name,
         around);
  PassDraft draft;
  begin_pass(&draft, pipeline, row->kind);
  draft.pass->anchor = anchor;
  memcpy(draft.pass->options, row->defaults, sizeof row->defaults);
  read_pass_options(&draft, row, options);
  if (row->finish) row->finish(&draft);
  finish_pass(&draft, pipeline);
}

void copy_pipeline(WavefoldPipeline *to, const WavefoldPipeline *from) {
  size_t size = sizeof(Pass) * from->pipeline.pass_count;
  Pass *passes = allocate(size);
  copy_bytes(passes, from->pipeline.passes, size);
  *to = *from;
  to->pipeline.passes = passes;
  to->scratch = (Buffer){0};
}

void free_pipeline(WavefoldPipeline *pipeline) {
  free(pipeline->pipeline.passes);
  buffer_free(&pipeline->scratch);
}

#include "host/engine/features.h"

#include "host/engine/call_graph.h"
#include "ir/analysis/lds/footprint.h"
#include "ir/analysis/registers.h"
#include "ir/numbers/wide_integer.h"
#include "ir/terms/memref_types.h"

#define FEATURE_ROW(identifier, name, combination, needs_chipset) {name, combination, needs_chipset},
const FeatureRow feature_rows[FEATURE_COUNT] = {FEATURES(FEATURE_ROW)};

// A function that is called with more lists of sizes than this, as a recursive one may be, has unknown ones.
enum { MOST_ARGUMENT_LISTS = 16 };

// A function with the sizes that it is passed, of which the unknown are DYNAMIC.
typedef struct Call {
  uint32_t unit;
  Integers arguments;
  uint32_t launch; // The entry at which the launch to be counted starts, from 1; or 0.
  const struct Call *earlier;
} Call;

typedef struct {
  Call *at;
  uint32_t count, capacity;
} Calls;

typedef struct {
  uint32_t kernel; // The last that reached it, from 1. The next two are of that kernel.
  const Call *calls;
  uint64_t bytes; // A function has its buffers once, however often it is called.
  const Call *launching_calls;
  bool is_called;
} Function;

typedef struct {
  const Module *module;
  Pool *pool;
  Arena *scratch;
  CallGraph graph;
  Function *functions; // As the module's units.
  Calls kernels;
  // Of the kernel in hand.
  uint32_t kernel;
  Calls pending;
  List globals, callees;
  uint64_t bytes, dynamic_needed, dynamic_given;
} Tally;

// DYNAMIC if it is unknown.
static int64_t evaluate_size(const Tally *tally, Term size, Integers arguments) {
  int64_t stack[MOST_SIZE_PAIRS + 1] = {DYNAMIC}, *top = stack;
  Integers pairs = term_integers(tally->pool, size);
  for (uint32_t i = pairs.count; i; i -= 2) {
    int64_t kind = pairs.at[i - 2], number = pairs.at[i - 1];
    if (kind == SIZE_OPERATION) {
      int64_t left = *top--, right = *top;
      if (number == INTEGER_MULTIPLY)
        *top = static_product(left, right);
      else if (!compute_integer(tally->scratch, (IntegerOperation)number, 64, &left, &right, top))
        return DYNAMIC;
    } else {
      *++top = kind == SIZE_CONSTANT                               ? number
               : kind == SIZE_ARGUMENT && number < arguments.count ? arguments.at[number]
                                                                   : DYNAMIC;
    }
    if (*top == DYNAMIC) break;
  }
  return *top;
}

static uint64_t evaluate_bytes(const Tally *tally, Term size, const Call *call) {
  int64_t bytes = evaluate_size(tally, size, call->arguments);
  return bytes < 0 ? UNKNOWN_COUNT : (uint64_t)bytes;
}

static void add_call(const Tally *tally, Calls *calls, Call call) {
  if (calls->count == calls->capacity)
    calls->at = arena_grow_array(tally->scratch, calls->at, &calls->capacity, sizeof call);
  calls->at[calls->count++] = call;
}

// Adds the call to a function's list of them, unless it is there.
static bool is_new_call(const Tally *tally, const Call **list, Call *call) {
  uint32_t count = 0;
  for (const Call *known = *list; known; known = known->earlier, count++)
    if (same_integers(known->arguments, call->arguments)) return false;
  if (count > MOST_ARGUMENT_LISTS) return false;
  if (count == MOST_ARGUMENT_LISTS) call->arguments.count = 0;
  call->earlier = *list;
  *list = memcpy(NEW_ARRAY(tally->scratch, Call, 1), call, sizeof *call);
  return true;
}

static void reach_function(Tally *tally, Call call) {
  Function *function = &tally->functions[call.unit];
  if (function->kernel != tally->kernel)
    *function = (Function){tally->kernel, NULL, 0, function->launching_calls, function->is_called};
  if (is_new_call(tally, &function->calls, &call)) add_call(tally, &tally->pending, call);
}

static void follow_call(Tally *tally, const Call *caller, Span entry) {
  Span sizes = span_from(entry, 2);
  int64_t *arguments = NEW_ARRAY(tally->scratch, int64_t, sizes.count);
  for (uint32_t i = 0; i < sizes.count; i++)
    arguments[i] = evaluate_size(tally, sizes.at[i], caller->arguments);
  tally->callees.count = 0;
  list_callees(&tally->graph, caller->unit, entry.at[1], tally->scratch, &tally->callees);
  for (uint32_t i = 0; i < tally->callees.count; i++)
    reach_function(tally, (Call){tally->callees.at[i], integers(arguments, sizes.count)});
}

static void count_global(Tally *tally, Term form) {
  for (uint32_t i = 0; i < tally->globals.count; i++)
    if (tally->globals.at[i] == form) return;
  list_add(tally->scratch, &tally->globals, form);
  Term type = form_result_types(form_at(tally->pool, form)).at[0];
  uint64_t bytes = static_memref_bytes(tally->pool, type);
  tally->bytes =
      add_counts(tally->bytes, bytes || has_empty_dimension(tally->pool, type) ? bytes : UNKNOWN_COUNT);
}

static void count_entry(Tally *tally, const Call *call, Span entry, uint64_t *buffers) {
  FootprintKind kind = (FootprintKind)integer_value(tally->pool, entry.at[0]);
  if (kind == FOOTPRINT_CALL) follow_call(tally, call, entry);
  if (kind == FOOTPRINT_GLOBAL) count_global(tally, entry.at[1]);
  if (kind == FOOTPRINT_CALL || kind == FOOTPRINT_GLOBAL) return;
  uint64_t bytes = evaluate_bytes(tally, entry.at[1], call);
  if (kind == FOOTPRINT_BUFFER) *buffers = add_counts(*buffers, bytes);
  if (kind == FOOTPRINT_DYNAMIC_NEEDED) tally->dynamic_needed = MAXIMUM(tally->dynamic_needed, bytes);
  if (kind == FOOTPRINT_DYNAMIC_GIVEN) tally->dynamic_given = bytes;
}

// Each launch on the way is a kernel of its own, for later.
static void count_call(Tally *tally, Call call) {
  const Features *own = &tally->module->units[call.unit].report.features;
  Function *function = &tally->functions[call.unit];
  uint64_t buffers = own->values[FEATURE_LDS_BYTES];
  bool adds_launches =
      !call.launch && own->footprint && is_new_call(tally, &function->launching_calls, &call);
  for (uint32_t i = 0, launch = 0; i < term_children(tally->pool, own->footprint).count; i++) {
    Span entry = term_children(tally->pool, term_child(tally->pool, own->footprint, i));
    if (integer_value(tally->pool, entry.at[0]) == FOOTPRINT_LAUNCH) {
      launch = i + 1;
      if (adds_launches) add_call(tally, &tally->kernels, (Call){call.unit, call.arguments, launch});
    } else if (!launch || launch == call.launch) {
      count_entry(tally, &call, entry, &buffers);
    }
  }
  if (buffers <= function->bytes) return;
  tally->bytes = add_counts(tally->bytes, buffers == UNKNOWN_COUNT ? buffers : buffers - function->bytes);
  function->bytes = buffers;
}

// Of a function that runs by itself, and of the kernels that it launches.
static uint64_t most_bytes_from(Tally *tally, uint32_t unit) {
  uint64_t most = 0;
  for (add_call(tally, &tally->kernels, (Call){unit}); tally->kernels.count;) {
    tally->kernel++;
    tally->globals.count = 0;
    tally->bytes = tally->dynamic_needed = tally->dynamic_given = 0;
    reach_function(tally, tally->kernels.at[--tally->kernels.count]);
    while (tally->pending.count) count_call(tally, tally->pending.at[--tally->pending.count]);
    uint64_t dynamic = tally->dynamic_given ? tally->dynamic_given : tally->dynamic_needed;
    most = MAXIMUM(most, add_counts(tally->bytes, dynamic));
  }
  return most;
}

static void mark_called_functions(Tally *tally, uint32_t unit) {
  tally->callees.count = 0;
  list_measured_callees(&tally->graph, unit, tally->scratch, &tally->callees);
  for (uint32_t i = 0; i < tally->callees.count; i++) tally->functions[tally->callees.at[i]].is_called = true;
}

// A function that is called is counted with the sizes that its callers pass. A private one that nothing
// reaches is dead, unless the module has no other functions.
static uint64_t most_lds_bytes(Context *context, const Module *module, Span units, Arena *scratch) {
  Tally tally = {module, &context->pool, scratch, begin_call_graph(context, module, scratch),
                 NEW_ZEROED(scratch, Function, module->unit_count)};
  bool has_public = false;
  for (const uint32_t *unit = units.at + 1; unit < units.at + units.count; unit++) {
    const Features *own = &module->units[*unit].report.features;
    add_to_call_graph(&tally.graph, *unit, own->root_form);
    tally.graph.is_private[*unit] &= !own->is_entry;
    has_public |= !own->nested_units && !tally.graph.is_private[*unit];
  }
  for (uint32_t i = 0; i < units.count; i++) mark_called_functions(&tally, units.at[i]);
  uint64_t most = 0;
  for (int takes_called = 0; takes_called < 2; takes_called++)
    for (const uint32_t *unit = units.at; unit < units.at + units.count; unit++) {
      const Function *function = &tally.functions[*unit];
      if (function->kernel || function->is_called > takes_called ||
          (has_public && tally.graph.is_private[*unit]))
        continue;
      uint64_t bytes = most_bytes_from(&tally, *unit);
      most = MAXIMUM(most, bytes);
    }
  return most;
}

static bool has_more_than_calls(const Pool *pool, Term footprint) {
  Span entries = term_children(pool, footprint);
  for (uint32_t i = 0; i < entries.count; i++)
    if (integer_value(pool, term_child(pool, entries.at[i], 0)) != FOOTPRINT_CALL) return true;
  return false;
}

// Of several kernels, this takes the most registers, the most LDS and the smallest workgroup.
static uint64_t module_occupancy(const Module *module, Span units, const uint64_t *values) {
  Chipset chipset = NO_CHIPSET;
  uint32_t threads = 0;
  for (uint32_t i = 0; i < units.count; i++) {
    const Features *own = &module->units[units.at[i]].report.features;
    if (own->chipset) chipset = (Chipset)own->chipset;
    if (own->threads && (!threads || own->threads < threads)) threads = own->threads;
  }
  uint64_t registers = values[FEATURE_VGPRS], bytes = values[FEATURE_LDS_BYTES];
  if (!chipset) return 0;
  if (registers == UNKNOWN_COUNT || bytes == UNKNOWN_COUNT || (bytes && !threads)) return UNKNOWN_COUNT;
  return modelled_occupancy(chipset, threads, registers, bytes);
}

void combine_features(Context *context, const Module *module, Span units, Arena *scratch, uint64_t *values) {
  bool has_entries = false;
  clear_bytes(values, FEATURE_COUNT * sizeof *values);
  for (uint32_t i = 0; i < units.count; i++) {
    const Features *own = &module->units[units.at[i]].report.features;
    has_entries = has_entries || has_more_than_calls(&context->pool, own->footprint);
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
      values[feature] = feature_rows[feature].combination == SUM_OF_UNITS
                            ? add_counts(values[feature], own->values[feature])
                            : MAXIMUM(values[feature], own->values[feature]);
  }
  if (has_entries || values[FEATURE_LDS_BYTES])
    values[FEATURE_LDS_BYTES] = most_lds_bytes(context, module, units, scratch);
  values[FEATURE_OCCUPANCY] = module_occupancy(module, units, values);
}

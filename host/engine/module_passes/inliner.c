// Inlines from the leaves of the call graph upwards, so that each body is canonicalized before it is copied.
// The functions of one height, in all modules, are canonicalized as one batch.
#include "host/engine/module_passes/callee.h"
#include "host/engine/module_passes/module_passes.h"
#include "host/engine/module_passes/symbol_tables.h"

// Inlining can double a function at each height, so past this many rows the calls stay.
enum { MOST_INLINED_ROWS = 1 << 22 };

typedef struct {
  bool is_rewritten; // It is a function with a body, which is live and which the pass runs on.
  bool is_unused;    // From the start.
  bool was_inlined, is_recursive;
  uint32_t height; // 0 if it calls nothing that could be inlined.
  Callee *callee;  // Once a caller has needed it.

  // For Tarjan's search for cycles.
  List callees;
  uint32_t followed, entered, lowest;
  bool is_on_stack;
} Function;

typedef struct {
  SymbolTables tables;
  Function *functions; // Of each unit.
  bool may_have_work;
} ModulePlan;

typedef struct {
  ModulePlan *plan;
  uint32_t unit, height;
} Caller;

typedef struct {
  Context *context;
  Arena *storage;
  const Pass *pass;
  BatchOptions canonicalizing;
  UnitInModule *changed; // Since the last batch.
  uint32_t changed_count;
  Caller *callers;
  uint32_t caller_count;
} Inliner;

static bool is_defined_function(const Unit *u) {
  Text name = form_name(u->pool, form_of(u, ROOT));
  return name.length > strlen("func") &&
         !memcmp(name.at + name.length - strlen("func"), "func", strlen("func")) &&
         u->first_child[u->first_child[ROOT]];
}

// Counts the uses in all units.
static uint32_t *count_uses(SymbolTables *tables) {
  uint32_t *counts = NEW_ZEROED(tables->storage, uint32_t, tables->definition_end);
  List uses = {0};
  for (uint32_t unit = 0; unit < tables->module->unit_count; unit++) {
    if (tables->scopes[unit].is_present) list_symbol_uses_of_unit(tables, unit, &uses);
    while (uses.count) counts[uses.at[--uses.count]]++;
  }
  return counts;
}

static bool is_discardable_unit(const SymbolTables *tables, uint32_t unit) {
  uint32_t number = tables->scopes[unit].definition;
  return number && tables->definitions[number].is_discardable;
}

static void begin_plan(Inliner *inliner, ModulePlan *plan, Module *module) {
  *plan = (ModulePlan){open_symbol_tables(inliner->context, module, inliner->pass),
                       NEW_ZEROED(inliner->storage, Function, module->unit_count), true};
  SymbolTables *tables = &plan->tables;
  const uint32_t *counts = tables->has_discardable ? count_uses(tables) : NULL;
  for (uint32_t unit = 1; unit < module->unit_count; unit++) {
    const UnitScope *scope = &tables->scopes[unit];
    if (!scope->is_present || !(module->units[scope->table].anchors >> inliner->pass->anchor & 1)) continue;
    Unit u = view_unit(inliner->context, module, unit);
    if (!is_defined_function(&u)) continue;
    Function *function = &plan->functions[unit];
    function->is_unused = counts && is_discardable_unit(tables, unit) && !counts[scope->definition];
    function->is_rewritten = !function->is_unused;
    if (function->is_rewritten) inliner->changed[inliner->changed_count++] = (UnitInModule){module, unit};
  }
}

static void canonicalize_changed(Inliner *inliner) {
  if (inliner->changed_count && inliner->pass->options[INLINE_CANONICALIZES])
    rewrite_units(inliner->context, inliner->changed, inliner->changed_count, &inliner->canonicalizing);
  inliner->changed_count = 0;
}

// The order.

// The unit of the function that an op calls, or 0. The two are then in the same table.
static uint32_t find_callee(ModulePlan *plan, uint32_t caller, const Unit *u, Node op) {
  Span names = term_children(u->pool, called_symbol(u, op));
  const UnitScope *scope = &plan->tables.scopes[caller];
  uint32_t number = names.count == 1 && scope->parent == scope->table && scope->definition
                        ? find_in_table(&plan->tables, scope->table, names.at[0])
                        : 0;
  uint32_t unit = number ? plan->tables.definitions[number].unit : NO_UNIT;
  return unit != NO_UNIT && plan->functions[unit].is_rewritten ? unit : 0;
}

static void enter_function(ModulePlan *plan, uint32_t unit, uint32_t time) {
  Function *function = &plan->functions[unit];
  function->entered = function->lowest = time;
  function->is_on_stack = true;
  function->followed = function->callees.count = function->height = 0;
  function->is_recursive = false;
  function->callee = NULL;
  Unit u = view_unit(plan->tables.context, plan->tables.module, unit);
  for (Node op = ROOT; op < u.node_count; op++) {
    uint32_t callee = may_name_symbol(u.pool, u.form[op]) ? find_callee(plan, unit, &u, op) : 0;
    if (callee) list_add(plan->tables.storage, &function->callees, callee);
  }
}

// A callee that is still on the stack when its own search is over lies on a cycle with the caller.
static void note_callee(Function *caller, Function *callee) {
  if (callee->is_on_stack) {
    caller->lowest = MINIMUM(caller->lowest, callee->lowest);
    caller->is_recursive = callee->is_recursive = true;
  } else if (!callee->is_recursive) {
    caller->height = MAXIMUM(caller->height, callee->height + 1);
  }
}

// Appends the functions that have something to inline to the callers.
static void find_heights(Inliner *inliner, ModulePlan *plan) {
  Function *functions = plan->functions;
  uint32_t count = plan->tables.module->unit_count, time = 0;
  List path = {0}, stack = {0};
  for (uint32_t unit = 0; unit < count; unit++) functions[unit].entered = 0;
  for (uint32_t start = 0; start < count; start++) {
    if (functions[start].is_rewritten && !functions[start].entered) list_add(inliner->storage, &path, start);
    while (path.count) {
      uint32_t unit = path.at[path.count - 1];
      Function *function = &functions[unit];
      if (!function->entered) {
        enter_function(plan, unit, ++time);
        list_add(inliner->storage, &stack, unit);
      }
      if (function->followed < function->callees.count) {
        uint32_t callee = function->callees.at[function->followed];
        if (!functions[callee].entered) {
          list_add(inliner->storage, &path, callee);
          continue;
        }
        note_callee(function, &functions[callee]);
        function->followed++;
        continue;
      }
      path.count--;
      while (function->lowest == function->entered && function->is_on_stack)
        functions[stack.at[--stack.count]].is_on_stack = false;
      if (function->height)
        inliner->callers[inliner->caller_count++] = (Caller){plan, unit, function->height};
    }
  }
}

static int compare_heights(const void *first, const void *second) {
  const Caller *a = first, *b = second;
  return (a->height > b->height) - (a->height < b->height);
}

// One caller.

static uint64_t rows_of(const Unit *u) {
  return MAXIMUM(u->node_count, MAXIMUM(u->value_count, u->use_count));
}

// The function that an op calls, if the pass would inline it somewhere.
static Function *wanted_callee(const Inliner *inliner, const Caller *caller, const Unit *u, Node op) {
  uint32_t unit = find_callee(caller->plan, caller->unit, u, op);
  Function *function = &caller->plan->functions[unit];
  const Module *module = caller->plan->tables.module;
  int64_t threshold = inliner->pass->options[INLINE_THRESHOLD];
  if (!unit || function->is_recursive || !threshold ||
      (threshold > 0 && (int64_t)module->units[unit].packed.size.op_count * 100 /
                                module->units[caller->unit].packed.size.op_count >
                            threshold))
    return NULL;
  if (!function->callee) {
    function->callee = NEW_ARRAY(inliner->storage, Callee, 1);
    *function->callee = describe_callee(inliner->context, module, unit);
  }
  return function->callee->can_be_inlined ? function : NULL;
}

// A workspace is a multiple of each column, so the short columns are padded first.
static Unit *unpack_with_room(const Inliner *inliner, const PackedUnit *packed, uint32_t added_rows) {
  Context *context = inliner->context;
  Arena mark = *inliner->storage;
  UnitSize size = packed->size;
  size.value_count = MAXIMUM(size.value_count, size.node_count);
  size.use_count = MAXIMUM(size.use_count, size.node_count);
  PackedUnit padded = allocate_packed(inliner->storage, size);
  Unit from, to;
  view_packed(&from, packed);
  view_packed(&to, &padded);
  copy_packed_columns(&to, &from);
  Unit *u = unpack_into(&context->workspace, &context->pool, &padded,
                        added_rows / (size.node_count + SPARE_ROWS_OF_COLUMN) + 2);
  arena_rewind(inliner->storage, &mark);
  return u;
}

typedef struct {
  Node call;
  Function *function;
} CallSite;

static void inline_into(Inliner *inliner, const Caller *caller) {
  Context *context = inliner->context;
  Module *module = caller->plan->tables.module;
  Unit view = view_unit(context, module, caller->unit);
  CallSite *sites =
      NEW_ARRAY(inliner->storage, CallSite, caller->plan->functions[caller->unit].callees.count);
  uint32_t count = 0, kept = 0;
  uint64_t added = 0;
  for (Node op = ROOT; op < view.node_count; op++) {
    Function *function =
        may_name_symbol(view.pool, view.form[op]) ? wanted_callee(inliner, caller, &view, op) : NULL;
    if (!function) continue;
    // Each return gains the use of a label, and the continuation has the call's results and a label.
    uint64_t rows =
        rows_of(&function->callee->body) * (function->callee->is_straight ? 1 : 2) + result_count(&view, op);
    if (rows_of(&view) + added + rows > MOST_INLINED_ROWS) continue;
    added += rows;
    sites[count++] = (CallSite){op, function};
  }
  if (!count) return;
  PackedUnit *packed = &module->units[caller->unit].packed;
  Unit *u = unpack_with_room(inliner, packed, (uint32_t)added);
  for (uint32_t i = 0; i < count; i++) {
    arena_reset(&u->scratch);
    if (can_inline_at(context, u, sites[i].call, sites[i].function->callee)) sites[kept++] = sites[i];
  }
  if (!kept) return;
  // From the last call on, so that splitting a block moves each op once.
  while (kept--) {
    arena_reset(&u->scratch);
    inline_call(u, sites[kept].call, sites[kept].function->callee);
    sites[kept].function->was_inlined = true;
  }
  *packed = allocate_packed(&module->storage, measure_unit(u));
  pack_unit(u, packed);
  caller->plan->may_have_work = true;
  inliner->changed[inliner->changed_count++] = (UnitInModule){module, caller->unit};
}

// As in mlir-opt, a function goes if it had no use or if its last use was inlined. The rest is left to
// --symbol-dce.
static void remove_spent_functions(ModulePlan *plan) {
  SymbolTables *tables = &plan->tables;
  if (!tables->has_discardable) return;
  uint32_t *counts = count_uses(tables);
  bool *is_erased = NEW_ZEROED(tables->storage, bool, tables->definition_end);
  List suspects = {0};
  for (uint32_t number = 1; number < tables->definition_end; number++)
    list_add(tables->storage, &suspects, number);
  while (suspects.count) {
    uint32_t number = suspects.at[--suspects.count], known = suspects.count;
    const Definition *definition = &tables->definitions[number];
    if (counts[number] || is_erased[number] || !definition->is_discardable || definition->unit == NO_UNIT)
      continue;
    const Function *function = &plan->functions[definition->unit];
    is_erased[number] = function->is_unused || function->was_inlined;
    if (function->was_inlined) list_symbol_uses_of_unit(tables, definition->unit, &suspects);
    for (uint32_t i = known; i < suspects.count; i++) counts[suspects.at[i]]--;
  }
  erase_definitions(tables, is_erased);
}

void inline_functions(Context *context, Module *const *modules, uint32_t count, const Pass *pass,
                      const BatchOptions *options) {
  Arena *storage = &context->batch_scratch;
  size_t units = 0;
  for (uint32_t i = 0; i < count; i++) units += modules[i]->unit_count;
  Pass canonicalize = {.kind = PASS_CANONICALIZE, .region_simplify = SIMPLIFY_NORMAL};
  Inliner inliner = {context,
                     storage,
                     pass,
                     *options,
                     NEW_ARRAY(storage, UnitInModule, units),
                     .callers = NEW_ARRAY(storage, Caller, units)};
  inliner.canonicalizing.pipeline = &(Pipeline){&canonicalize, 1};
  ModulePlan *plans = NEW_ARRAY(storage, ModulePlan, count);
  for (uint32_t i = 0; i < count; i++) begin_plan(&inliner, &plans[i], modules[i]);
  canonicalize_changed(&inliner);

  // Canonicalizing a caller may turn an indirect call into a direct one, for the next iteration.
  for (int32_t iteration = 0; iteration < MAXIMUM(pass->options[INLINE_ITERATIONS], 1); iteration++) {
    inliner.caller_count = 0;
    for (ModulePlan *plan = plans; plan < plans + count; plan++) {
      if (plan->may_have_work) find_heights(&inliner, plan);
      plan->may_have_work = false;
    }
    if (!inliner.caller_count) break;
    qsort(inliner.callers, inliner.caller_count, sizeof(Caller), compare_heights);
    for (uint32_t i = 0; i < inliner.caller_count; i++) {
      if (i && inliner.callers[i].height != inliner.callers[i - 1].height) canonicalize_changed(&inliner);
      inline_into(&inliner, &inliner.callers[i]);
    }
    canonicalize_changed(&inliner);
  }
  for (uint32_t i = 0; i < count; i++) remove_spent_functions(&plans[i]);
}

#include "host/text/read/globals.h"

#include "ir/dialects/memref/casts.h"
#include "ir/graph/slots/memref.h"

typedef struct {
  uint32_t table; // The unit of the nearest module.
  Term name;
  Term form;
} Global;

static int compare_globals(const void *first, const void *second) {
  const Global *a = first, *b = second;
  if (a->table != b->table) return a->table < b->table ? -1 : 1;
  return a->name < b->name ? -1 : a->name > b->name;
}

static bool is_module(Context *context, const Module *module, uint32_t index) {
  if (!module->units[index].packed.words) return false;
  Unit u = view_unit(context, module, index);
  return opcode_of(&u, ROOT) == OP_BUILTIN_MODULE || opcode_of(&u, ROOT) == OP_GPU_MODULE;
}

static Term contents_of(const Pool *pool, const Form *global) {
  Term value = form_attribute(global, GLOBAL_VALUE);
  return form_attribute(global, GLOBAL_IS_CONSTANT) && kind_of(pool, value) == ATTRIBUTE_DENSE ? value : NONE;
}

static bool has_constant_global(Context *context, const Module *module) {

  for (uint32_t index = 0; index < module->unit_count; index++) {
    if (!module->units[index].has_globals || !is_module(context, module, index)) continue;
    Unit u = view_unit(context, module, index);
    FOR_CHILDREN (&u, op, entry_block(&u, ROOT, 0))
      if (opcode_of(&u, op) == OP_MEMREF_GLOBAL && contents_of(u.pool, form_of(&u, op))) return true;
  }
  return false;
}

static uint32_t nearest_module(Context *context, const Module *module, uint32_t index) {
  while (!is_module(context, module, index)) index = module->units[index].parent;
  return index;
}

typedef struct {
  Global *at;
  uint32_t count, capacity;
} Globals;

static void collect_globals(const Unit *u, Arena *scratch, uint32_t table, Globals *globals) {
  for (Node op = ROOT; op < u->node_count; op++) {
    if (opcode_of(u, op) != OP_MEMREF_GLOBAL) continue;
    if (globals->count == globals->capacity)
      globals->at = arena_grow_array(scratch, globals->at, &globals->capacity, sizeof(Global));
    globals->at[globals->count++] = (Global){table, attribute(u, op, GLOBAL_NAME), u->form[op]};
  }
}

// An unknown op may be a symbol table of its own, so a name that is defined twice means neither.
static void forget_ambiguous_names(Globals globals) {
  for (uint32_t i = 1; i < globals.count; i++)
    if (!compare_globals(&globals.at[i - 1], &globals.at[i]))
      globals.at[i - 1].form = globals.at[i].form = NONE;
}

static void link_unit(Unit *u, Arena *scratch, uint32_t table, Globals globals) {
  for (Node op = ROOT; op < u->node_count; op++) {
    if (opcode_of(u, op) != OP_MEMREF_GET_GLOBAL) continue;
    Global wanted = {table, term_child(u->pool, attribute(u, op, GLOBAL_NAME), 0), NONE};
    const Global *found = bsearch(&wanted, globals.at, globals.count, sizeof wanted, compare_globals);
    if (!found || !found->form) continue;
    const Form *global = form_at(u->pool, found->form);
    if (form_attribute(global, GLOBAL_TYPE) != result_type(u, op, 0)) continue;
    FormParts parts = parts_of_form(u->pool, u->form[op]);
    parts.attributes[GET_GLOBAL_VALUE] = contents_of(u->pool, global);
    u->form[op] = intern_form(u->pool, scratch, &parts);
  }
}

bool has_globals(const Context *context, const Unit *u) {
  if (!context->signatures[OP_MEMREF_GLOBAL] && !context->signatures[OP_MEMREF_GET_GLOBAL]) return false;
  for (Node op = ROOT; op < u->node_count; op++)
    if (opcode_of(u, op) == OP_MEMREF_GLOBAL || opcode_of(u, op) == OP_MEMREF_GET_GLOBAL) return true;
  return false;
}

void link_constant_globals(Context *context, Arena *scratch, const Module *module) {
  if (!has_constant_global(context, module)) return;
  Globals globals = {0};
  for (uint32_t index = 0; index < module->unit_count; index++) {
    if (!module->units[index].has_globals) continue;
    Unit u = view_unit(context, module, index);
    collect_globals(&u, scratch, nearest_module(context, module, index), &globals);
  }
  REQUIRE(globals.count);
  qsort(globals.at, globals.count, sizeof(Global), compare_globals);
  forget_ambiguous_names(globals);
  for (uint32_t index = 0; index < module->unit_count; index++) {
    if (!module->units[index].has_globals) continue;
    Unit u = view_unit(context, module, index);
    link_unit(&u, scratch, nearest_module(context, module, index), globals);
  }
}

#include "host/text/symbols.h"

#include "host/support/failure.h"
#include "ir/base/hash.h"
#include "ir/terms/ops.h"

typedef struct {
  const Symbol **slots;
  size_t mask;
  const char *text;
} SymbolIndex;

static const Symbol **find_slot(const SymbolIndex *index, uint32_t table, SymbolRole role, uint64_t name) {
  for (size_t place = hash_step(name + role, table);; place++) {
    const Symbol **slot = &index->slots[place & index->mask], *symbol = *slot;
    if (!symbol || (symbol->name == name && symbol->table == table && symbol->role == role)) return slot;
  }
}

static const char *place_in_text(const SymbolIndex *index, uint32_t position) {
  return index->text ? index->text + position : NULL;
}

static _Noreturn void fail_use(const SymbolIndex *index, const Symbol *use, const char *problem,
                               const char *subject) {
  fail(FAILURE_INPUT, place_in_text(index, use->position), "'%s' op refers to '@%s', %s%s",
       opcode_name(use->opcode), use->spelling, problem, subject);
}

// Gives NULL if only an unknown op can be the definition.
static const Symbol *find_definition(const SymbolIndex *index, const Symbol *use, uint32_t table,
                                     uint64_t name) {
  const Symbol *definition = *find_slot(index, table, SYMBOL_DEFINITION, name);
  if (!definition && !*find_slot(index, table, SYMBOL_UNREAD_DEFINITION, 0))
    fail_use(index, use, "which is not defined in this module", "");
  return definition;
}

static void resolve_launch(const SymbolIndex *index, const Symbol *use) {
  if (!*find_slot(index, use->table, SYMBOL_CONTAINER_MARK, 0))
    fail(FAILURE_INPUT, place_in_text(index, use->position),
         "'gpu.launch_func' op must be in a module with the attribute 'gpu.container_module'");
  const Symbol *module = use->kernel ? find_definition(index, use, use->table, use->name) : NULL;
  if (!module || !is_built_in(module->opcode)) return;
  if (module->opcode != OP_GPU_MODULE) fail_use(index, use, "which is not in a ", "gpu.module");
  const Symbol *kernel = find_definition(index, use, table_at(module->position), use->kernel);
  if (!kernel || !is_built_in(kernel->opcode)) return;
  if (!kernel->is_kernel) fail_use(index, use, "which is not a kernel", "");
  // Lowering changes the arguments of a kernel before those of its launches.
  if (kernel->opcode == OP_GPU_FUNC && kernel->type != use->type)
    fail_use(index, use, "whose arguments have other types", "");
}

// The callee may also be an alias, or an op that is kept as text.
static void resolve_llvm_call(const SymbolIndex *index, const Symbol *use) {
  const Symbol *callee = find_definition(index, use, use->table, use->name);
  if (callee && is_built_in(callee->opcode))
    fail_use(index, use, "but this module does not define that as an ", "llvm.func");
  if (callee && callee->opcode == OP_LLVM_FUNC && callee->type && use->type && callee->type != use->type)
    fail_use(index, use, "which has another type", "");
}

static void resolve_use(const SymbolIndex *index, const Symbol *use) {
  Opcode wanted = use->opcode == OP_MEMREF_GET_GLOBAL ? OP_MEMREF_GLOBAL : OP_FUNC_FUNC;
  const Symbol *definition = find_definition(index, use, use->table, use->name);
  if (!definition || definition->opcode != wanted)
    fail_use(index, use, "but this module does not define that as a ", opcode_name(wanted));
  if (definition->type != use->type) fail_use(index, use, "which has another type", "");
}

void resolve_symbols(Symbols symbols, const char *text, Arena *scratch) {
  if (!symbols.count) return;
  size_t size = (size_t)4 << (31 - __builtin_clz(symbols.count));
  SymbolIndex index = {NEW_ZEROED(scratch, const Symbol *, size), size - 1, text};
  const Symbol *end = symbols.at + symbols.count;
  for (const Symbol *symbol = symbols.at; symbol < end; symbol++) {
    if (symbol->role == SYMBOL_USE) continue;
    const Symbol **slot = find_slot(&index, symbol->table, symbol->role, symbol->name);
    if (*slot && symbol->role == SYMBOL_DEFINITION)
      fail(FAILURE_INPUT, place_in_text(&index, MAXIMUM(symbol->position, (*slot)->position)),
           "redefinition of symbol '@%s'", symbol->spelling);
    *slot = symbol;
  }
  for (const Symbol *symbol = symbols.at; symbol < end; symbol++)
    if (symbol->role == SYMBOL_USE)
      (symbol->opcode == OP_GPU_LAUNCH_FUNC ? resolve_launch
       : symbol->opcode == OP_LLVM_CALL     ? resolve_llvm_call
                                            : resolve_use)(&index, symbol);
}

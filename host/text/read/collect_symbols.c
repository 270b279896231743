// Lists the symbols that a unit defines and uses. An op that is not built in may be a symbol table, so
// nothing inside one is listed.
#include "host/text/read/checks.h"
#include "host/text/read/llvm_types.h"
#include "ir/graph/slots/memref.h"
#include "ir/terms/form_checks.h"

static bool is_symbol_table(Opcode opcode) { return opcode == OP_BUILTIN_MODULE || opcode == OP_GPU_MODULE; }

// Types that may_be_same_type takes for equal have equal hashes.
static uint64_t hash_type(const Pool *pool, uint64_t hash, Term term) {
  enum { MOST_HASHED_BYTES = 1 << 14 }; // Aliases can make a tree that is far larger than its text.
  const TermHeader *header = term_header(pool, term);
  if (header->kind == TYPE_OPAQUE || header->kind == ATTRIBUTE_OPAQUE) return hash_step(hash, header->kind);
  hash = hash_step(hash, (uint64_t)header->detail << 8 | header->kind);
  hash = hash_bytes(hash, term_data(pool, term), header->size);
  Span children = term_children(pool, term);
  for (uint32_t i = 0; i < children.count; i++) {
    const TermHeader *child = term_header(pool, children.at[i]);
    bool is_skipped =
        child->flags & TERM_HAS_OPAQUE ? i || child->kind > TYPE_MEMREF : child->weight > MOST_HASHED_BYTES;
    hash = is_skipped ? hash_step(hash, i) : hash_type(pool, hash, children.at[i]);
  }
  return hash;
}

static uint64_t hash_signature(const Pool *pool, Span inputs, Span results) {
  uint64_t hash = hash_step(1, inputs.count);
  for (uint32_t i = 0; i < inputs.count; i++) hash = hash_type(pool, hash, inputs.at[i]);
  for (uint32_t i = 0; i < results.count; i++) hash = hash_type(pool, hash, results.at[i]);
  return hash;
}

static uint64_t hash_function_type(const Pool *pool, Term type) {
  return hash_signature(pool, function_inputs(pool, type), function_results(pool, type));
}

// A variadic function, or a call of one, has only its fixed part hashed. Gives 0 if a part cannot be read.
static uint64_t hash_llvm_function(Reader *r, Term type) {
  LlvmType function = split_llvm_type(r->pool, &r->scratch, type);
  Term *types = NEW_ARRAY(&r->scratch, Term, function.piece_count);
  for (uint32_t i = 0; i < function.piece_count; i++)
    if (!(types[i] = type_of_piece(r, function.pieces[i]))) return 0;
  if (function.kind != LLVM_FUNCTION) return 0;
  Span results = span(types, !is_spelled_from(r->pool, *types, "!llvm.void"));
  return hash_signature(r->pool, span(types + 1, (uint32_t)function.length), results) + function.is_variadic;
}

static uint64_t hash_name(const Pool *pool, Term name) {
  return hash_bytes(hash_step(1, term_size(pool, name)), term_data(pool, name), term_size(pool, name));
}

static void add_to_spelling(Symbol *symbol, Text text) {
  size_t length = strlen(symbol->spelling), room = sizeof symbol->spelling - 1 - length;
  copy_bytes(symbol->spelling + length, text.at, MINIMUM(text.length, room));
  if (text.length > room) memset(symbol->spelling + sizeof symbol->spelling - 4, '.', 3);
}

static Symbol *add_symbol(Reader *r, SymbolRole role, uint32_t table, Node op, Term name) {
  Symbols *symbols = &r->module->symbols;
  RESERVE(symbols->at, symbols->capacity, symbols->count + 1);
  Symbol *symbol = &symbols->at[symbols->count++];
  *symbol = (Symbol){.name = name ? hash_name(r->pool, name) : 0,
                     .table = table,
                     .position = r->builder->position[op],
                     .opcode = opcode_of(&r->builder->unit, op),
                     .role = role};
  add_to_spelling(symbol, term_text(r->pool, name));
  return symbol;
}

static void add_definition(Reader *r, Node op, Opcode parent, uint32_t table) {
  const Form *form = form_of(&r->builder->unit, op);
  int slot = !(form->traits & SYMBOL) ? -1
             : is_built_in(form->opcode)
                 ? FUNCTION_NAME
                 : slot_named(r->pool, signature_of(r->context, form->opcode), text_of("sym_name"));
  Term name = slot < 0 ? NONE : form_attribute(form, (uint32_t)slot);
  if (name && is_built_in(form->opcode) && is_built_in(parent)) {
    if (form->opcode == OP_GPU_FUNC && parent != OP_GPU_MODULE)
      fail_node(r, op, "must be directly in a gpu.module");
    if (!is_symbol_table(parent)) fail_node(r, op, "defines a symbol, so it must be directly in a module");
  }
  if (!is_symbol_table(parent)) return;
  if (!name) {
    if (!is_built_in(form->opcode)) add_symbol(r, SYMBOL_UNREAD_DEFINITION, table, op, NONE);
    return;
  }
  Symbol *symbol = add_symbol(r, SYMBOL_DEFINITION, table, op, name);
  if (form->opcode == OP_MEMREF_GLOBAL)
    symbol->type = hash_type(r->pool, 0, form_attribute(form, GLOBAL_TYPE));
  if (form->opcode == OP_LLVM_FUNC) {
    symbol->type = hash_llvm_function(r, form_attribute(form, FUNCTION_TYPE));
    return;
  }
  if (form->opcode != OP_FUNC_FUNC && form->opcode != OP_GPU_FUNC) return;
  symbol->type = hash_function_type(r->pool, form_attribute(form, FUNCTION_TYPE));
  symbol->is_kernel = (form->opcode == OP_GPU_FUNC && form_attribute(form, IS_KERNEL)) ||
                      dictionary_entry(r->pool, form->extra, "gpu.kernel") ||
                      dictionary_entry(r->pool, form->extra, "kernel");
}

typedef struct {
  Reader *r;
  uint32_t table;
  bool has_table;  // If not, the unit is inside an op that may be one.
  Term recent[16]; // Forms whose uses are listed.
} Collector;

// As in mlir-opt, only the launches directly in a function of a builtin module need their kernels.
static void add_launch(Collector *c, Node op, Opcode parent) {
  const Pool *pool = c->r->pool;
  const Form *form = form_of(&c->r->builder->unit, op);
  Span names = term_children(pool, form_attribute(form, LAUNCHED_KERNEL));
  Symbol *use = add_symbol(c->r, SYMBOL_USE, c->table, op, names.at[0]);
  if (parent != OP_FUNC_FUNC || c->r->scope.owner != OP_BUILTIN_MODULE || names.count != 2) return;
  add_to_spelling(use, text_of("::@"));
  add_to_spelling(use, term_text(pool, names.at[1]));
  use->kernel = hash_name(pool, names.at[1]);
  Segment arguments = form_segment(pool, form, LAUNCH_ARGUMENTS);
  use->type = hash_signature(pool, subspan(form_operand_types(form), arguments.first, arguments.count),
                             span(NULL, 0));
}

static void add_llvm_call(Collector *c, Node op, const Form *form) {
  const Pool *pool = c->r->pool;
  Term callee = term_child(pool, form_attribute(form, CALL_CALLEE), 0),
       variadic = form_attribute(form, CALL_VARIADIC_TYPE);
  if (!callee) return;
  Span inputs = subspan(form_operand_types(form), 0, form_segment(pool, form, 0).count);
  uint64_t type =
      variadic ? hash_llvm_function(c->r, variadic) : hash_signature(pool, inputs, form_result_types(form));
  add_symbol(c->r, SYMBOL_USE, c->table, op, callee)->type = type;
}

static void add_use(Collector *c, Node op) {
  const Unit *u = &c->r->builder->unit;
  const Form *form = form_of(u, op);
  Term *recent = &c->recent[hash_step(0, u->form[op]) % COUNT_OF(c->recent)];
  if (*recent == u->form[op]) return;
  *recent = u->form[op];
  if (form->opcode == OP_LLVM_CALL) {
    add_llvm_call(c, op, form);
    return;
  }
  add_symbol(c->r, SYMBOL_USE, c->table, op, term_child(u->pool, form_attribute(form, 0), 0))->type =
      form->opcode == OP_FUNC_CALL
          ? hash_signature(u->pool, form_operand_types(form), form_result_types(form))
      : form->opcode == OP_FUNC_CONSTANT ? hash_function_type(u->pool, first_result_type(form))
                                         : hash_type(u->pool, 0, first_result_type(form));
}

static void collect_inside(Collector *c, Node owner) {
  const Unit *u = &c->r->builder->unit;
  Opcode parent = opcode_of(u, owner);
  for (Node region = u->first_child[owner]; region; region = u->next[region])
    for (Node block = u->first_child[region]; block; block = u->next[block])
      for (Node op = u->first_child[block]; op; op = u->next[op]) {
        Opcode opcode = opcode_of(u, op);
        if (opcode == OP_FUNC_CALL || opcode == OP_LLVM_CALL || opcode == OP_FUNC_CONSTANT ||
            opcode == OP_MEMREF_GET_GLOBAL) {
          if (c->has_table) add_use(c, op);
        } else if (opcode == OP_GPU_LAUNCH_FUNC) {
          if (c->has_table) add_launch(c, op, parent);
        } else if (opcode == OP_MEMREF_GLOBAL || (is_symbol_table(parent) && opcode != OP_UNIT)) {
          add_definition(c->r, op, parent, c->table);
        }
        if (u->first_child[op] && is_built_in(opcode)) collect_inside(c, op);
      }
}

static uint32_t table_of_builder(const Reader *r, uint32_t depth) {
  return depth ? table_at(r->builders[depth]->position[ROOT]) : 0;
}

void collect_symbols(Reader *r, bool has_uses) {
  const Form *root = form_of(&r->builder->unit, ROOT);
  uint32_t depth = r->builder_depth - 1;
  Collector c = {r, depth ? table_of_builder(r, depth - 1) : 0, is_symbol_table(r->scope.owner)};
  if (depth) add_definition(r, ROOT, r->scope.owner, c.table);
  if (is_symbol_table(root->opcode)) {
    c.table = table_of_builder(r, depth);
    c.has_table = has_uses = true;
    if (root->opcode == OP_GPU_MODULE || dictionary_entry(r->pool, root->extra, "gpu.container_module"))
      add_symbol(r, SYMBOL_CONTAINER_MARK, c.table, ROOT, NONE);
  }
  if (has_uses && (is_built_in(root->opcode) || root->opcode == OP_LLVM_FUNC)) collect_inside(&c, ROOT);
}

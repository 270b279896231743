// What may be inlined, and where.
#include "host/engine/module_passes/callee.h"

#include "host/engine/call_graph.h"
#include "host/text/read/names.h"
#include "ir/base/prefixes.h"
#include "ir/dialects/affine/validity.h"
#include "ir/graph/edit.h"

static Text name_of(const Unit *u, Node op) { return form_name(u->pool, form_of(u, op)); }

// Whether it is Triton's op of this name, and was read by its row.
static bool is_triton_op(const Unit *u, Node op, const char *name) {
  return opcode_of(u, op) >= OPCODE_COUNT && text_is(name_of(u, op), name);
}

Term called_symbol(const Unit *u, Node op) {
  bool is_call = may_name_symbol(u->pool, u->form[op]) &&
                 (opcode_of(u, op) == OP_FUNC_CALL || is_triton_op(u, op, "tt.call"));
  return is_call ? attribute(u, op, 0) : NONE;
}

bool is_return(const Unit *u, Node op) {
  return opcode_of(u, op) == OP_FUNC_RETURN || is_triton_op(u, op, "tt.return");
}

static bool forbids_inlining(Context *context, const Form *form) {
  Term triton_mark = dictionary_entry(&context->pool, form->extra, "noinline");
  return attribute_named(context, form, "no_inline") ||
         (triton_mark && triton_mark != bool_attribute(&context->pool, false));
}

// An op of any other dialect may depend on the function that it is in.
static bool can_change_function(const Unit *u, Node op) {
  Term spelling = form_of(u, op)->spelling;
  return opcode_of(u, op) != OP_UNIT && !(spelling && term_detail(u->pool, spelling)) &&
         starts_with_one_of(name_of(u, op),
                            "arith. tt. func. scf. memref. vector. affine. cf. math. index. ub. gpu. amdgpu. "
                            "rocdl. tensor. linalg. llvm. nvvm. ttg. ttng. tosa. stablehlo. chlo. complex. "
                            "bufferization. shape. quant. spirv. builtin.unrealized_conversion_cast");
}

static void survey_regions(Callee *callee, Node owner, uint32_t depth) {
  Unit *u = &callee->body;
  callee->depth = MAXIMUM(callee->depth, depth);
  FOR_CHILDREN (u, region, owner)
    FOR_CHILDREN (u, block, region)
      FOR_CHILDREN (u, op, block) {
        Text name = name_of(u, op);
        callee->can_be_inlined &= can_change_function(u, op);
        callee->has_affine_ops |= starts_with_one_of(name, "affine.");
        callee->has_allocas |= opcode_of(u, op) == OP_MEMREF_ALLOCA || text_is(name, "llvm.alloca");
        if (u->first_child[op]) survey_regions(callee, op, depth + 1);
      }
}

static Span operand_types(const Unit *u, Node op) { return form_operand_types(form_of(u, op)); }

// Every way out of the function must be a return that can become a branch.
static bool find_returns(Callee *callee) {
  Unit *u = &callee->body;
  FOR_CHILDREN (u, block, u->first_child[ROOT]) {
    Node last = u->first_child[block];
    while (u->next[last]) last = u->next[last];
    if (!is_return(u, last)) {
      if (!successor_count(u, last) && opcode_of(u, last) != OP_UB_UNREACHABLE) return false;
    } else if (!callee->first_return) {
      callee->first_return = last;
    } else if (!may_be_same_types(u->pool, operand_types(u, last), operand_types(u, callee->first_return))) {
      return false;
    }
  }
  return true;
}

Callee describe_callee(Context *context, const Module *module, uint32_t unit) {
  Callee callee = {view_unit(context, module, unit)};
  Unit *u = &callee.body;
  callee.can_be_inlined = (opcode_of(u, ROOT) == OP_FUNC_FUNC || is_triton_op(u, ROOT, "tt.func")) &&
                          entry_block(u, ROOT, 0) && !forbids_inlining(context, form_of(u, ROOT)) &&
                          find_returns(&callee);
  if (!callee.can_be_inlined) return callee;
  callee.is_straight = callee.first_return && !u->next[entry_block(u, ROOT, 0)];
  survey_regions(&callee, ROOT, 0);
  return callee;
}

// Inside an affine loop, the callee's values are no longer symbols by their place alone.

typedef enum { INPUT_IS_INVALID, INPUT_IS_DIMENSION, INPUT_IS_SYMBOL } InputKind;

static bool has_affine_inputs(Opcode opcode) {
  return opcode == OP_AFFINE_APPLY || opcode == OP_AFFINE_MIN || opcode == OP_AFFINE_MAX ||
         opcode == OP_AFFINE_LOAD || opcode == OP_AFFINE_STORE || opcode == OP_AFFINE_VECTOR_LOAD ||
         opcode == OP_AFFINE_VECTOR_STORE;
}

static bool has_valid_inputs(const Unit *body, Node op, const uint8_t *kinds) {
  Term map = attribute(body, op, AFFINE_MAP_SLOT);
  Span inputs = span_from(operands_of(body, op), operand_count(body, op) - map_input_count(body->pool, map));
  for (uint32_t i = 0; i < inputs.count; i++)
    if (kinds[inputs.at[i]] <
        (i < map_dimension_count(body->pool, map) ? INPUT_IS_DIMENSION : INPUT_IS_SYMBOL))
      return false;
  return true;
}

// Affine analyses would not understand any other effect than that of an affine load or store.
static bool fits_affine_region(Unit *u, Node call, Callee *callee) {
  Unit *body = &callee->body;
  Node entry = entry_block(body, ROOT, 0);
  uint8_t *kinds = NEW_ZEROED(&u->scratch, uint8_t, body->value_count);
  for (uint32_t i = 0; i < operand_count(u, call); i++) {
    Value value = operand(u, call, i);
    if (type_of(u, value) != u->pool->index_type) continue;
    kinds[result(body, entry, i)] = is_valid_symbol(u, value)      ? INPUT_IS_SYMBOL
                                    : is_valid_dimension(u, value) ? INPUT_IS_DIMENSION
                                                                   : INPUT_IS_INVALID;
  }
  FOR_CHILDREN (body, op, entry) {
    Opcode opcode = opcode_of(body, op);
    if (has_affine_inputs(opcode) ? !has_valid_inputs(body, op, kinds)
                                  : has_trait(body, op, ANY_EFFECT) || body->first_child[op])
      return false;
    if (is_plain_constant_form(form_of(body, op))) kinds[result(body, op, 0)] = INPUT_IS_SYMBOL;
    if (opcode == OP_AFFINE_APPLY) kinds[result(body, op, 0)] = INPUT_IS_DIMENSION;
  }
  return true;
}

static bool fits_parent(Unit *u, Node call, Callee *callee) {
  Node parent = enclosing_op(u, call);
  Text name = name_of(u, parent);
  if (has_trait(u, parent, GRAPH_REGIONS)) return false;
  if (!callee->is_straight && parent != ROOT && opcode_of(u, parent) != OP_SCF_EXECUTE_REGION) return false;
  if (starts_with_one_of(name, "affine.")) return fits_affine_region(u, call, callee);
  return starts_with_one_of(name, "func. tt. scf. memref. linalg. tensor. tosa. stablehlo.") &&
         (!callee->has_affine_ops || has_trait(u, parent, AFFINE_SCOPE));
}

bool can_inline_at(Context *context, Unit *u, Node call, Callee *callee) {
  const Unit *body = &callee->body;
  if (!callee->can_be_inlined || forbids_inlining(context, form_of(u, call)) ||
      u->state[call] & NODE_CYCLIC ||
      !may_be_same_types(u->pool, operand_types(u, call), result_types(body, entry_block(body, ROOT, 0))) ||
      (callee->first_return &&
       !may_be_same_types(u->pool, result_types(u, call), operand_types(body, callee->first_return))))
    return false;
  // What a callee has on the stack goes when it returns. In a loop of the caller it would pile up.
  bool may_repeat = false;
  uint32_t depth = callee->depth;
  for (Node op = call; op != ROOT; op = enclosing_op(u, op), depth++) {
    Opcode around = opcode_of(u, enclosing_op(u, op));
    if (around == OP_UNKNOWN) return false; // It may be a symbol table.
    may_repeat |= previous_of(u, u->parent[op]) || (enclosing_op(u, op) != ROOT && around != OP_SCF_IF);
  }
  // Half is left for the modules around the function, so that the result can be read again.
  return depth < MAX_NESTING / 2 && !(may_repeat && callee->has_allocas) && fits_parent(u, call, callee);
}

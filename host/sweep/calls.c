// A candidate's functions lose their parameters, so nothing may be left that relies on the old signatures.
#include "host/sweep/template.h"
#include "ir/analysis/branches.h"
#include "ir/analysis/lds/footprint.h"
#include "ir/graph/mixed_list.h"
#include "ir/graph/slots/memref.h"
#include "ir/passes/parameters.h"

enum { CALL_ARGUMENT_ATTRIBUTES = 1 };

typedef struct {
  Instance *instance;
  Pool *pool;
  uint32_t unit;
  List pending;
} Mentions;

// For "%.*s".
#define NAME_OF(instance, unit) \
  (int)term_size(&(instance)->context->pool, (instance)->graph.names[unit]), \
      term_text(&(instance)->context->pool, (instance)->graph.names[unit]).at

static _Noreturn void fail_on_mention(const Mentions *mentions, uint32_t target) {
  fail_in_unit(
      mentions->instance, mentions->unit,
      "@%.*s has parameters, which its candidates drop from the signature, so nothing but func.call and "
      "gpu.launch_func may refer to it",
      NAME_OF(mentions->instance, target));
}

// Gives the unit that the symbol means if that has parameters, and otherwise NO_UNIT.
static uint32_t note_symbol(const Mentions *mentions, Term symbol) {
  uint32_t target = resolve_callee(&mentions->instance->graph, mentions->unit, symbol);
  if (target != NO_UNIT && target != mentions->unit) mentions->instance->units[target].is_mentioned = true;
  return target != NO_UNIT && mentions->instance->units[target].arguments ? target : NO_UNIT;
}

// An unknown op may look a name up anywhere, so this goes by the name alone.
static void pin_functions_named(const Mentions *mentions, Text name, bool is_spelled) {
  Instance *instance = mentions->instance;
  for (uint32_t i = 1; i < instance->module.unit_count; i++) {
    if (compare_text(name, term_text(mentions->pool, instance->graph.names[i]))) continue;
    instance->units[i].is_pinned = true;
    if (is_spelled && instance->units[i].arguments) fail_on_mention(mentions, i);
  }
}

static void inspect_term(const Mentions *mentions, Term term) {
  const Instance *instance = mentions->instance;
  TermKind kind = kind_of(mentions->pool, term);
  Text text = term_text(mentions->pool, term);
  bool is_spelled = kind == TERM_SPELLING || kind == ATTRIBUTE_OPAQUE || kind == TYPE_OPAQUE;
  if ((kind == ATTRIBUTE_STRING && text_is(text, PARAMETER_ATTRIBUTE)) ||
      (is_spelled && memmem(text.at, text.length, PARAMETER_ATTRIBUTE, strlen(PARAMETER_ATTRIBUTE))))
    fail_in_unit(instance, mentions->unit,
                 "'" PARAMETER_ATTRIBUTE "' can mark only an argument of a func.func, gpu.func or tt.func");
  uint32_t target = kind == ATTRIBUTE_SYMBOL ? note_symbol(mentions, term) : NO_UNIT;
  if (target != NO_UNIT) fail_on_mention(mentions, target);
  for (uint32_t i = 0; kind == ATTRIBUTE_SYMBOL && term_child(mentions->pool, term, i); i++)
    pin_functions_named(mentions, term_text(mentions->pool, term_child(mentions->pool, term, i)), false);
  for (Text name = is_spelled ? next_symbol(mentions->pool, term, NULL) : (Text){0}; name.at;
       name = next_symbol(mentions->pool, term, name.at + name.length))
    pin_functions_named(mentions, name, true);
}

static bool is_new_term(IndexTable *seen, Term term) {
  Probe probe = probe_table(seen, hash_step(0, term));
  for (uint32_t index = 0; next_match(&probe, &index);)
    if (index == term) return false;
  add_to_table(&probe, term);
  return true;
}

static void inspect_form(Mentions *mentions, Term form) {
  Arena *storage = &mentions->instance->storage;
  for (list_add(storage, &mentions->pending, form); mentions->pending.count;) {
    Term term = mentions->pending.at[--mentions->pending.count];
    if (!term || !is_new_term(&mentions->instance->seen_terms, term)) continue;
    inspect_term(mentions, term);
    list_extend(storage, &mentions->pending, term_children(mentions->pool, term));
  }
}

// A call may pass a parameter nothing but the caller's own argument of that name, so that no value is lost.
static void check_passed_values(const Mentions *mentions, Unit *u, Span passed, uint32_t target) {
  const Instance *instance = mentions->instance;
  const TemplateUnit *caller = &instance->units[mentions->unit], *callee = &instance->units[target];
  if (passed.count != callee->argument_count)
    fail_in_unit(instance, mentions->unit, "a call passes %u values to @%.*s, which takes %u", passed.count,
                 NAME_OF(instance, target), callee->argument_count);
  for (uint32_t i = 0; i < passed.count; i++) {
    uint32_t argument = result_index(u, passed.at[i]);
    if (!callee->is_parameter[i] ||
        (caller->arguments && owner_of(u, passed.at[i]) == entry_block(u, ROOT, 0) &&
         argument < caller->argument_count && caller->arguments[argument] == callee->arguments[i]))
      continue;
    Text name = term_text(u->pool, callee->arguments[i]);
    fail_in_unit(
        instance, mentions->unit,
        "a call passes a value of its own for the parameter '%.*s' of @%.*s; pass an argument that is marked "
        "as that parameter too, or leave the callee's unmarked",
        (int)name.length, name.at, NAME_OF(instance, target));
  }
}

static void drop_parameters_from_call(const Mentions *mentions, Unit *u, Node op, uint32_t target) {
  const TemplateUnit *callee = &mentions->instance->units[target];
  bool is_launch = opcode_of(u, op) == OP_GPU_LAUNCH_FUNC;
  Span passed = is_launch ? operand_group(u, op, LAUNCH_ARGUMENTS) : operands_of(u, op);
  check_passed_values(mentions, u, passed, target);
  Span kept = without_marked(u, passed, callee->is_parameter);
  Draft call = draft_of(u, op);
  if (is_launch) {
    set_draft_group(u, &call, LAUNCH_ARGUMENTS, kept);
  } else {
    call.operands = list_copy(&u->scratch, kept);
    Term *slot = &call.parts.attributes[CALL_ARGUMENT_ATTRIBUTES];
    if (kind_of(u->pool, *slot) == ATTRIBUTE_ARRAY && term_children(u->pool, *slot).count == passed.count)
      *slot = array_without(u->pool, &u->scratch, *slot, callee->is_parameter);
  }
  update_op(u, op, &call);
}

static void follow_mentions_in_unit(Mentions *mentions) {
  Instance *instance = mentions->instance;
  PackedUnit *packed = &instance->module.units[mentions->unit].packed;
  Unit *u = unpack_into(&instance->context->workspace, mentions->pool, packed, 1);
  const TemplateUnit *unit = &instance->units[mentions->unit];
  bool has_changed = false;
  clear_table(&instance->seen_terms);
  inspect_form(mentions, unit->arguments
                             ? form_without_arguments(instance, mentions->unit, unit->is_parameter)
                             : unit->form);
  FOR_NESTED (u, node, ROOT) {
    uint32_t target = callee_of(u, node) ? note_symbol(mentions, callee_of(u, node)) : NO_UNIT;
    if (target != NO_UNIT) drop_parameters_from_call(mentions, u, node, target);
    if (!callee_of(u, node)) inspect_form(mentions, u->form[node]);
    has_changed |= target != NO_UNIT;
  }
  if (!has_changed) return;
  *packed = allocate_packed(&instance->module.storage, measure_unit(u));
  pack_unit(u, packed);
}

void follow_mentions(Instance *instance) {
  Mentions mentions = {instance, &instance->context->pool};
  for (; mentions.unit < instance->module.unit_count; mentions.unit++)
    if (instance->module.units[mentions.unit].packed.words) follow_mentions_in_unit(&mentions);
}

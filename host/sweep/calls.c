// A candidate's functions lose their parameters, so nothing may be left that relies on the old signatures.
#include "host/engine/call_graph.h"
#include "host/sweep/template.h"
#include "ir/analysis/branches.h"
#include "ir/graph/mixed_list.h"
#include "ir/graph/slots/memref.h"
#include "ir/passes/find_assertions.h"
#include "ir/passes/parameters.h"

enum { CALL_ARGUMENT_ATTRIBUTES = 1 };

typedef struct {
  SweepTemplate *source;
  Pool *pool;
  uint32_t unit;
  uint32_t *seen_in; // For each term of the template, 1 + the last unit that had it.
  List pending;
} Mentions;

// For "%.*s".
#define NAME_OF(source, unit) \
  (int)term_size(&(source)->context->pool, (source)->units[unit].name), \
      term_text(&(source)->context->pool, (source)->units[unit].name).at

static uint32_t find_child(const SweepTemplate *source, uint32_t parent, Term name) {
  for (uint32_t i = parent + 1; i < source->module.unit_count; i++)
    if (source->units[i].name == name && source->module.units[i].parent == parent) return i;
  return NO_UNIT;
}

uint32_t resolve_symbol(const SweepTemplate *source, uint32_t user, Term symbol) {
  const Pool *pool = &source->context->pool;
  uint32_t found = user;
  // Of the units, those whose body is a graph are the modules, which hold the symbols.
  while (found && (form_at(pool, source->units[found].bound_form)->traits &
                   (GRAPH_REGIONS | MAY_BE_TERMINATOR)) != GRAPH_REGIONS)
    found = source->module.units[found].parent;
  Span names = term_children(pool, symbol);
  for (uint32_t i = 0; i < names.count && found != NO_UNIT; i++)
    found = find_child(source, found, names.at[i]);
  return found;
}

static _Noreturn void fail_on_mention(const Mentions *mentions, uint32_t target) {
  fail_in_unit(
      mentions->source, mentions->unit,
      "@%.*s has parameters, which its candidates drop from the signature, so nothing but func.call and "
      "gpu.launch_func may refer to it",
      NAME_OF(mentions->source, target));
}

static bool spells_symbol(const Pool *pool, Term term, Text wanted) {
  for (Text name = next_symbol(pool, term, NULL); name.at;
       name = next_symbol(pool, term, name.at + name.length))
    if (!compare_text(name, wanted)) return true;
  return false;
}

// Gives the unit that the symbol means if that has parameters, and otherwise NO_UNIT.
static uint32_t note_symbol(const Mentions *mentions, Term symbol) {
  uint32_t target = resolve_symbol(mentions->source, mentions->unit, symbol);
  if (target != NO_UNIT && target != mentions->unit) mentions->source->units[target].is_mentioned = true;
  return target != NO_UNIT && mentions->source->units[target].arguments ? target : NO_UNIT;
}

static void inspect_term(const Mentions *mentions, Term term) {
  const SweepTemplate *source = mentions->source;
  TermKind kind = kind_of(mentions->pool, term);
  Text text = term_text(mentions->pool, term);
  bool is_spelled = kind == TERM_SPELLING || kind == ATTRIBUTE_OPAQUE || kind == TYPE_OPAQUE;
  if ((kind == ATTRIBUTE_STRING && text_is(text, PARAMETER_ATTRIBUTE)) ||
      (is_spelled && memmem(text.at, text.length, PARAMETER_ATTRIBUTE, strlen(PARAMETER_ATTRIBUTE))))
    fail_in_unit(source, mentions->unit,
                 "'" PARAMETER_ATTRIBUTE "' can mark only an argument of a func.func or gpu.func");
  uint32_t target = kind == ATTRIBUTE_SYMBOL ? note_symbol(mentions, term) : NO_UNIT;
  if (target != NO_UNIT) fail_on_mention(mentions, target);
  for (uint32_t i = 0; is_spelled && i < source->varying.count; i++)
    if (spells_symbol(mentions->pool, term,
                      term_text(mentions->pool, source->units[source->varying.at[i]].name)))
      fail_on_mention(mentions, source->varying.at[i]);
}

static void inspect_form(Mentions *mentions, Term form) {
  Arena *storage = &mentions->source->storage;
  for (list_add(storage, &mentions->pending, form); mentions->pending.count;) {
    Term term = mentions->pending.at[--mentions->pending.count];
    uint32_t *seen = &mentions->seen_in[term / TERM_HEADER_WORDS];
    if (!term || *seen == mentions->unit + 1) continue;
    *seen = mentions->unit + 1;
    inspect_term(mentions, term);
    list_extend(storage, &mentions->pending, term_children(mentions->pool, term));
  }
}

// A call may pass a parameter nothing but the caller's own argument of that name, so that no value is lost.
static void check_passed_values(const Mentions *mentions, Unit *u, Span passed, uint32_t target) {
  const SweepTemplate *source = mentions->source;
  const TemplateUnit *caller = &source->units[mentions->unit], *callee = &source->units[target];
  if (passed.count != callee->argument_count)
    fail_in_unit(source, mentions->unit, "a call passes %u values to @%.*s, which takes %u", passed.count,
                 NAME_OF(source, target), callee->argument_count);
  for (uint32_t i = 0; i < passed.count; i++) {
    uint32_t argument = result_index(u, passed.at[i]);
    if (!callee->is_parameter[i] ||
        (caller->arguments && owner_of(u, passed.at[i]) == entry_block(u, ROOT, 0) &&
         argument < caller->argument_count && caller->arguments[argument] == callee->arguments[i]))
      continue;
    Text name = term_text(u->pool, callee->arguments[i]);
    fail_in_unit(
        source, mentions->unit,
        "a call passes a value of its own for the parameter '%.*s' of @%.*s; pass an argument that is marked "
        "as that parameter too, or leave the callee's unmarked",
        (int)name.length, name.at, NAME_OF(source, target));
  }
}

static void drop_parameters_from_call(const Mentions *mentions, Unit *u, Node op, uint32_t target) {
  const TemplateUnit *callee = &mentions->source->units[target];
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
  SweepTemplate *source = mentions->source;
  PackedUnit *packed = &source->module.units[mentions->unit].packed;
  Unit *u = unpack_into(&source->context->workspace, mentions->pool, packed, 1);
  inspect_form(mentions, source->units[mentions->unit].bound_form);
  FOR_NESTED (u, node, ROOT) {
    uint32_t target = callee_of(u, node) ? note_symbol(mentions, callee_of(u, node)) : NO_UNIT;
    if (target != NO_UNIT) drop_parameters_from_call(mentions, u, node, target);
    if (!callee_of(u, node)) inspect_form(mentions, u->form[node]);
  }
  *packed = allocate_packed(&source->module.storage, measure_unit(u));
  pack_unit(u, packed);
}

void follow_mentions(SweepTemplate *source) {
  Pool *pool = &source->context->pool;
  Mentions mentions = {source, pool,
                       .seen_in = NEW_ZEROED(&source->storage, uint32_t, pool->used / TERM_HEADER_WORDS + 1)};
  for (; mentions.unit < source->module.unit_count; mentions.unit++)
    if (source->module.units[mentions.unit].packed.words) follow_mentions_in_unit(&mentions);
}

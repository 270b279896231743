#include "host/engine/call_graph.h"

#include <ctype.h>

#include "host/text/syntax/format.h"
#include "host/text/syntax/spelling.h"
#include "ir/analysis/lds/footprint.h"

Text next_symbol(const Pool *pool, Term term, const char *from) {
  Text text = term_text(pool, term);
  const char *at = from ? from : text.at, *end = text.at + text.length;
  size_t hole_size = kind_of(pool, term) == TERM_SPELLING ? SPELLING_HOLE_SIZE : 1;
  while (at < end && *at != '@') at += *at ? 1 : hole_size;
  if (++at >= end) return (Text){0};
  bool is_quoted = *at == '"';
  const char *start = at += is_quoted;
  while (at < end && *at && (is_quoted ? *at != '"' : isalnum((unsigned char)*at) || strchr("_$.-", *at)))
    at++;
  return text_span(start, (size_t)(at - start));
}

// An op without a row has its attributes in dictionaries.
static Term attribute_named(Context *context, const Form *form, const char *name) {
  const Pool *pool = &context->pool;
  int slot = slot_named(pool, signature_of(context, form->opcode), text_of(name));
  if (slot >= 0) return form_attribute(form, (uint32_t)slot);
  Term properties = form->opcode == OP_UNKNOWN ? form_attribute(form, 0) : NONE;
  Term found =
      kind_of(pool, properties) == ATTRIBUTE_DICTIONARY ? dictionary_entry(pool, properties, name) : NONE;
  return found ? found : dictionary_entry(pool, form->extra, name);
}

static uint32_t *find_unit_slot(const CallGraph *graph, uint32_t parent, Term name) {
  for (uint32_t at = (uint32_t)hash_step(parent, (uint64_t)name << 32);; at++) {
    uint32_t *slot = &graph->slots[at & graph->slot_mask];
    if (!*slot || (graph->names[*slot] == name && graph->module->units[*slot].parent == parent)) return slot;
  }
}

CallGraph begin_call_graph(Context *context, const Module *module, Arena *storage) {
  uint32_t capacity = 4;
  while (capacity < (uint64_t)module->unit_count * 2) capacity *= 2;
  return (CallGraph){context,
                     module,
                     NEW_ZEROED(storage, Term, module->unit_count),
                     NEW_ZEROED(storage, bool, module->unit_count),
                     NEW_ZEROED(storage, uint32_t, capacity),
                     capacity - 1};
}

void add_to_call_graph(CallGraph *graph, uint32_t unit, Term root_form) {
  Pool *pool = &graph->context->pool;
  const Form *form = form_at(pool, root_form);
  Text spelled = next_symbol(pool, form->spelling, NULL), header = term_text(pool, form->spelling);
  graph->is_private[unit] =
      spelled.at
          ? memmem(header.at, (size_t)(spelled.at - header.at), " private ", strlen(" private ")) != NULL
          : text_is(term_text(pool, attribute_named(graph->context, form, "sym_visibility")), "private");
  Term name =
      spelled.at ? string_attribute(pool, spelled) : attribute_named(graph->context, form, "sym_name");
  graph->names[unit] = name;
  if (name) *find_unit_slot(graph, graph->module->units[unit].parent, name) = unit;
}

// The nearest unit that holds the first name is the symbol table.
static uint32_t resolve_names(const CallGraph *graph, uint32_t user, Span names) {
  uint32_t found = 0;
  for (uint32_t table = user; !found && table != NO_UNIT; table = graph->module->units[table].parent)
    found = *find_unit_slot(graph, table, names.at[0]);
  for (uint32_t i = 1; found && i < names.count; i++) found = *find_unit_slot(graph, found, names.at[i]);
  return found ? found : NO_UNIT;
}

uint32_t resolve_callee(const CallGraph *graph, uint32_t user, Term symbol) {
  return resolve_names(graph, user, term_children(&graph->context->pool, symbol));
}

void list_callees(const CallGraph *graph, uint32_t user, Term mention, Arena *storage, List *callees) {
  Pool *pool = &graph->context->pool;
  if (kind_of(pool, mention) == ATTRIBUTE_SYMBOL) {
    uint32_t callee = resolve_callee(graph, user, mention);
    if (callee != NO_UNIT) list_add(storage, callees, callee);
    return;
  }
  // Interning may move the pool, so the place is kept as an offset.
  for (size_t done = 0;;) {
    Text text = next_symbol(pool, mention, term_text(pool, mention).at + done);
    if (!text.at) return;
    done = (size_t)(text.at + text.length - term_text(pool, mention).at);
    Term name = string_attribute(pool, text);
    uint32_t callee = resolve_names(graph, user, span(&name, 1));
    if (callee != NO_UNIT) list_add(storage, callees, callee);
  }
}

void list_measured_callees(const CallGraph *graph, uint32_t user, Arena *storage, List *callees) {
  const Pool *pool = &graph->context->pool;
  Term footprint = graph->module->units[user].report.features.footprint;
  for (uint32_t i = 0; i < term_children(pool, footprint).count; i++) {
    Span entry = term_children(pool, term_child(pool, footprint, i));
    if (integer_value(pool, entry.at[0]) == FOOTPRINT_CALL)
      list_callees(graph, user, entry.at[1], storage, callees);
  }
}

#include "host/engine/call_graph.h"

#include <ctype.h>

#include "host/text/syntax/format.h"
#include "host/text/syntax/spelling.h"
#include "ir/analysis/lds/footprint.h"
#include "ir/base/prefixes.h"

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

// Interning may move the pool, so the place is kept as an offset.
Term take_spelled_symbol(Pool *pool, Term term, size_t *done) {
  Text name = next_symbol(pool, term, term_text(pool, term).at + *done);
  if (!name.at) return NONE;
  *done = (size_t)(name.at + name.length - term_text(pool, term).at);
  return string_attribute(pool, name);
}

Term attribute_named(Context *context, const Form *form, const char *name) {
  const Pool *pool = &context->pool;
  int slot = slot_named(pool, signature_of(context, form->opcode), text_of(name));
  if (slot >= 0) return form_attribute(form, (uint32_t)slot);
  Term properties = form->opcode == OP_UNKNOWN ? form_attribute(form, 0) : NONE;
  Term found =
      kind_of(pool, properties) == ATTRIBUTE_DICTIONARY ? dictionary_entry(pool, properties, name) : NONE;
  return found ? found : dictionary_entry(pool, form->extra, name);
}

SymbolHeader symbol_header(Context *context, Term form_term) {
  Pool *pool = &context->pool;
  const Form *form = form_at(pool, form_term);
  Text spelled = next_symbol(pool, form->spelling, NULL), text = term_text(pool, form->spelling);
  if (spelled.at) {
    bool is_private = memmem(text.at, (size_t)(spelled.at - text.at), " private ", strlen(" private "));
    // In the llvm dialect the word is a linkage, and the symbol is still public.
    bool is_linkage = starts_with_one_of(form_name(pool, form), "llvm.");
    return (SymbolHeader){string_attribute(pool, spelled), !is_private || is_linkage, is_private};
  }
  Text visibility = term_text(pool, attribute_named(context, form, "sym_visibility"));
  bool is_private = text_is(visibility, "private");
  return (SymbolHeader){attribute_named(context, form, "sym_name"),
                        !is_private && !text_is(visibility, "nested"), is_private};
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
  SymbolHeader header = symbol_header(graph->context, root_form);
  graph->is_private[unit] = header.is_private;
  graph->names[unit] = header.name;
  if (header.name) *find_unit_slot(graph, graph->module->units[unit].parent, header.name) = unit;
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
  Term name = NONE;
  for (size_t done = 0; (name = take_spelled_symbol(pool, mention, &done));) {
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

// Appends nodes to the unit being read, and binds names to its values.
#pragma once

#include "host/text/read/reader.h"

// Starts a unit inside the current one, and stores it in the module. The second gives its number.
void begin_unit(Reader *r, const char *start);
uint32_t end_unit(Reader *r);
void free_builder(UnitBuilder *builder);

void grow_builder(Reader *r, uint32_t values, uint32_t uses);

// Makes room for one more node, and these.
static inline void reserve_rows(Reader *r, uint32_t values, uint32_t uses) {
  const Unit *u = &r->builder->unit;
  if (UNLIKELY(u->node_count == u->node_capacity || values > u->value_capacity - u->value_count ||
               uses > u->use_capacity - u->use_count))
    grow_builder(r, values, uses);
}

// A child of `parent` after `previous`, or its first, in a row that has been reserved. It has no form yet.
static inline Node append_node(Reader *r, Node parent, Node previous, const char *start) {
  Unit *u = &r->builder->unit;
  Node node = u->node_count++;
  u->next[node] = u->first_child[node] = u->form[node] = NONE;
  if (u->location) u->location[node] = NONE;
  r->builder->position[node] = position_of(r, start);
  *(previous ? &u->next[previous] : &u->first_child[parent]) = node;
  return node;
}

static inline Node set_last_op(Reader *r, Node op) {
  Unit *u = &r->builder->unit;
  return r->scope.last_op = u->previous[u->first_child[r->scope.block]] = op;
}

static inline Node append_op(Reader *r, const char *start) {
  return set_last_op(r, append_node(r, r->scope.block, r->scope.last_op, start));
}

static inline bool ends_block(const Form *form) { return form->traits & TERMINATOR || form->successor_count; }

// Gives a node its form and its values, and makes room for its uses, all of which have been reserved.
static inline void assign_form(UnitBuilder *builder, Node node, Term term) {
  Unit *u = &builder->unit;
  const Form *form = form_at(u->pool, term);
  builder->terminators += ends_block(form);
  builder->structures += form->opcode < OP_UNIT;
  u->form[node] = term;
  u->first_operand[node] = u->use_count;
  u->use_count += form->operand_count + form->successor_count;
  u->first_result[node] = u->value_count;
  for (uint32_t i = 0, count = form->result_count; i < count; i++)
    u->value_type[u->value_count++] = form_result_types(form).at[i];
}

void check_redefinition(Reader *r, const char *at, const NameEntry *entry);

// Binds `count` values from `first` to the name at `at`.
static inline void define_name(Reader *r, const char *at, NameKey key, Value first, uint32_t count) {
  const NameEntry *entry = find_name(&r->names, key);
  if (UNLIKELY(is_live(&r->names, entry))) check_redefinition(r, at, entry);
  set_name(&r->names,
           (NameEntry){key, 0, first, {r->builder->unit.value_type[first]}, count, r->scope.depth});
}
void define_name_at(Reader *r, uint32_t position, Value first, uint32_t count);

// Points a use at the value or label of a name in the text, now or when its region ends. `type` is what the
// op expects, or NONE.
void bind_use(Reader *r, Use use, Text name, Term type);

// The name at `position` has been read as no use. Fails later if a value turns up that it could be a use of.
void rule_out_forward_use(Reader *r, uint32_t position);

// Enters a region of an op. Closing it resolves its forward references.
void open_scope(Reader *r, Node region, const OpState *op);
void close_scope(Reader *r, const Scope *outer);

// The type of the value that is named here, or NONE if that is not known yet.
Term type_of_name(Reader *r, uint32_t position);

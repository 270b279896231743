// The children of a node's origin are the names of its values, so that these last from pass to pass.
#include "host/engine/explain/trace.h"

#include <inttypes.h>

#include "host/dialects/rules/compiler.h"
#include "host/text/print/single_op.h"
#include "host/text/syntax/characters.h"
#include "host/text/syntax/origins.h"
#include "ir/analysis/facts.h"
#include "ir/graph/links.h"

// Names.

static Term take_word(Trace *t) {
  Term name = string_attribute(&t->context->pool, text_span(t->word.at, t->word.length));
  t->word.length = 0;
  return name;
}

static void store_names(Unit *u, Node node, Span names) {
  if (is_origin(u->pool, u->location[node]))
    u->location[node] = make_origin(u->pool, origin_position(u->pool, u->location[node]), false, names);
}

// The position of an op may be that of its name, which follows its results.
static const char *start_of_results(const char *text, const char *name) {
  const char *start = name;
  for (char separator = '='; *name != '%'; separator = ',') {
    const char *at = start;
    while (at > text && is_class(at[-1], CHAR_SPACE)) at--;
    if (at == text || *--at != separator) break;
    while (at > text && (is_class(at[-1], CHAR_NAME | CHAR_SPACE) || at[-1] == ':')) at--;
    if (at == text || *--at != '%') break;
    start = at;
  }
  return start;
}

// From `%a, %b:2 = ...`.
static void take_result_names(Trace *t, Unit *u, Node op) {
  List *names = &t->line_names;
  names->count = 0;
  const char *start = start_of_results(t->text.at, t->text.at + origin_position(u->pool, u->location[op]));
  for (const char *at = start; *at == '%';) {
    const char *name = at, *end = skip_class(at + 1, CHAR_NAME);
    at = skip_class(end, CHAR_SPACE);
    uint64_t count = *at == ':' ? strtoull(at + 1, (char **)&at, 10) : 1;
    for (uint32_t i = 0; i < MINIMUM(count, result_count(u, op)); i++) {
      buffer_append(&t->word, name, (size_t)(end - name));
      if (count > 1) buffer_format(&t->word, "#%u", i);
      list_add(&t->storage, names, take_word(t));
    }
    at = skip_class(at, CHAR_SPACE);
    if (*at == ',') at = skip_class(at + 1, CHAR_SPACE);
  }
  u->location[op] = make_origin(u->pool, (uint32_t)(start - t->text.at), false, list_span(*names));
}

static Term *find_constant_name(List table, Term form) {
  for (uint32_t at = (uint32_t)hash_step(0, form) * 2;; at += 2) {
    Term *pair = &table.at[at & (table.count - 1)];
    if (!*pair || *pair == form) return pair;
  }
}

// `%c3_i32` tells its value, and `%cst` needs a number for that.
static Term name_of_constant(Trace *t, Term form) {
  if (t->constant_count * 4 >= t->constants.count) {
    List old = t->constants;
    t->constants.count = MAXIMUM(old.count * 2, 64);
    t->constants.at = NEW_ZEROED(&t->storage, Term, t->constants.count);
    for (uint32_t i = 0; i < old.count; i += 2)
      if (old.at[i]) memcpy(find_constant_name(t->constants, old.at[i]), &old.at[i], 2 * sizeof(Term));
  }
  Term *pair = find_constant_name(t->constants, form);
  if (*pair) return pair[1];
  Text hint = term_text(&t->context->pool, result_name_hint(t->context, &t->printing, form));
  if (hint.length && !text_is(hint, "cst"))
    buffer_format(&t->word, "%%%.*s", (int)hint.length, hint.at);
  else
    buffer_format(&t->word, "%%new%u", ++t->new_names);
  t->constant_count++;
  *pair = form;
  return pair[1] = take_word(t);
}

static Term name_of_value(Trace *t, const Unit *u, Value value) {
  if (t->names[value]) return t->names[value];
  Node node = owner_of(u, value);
  Span stored = term_children(u->pool, node < t->first_new_node ? u->location[node] : NONE);
  uint32_t index = result_index(u, value);
  bool is_label = opcode_of(u, node) == OP_BLOCK && value == label_of(u, node);
  if (stored.count == result_count(u, node) && index < stored.count &&
      kind_of(u->pool, stored.at[index]) == ATTRIBUTE_STRING)
    return t->names[value] = stored.at[index];
  if (is_plain_constant(u, node)) return t->names[value] = name_of_constant(t, u->form[node]);
  const char *label = is_label && node < t->first_new_node && is_origin(u->pool, u->location[node])
                          ? t->text.at + origin_position(u->pool, u->location[node])
                          : "";
  if (*label == '^')
    buffer_append(&t->word, label, (size_t)(skip_class(label + 1, CHAR_NAME) - label));
  else
    buffer_format(&t->word, "%cnew%u", is_label ? '^' : '%', ++t->new_names);
  return t->names[value] = take_word(t);
}

static void add_names_of_results(Trace *t, const Unit *u, Node node) {
  for (uint32_t i = 0; node && i < result_count(u, node); i++)
    list_add(&t->storage, &t->line_names, name_of_value(t, u, result(u, node, i)));
}

// Lines.

static void write_op_line(Trace *t, Buffer *out, char sign, const Unit *u, Node op) {
  uint32_t results = result_count(u, op), operands = operand_count(u, op) + successor_count(u, op);
  t->line_names.count = 0;
  add_names_of_results(t, u, op);
  for (uint32_t i = 0; i < operands; i++)
    list_add(&t->storage, &t->line_names, name_of_value(t, u, operand(u, op, i)));
  if (u->first_child[op]) add_names_of_results(t, u, entry_block(u, op, 0));
  Span all = list_span(t->line_names);
  buffer_format(out, "  %c ", sign);
  print_single_op(t->context, &t->printing, u, op,
                  (OpNames){subspan(all, 0, results), subspan(all, results, operands),
                            subspan(all, results + operands, all.count - results - operands)},
                  out);
  buffer_append_char(out, '\n');
}

static void write_heading(Trace *t, Term origin, const char *what) {
  const Pool *pool = &t->context->pool;
  if (t->path) buffer_format(t->out, "%s:", t->path);
  if (is_origin(pool, origin)) {
    uint32_t position = origin_position(pool, origin), line = 0;
    for (uint32_t count = t->line_starts.count; count > 1; count -= count / 2)
      if (t->line_starts.at[line + count / 2] <= position) line += count / 2;
    buffer_format(t->out, "%" PRIu64 ":%u:", t->lines_before + line + 1,
                  position - t->line_starts.at[line] + 1);
  }
  buffer_format(t->out, "%s%s\n", t->path || is_origin(pool, origin) ? " " : "", what);
}

static void write_replacement(Trace *t, const Unit *u, Value old, Value replacement) {
  Text from = term_text(u->pool, name_of_value(t, u, old)),
       to = term_text(u->pool, name_of_value(t, u, replacement));
  buffer_format(t->out, "    %.*s becomes %.*s\n", (int)from.length, from.at, (int)to.length, to.at);
}

// Events.

// Edits redirect the uses of a result, so one of those tells afterwards what has replaced it.
static void remember_op(Trace *t, Unit *u, Node op) {
  t->op = op;
  t->origin = u->location[op];
  t->first_node_of_rewrite = u->node_count;
  t->before.length = t->results.count = t->uses.count = 0;
  write_op_line(t, &t->before, '-', u, op);
  for (uint32_t i = 0; i < result_count(u, op); i++) {
    list_add(&t->storage, &t->results, result(u, op, i));
    list_add(&t->storage, &t->uses, u->probing ? NONE : u->first_use[result(u, op, i)]);
  }
}

static Value replacement_of(const Trace *t, const Unit *u, uint32_t index) {
  Value old = t->results.at[index], replacement = u->probing          ? u->new_value[old]
                                                  : t->uses.at[index] ? u->used_value[t->uses.at[index]]
                                                                      : NONE;
  return replacement == old ? NONE : replacement;
}

static void write_rewrite(Trace *t, const Unit *u) {
  write_heading(t, t->origin, rule_name(u->pool->rules, t->rule));
  buffer_append(t->out, t->before.at, t->before.length);
  for (Node node = t->first_node_of_rewrite; node < u->node_count; node++)
    if (is_op(u, node) && !is_erased(u, node)) write_op_line(t, t->out, '+', u, node);
  t->is_told[t->op] = is_erased(u, t->op);
  size_t start = t->out->length;
  if (!is_erased(u, t->op)) write_op_line(t, t->out, '+', u, t->op);
  if (t->out->length - start == t->before.length &&
      !memcmp(t->out->at + start + strlen("  +"), t->before.at + strlen("  -"),
              t->before.length - strlen("  -")))
    buffer_append_string(t->out, "    the change is inside or around this op\n");
  for (uint32_t i = 0; i < t->results.count; i++) {
    Value replacement = replacement_of(t, u, i);
    if (replacement) write_replacement(t, u, t->results.at[i], replacement);
  }
  t->rule = 0;
}

// No rule sees the ops that are dead or equal to others, so these are found when the pass has ended.
static void write_removed_ops(Trace *t, const Unit *u) {
  for (Node op = ROOT + 1; op < u->node_count; op++) {
    if (!is_op(u, op) || !is_erased(u, op) || t->is_told[op] || is_erased(u, u->parent[op])) continue;
    if (op >= t->first_new_node && is_plain_constant(u, op)) continue;
    bool is_merged = u->state[op] & NODE_REPLACED;
    write_heading(t, u->location[op], is_merged ? "merged" : "erased");
    write_op_line(t, t->out, '-', u, op);
    for (uint32_t i = 0; is_merged && i < result_count(u, op); i++)
      if (u->new_value[result(u, op, i)] != result(u, op, i))
        write_replacement(t, u, result(u, op, i), u->new_value[result(u, op, i)]);
  }
}

static void begin_unit(Trace *t, const Unit *u) {
  if (t->is_running) t->out->length = t->finished_length;
  t->finished_length = t->out->length;
  t->is_running = true;
  t->rule = 0;
  t->first_new_node = u->node_count;
  arena_clear(&t->scratch);
  t->names = NEW_ZEROED(&t->scratch, Term, u->value_capacity);
  t->is_told = NEW_ZEROED(&t->scratch, bool, u->node_capacity);
}

static void end_unit(Trace *t, Unit *u) {
  write_removed_ops(t, u);
  for (Node node = ROOT + 1; node < u->node_count; node++) {
    if (is_erased(u, node) || !result_count(u, node)) continue;
    if (node < t->first_new_node && !t->names[result(u, node, 0)]) continue;
    t->line_names.count = 0;
    add_names_of_results(t, u, node);
    store_names(u, node, list_span(t->line_names));
  }
  t->is_running = false;
}

static void observe_for_trace(Run *run, RunEvent event, Node op, uint32_t rule) {
  Trace *t = (Trace *)run->observer;
  Unit *u = run->unit;
  if (!u->location) return;
  switch (event) {
  case RUN_BEGINS: begin_unit(t, u); break;
  case TURN_BEGINS: remember_op(t, u, op); break;
  case RULE_MATCHES:
    if (u->probing) remember_op(t, u, op);
    t->rule = rule;
    break;
  case STEP_ENDS:
    if (t->rule) write_rewrite(t, u);
    break;
  case RUN_ENDS: end_unit(t, u); break;
  }
}

void begin_trace(Trace *t, Module *module) {
  t->observer.notify = observe_for_trace;
  list_add(&t->storage, &t->line_starts, 0);
  for (uint32_t i = 0; i < t->text.length; i++)
    if (t->text.at[i] == '\n') list_add(&t->storage, &t->line_starts, i + 1);
  for (uint32_t index = 0; index < module->unit_count; index++) {
    Unit u = view_unit(t->context, module, index);
    for (Node node = ROOT; node < u.node_count; node++)
      if (is_op(&u, node) && is_origin(u.pool, u.location[node])) take_result_names(t, &u, node);
  }
}

void free_trace(Trace *t) {
  arena_free(&t->storage);
  arena_free(&t->scratch);
  buffer_free(&t->before);
  buffer_free(&t->word);
}

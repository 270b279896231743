// The syntax of nested pipelines, and which units each level of one selects.
#include "host/engine/passes.h"
#include "host/support/text.h"

Text take_item(Text *rest, const char *separators) {
  Text whole = *rest;
  uint32_t end = 0;
  int64_t depth = 0;
  char quote = 0;
  for (; end < whole.length && depth >= 0; end++) {
    char character = whole.at[end];
    if (quote || character == '"' || character == '\'')
      quote = !quote ? character : character == quote ? 0 : quote;
    else if (!depth && strchr(separators, character))
      break;
    else
      depth += (character == '(' || character == '{') - (character == ')' || character == '}');
  }
  if (depth || quote)
    fail(FAILURE_INPUT, NULL, "unbalanced brackets or quotes in '%.*s'", (int)whole.length, whole.at);
  uint32_t next = MINIMUM(end + 1, whole.length);
  *rest = text_span(whole.at + next, whole.length - next);
  return trim(text_span(whole.at, end));
}

static uint32_t find_anchor(WavefoldPipeline *pipeline, uint32_t parent, Text name) {
  for (uint32_t i = 1; i <= pipeline->last_anchor; i++)
    if (pipeline->anchors[i].parent == parent && text_is(name, pipeline->anchors[i].name)) return i;
  if (pipeline->last_anchor + 1 == MAX_ANCHORS)
    fail(FAILURE_INPUT, NULL, "a pipeline may have at most %d different nested parts", MAX_ANCHORS - 1);
  Anchor *anchor = &pipeline->anchors[pipeline->last_anchor + 1];
  if (name.length >= sizeof anchor->name || !(text_is(name, "any") || memchr(name.at, '.', name.length)))
    fail(FAILURE_INPUT, NULL, "expected an op's name or 'any' before '(', not '%.*s'", (int)name.length,
         name.at);
  anchor->parent = parent;
  memcpy(anchor->name, name.at, name.length);
  return ++pipeline->last_anchor;
}

static void parse_items(WavefoldPipeline *pipeline, uint32_t anchor, Text items, bool is_top_level) {
  while ((items = trim(items)).length) {
    Text item = take_item(&items, ","), rest = item, name = take_item(&rest, "({");
    char last = item.length ? item.at[item.length - 1] : 0, opening = rest.length ? rest.at[-1] : 0;
    if (opening && last != (opening == '(' ? ')' : '}'))
      fail(FAILURE_INPUT, NULL, "expected ',' after the brackets in '%.*s'", (int)item.length, item.at);
    Text inside = text_span(rest.at, rest.length - !!opening);
    if (opening != '(')
      add_named_pass(pipeline, anchor, name, inside);
    else if (is_top_level && (text_is(name, "builtin.module") || text_is(name, "any")))
      parse_items(pipeline, anchor, inside, false);
    else
      parse_items(pipeline, find_anchor(pipeline, anchor, name), inside, false);
  }
}

void parse_pipeline(WavefoldPipeline *pipeline, const char *text) {
  parse_items(pipeline, 0, text_of(text), true);
}

static Text name_of_op(const Unit *u, Node op) {
  Term name = form_of(u, op)->name;
  return name ? term_text(u->pool, name) : text_of(opcode_name(opcode_of(u, op)));
}

static void select_among_children(Context *context, const WavefoldPipeline *pipeline, Module *module,
                                  uint32_t parent, uint32_t anchor);

static void select_op(Context *context, const WavefoldPipeline *pipeline, Module *module, const Unit *u,
                      Node op, uint32_t anchor) {
  const char *wanted = pipeline->anchors[anchor].name;
  if (opcode_of(u, op) != OP_UNIT) {
    if (text_is(name_of_op(u, op), wanted))
      fail(FAILURE_INPUT, NULL, "cannot run passes on '%s' alone: it is not known to be a function or module",
           wanted);
    return;
  }
  uint32_t index = nested_unit(u, op);
  Unit nested = view_unit(context, module, index);
  if (strcmp(wanted, "any") != 0 && !text_is(name_of_op(&nested, ROOT), wanted)) return;
  module->units[index].anchors |= 1U << anchor;
  select_among_children(context, pipeline, module, index, anchor);
}

static void select_among_children(Context *context, const WavefoldPipeline *pipeline, Module *module,
                                  uint32_t parent, uint32_t anchor) {
  Unit u = view_unit(context, module, parent);
  for (uint32_t inner = anchor + 1; inner <= pipeline->last_anchor; inner++) {
    if (pipeline->anchors[inner].parent != anchor) continue;
    FOR_CHILDREN (&u, region, ROOT)
      FOR_CHILDREN (&u, block, region)
        FOR_CHILDREN (&u, op, block) select_op(context, pipeline, module, &u, op, inner);
  }
}

void assign_anchors(Context *context, const WavefoldPipeline *pipeline, Module *module) {
  for (uint32_t i = 0; i < module->unit_count; i++) module->units[i].anchors = 1;
  if (!pipeline->last_anchor) return;
  select_among_children(context, pipeline, module, 0, 0);
  // A pass that runs on an op runs on all inside it.
  for (ModuleUnit *unit = module->units; unit < module->units + module->unit_count; unit++)
    if (unit->parent != NO_UNIT) unit->anchors |= module->units[unit->parent].anchors;
}

// The structure of the text: the top level, ops, regions and blocks.
#include <stdio.h>

#include "host/text/read/boundaries.h"
#include "host/text/read/builder.h"
#include "host/text/read/checks.h"
#include "host/text/read/globals.h"
#include "host/text/read/line_memory.h"
#include "host/text/read/locations.h"
#include "host/text/read/releases.h"

enum { MAX_RESULTS = 1 << 20 };

// `%a, %b:2 =`, as pairs of a position and a count.
static uint32_t parse_result_names(Reader *r, List *names) {
  uint64_t total = 0;
  if (*r->at != '%') return 0;
  do {
    list_add(&r->scratch, names, parse_value_name(r));
    const char *start = r->at;
    int64_t count = accept(r, ':') ? parse_integer(r) : 1;
    if (count < 1) fail_at(start, "invalid number of results");
    if ((total += (uint64_t)count) > MAX_RESULTS)
      fail_at(start, "an op may have at most %d results", MAX_RESULTS);
    list_add(&r->scratch, names, (uint32_t)count);
  } while (accept(r, ','));
  expect(r, '=');
  return (uint32_t)total;
}

// A stray word after an op must not pass for another op.
static void check_bare_name(Reader *r, Text name, const char *last_token_end, bool is_known) {
  if (r->after_cached_line && last_token_end[-1] != '=' && is_past_op(r, name.at, true) != IS)
    fail_at(name.at, "this may continue the line before");
  bool stands_first = last_token_end == r->text || strchr("={:", last_token_end[-1]) ||
                      has_line_break(last_token_end, name.at);
  if (!is_known && text_is(name, "loc")) fail_at(name.at, "this location belongs to no op");
  bool may_be_op = r->scope.may_have_bare_ops && stands_first && !r->scope.needs_prefixes;
  if (r->scope.owner != OP_UNKNOWN || !(is_known || may_be_op))
    fail_at(name.at, "custom op '%.*s' is unknown", (int)name.length, name.at);
}

static void parse_op_name(Reader *r, OpState *op) {
  const char *last_token_end = r->token_end;
  op->start = r->at;
  op->is_generic = *r->at == '"';
  if (!op->is_generic && !peek_word(r).length) {
    r->token_end = r->at;
    fail_expected(r, "an operation");
  }
  Text name = op->is_generic ? parse_string(r) : parse_word(r);
  if (!name.length) fail_at(op->start, "empty operation name is invalid");
  bool is_bare = op->is_bare = !op->is_generic && !has_dialect_prefix(name);
  OpIdentity identity = identify_op(r, name, is_bare);
  if (is_bare && identity.opcode == OP_UNKNOWN) check_bare_name(r, name, last_token_end, identity.is_known);
  op->signature = signature_of(r->context, identity.first_row);
  op->parts.opcode = OP_UNKNOWN;
  op->parts.name = identity.name;
  op->parts.traits = identity.description.traits;
  op->manifest_dialect = identity.description.default_dialect;
  // In another region the name would mean something else.
  if (is_bare) op->parts.traits &= ~(Traits)CONSTANT;
}

static void place_form(Reader *r, Node node, Term term) {
  const Form *form = form_at(r->pool, term);
  reserve_rows(r, form->result_count, form->operand_count + form->successor_count);
  assign_form(r->builder, node, term);
}

static void append_stub(Reader *r, uint32_t unit, const char *start) {
  reserve_rows(r, 0, 0);
  r->builder->unit.flags |= UNIT_HAS_STUBS;
  for (RESERVE(r->stubs, r->stub_capacity, unit + 1); r->stub_count <= unit; r->stub_count++)
    r->stubs[r->stub_count] = stub_form(r->pool, r->stub_count);
  assign_form(r->builder, append_op(r, start), r->stubs[unit]);
}

static void bind_names(Reader *r, const OpState *op, List operands) {
  List results = op->result_names;
  const Unit *u = &r->builder->unit;
  const Form *form = form_of(u, op->node);
  if (results.count && op->named_results != form->result_count)
    fail_at(r->text + results.at[0], "operation defines %u results but was provided %u to bind",
            form->result_count, op->named_results);
  Use use = u->first_operand[op->node];
  for (uint32_t i = 0; i < operands.count; i++)
    bind_use(r, use++, name_at(r->text + operands.at[i]), form_operand_types(form).at[i]);
  for (uint32_t i = 0; i < op->successors.count; i++)
    bind_use(r, use++, name_at(r->text + op->successors.at[i]), NONE);
  Value value = u->first_result[op->node];
  for (uint32_t i = 0; i < results.count; value += results.at[i + 1], i += 2)
    define_name_at(r, results.at[i], value, results.at[i + 1]);
}

static void begin_op(Reader *r, OpState *op) {
  r->after_cached_line = false;
  if (op->parts.traits & UNIT) {
    begin_unit(r, op->start);
    op->node = ROOT;
  } else {
    reserve_rows(r, 0, 0);
    op->node = append_op(r, op->start);
  }
}

static void end_op(Reader *r, const OpState *op, Term form, List operands) {
  bool is_unit = op->parts.traits & UNIT;
  Term location = *r->at == 'l' ? parse_optional_location(r) : NONE;
  if (location) r->builder->unit.location[op->node] = location;
  if (is_unit && (operands.count || op->successors.count || op->parts.result_types.count))
    fail_op(r, op, "cannot have operands, successors or results");
  place_form(r, op->node, form);
  bind_names(r, op, operands);
  if (op->parts.region_count) check_regions(r, op);
  if (is_unit) append_stub(r, end_unit(r), op->start);
}

// Gives false if the line is no known header, or if the op goes on after its region. Then the parser must
// read the op from its start, and `op` has no more than that region.
static bool read_by_cached_header(Reader *r, const ScannedLine *line, OpState *op) {
  const char *start = r->at, *last_token_end = r->token_end;
  List operands = {0};
  Arguments arguments = {0};
  Term form = recall_header(r, line, op, &operands, &arguments);
  if (!form) return false;
  op->start = start;
  op->parts.opcode = form_at(r->pool, form)->opcode;
  op->signature = signature_of(r->context, op->parts.opcode);
  op->parts.traits = op->signature->traits;
  begin_op(r, op);
  parse_region(r, op, &arguments);
  bool starts_line = has_line_break(r->token_end, r->at);
  if (!(starts_line && *r->at == '%') && is_past_op(r, r->at, starts_line) != IS) {
    *op = (OpState){.node = op->node, .last_region = op->last_region, .header.end = r->token_end};
    r->at = start;
    r->token_end = last_token_end;
    return false;
  }
  while (op->parts.region_count < form_at(r->pool, form)->region_count) add_region(r, op, false);
  end_op(r, op, form, operands);
  return true;
}

// Whether the cache can read the op's region with no more than its opcode, and the parser can take over
// after.
static bool has_plain_header(const OpState *op) {
  const Signature *signature = op->signature;
  return !op->is_generic && is_built_in(op->parts.opcode) && !(op->parts.traits & LENIENT) &&
         !signature->since && !signature->until && !op->parts.style &&
         op->parts.traits == signature->traits &&
         (!op->manifest_dialect.length || signature->hooks->default_dialect);
}

static void read_by_parser(Reader *r, const ScannedLine *line, OpState *op) {
  const char *start = r->at;
  List operands = {0};
  r->uncacheable = op->node;
  r->merges_names = r->depends_on_scope = false;
  r->alias_uses = 0;
  op->named_results = parse_result_names(r, &op->result_names);
  parse_op_name(r, op);
  if (!op->node) begin_op(r, op);
  Term form = parse_by_rows(r, op, &operands);
  const char *end = r->token_end;
  end_op(r, op, form, operands);
  note_release_of_op(r, op, form);
  if (!line) return;
  if (!op->parts.region_count && !(op->parts.traits & UNIT))
    remember_line(r, line, op, form, list_span(operands), end);
  else if (op->header.end == end && has_plain_header(op))
    remember_header(r, start, op, form, list_span(operands));
}

static void parse_op(Reader *r, const ScannedLine *line) {
  Arena mark = r->scratch;
  OpState op = {0};
  if (!line || !read_by_cached_header(r, line, &op)) read_by_parser(r, line, &op);
  arena_rewind(&r->scratch, &mark);
}

// Reads ops until something else comes.
static void parse_ops(Reader *r) {
  for (;;) {
    const ScannedLine *line = r->use_cache ? read_cached_ops(r) : NULL;
    if (!*r->at || *r->at == '}' || *r->at == '^') return;
    if (r->scope.depth == 1 && (*r->at == '#' || *r->at == '!' || *r->at == '{')) return;
    parse_op(r, line);
  }
}

static void begin_block(Reader *r, const Arguments *arguments, const char *start) {
  Unit *u = &r->builder->unit;
  if (r->scope.block) {
    u->flags |= UNIT_HAS_BRANCHES;
    r->builder->has_inner_branches |= r->scope.region != u->first_child[ROOT];
  }
  reserve_rows(r, arguments->types.count + 1, 0);
  Node block = r->scope.block = append_node(r, r->scope.region, r->scope.block, start);
  r->scope.last_op = NONE;
  u->definer[u->value_count] = block;
  u->value_type[u->value_count++] = NONE;
  Term *form = &r->recent_blocks[arguments->types.count > 0];
  if (!*form || !same_span(form_result_types(form_at(r->pool, *form)), list_span(arguments->types)))
    *form = block_form(r->pool, &r->scratch, list_span(arguments->types));
  assign_form(r->builder, block, *form);
  for (uint32_t i = 0; i < arguments->names.count; i++)
    define_name_at(r, arguments->names.at[i], result(u, block, i), 1);
  if (arguments->may_be_redefined) r->scope.unique_from = r->scope.depth + 1;
  if (r->options.keep_locations) u->location[block] = refer_to_arguments(r, list_span(arguments->names));
}

static void parse_block_header(Reader *r) {
  Arena mark = r->scratch;
  const char *start = r->at;
  Arguments arguments = {0};
  advance_to(r, start + name_at(start).length);
  for (bool more = *r->at == '(' && begin_list(r, '(', ')'); more; more = continue_list(r, ')')) {
    uint32_t name = parse_value_name(r);
    expect(r, ':');
    add_argument(r, &arguments, name, parse_type(r));
    parse_optional_location(r);
  }
  expect(r, ':');
  begin_block(r, &arguments, start);
  define_name_at(r, position_of(r, start), label_of(&r->builder->unit, r->scope.block), 1);
  arena_rewind(&r->scratch, &mark);
}

static Node begin_region(Reader *r, OpState *op) {
  reserve_rows(r, 0, 0);
  op->last_region = append_node(r, op->node, op->last_region, r->at);
  assign_form(r->builder, op->last_region, r->pool->region_form);
  open_scope(r, op->last_region, op);
  op->parts.region_count++;
  return op->last_region;
}

// Supplies the block and the terminator that custom syntax may leave out.
static void complete_region(Reader *r, const OpState *op) {
  RegionRule rule = region_rule(op->signature, op->parts.region_count - 1);
  Opcode terminator = rule.terminator;
  bool is_container = !(op->parts.traits & FOREIGN) && op->parts.traits & NO_TERMINATOR;
  if (!r->scope.block && (rule.has_one_block || is_container)) begin_block(r, &(Arguments){0}, op->start);
  if (!terminator || has_trait(&r->builder->unit, r->scope.last_op, TERMINATOR)) return;
  reserve_rows(r, 0, 0);
  Node node = append_op(r, op->start);
  if (form_at(r->pool, r->recent_terminator)->opcode == terminator) {
    assign_form(r->builder, node, r->recent_terminator);
    return;
  }
  const Signature *signature = signature_of(r->context, terminator);
  OpState implicit = {
      .signature = signature, .start = op->start, .node = node, .parts = parts_for(signature)};
  for (uint32_t i = 0; i < signature->region_rules && signature->regions[i].arity == ONE; i++)
    add_region(r, &implicit, true);
  implicit.groups = NEW_ZEROED(&r->scratch, GroupState, signature->group_count);
  Term form = signature->traits & FOREIGN ? finish_form(r, &implicit, &(List){0})
                                          : intern_form(r->pool, &r->scratch, &implicit.parts);
  place_form(r, node, form);
  if (!implicit.parts.region_count) r->recent_terminator = form;
}

static Node skip_region(Reader *r, OpState *op, bool is_spelled) {
  if (is_spelled && *r->at != '{') fail_expected_punctuation(r, '{');
  if (is_spelled) advance_to(r, skip_braces(r->at));
  op->parts.region_count++;
  return NONE;
}

Node add_region(Reader *r, OpState *op, bool has_block) {
  if (op->is_trial) return skip_region(r, op, false);
  Scope outer = r->scope;
  Node region = begin_region(r, op);
  if (has_block) complete_region(r, op);
  r->uncacheable |= has_block;
  close_scope(r, &outer);
  return region;
}

static Node read_region(Reader *r, OpState *op, const Arguments *arguments) {
  Scope outer = r->scope;
  Node region = begin_region(r, op);
  expect(r, '{');
  if (arguments && arguments->names.count) {
    if (arguments->names.count != arguments->types.count)
      fail_op(r, op, "has different numbers of region arguments and types");
    if (*r->at == '^') fail_at(r->at, "invalid block name in region with named arguments");
    begin_block(r, arguments, r->at);
  } else if (*r->at != '^' && *r->at != '}') {
    begin_block(r, &(Arguments){0}, r->at);
  }
  if (r->scope.block) parse_ops(r);
  while (*r->at == '^') {
    parse_block_header(r);
    parse_ops(r);
  }
  r->builder->position[region] = position_of(r, r->at);
  expect(r, '}');
  r->after_cached_line = false;
  if (!op->is_generic) complete_region(r, op);
  close_scope(r, &outer);
  return region;
}

Node parse_region(Reader *r, OpState *op, const Arguments *arguments) {
  if (op->is_trial) return skip_region(r, op, true);
  bool is_first = !op->parts.region_count;
  if (is_first && op->header.end) {
    advance_to(r, op->header.end);
    op->parts.region_count++;
    return op->last_region;
  }
  // What the ops inside note for the cache of lines says nothing about this one.
  const char *opening = r->at;
  bool uncacheable = r->uncacheable, merges_names = r->merges_names, depends_on_scope = r->depends_on_scope;
  uint32_t alias_uses = r->alias_uses;
  Node region = read_region(r, op, arguments);
  r->uncacheable = uncacheable;
  r->merges_names = merges_names;
  r->depends_on_scope = depends_on_scope;
  r->alias_uses = alias_uses;
  if (is_first) op->header = (Header){opening, r->token_end, arguments ? *arguments : (Arguments){0}};
  return region;
}

void rotate_regions(Reader *r, OpState *op) {
  if (op->is_trial) return;
  Unit *u = &r->builder->unit;
  Node last = op->last_region, first = u->first_child[op->node], before_last = first;
  if (first == last) return;
  while (u->next[before_last] != last) before_last = u->next[before_last];
  u->next[op->last_region = before_last] = NONE;
  u->next[u->first_child[op->node] = last] = first;
}

// The text is wrapped in a module, unless it is one module already.
static bool unwrap_sole_module(Reader *r) {
  Module *module = r->module;
  Unit wrapper = view_unit(r->context, module, 0);
  Node op = wrapper.first_child[entry_block(&wrapper, ROOT, 0)];
  if (opcode_of(&wrapper, op) != OP_UNIT || wrapper.next[op]) return false;
  Unit inner = view_unit(r->context, module, 1);
  if (opcode_of(&inner, ROOT) != OP_BUILTIN_MODULE) return false;
  // Units keep their numbers, so the wrapper's place goes to the module and the module's is left empty.
  module->ops_read--;
  module->units[0] = module->units[1];
  module->units[0].parent = NO_UNIT;
  module->units[1] = (ModuleUnit){.parent = NO_UNIT};
  for (uint32_t i = 2; i < module->unit_count; i++)
    if (module->units[i].parent == 1) module->units[i].parent = 0;
  return true;
}

// Another chunk can get a definition only if that is a line of its own.
static void parse_alias_line(Reader *r) {
  const char *start = r->at;
  parse_alias_definition(r);
  if (r->options.chunk_kind &&
      ((start > r->text && start[-1] != '\n') || memchr(start, '\n', (size_t)(r->token_end - start)) ||
       !has_line_break(r->token_end, r->at)))
    fail_at(start, "this definition is not a line of its own");
}

static void forget_names(Reader *r) {
  NameTable *tables[] = {&r->names, &r->aliases, &r->location_aliases, &r->header_names};
  for (size_t i = 0; i < COUNT_OF(tables); i++) close_all_name_scopes(tables[i]);
}

static void parse_top_level(void *argument) {
  Reader *r = argument;
  clear_module(r->module);
  arena_clear(&r->scratch);
  forget_names(r);
  forget_recent_types(&r->recent);
  r->scope = (Scope){0};
  r->term_depth = r->builder_depth = r->pending_count = 0;
  r->after_cached_line = false;
  advance_to(r, r->text);

  OpState wrapper = {.signature = signature_of(r->context, OP_BUILTIN_MODULE),
                     .start = r->text,
                     .node = ROOT,
                     .parts = form_parts(OP_BUILTIN_MODULE)};
  begin_unit(r, r->text);
  begin_region(r, &wrapper);
  begin_block(r, &(Arguments){0}, r->text);
  for (parse_ops(r); r->at < r->end; parse_ops(r)) {
    Arena mark = r->scratch;
    if (*r->at == '#' || *r->at == '!')
      parse_alias_line(r);
    else if (!strncmp(r->at, "{-#", 3))
      parse_resources(r);
    else
      parse_op(r, NULL);
    arena_rewind(&r->scratch, &mark);
  }
  close_scope(r, &(Scope){0});
  place_form(r, ROOT, intern_form(r->pool, &r->scratch, &wrapper.parts));
  check_regions(r, &wrapper);
  end_unit(r);
  if (!r->options.chunk_kind && !r->options.may_lack_symbols)
    resolve_symbols(r->module->symbols, r->text, &r->scratch);
  if (r->options.keep_locations) resolve_locations(r);
  bool is_unwrapped = r->options.chunk_kind != CHUNK_OF_TOP_LEVEL && unwrap_sole_module(r);
  if (r->options.chunk_kind == CHUNK_OF_MODULE && !is_unwrapped) fail_at(r->text, "this is not one module");
  link_constant_globals(r->context, &r->scratch, r->module);
}

static bool try_reading(Reader *r, bool use_cache, Failure *failure) {
  r->use_cache = use_cache;
  assume_releases(r);
  if (attempt(parse_top_level, r, failure)) return true;
  if (failure->kind != FAILURE_INPUT) fail_again(failure);
  return false;
}

// Names the remedies if they would get past this failure.
static _Noreturn void fail_with_remedies(Reader *r, Failure *failure) {
  Failure next;
  bool may_help = !r->options.keeps_unreadable_ops && !r->options.chunk_kind;
  r->options.keeps_unreadable_ops = true;
  if (may_help && (try_reading(r, false, &next) || next.at > failure->at)) {
    size_t length = strlen(failure->message);
    snprintf(failure->message + length, sizeof failure->message - length,
             "; if that is how your MLIR spells the op, import its .td files with wavefold-import-dialect, "
             "or pass --keep-unreadable-ops");
  }
  fail_again(failure);
}

void read_module(Context *context, Text text, const ReadOptions *options, Module *module) {
  Reader *r = context->reader;
  r->text = text.at;
  r->end = text.at + text.length;
  r->options = *options;
  r->module = module;
  settle_pool(r->pool);
  // The cache takes each line for a whole op. Where that ends in an error, the parser alone has the last
  // word.
  Failure failure;
  if (!try_reading(r, true, &failure) && !try_reading(r, false, &failure)) fail_with_remedies(r, &failure);
  if (settle_releases(r)) return;
  r->use_cache = false;
  parse_top_level(r);
  settle_releases(r);
}

void create_reader(Context *context, TermQuoter *quote_term) {
  Reader *r = context->reader = allocate_zeroed(1, sizeof *r);
  r->context = context;
  r->quote_term = quote_term;
  r->pool = &context->pool;
  create_line_cache(r);
  forget_names(r); // The types of rows are read before any module.
}

void destroy_reader(Reader *r) {
  if (!r) return;
  for (size_t i = 0; i < COUNT_OF(r->builders); i++) free_builder(r->builders[i]);
  destroy_line_cache(r->cache);
  arena_free(&r->scratch);
  free(r->names.entries);
  free(r->aliases.entries);
  free(r->location_aliases.entries);
  free(r->header_names.entries);
  free(r->pending);
  free(r->stubs);
  free(r);
}

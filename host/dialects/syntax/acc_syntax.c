#include "host/dialects/syntax/syntax.h"
#include "ir/graph/slots/acc.h"

// acc.compute_region

static void parse_compute_region(Reader *r, OpState *op, const uint8_t *unused) {
  Arguments arguments = {0};
  if (accept_keyword(r, "launch")) parse_assignments(r, op, COMPUTE_LAUNCH, &arguments);
  while (arguments.types.count < arguments.names.count)
    list_add(&r->scratch, &arguments.types, r->pool->index_type);
  if (accept_keyword(r, "ins")) {
    parse_assignments(r, op, COMPUTE_INS, &arguments);
    expect(r, ':');
    expect(r, '(');
    parse_group_types(r, op, COMPUTE_INS);
    expect(r, ')');
    list_extend(&r->scratch, &arguments.types, list_span(op->groups[COMPUTE_INS].types));
  }
  parse_arrow_types(r, op, COMPUTE_GROUPS);
  parse_region(r, op, &arguments);
}

static void print_compute_region(Printer *p, const uint8_t *unused) {
  Segment launch = segment_of(p, COMPUTE_LAUNCH), ins = segment_of(p, COMPUTE_INS);
  if (launch.count) {
    print(p, " launch");
    print_assignments(p, launch.first, launch);
  }
  if (ins.count) {
    print(p, " ins");
    print_assignments(p, ins.first, ins);
    print(p, " : (");
    print_types(p, types_of_group(p, COMPUTE_INS));
    print(p, ")");
  }
  if (p->form->result_count) {
    print(p, " -> ");
    print_result_types(p, form_result_types(p->form));
  }
  print(p, " ");
  print_region(p, 0, PRINT_TERMINATOR);
}

static const char *check_compute_region(Unit *u, Node op) {
  Span passed = form_operand_types(form_of(u, op));
  passed.count -= operand_group(u, op, COMPUTE_STREAM).count;
  return may_be_same_types(u->pool, result_types(u, entry_block(u, op, 0)), passed)
             ? NULL
             : "needs an argument of its body, of the same type, for each launch and ins operand";
}

// Clauses, which come in any order and once at most.

typedef struct {
  const char *keyword;
  void (*parse)(Reader *r, OpState *op);
} Clause;

static void parse_clauses(Reader *r, OpState *op, const Clause *clauses, size_t count) {
  uint32_t taken = 0;
  for (size_t i = 0; i < count;) {
    if (taken >> i & 1 || !accept_keyword(r, clauses[i].keyword)) {
      i++;
      continue;
    }
    clauses[i].parse(r, op);
    taken |= 1U << i;
    i = 0;
  }
}

// `%a, %b : i32, i64`, as the group's next operands. Gives their number.
static uint32_t parse_typed_operands(Reader *r, OpState *op, uint32_t group) {
  GroupState *state = &op->groups[group];
  uint32_t first = state->names.count;
  do parse_operand(r, op, group);
  while (accept(r, ','));
  for (uint32_t i = first; i < state->names.count; i++) {
    expect(r, i == first ? ':' : ',');
    add_type(r, op, group, parse_type(r));
  }
  return state->names.count - first;
}

static void parse_operand_clause(Reader *r, OpState *op, uint32_t group) {
  expect(r, '(');
  parse_typed_operands(r, op, group);
  expect(r, ')');
}

static void print_typed_operands(Printer *p, Segment operands) {
  print_operands(p, operands);
  print(p, " : ");
  print_types(p, subspan(form_operand_types(p->form), operands.first, operands.count));
}

static void print_operand_clause(Printer *p, const char *opening, Segment operands) {
  if (!operands.count) return;
  print(p, opening);
  print_typed_operands(p, operands);
  print(p, ")");
}

static void print_condition(Printer *p, uint32_t group) {
  if (!segment_of(p, group).count) return;
  print(p, " if(");
  print_group(p, group);
  print(p, ")");
}

// acc.kernel_environment

static Term default_device_type(Reader *r) {
  return intern(r->pool, ATTRIBUTE_OPAQUE, 0, span(NULL, 0), ANY_DEVICE_TYPE, strlen(ANY_DEVICE_TYPE));
}

// `[#acc.device_type<nvidia>]`, if it comes next.
static Term parse_device_type(Reader *r) {
  if (!accept(r, '[')) return default_device_type(r);
  Term type = parse_attribute(r);
  expect(r, ']');
  return type;
}

static void print_device_type(Printer *p, uint32_t slot, uint32_t index) {
  Term type = term_child(p->pool, slot_value(p, slot), index);
  if (is_default_device_type(p->pool, type)) return;
  print(p, " [");
  print_attribute(p, type);
  print(p, "]");
}

// A clause without operands holds for the default device type, or for those that it lists first. Gives
// whether operands follow.
static bool parse_clause_opening(Reader *r, OpState *op, uint32_t only_slot) {
  if (!accept(r, '(')) {
    Term type = default_device_type(r);
    op->parts.attributes[only_slot] = array_attribute(r->pool, span(&type, 1));
    return false;
  }
  if (*r->at != '[') return true;
  op->parts.attributes[only_slot] = parse_attribute(r);
  return continue_list(r, ')');
}

// Gives whether it has left a parenthesis open for operands.
static bool print_clause_opening(Printer *p, const char *keyword, uint32_t only_slot, uint32_t operands) {
  Span only = term_children(p->pool, slot_value(p, only_slot));
  if (!only.count && !operands) return false;
  print(p, keyword);
  if (!operands && only.count == 1 && is_default_device_type(p->pool, only.at[0])) return false;
  print(p, "(");
  if (only.count) {
    print_attribute(p, slot_value(p, only_slot));
    print(p, operands ? ", " : ")");
  }
  return operands;
}

static void parse_data(Reader *r, OpState *op) { parse_operand_clause(r, op, ENVIRONMENT_DATA); }

// `async(%a : i32 [#acc.device_type<nvidia>], %b : i32)`
static void parse_async_queues(Reader *r, OpState *op) {
  List types = {0};
  for (bool more = parse_clause_opening(r, op, ASYNC_ONLY); more; more = continue_list(r, ')')) {
    parse_operand(r, op, ENVIRONMENT_ASYNC);
    expect(r, ':');
    add_type(r, op, ENVIRONMENT_ASYNC, parse_type(r));
    list_add(&r->scratch, &types, parse_device_type(r));
  }
  if (types.count) op->parts.attributes[ASYNC_DEVICE_TYPES] = array_attribute(r->pool, list_span(types));
}

static void print_async_queues(Printer *p) {
  Segment queues = segment_of(p, ENVIRONMENT_ASYNC);
  if (!print_clause_opening(p, " async", ASYNC_ONLY, queues.count)) return;
  for (uint32_t i = 0; i < queues.count; i++) {
    print_comma(p, i);
    print_typed_operands(p, (Segment){queues.first + i, 1});
    print_device_type(p, ASYNC_DEVICE_TYPES, i);
  }
  print(p, ")");
}

// `{devnum: %device : i32, %a : i32} [#acc.device_type<nvidia>], {%b : i32})`
static void parse_wait_lists(Reader *r, OpState *op) {
  IntegerList sizes = {0};
  List types = {0}, has_devices = {0};
  do {
    expect(r, '{');
    bool has_device = accept_keyword(r, "devnum");
    if (has_device) expect(r, ':');
    int64_t size = 0;
    do size += parse_typed_operands(r, op, ENVIRONMENT_WAITS);
    while (continue_list(r, '}'));
    integers_add(&r->scratch, &sizes, size);
    list_add(&r->scratch, &has_devices, bool_attribute(r->pool, has_device));
    list_add(&r->scratch, &types, parse_device_type(r));
  } while (continue_list(r, ')'));
  Term *slots = op->parts.attributes;
  slots[WAIT_LIST_SIZES] = integers_attribute(r->pool, r->pool->i32_type, integers_of(sizes));
  slots[WAIT_DEVICE_TYPES] = array_attribute(r->pool, list_span(types));
  slots[WAIT_HAS_DEVICE] = array_attribute(r->pool, list_span(has_devices));
  if (!slots[WAIT_ONLY]) slots[WAIT_ONLY] = array_attribute(r->pool, span(NULL, 0));
}

static void print_wait_lists(Printer *p, uint32_t next) {
  Integers sizes = term_integers(p->pool, slot_value(p, WAIT_LIST_SIZES));
  for (uint32_t list = 0; list < sizes.count; list++) {
    print_comma(p, list);
    print(p, wait_list_has_device(p->pool, p->form, list) ? "{devnum: " : "{");
    for (uint32_t i = 0; i < sizes.at[list]; i++) {
      print_comma(p, i);
      print_typed_operands(p, (Segment){next++, 1});
    }
    print(p, "}");
    print_device_type(p, WAIT_DEVICE_TYPES, list);
  }
}

// LLVM 23, which has acc.compute_region, spells `wait(%a, %b : i32, i32) wait_devnum(%device : i32)`.
static void parse_waits(Reader *r, OpState *op) {
  if (!parse_clause_opening(r, op, WAIT_ONLY)) return;
  if (*r->at == '{') {
    parse_wait_lists(r, op);
    return;
  }
  parse_typed_operands(r, op, ENVIRONMENT_WAITS);
  expect(r, ')');
}

static void move_last_to_front(List *list) {
  uint32_t last = list->at[list->count - 1];
  memmove(list->at + 1, list->at, (list->count - 1) * sizeof last);
  list->at[0] = last;
}

static void parse_environment_device(Reader *r, OpState *op) {
  expect(r, '(');
  if (parse_typed_operands(r, op, ENVIRONMENT_WAITS) != 1) fail_op(r, op, "takes one device number");
  expect(r, ')');
  move_last_to_front(&op->groups[ENVIRONMENT_WAITS].names);
  move_last_to_front(&op->groups[ENVIRONMENT_WAITS].types);
  Term yes = bool_attribute(r->pool, true);
  op->parts.attributes[WAIT_HAS_DEVICE] = array_attribute(r->pool, span(&yes, 1));
}

static void print_waits(Printer *p) {
  Segment waits = segment_of(p, ENVIRONMENT_WAITS);
  bool has_lists = slot_value(p, WAIT_LIST_SIZES);
  uint32_t devices = !has_lists && waits.count && wait_list_has_device(p->pool, p->form, 0);
  if (print_clause_opening(p, " wait", WAIT_ONLY, waits.count - devices)) {
    has_lists ? print_wait_lists(p, waits.first)
              : print_typed_operands(p, (Segment){waits.first + devices, waits.count - devices});
    print(p, ")");
  }
  print_operand_clause(p, " wait_devnum(", (Segment){waits.first, devices});
}

static void parse_environment(Reader *r, OpState *op, const uint8_t *unused) {
  static const Clause clauses[] = {{"dataOperands", parse_data},
                                   {"async", parse_async_queues},
                                   {"wait", parse_waits},
                                   {"wait_devnum", parse_environment_device}};
  parse_clauses(r, op, clauses, COUNT_OF(clauses));
}

static void print_environment(Printer *p, const uint8_t *unused) {
  print_operand_clause(p, " dataOperands(", segment_of(p, ENVIRONMENT_DATA));
  print_async_queues(p);
  print_waits(p);
}

// acc.update, whose queues and waits are in the same places.

static void parse_update_condition(Reader *r, OpState *op) {
  parse_bracketed_operands(r, op, DIRECTIVE_CONDITION, '(', ')');
}
static void parse_update_data(Reader *r, OpState *op) { parse_operand_clause(r, op, UPDATE_DATA); }

static void parse_update(Reader *r, OpState *op, const uint8_t *unused) {
  static const Clause clauses[] = {{"if", parse_update_condition},
                                   {"async", parse_async_queues},
                                   {"wait", parse_waits},
                                   {"dataOperands", parse_update_data}};
  parse_clauses(r, op, clauses, COUNT_OF(clauses));
}

static void print_update(Printer *p, const uint8_t *unused) {
  print_condition(p, DIRECTIVE_CONDITION);
  print_async_queues(p);
  print_waits(p);
  print_operand_clause(p, " dataOperands(", segment_of(p, UPDATE_DATA));
}

static const char *check_environment_body(Unit *u, Node op) {
  return u->next[entry_block(u, op, 0)] ? "expects a region of one block" : NULL;
}

// acc.wait

static void parse_wait_async(Reader *r, OpState *op) {
  *r->at == '(' ? parse_operand_clause(r, op, WAIT_ASYNC_QUEUE) : parse_slot(r, op, WAIT_IS_ASYNC);
}
static void parse_wait_device(Reader *r, OpState *op) { parse_operand_clause(r, op, WAIT_DEVICE); }
static void parse_wait_condition(Reader *r, OpState *op) {
  parse_bracketed_operands(r, op, WAIT_CONDITION, '(', ')');
}

static void parse_wait(Reader *r, OpState *op, const uint8_t *unused) {
  static const Clause clauses[] = {
      {"async", parse_wait_async}, {"wait_devnum", parse_wait_device}, {"if", parse_wait_condition}};
  parse_clauses(r, op, clauses, COUNT_OF(clauses));
}

static void print_wait(Printer *p, const uint8_t *unused) {
  if (slot_value(p, WAIT_IS_ASYNC)) print(p, " async");
  print_operand_clause(p, " async(", segment_of(p, WAIT_ASYNC_QUEUE));
  print_operand_clause(p, " wait_devnum(", segment_of(p, WAIT_DEVICE));
  print_condition(p, WAIT_CONDITION);
}

static const OpHooks hooks[] = {
    {OP_ACC_COMPUTE_REGION, .check_regions = check_compute_region},
    {OP_ACC_KERNEL_ENVIRONMENT, .check_regions = check_environment_body},
    {0},
};

static const Directive directives[] = {
    {"acc_compute_region", parse_compute_region, print_compute_region},
    {"acc_environment", parse_environment, print_environment},
    {"acc_update", parse_update, print_update},
    {"acc_wait", parse_wait, print_wait},
    {0},
};

const DialectSyntax acc_syntax = {.hooks = hooks, .directives = directives};

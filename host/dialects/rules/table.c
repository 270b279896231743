// Lays a table out: the order of each op's programs, and its decision tree.
#include "host/dialects/rules/compiler.h"
#include "ir/graph/slots/linalg.h"

uint32_t append_to_table(RuleCompiler *compiler, const void *bytes, size_t size) {
  uint32_t offset = compiler->words.count;
  for (size_t i = 0; i < size; i += 4) list_add(&compiler->arena, &compiler->words, 0);
  copy_bytes(compiler->words.at + offset, bytes, size);
  return offset;
}

static uint32_t append_list(RuleCompiler *compiler, List list) {
  return append_to_table(compiler, list.at, (size_t)list.count * 4);
}

OpPrograms *programs_of(RuleCompiler *compiler, Opcode opcode) {
  if (opcode >= compiler->opcode_count) {
    OpPrograms *more = NEW_ZEROED(&compiler->arena, OpPrograms, opcode * 2 + 1);
    copy_bytes(more, compiler->ops, compiler->opcode_count * sizeof *more);
    compiler->ops = more;
    compiler->opcode_count = opcode * 2 + 1;
  }
  return &compiler->ops[opcode];
}

void begin_rules(RuleCompiler *compiler, const RuleTable *base) {
  static const struct {
    RuleTable head;
    RuleRecord unused;
  } empty = {{.length = sizeof empty / 4, .rule_limit = 1, .rules = sizeof(RuleTable) / 4}};
  if (!base) base = &empty.head;
  compiler->words = list_copy(&compiler->arena, span(table_words(base, 0), base->length));
  compiler->records = list_copy(
      &compiler->arena, span(table_words(base, base->rules), base->rule_limit * sizeof(RuleRecord) / 4));
  compiler->file_count = base->file_count;
  for (uint32_t opcode = base->opcode_count; opcode--;) {
    uint32_t leaf = rules_of_opcode(base, opcode).programs;
    for (const uint32_t *offset = table_words(base, leaf + 1); leaf && *offset; offset++)
      list_add(&compiler->arena, &programs_of(compiler, opcode)->programs, *offset);
  }
}

// A stable insertion sort, since the lists are short.
static void sort_programs(const RuleCompiler *compiler, List programs) {
  for (uint32_t i = 1; i < programs.count; i++) {
    uint32_t moved = programs.at[i], place = i;
    for (; place && !stays_before(program_at(compiler, programs.at[place - 1]), program_at(compiler, moved));
         place--)
      programs.at[place] = programs.at[place - 1];
    programs.at[place] = moved;
  }
}

static uint32_t append_leaf(RuleCompiler *compiler, List programs) {
  uint32_t zero = 0, leaf = append_to_table(compiler, &zero, sizeof zero);
  append_list(compiler, programs);
  append_to_table(compiler, &zero, sizeof zero);
  return leaf;
}

// Those that accept this key for the operand.
static List accepting(RuleCompiler *compiler, List programs, uint32_t operand, uint32_t key) {
  List kept = {0};
  for (uint32_t i = 0; i < programs.count; i++) {
    uint32_t wanted = program_at(compiler, programs.at[i])->keys[operand];
    if (wanted == key || wanted == KEY_ANY || (wanted == KEY_CONSTANT && key == KEY_MAYBE_IDENTITY))
      list_add(&compiler->arena, &kept, programs.at[i]);
  }
  return kept;
}

// A program that takes any definer goes into every branch, so that each leaf keeps the order of priority.
static uint32_t append_tree(RuleCompiler *compiler, List programs, uint32_t operand) {
  if (operand == TREE_OPERANDS) return append_leaf(compiler, programs);
  List cases = {0};
  for (uint32_t i = 0; i < programs.count * 2; i++) {
    uint32_t key = program_at(compiler, programs.at[i / 2])->keys[operand], known = 0;
    if (i % 2 && key == KEY_CONSTANT) key = KEY_MAYBE_IDENTITY;
    while (known < cases.count && cases.at[known] != key) known += 2;
    if (key == KEY_ANY || known < cases.count) continue;
    uint32_t entry[] = {key, append_tree(compiler, accepting(compiler, programs, operand, key), operand + 1)};
    list_extend(&compiler->arena, &cases, span(entry, 2));
  }
  TreeBranch branch = {operand + 1, cases.count / 2,
                       append_tree(compiler, accepting(compiler, programs, operand, KEY_ANY), operand + 1)};
  if (!cases.count) return branch.otherwise;
  for (uint32_t i = 0; i < cases.count; i += 2) branch.key_bits |= bit_of_key(cases.at[i]);
  uint32_t offset = append_to_table(compiler, &branch, sizeof branch);
  append_list(compiler, cases);
  return offset;
}

// As in mlir-opt, the rules for every structured op precede the op's own, and those for commutative ones
// follow.
static OpRules append_op_rules(RuleCompiler *compiler, uint32_t opcode) {
  const OpPrograms *op = &compiler->ops[opcode];
  List all = {0};
  if (is_structured_op(opcode))
    list_extend(&compiler->arena, &all, list_span(compiler->ops[ANY_STRUCTURED_OP].programs));
  list_extend(&compiler->arena, &all, list_span(op->programs));
  if (op->is_commutative)
    list_extend(&compiler->arena, &all, list_span(compiler->ops[ANY_COMMUTATIVE_OP].programs));
  sort_programs(compiler, all);
  uint32_t programs = append_leaf(compiler, op->programs);
  return (OpRules){append_tree(compiler, all, 0), programs};
}

const RuleTable *finish_rules(RuleCompiler *compiler) {
  uint32_t count = compiler->opcode_count;
  while (count && !compiler->ops[count - 1].programs.count) count--;
  OpRules *ops = NEW_ARRAY(&compiler->arena, OpRules, count);
  for (uint32_t opcode = 0; opcode < count; opcode++)
    ops[opcode] = compiler->ops[opcode].is_changed ||
                          (is_structured_op(opcode) && compiler->ops[ANY_STRUCTURED_OP].is_changed)
                      ? append_op_rules(compiler, opcode)
                      : rules_of_opcode((const RuleTable *)compiler->words.at, opcode);
  RuleTable head = {.opcode_count = count,
                    .rule_limit = compiler->records.count * 4 / sizeof(RuleRecord),
                    .file_count = compiler->file_count};
  head.ops = append_to_table(compiler, ops, count * sizeof *ops);
  head.rules = append_list(compiler, compiler->records);
  head.length = compiler->words.count;
  return memcpy(compiler->words.at, &head, sizeof head);
}

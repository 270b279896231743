// Lays a table out: the order of each op's programs, and the masks that select among them.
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
    uint32_t own = rules_of_opcode(base, opcode)->own;
    for (const ListedProgram *listed = listed_programs(base, own); own && listed->offset; listed++)
      list_add(&compiler->arena, &programs_of(compiler, opcode)->programs, listed->offset);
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

static uint32_t append_programs(RuleCompiler *compiler, List programs) {
  uint32_t start = compiler->words.count;
  for (uint32_t i = 0; i < programs.count; i++) {
    const RuleProgram *program = program_at(compiler, programs.at[i]);
    bool is_only_native = *(const uint32_t *)(program + 1) % FAILS_FOR_FORM == RULE_END_NATIVE;
    ListedProgram listed = {programs.at[i], (uint16_t)(is_only_native ? program->native : 0),
                            program->rule % MAX_RULES, program->is_checked || i >= LAST_PROGRAM_BIT};
    append_to_table(compiler, &listed, sizeof listed);
  }
  append_to_table(compiler, &(ListedProgram){0}, sizeof(ListedProgram));
  return start;
}

static ProgramMask bit_of_program(uint32_t place) { return 1U << MINIMUM(place, LAST_PROGRAM_BIT); }

// The bits past the last program are set, so that more opcodes can share their masks.
static uint32_t append_masks_by_key(RuleCompiler *compiler, List programs) {
  ProgramMask masks[FEW_OPERANDS][KEY_COUNT] = {0};
  for (uint32_t i = 0; i < MAXIMUM(programs.count, LAST_PROGRAM_BIT + 1); i++)
    for (uint32_t operand = 0; operand < FEW_OPERANDS; operand++) {
      KeySet keys =
          i < programs.count ? load_word(program_at(compiler, programs.at[i])->keys[operand]) : UINT64_MAX;
      for (uint32_t key = 0; key < KEY_COUNT; key++)
        masks[operand][key] |= keys >> key & 1 ? bit_of_program(i) : 0;
    }
  List *known = &compiler->masks_by_key;
  for (uint32_t i = 0; i < known->count; i++)
    if (!memcmp(compiler->words.at + known->at[i], masks, sizeof masks)) return known->at[i];
  list_add(&compiler->arena, known, append_to_table(compiler, masks, sizeof masks));
  return known->at[known->count - 1];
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
  OpRules rules = {.listed = append_programs(compiler, all),
                   .own = op->programs.count ? append_programs(compiler, op->programs) : 0};
  for (uint32_t i = 0; i < all.count; i++) {
    rules.all |= bit_of_program(i);
    if (!program_at(compiler, all.at[i])->needs_equal_operands) rules.if_distinct |= bit_of_program(i);
  }
  rules.by_key = append_masks_by_key(compiler, all);
  return rules;
}

const RuleTable *finish_rules(RuleCompiler *compiler) {
  programs_of(compiler, OP_BLOCK);
  uint32_t count = compiler->opcode_count, base_count = ((const RuleTable *)compiler->words.at)->opcode_count;
  while (count > OP_BLOCK + 1 && !compiler->ops[count - 1].programs.count) count--;
  OpRules *ops = NEW_ARRAY(&compiler->arena, OpRules, count), none = append_op_rules(compiler, OP_BLOCK);
  for (uint32_t opcode = 0; opcode < count; opcode++) {
    bool is_changed = compiler->ops[opcode].is_changed ||
                      (is_structured_op(opcode) && compiler->ops[ANY_STRUCTURED_OP].is_changed);
    ops[opcode] = is_changed            ? append_op_rules(compiler, opcode)
                  : opcode < base_count ? *rules_of_opcode((const RuleTable *)compiler->words.at, opcode)
                                        : none;
  }
  RuleTable head = {.opcode_count = count,
                    .rule_limit = compiler->records.count * 4 / sizeof(RuleRecord),
                    .file_count = compiler->file_count};
  head.ops = append_to_table(compiler, ops, count * sizeof *ops);
  head.rules = append_list(compiler, compiler->records);
  head.length = compiler->words.count;
  return memcpy(compiler->words.at, &head, sizeof head);
}

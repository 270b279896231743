// Instructions, choices and variables.
#include "host/dialects/rules/program.h"

#include "ir/match/literals.h"

static _Noreturn void fail_too_large(const Program *p) {
  fail_at(p->rule->at, "the rule is too large; split it into several");
}

uint32_t choose(Program *p, uint32_t options) {
  Choices *choices = p->choices;
  if (options < 2) return 0;
  if (p->choices_made == MAX_CHOICES || options > UINT8_MAX) fail_too_large(p);
  if (p->choices_made == choices->count) {
    choices->taken[choices->count] = 0;
    choices->options[choices->count++] = (uint8_t)options;
  }
  return choices->taken[p->choices_made++];
}

bool next_choices(Choices *choices) {
  while (choices->count && ++choices->taken[choices->count - 1] == choices->options[choices->count - 1])
    choices->count--;
  return choices->count;
}

static bool b_is_register(RuleInstruction code) {
  return code == RULE_SAME || (code >= RULE_EQUAL && code <= RULE_NEW_CONSTANT);
}

// Registers that the words name count only through `reads`, so the caller hashes the rest into `meaning`.
static Instruction *append_instruction(Program *p, Instruction next) {
  if (p->instruction_count == MAX_INSTRUCTIONS) fail_too_large(p);
  uint64_t a = p->meanings[next.a], b = b_is_register(next.code) ? p->meanings[next.b] : next.b;
  if (!next.reads) next.meaning = hash_bytes(next.d, next.words.at, (size_t)next.words.count * 4);
  next.meaning = hash_step(next.meaning, next.code + 1);
  next.meaning =
      next.code == RULE_SAME ? hash_step(next.meaning, a + b) : hash_step(hash_step(next.meaning, a), b);
  next.reads |= 1ULL << next.a | (uint64_t)b_is_register(next.code) << next.b % MAX_RULE_REGISTERS;
  p->instructions[p->instruction_count] = next;
  return &p->instructions[p->instruction_count++];
}

void emit_test(Program *p, Instruction instruction) { append_instruction(p, instruction); }

Register emit(Program *p, Instruction instruction) {
  Instruction *added = append_instruction(p, instruction);
  for (uint32_t known = 1; known < p->register_count && added->code != RULE_NEW_OP; known++)
    if (p->meanings[known] == added->meaning) {
      p->instruction_count--;
      return (Register)known;
    }
  if (p->register_count == MAX_RULE_REGISTERS) fail_too_large(p);
  p->meanings[p->register_count] = added->meaning;
  return added->d = (Register)p->register_count++;
}

Span keep_words(Program *p, const void *words, size_t size) {
  return span(memcpy(arena_allocate(p->arena, size), words, size), (uint32_t)size / 4);
}

Register emit_number(Program *p, int64_t number) {
  return emit(p, (Instruction){RULE_NUMBER, .words = keep_words(p, &number, sizeof number)});
}

static void list_term(Program *p, Term term, List *words) {
  const Pool *pool = &p->context->pool;
  Span children = term_children(pool, term);
  for (uint32_t i = 0; i < children.count; i++) list_term(p, children.at[i], words);
  ListedTerm listed = {kind_of(pool, term), term_detail(pool, term), children.count, term_size(pool, term)};
  list_extend(p->arena, words, keep_words(p, &listed, sizeof listed));
  list_extend(p->arena, words, span(term_data(pool, term), (listed.size + 3) / 4));
}

Register emit_term(Program *p, Term term) {
  List words = {0};
  list_add(p->arena, &words, 0);
  list_term(p, term, &words);
  words.at[0] = words.count - 1;
  return emit(p, (Instruction){RULE_TERM, .words = list_span(words)});
}

static bool is_test(RuleInstruction code) { return code >= RULE_OPERAND_COUNT && code <= RULE_UNUSED; }

int operand_in_register(const Program *p, Register value) {
  for (const Instruction *at = p->instructions; at < p->instructions + p->instruction_count; at++)
    if (at->code == RULE_OPERAND && !at->a && at->d == value) return at->b;
  return -1;
}

bool needs_equal_operands(const Program *p) {
  for (const Instruction *at = p->instructions; at < p->instructions + p->instruction_count; at++)
    if (at->code == RULE_SAME && at->a != at->b &&
        (uint32_t)operand_in_register(p, at->a) < COMPARED_OPERANDS &&
        (uint32_t)operand_in_register(p, at->b) < COMPARED_OPERANDS)
      return true;
  return false;
}

// Whether what an instruction does follows from the form of the op, given the registers that do.
static bool follows_from_form(const Instruction *instruction, uint64_t registers) {
  switch (instruction->code) {
  case RULE_OPERAND_COUNT:
  case RULE_SLOT:
  case RULE_SLOT_NUMBER:
  case RULE_OPERAND_TYPE:
  case RULE_RESULT_TYPE: return !instruction->a;
  case RULE_NUMBER:
  case RULE_TERM:
  case RULE_END_NATIVE: return true; // A native rule says so itself.
  case RULE_CALL: return !instruction->takes_graph && !(instruction->reads & ~(registers | 1));
  case RULE_EQUALS_INTEGER:
  case RULE_EQUALS_FLOAT:
  case RULE_SAME:
  case RULE_REQUIRE:
  case RULE_EQUAL:
  case RULE_TO_NUMBER: return !(instruction->reads & ~registers);
  default: return false;
  }
}

void encode_program(Program *p, List *words, List *conditions) {
  bool is_needed[MAX_INSTRUCTIONS];
  uint64_t live = 0;
  for (uint32_t i = p->instruction_count; i--;) {
    const Instruction *at = &p->instructions[i];
    is_needed[i] = is_test(at->code) || at->code >= RULE_END_VALUE || live >> at->d & 1;
    if (is_needed[i]) live |= at->reads;
  }
  // A program that may have read the op's context leaves the op to its turn, even if it then fails.
  bool may_have_read_context = false;
  uint64_t of_form = 0;
  for (uint32_t i = 0; i < p->instruction_count; i++) {
    const Instruction *at = &p->instructions[i];
    if (!is_needed[i]) continue;
    may_have_read_context |= at->takes_graph || at->code == RULE_UNUSED;
    bool is_of_form = !may_have_read_context && follows_from_form(at, of_form);
    if (is_of_form && at->d && at->code != RULE_OPERAND_COUNT) of_form |= 1ULL << at->d;
    list_add(p->arena, words,
             at->code | (is_of_form ? FAILS_FOR_FORM : 0) | (uint32_t)at->d << 8 | (uint32_t)at->a << 16 |
                 (uint32_t)at->b << 24);
    list_extend(p->arena, words, at->words);
    if (is_test(at->code)) list_add(p->arena, conditions, (uint32_t)at->meaning);
  }
}

Variable *find_variable(Program *p, Text name) {
  for (Variable *variable = p->variables; variable < p->variables + p->variable_count; variable++)
    if (!compare_text(variable->name, name)) {
      variable->must_be_used = false;
      return variable;
    }
  return NULL;
}

Variable *add_variable(Program *p, Text name, Compiled value) {
  if (p->variable_count == MAX_VARIABLES) fail_too_large(p);
  if (find_variable(p, name)) fail_at(name.at, "'%.*s' already has a meaning in this rule", QUOTED(name));
  if (strcspn(name.at, ".|+#-*/%&<>=!") < name.length || (*name.at == '$') != (value.kind == KIND_OP_NAME))
    fail_at(name.at, "'%.*s' is no name for a variable; an op goes in parentheses", QUOTED(name));
  p->variables[p->variable_count] = (Variable){name, value};
  return &p->variables[p->variable_count++];
}

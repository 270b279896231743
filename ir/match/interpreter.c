#include "ir/match/interpreter.h"

#include "ir/graph/releases.h"
#include "ir/match/elementwise.h"
#include "ir/match/literals.h"
#include "ir/match/new_ops.h"

IR_INLINE int64_t two_words(const uint32_t *words) { return (int64_t)((uint64_t)words[1] << 32 | words[0]); }

IR_INLINE RuleInstruction code_of(uint32_t word) { return (RuleInstruction)(word % FAILS_FOR_FORM); }
IR_INLINE Outcome failure_at(uint32_t word) { return outcome(NO_MATCH, word & FAILS_FOR_FORM); }
IR_INLINE uint32_t operand_place(uint32_t byte, uint32_t count) {
  return byte < 128 ? byte : count + byte - 256;
}

IR_INLINE int64_t slot_attribute(Unit *u, int64_t number, Term type, int64_t absence) {
  if (number == absence || number == DYNAMIC) return NONE;
  Term made = type ? number_of_type(u, number, type) : u->pool->unit_attribute;
  // A number that fits only as an unsigned one would be read back as another.
  bool fits = made && (!type || type == u->pool->i1_type || number_in_slot(u->pool, made) == number);
  return fits ? (int64_t)made : DYNAMIC;
}

// The instructions that compute, which most programs never reach. Each gives DYNAMIC where it fails.
IR_LOCAL int64_t compute_instruction(RuleState *state, RuleInstruction code, int64_t a, int64_t b,
                                     const uint32_t **words) {
  Unit *u = state->u;
  const uint32_t *at = *words;
  Term made = NONE;
  int64_t number = DYNAMIC;
  switch (code) {
  case RULE_CALL:
    *words += 2;
    number = state->registers[at[1]];
    if (a == DYNAMIC || b == DYNAMIC || number == DYNAMIC) return DYNAMIC;
    number = call_primitive(*at % CALL_FAILS_ON_NONE, u, a, b, number);
    return number || *at < CALL_FAILS_ON_NONE ? number : DYNAMIC;
  case RULE_TO_NUMBER:
    return small_integer(u->pool, scalar_or_splat(u->pool, &u->scratch, (Term)a), &number) ? number : DYNAMIC;
  case RULE_TO_SLOT: *words += 2; return slot_attribute(u, a, (Term)b, two_words(at));
  case RULE_TERM: *words += *at + 1; return intern_listed(u->pool, &u->scratch, span(at + 1, *at));
  case RULE_EVALUATE:
  case RULE_EVALUATE_INDEX:
    *words += 2;
    made = code == RULE_EVALUATE
               ? evaluate_constants(u, at[0], (Term)a, (Term)b, (Term)state->registers[at[1]])
               : evaluate_indices(u, at[0], (Term)a, (Term)b);
    break;
  case RULE_SPLAT: made = number_of_type(u, a, (Term)b); break;
  case RULE_SPLAT_FLOAT: made = float_of_type(u, a, (Term)b); break;
  case RULE_NEW_CONSTANT: made = build_constant(state, (Term)a, (Term)b); break;
  default: *words += new_op_words((const NewOp *)at); made = build_op(state, (const NewOp *)at, (Term)a);
  }
  return made ? (int64_t)made : DYNAMIC;
}

IR_INLINE Outcome end_program(RuleState *state, uint32_t word, const uint32_t *at) {
  Unit *u = state->u;
  Node op = (Node)state->registers[0];
  uint32_t a = (uint32_t)state->registers[word >> 16 & 255];
  switch (code_of(word)) {
  case RULE_END_VALUE:
    return result_count(u, op) == 1 && type_of(u, a) == result_type(u, op, 0) ? to_value(a) : no_match();
  case RULE_END_CONSTANT:
    return result_count(u, op) == 1 ? to_constant_form(checked_constant_form(state, a, result_type(u, op, 0)))
                                    : no_match();
  case RULE_END_VALUES: return build_values(state, span(at, word >> 24));
  case RULE_END_REPLACEMENT: return build_replacement(state, (const NewOp *)at);
  case RULE_END_UPDATE: return build_update(state, (const NewOp *)at);
  default: {
    Outcome native = call_native(state->program->native, u, op);
    return native.kind == NO_MATCH && !(word & FAILS_FOR_FORM) ? no_match() : native;
  }
  }
}

// Not inlined, so that a rule which is only a native pays nothing for the interpreter's state.
IR_FUNCTION __attribute__((noinline)) Outcome run_program(Unit *u, const RuleProgram *program, Node op) {
  RuleState running, *state = &running;
  int64_t *r = state->registers;
  Span operands = operands_of(u, op);
  state->u = u;
  state->program = program;
  state->description.words.count = state->description.words.capacity = 0;
  r[0] = op;
  for (const uint32_t *at = (const uint32_t *)(state->program + 1);;) {
    uint32_t word = *at++, d = word >> 8 & 255, b = word >> 24;
    RuleInstruction code = code_of(word);
    // Most programs start by counting the op's operands and fetching some, which needs no dispatch.
    if (code == RULE_OPERAND && !(word & 0x80FF0000U)) {
      r[d] = operands.at[b];
      continue;
    }
    if (code == RULE_OPERAND_COUNT && !(word & 0x00FFFF00U)) {
      if (operands.count != b) return failure_at(word);
      continue;
    }
    int64_t whole = r[word >> 16 & 255];
    uint32_t a = (uint32_t)whole;
    bool holds = true;
    switch (code) {
    case RULE_OPERAND: r[d] = operand(u, a, operand_place(b, operand_count(u, a))); continue;
    case RULE_OPERAND_COUNT: holds = d ? operand_count(u, a) >= b : operand_count(u, a) == b; break;
    case RULE_DEFINER: holds = (r[d] = defined_by(u, a, (Opcode)*at++)) && result_index(u, a) == b; break;
    case RULE_CONSTANT:
      r[d] = constant_of(u, a);
      holds = r[d] ? !is_poison(u, a) : has_trait(u, owner_of(u, a), CONSTANT);
      break;
    case RULE_POISON: holds = is_poison(u, a); break;
    case RULE_EQUALS_INTEGER: holds = equals_integer(u, a, two_words((at += 2) - 2)); break;
    case RULE_EQUALS_FLOAT: holds = equals_float(u, a, two_words((at += 2) - 2)); break;
    case RULE_SAME: holds = whole == r[b]; break;
    case RULE_REQUIRE: holds = whole && whole != DYNAMIC; break;
    case RULE_UNUSED: holds = b < result_count(u, a) && !is_used(u, result(u, a, b)); break;
    case RULE_SLOT: r[d] = attribute(u, a, b); continue;
    case RULE_SLOT_NUMBER:
      r[d] = attribute(u, a, b) ? number_in_slot(u->pool, attribute(u, a, b)) : two_words(at);
      at += 2;
      continue;
    case RULE_TYPE: holds = (r[d] = described_type(u, &state->description, a)); break;
    case RULE_OPERAND_TYPE: holds = (r[d] = operand_type(u, op, operand_place(b, operands.count))); break;
    case RULE_RESULT_TYPE: holds = b < result_count(u, a) && (r[d] = result_type(u, a, b)); break;
    case RULE_NUMBER: r[d] = two_words((at += 2) - 2); continue;
    case RULE_EQUAL: r[d] = whole == r[b]; continue;
    default:
      if (code >= RULE_END_VALUE) return end_program(state, word, at);
      const uint32_t *words = at;
      holds = (r[d] = compute_instruction(state, code, whole, r[b], &words)) != DYNAMIC;
      at = words;
    }
    if (!holds) return failure_at(word);
  }
}

// A vector.mask holds exactly one op, of a few kinds, which only the shipped rules know to respect.
IR_INLINE bool is_masked(const Unit *u, Node op) {
  return opcode_of(u, enclosing_op(u, op)) == OP_VECTOR_MASK;
}

// LLVM 19 can mask an elementwise op, whose rules do not expect to be alone in a region.
IR_LOCAL bool outcome_suits_release(const Unit *u, Node op, Outcome outcome) {
  if (has_trait(u, op, ELEMENTWISE) && is_masked(u, op)) return false;
  if (outcome.kind == TO_VALUE || outcome.kind == TO_CONSTANT)
    return outcome.kind == TO_VALUE || suits_release(u, outcome.payload);
  FOR_DESCRIBED_FORMS (u, at, outcome)
    if (!suits_release(u, outcome.words[at])) return false;
  return true;
}

// The constants of tosa have only generic syntax, which their forms therefore do not state.
IR_LOCAL Term in_generic_syntax(Unit *u, Term form) {
  FormParts parts = parts_of_form(u->pool, form);
  if (!(parts.traits & LENIENT) || parts.style || parts.opcode == OP_TOSA_CONST) return form;
  parts.style = STYLE_GENERIC;
  return intern_form(u->pool, &u->scratch, &parts);
}

IR_LOCAL bool has_imported_operand_in_custom_syntax(const Unit *u, Node op) {
  for (uint32_t i = 0; i < operand_count(u, op); i++) {
    const Form *form = form_of(u, owner_of(u, operand(u, op, i)));
    if (form->traits & LENIENT && !(form->header.detail & STYLE_GENERIC)) return true;
  }
  return false;
}

// What reads an imported op in generic syntax may not know its dialect, so the ops that replace it keep to
// that. Among ops in custom syntax they do not, since CSE merges only ops of one syntax.
IR_LOCAL Outcome keep_generic_syntax(Unit *u, Node op, Outcome outcome) {
  if (has_imported_operand_in_custom_syntax(u, op)) return outcome;
  if (outcome.kind == TO_CONSTANT) outcome.payload = in_generic_syntax(u, outcome.payload);
  if (outcome.kind != TO_VALUES && outcome.kind != TO_FORM) return outcome;
  uint32_t *words = (uint32_t *)outcome.words; // They are the description's own, in scratch.
  FOR_DESCRIBED_FORMS (u, at, outcome) words[at] = in_generic_syntax(u, words[at]);
  return outcome;
}

IR_FUNCTION __attribute__((noinline)) Outcome adapt_outcome(Unit *u, Node op, Outcome outcome) {
  if (u->flags & UNIT_IS_FOR_OTHER_RELEASE && outcome.kind <= TO_FORM &&
      !outcome_suits_release(u, op, outcome))
    return no_match();
  bool is_generic = form_of(u, op)->header.detail & STYLE_GENERIC && has_trait(u, op, LENIENT);
  return is_generic ? keep_generic_syntax(u, op, outcome) : outcome;
}

IR_FUNCTION __attribute__((noinline)) Match match_with_care(Unit *u, const RuleSelection *selection, Node op,
                                                            const ListedProgram *listed, bool takes_rest) {
  Match match = {no_match(), 0};
  do {
    const RuleProgram *program = program_of(u, listed);
    match.rule = listed->rule;
    if (is_selected(selection, program->rule, program->is_fold) && !(program->is_checked && is_masked(u, op)))
      match.outcome = try_program(u, op, listed);
  } while (match.outcome.kind == NO_MATCH && takes_rest && (++listed)->offset);
  return match;
}

IR_FUNCTION Match match_rules(Unit *u, const RuleSelection *selection, Node op) {
  Match none = {no_match(), 0};
  Operands seen = forward_operands(u, op, form_of(u, op));
  ProgramMask programs = selection->has_none ? 0 : find_programs(form_of(u, op), u->state[op], &seen);
  return programs ? match_programs(u, selection, op, programs) : none;
}

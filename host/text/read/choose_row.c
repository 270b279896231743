// Finds the row and the syntax that an op's text fits. Where none does, the text is refused or kept.
#include "host/text/read/boundaries.h"
#include "host/text/read/builder.h"
#include "host/text/read/op_parser.h"
#include "ir/graph/releases.h"

static void adopt_row(Reader *r, OpState *op, const Signature *signature) {
  // By now the op has been begun as a unit, or not.
  Traits unit = op->parts.traits & UNIT;
  op->signature = signature;
  op->parts.opcode = signature->opcode;
  op->parts.traits = (signature->traits & ~(Traits)UNIT) | unit;
  op->parts.name = signature->form_name;
  op->parts.style = signature->syntax_index;
  op->groups = NEW_ZEROED(&r->scratch, GroupState, MAXIMUM(signature->group_count, 2));
}

static void adopt_no_row(Reader *r, OpState *op, Term name, Traits traits) {
  op->signature = signature_of(r->context, OP_UNKNOWN);
  op->parts.opcode = OP_UNKNOWN;
  op->parts.name = name;
  op->parts.traits = traits;
  r->context->has_unknown_ops = true;
}

static const Signature *next_row(Reader *r, const Signature *row) {
  return row->next_row ? signature_of(r->context, row->next_row) : NULL;
}

typedef struct {
  Reader *r;
  OpState *op;
  const GroupState *generic; // What generic syntax has given, or NULL.
  bool has_rivals;           // Another syntax, or the text as it is, may be the better reading.
  bool is_being_checked;     // The text has the syntax of the row.
  Term form;
  List operands;
} Trial;

static bool has_ended(Reader *r) {
  return is_past_op(r, r->at, has_line_break(r->token_end, r->at)) != IS_NOT;
}

// Between releases an operand may change a type that the text does not spell.
static bool has_implied_types(Reader *r, const OpState *op) {
  // A unit has been begun, so the names around it are out of reach.
  for (uint32_t i = 0; i < op->signature->operand_groups && !(op->parts.traits & UNIT); i++) {
    const Group *group = &op->signature->groups[i];
    const GroupState *state = &op->groups[i];
    for (uint32_t j = 0; group->rule == EXACT_TYPE && !state->types.count && j < state->names.count; j++) {
      if (may_be_same_type(r->pool, type_of_name(r, state->names.at[j]), group->source)) continue;
      r->uncacheable = true;
      return false;
    }
  }
  return true;
}

// MLIR lets the text leave out the names of results. Such text may also be of a release that has none.
static bool may_leave_results_unnamed(Reader *r, const Signature *signature) {
  for (const Signature *row = next_row(r, signature); row; row = next_row(r, row)) {
    if (row->group_count != row->operand_groups || (row->until && r->options.release > row->until)) continue;
    if (row->until && !r->options.release) {
      r->builder->unit.flags |= UNIT_MAY_HIDE_RESULTS;
      r->uncacheable = true;
    }
    return false;
  }
  return signature->until || !(signature->traits & LENIENT);
}

static void read_by_row(void *argument) {
  Trial *trial = argument;
  Reader *r = trial->r;
  OpState *op = trial->op;
  trial->generic ? deal_generic_op(r, op, trial->generic) : parse_format(r, op);
  bool needs_proof = trial->has_rivals && !trial->generic;
  if (needs_proof && !has_ended(r)) fail_op(r, op, "goes on");
  trial->is_being_checked = true;
  if (needs_proof && !has_implied_types(r, op)) fail_op(r, op, "has operands of other types");
  trial->form = finish_form(r, op, &trial->operands);
  trial->is_being_checked = false;
  if (needs_proof && op->named_results != op->parts.result_types.count &&
      (op->named_results || !may_leave_results_unnamed(r, op->signature)))
    fail_op(r, op, "has other results");
}

static Trial prepare_trial(Reader *r, OpState *op, const Signature *signature) {
  Trial trial = {r, op, op->is_generic ? op->groups : NULL};
  adopt_row(r, op, signature);
  return trial;
}

// Gives the form, or fails with what the row has against the text.
static Term insist_on_row(Reader *r, OpState *op, const Signature *signature, List *operands) {
  Trial trial = prepare_trial(r, op, signature);
  read_by_row(&trial);
  *operands = trial.operands;
  return trial.form;
}

// What the rows that did not fit have shown.
typedef struct {
  const Signature *nearest; // That which read the most text.
  const char *reached;
  bool may_keep_text;
  const Signature *violated; // A checked row whose syntax the text has.
} Misfits;

// The row that has the last word on text that fits none, or NULL if the text is kept.
static const Signature *refusing_row(const Misfits *misfits, bool has_unread_row) {
  return misfits->violated                          ? misfits->violated
         : misfits->may_keep_text || has_unread_row ? NULL
                                                    : misfits->nearest;
}

// Gives NONE, with nothing taken, if the text does not fit.
static Term try_row(Reader *r, OpState *op, const Signature *signature, bool has_rivals, Misfits *misfits,
                    List *operands) {
  const OpState untried = *op;
  Trial trial = prepare_trial(r, op, signature);
  trial.has_rivals = has_rivals;
  op->is_trial = signature->region_rules && !op->is_generic;
  const char *token_end = r->token_end;
  uint32_t alias_uses = r->alias_uses;
  Failure failure;
  bool fits = attempt(read_by_row, &trial, &failure);
  if (fits && !op->is_trial) {
    *operands = trial.operands;
    return trial.form;
  }
  if (!fits && failure.kind != FAILURE_INPUT) fail_again(&failure);
  // The row of another release only adds a spelling. What is wrong with any other is for the first to say.
  bool has_say = !misfits->nearest || !(signature->since || signature->until);
  if (!misfits->nearest || (r->at > misfits->reached && (has_say || signature->syntax_index))) {
    misfits->nearest = signature;
    misfits->reached = r->at;
  }
  misfits->may_keep_text |= has_say && (signature->traits & LENIENT || op->has_dialect_float);
  if (has_say && (signature->traits & CHECKED || r->options.is_strict) && trial.is_being_checked &&
      !op->has_dialect_float)
    misfits->violated = signature;
  *op = untried;
  advance_to(r, token_end);
  r->alias_uses = alias_uses;
  r->term_depth = 0;
  return fits ? insist_on_row(r, op, signature, operands) : NONE;
}

static bool has_memref(const Pool *pool, Span terms) {
  for (uint32_t i = 0; i < terms.count; i++)
    if (is_memref(pool, terms.at[i])) return true;
  return false;
}

// Text that does not fit is of another version. There a read may have become volatile, and an op on tensors
// may have come to write buffers.
static void distrust_traits(Reader *r, OpState *op) {
  Text text = term_text(r->pool, op->parts.spelling);
  if (op->parts.traits & READS || memmem(text.at, text.length, "memref<", strlen("memref<")) ||
      has_memref(r->pool, term_children(r->pool, op->parts.spelling)) ||
      has_memref(r->pool, list_span(op->groups[0].types)))
    op->parts.traits = (op->parts.traits & ~(Traits)(CONSTANT | EFFECTS_ON_MEMREFS)) | ANY_EFFECT;
}

// For an op that may do anything. Only its place in the tree, and that it sees other lanes, are still
// certain.
static Traits cautious_traits(Traits traits) {
  Traits certain = ISOLATED | SYMBOL | UNIT | AFFINE_SCOPE | ALLOCATION_SCOPE | TERMINATOR | CONVERGENT;
  return (traits & certain) | (UNKNOWN_TRAITS & ~(Traits)MAY_BE_TERMINATOR);
}

static Term parse_custom_op(Reader *r, OpState *op, List *operands) {
  const Signature *first = op->signature;
  bool has_rivals = first->next_row || first->next_syntax || first->traits & LENIENT, has_unread_row = false;
  bool keeps = r->options.keeps_unreadable_ops;
  has_rivals |= keeps;
  // A trial steps over the regions, which is slow. A built-in op gets one only if the module has failed.
  if (first->region_rules && first->elements && (!has_rivals || (r->use_cache && is_built_in(first->opcode))))
    return insist_on_row(r, op, first, operands);
  Misfits misfits = {0};
  for (const Signature *row = first; row; row = next_row(r, row)) {
    has_unread_row |= !row->elements && (row == first || !(row->since || row->until));
    for (const Signature *syntax = row; syntax && syntax->elements; syntax = syntax->next_syntax) {
      Term form = try_row(r, op, syntax, has_rivals, &misfits, operands);
      if (form) return form;
    }
  }
  const Signature *refuser = refusing_row(&misfits, has_unread_row);
  if (refuser && !keeps) return insist_on_row(r, op, refuser, operands);
  adopt_no_row(r, op, op->parts.name, refuser ? cautious_traits(op->parts.traits) : op->parts.traits);
  op->groups = NEW_ZEROED(&r->scratch, GroupState, 2);
  parse_unknown(r, op);
  if (misfits.nearest) distrust_traits(r, op);
  return finish_form(r, op, operands);
}

static bool knows_properties(const Reader *r, const Signature *row, Term properties) {
  if (kind_of(r->pool, properties) != ATTRIBUTE_DICTIONARY) return true;
  Span entries = term_children(r->pool, properties);
  for (uint32_t i = 0; i < entries.count; i += 2)
    if (slot_of_entry(r->pool, row, entries.at[i]) < 0) return false;
  return true;
}

static Term parse_generic_op(Reader *r, OpState *op, List *operands) {
  Term name = op->parts.name;
  Traits traits = op->parts.traits;
  op->groups = NEW_ZEROED(&r->scratch, GroupState, 2);
  parse_generic_head(r, op);
  const Signature *first = op->signature->opcode == OP_UNKNOWN ? NULL : op->signature, *row = first;
  while (row && !knows_properties(r, row, op->properties)) row = next_row(r, row);
  if (row) {
    GroupState *groups = op->groups;
    adopt_row(r, op, row);
    op->groups = groups;
  } else {
    // A property that no row has may change all that the op does.
    if (first) traits = cautious_traits(traits);
    adopt_no_row(r, op, name, traits);
  }
  parse_generic_tail(r, op);

  Misfits misfits = {0};
  for (; row; row = next_row(r, row)) {
    Term form =
        knows_properties(r, row, op->properties) ? try_row(r, op, row, true, &misfits, operands) : NONE;
    if (form) return form;
  }
  const Signature *refuser = refusing_row(&misfits, false);
  if (refuser && !r->options.keeps_unreadable_ops) return insist_on_row(r, op, refuser, operands);
  adopt_no_row(r, op, name, refuser ? cautious_traits(traits) : traits);
  if (misfits.nearest) distrust_traits(r, op);
  op->parts.attributes[0] = op->properties;
  return finish_form(r, op, operands);
}

Term parse_by_rows(Reader *r, OpState *op, List *operands) {
  return op->is_generic ? parse_generic_op(r, op, operands) : parse_custom_op(r, op, operands);
}

// A form is all of an op except its values and regions: opcode, attributes, types and spelling.
#pragma once

#include "ir/terms/ops.h"
#include "ir/terms/pool.h"

enum { MAX_ATTRIBUTE_SLOTS = 16 };

// What the phases want to know about every op, worked out once for its form.
typedef struct {
  uint32_t first_state; // Of a node: see ir/graph/unit.h.
  Term literal;         // The attribute that is its value, or NONE.
  // As in the OpRules of its opcode (ir/match/rule_table.h). `programs` loses those that turn out to match no
  // op of this form.
  uint32_t programs, if_distinct, by_key, listed;
} FormSummary;

// Followed by the types of the results, the types of the operands, and the attribute slots.
typedef struct {
  TermHeader header;
  uint16_t opcode;
  uint16_t attribute_count; // Up to the last slot that is present.
  Traits traits;
  uint32_t result_count, operand_count, successor_count, region_count;
  FormSummary summary;
  Term extra;    // A dictionary of the attributes that have no slot, or NONE.
  Term name;     // Of an op that is unknown, or whose opcode is not named.
  Term spelling; // Of an unknown op in custom syntax.
} Form;

enum {
  FORM_WORDS = offsetof(Form, spelling) / 4 + 1,
  FORM_KEY_SIZE = offsetof(Form, summary) - offsetof(Form, opcode),
  FORM_DATA_SIZE = offsetof(Form, extra) - offsetof(Form, opcode),
};

// The pool calls this for each new form. It is in ir/match/, since it needs the rules.
IR_FUNCTION void summarize_form(const Pool *pool, Form *form);

// How the text spelled an op, where its row allows several ways. It is the form's `detail`, and 0 for a new
// op.
enum {
  STYLE_SYNTAX_MASK = 7,    // Which of the row's syntaxes.
  STYLE_GENERIC = 8,        //
  STYLE_NO_PROPERTIES = 16, // In generic syntax, the slots are among the other attributes.
  STYLE_QUALIFIED = 32,     // Types and attributes have their dialect's prefix even where it may be left out.
  STYLE_IMPLICIT_BODY =
      1 << 15,               // Its region is empty, as its name implies the body. It has no generic syntax.
  STYLE_DEFAULTS_SHIFT = 16, // A mask of the slots whose default value is spelled out.
};

typedef struct {
  Opcode opcode;
  Traits traits;
  uint32_t style;
  Span result_types, operand_types;
  uint32_t successor_count, region_count;
  Term attributes[MAX_ATTRIBUTE_SLOTS]; // In the order of the op's signature.
  Term extra, name, spelling;
} FormParts;

IR_INLINE FormParts form_parts(Opcode opcode) {
  FormParts parts = ZEROED;
  parts.opcode = opcode;
  parts.traits = opcode_traits(opcode);
  return parts;
}

IR_FUNCTION FormParts parts_of_form(const Pool *pool, Term term);

// Scratch is used only for a form with many types.
IR_FUNCTION Term intern_form(Pool *pool, Arena *scratch, const FormParts *parts);

IR_FUNCTION Term block_form(Pool *pool, Arena *scratch, Span argument_types);

// An OP_UNIT, whose `detail` is the number of the unit in its module.
IR_FUNCTION Term stub_form(Pool *pool, uint32_t unit);

// Digests an op by its name, since opcodes and traits change between releases.
IR_FUNCTION void digest_form(Digest *digest, const Pool *pool, const Form *form);

IR_INLINE const Form *form_at(const Pool *pool, Term term) { return (const Form *)(pool->words + term); }
IR_INLINE Text form_name(const Pool *pool, const Form *form) {
  return form->name ? term_text(pool, form->name) : text_of(opcode_name((Opcode)form->opcode));
}
IR_INLINE void prefetch_form(const Pool *pool, Term term) {
#if !IR_ON_DEVICE
  __builtin_prefetch(&form_at(pool, term)->opcode);
  __builtin_prefetch((const Term *)form_at(pool, term) + FORM_WORDS);
#endif
}
IR_INLINE Span form_result_types(const Form *form) {
  return span((const Term *)form + FORM_WORDS, form->result_count);
}
IR_INLINE Span form_operand_types(const Form *form) {
  return span(form_result_types(form).at + form->result_count, form->operand_count);
}
IR_INLINE Term form_attribute(const Form *form, uint32_t slot) {
  return slot < form->attribute_count ? form_operand_types(form).at[form->operand_count + slot] : NONE;
}

// The data of any term, without the summary if it is a form.
IR_INLINE Text identifying_data(const Pool *pool, Term term) {
  Text data = term_text(pool, term);
  return kind_of(pool, term) == TERM_FORM ? text_span(data.at, FORM_KEY_SIZE) : data;
}

// A form's detail without what is only spelling. Some atomics stay in generic syntax because it is not known
// what the numbers of their kinds mean.
IR_INLINE uint32_t meaningful_detail(const Form *form) {
  if (form->opcode == OP_UNIT) return form->header.detail;
  bool has_doubt = form->opcode == OP_MEMREF_ATOMIC_RMW || form->opcode == OP_AFFINE_PARALLEL;
  return form->header.detail & (STYLE_IMPLICIT_BODY | (has_doubt ? STYLE_GENERIC : 0));
}

IR_INLINE bool is_plain_constant_form(const Form *form) {
  return !((~form->traits & CONSTANT) | (form->result_count - 1) | form->operand_count |
           form->successor_count | form->region_count);
}

// An op with more than one group of operands whose size varies keeps the sizes of all its groups in slot 0.
enum { SEGMENT_SIZES = 0 };

typedef struct {
  uint32_t first, count;
} Segment;

IR_INLINE Segment form_segment(const Pool *pool, const Form *form, uint32_t group) {
  Integers sizes = term_integers(pool, form_attribute(form, SEGMENT_SIZES));
  Segment segment = {0, (uint32_t)sizes.at[group]};
  for (uint32_t i = 0; i < group; i++) segment.first += (uint32_t)sizes.at[i];
  return segment;
}

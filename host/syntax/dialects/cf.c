#include "host/syntax/syntax.h"

static Segment branch_operands(const Pool *pool, const Form *form, uint32_t successor) {
  return form->opcode == OP_CF_BR ? (Segment){0, form->operand_count}
                                  : form_segment(pool, form, successor + 1);
}

static const OpHooks hooks[] = {
    {OP_CF_BR, .successor_operands = branch_operands},
    {OP_CF_COND_BR, .successor_operands = branch_operands},
    {0},
};

const DialectSyntax cf_syntax = {.hooks = hooks};

#include "host/dialects/syntax/syntax.h"

static void name_index_constant(Printer *p) {
  if (p->form->opcode == OP_INDEX_CONSTANT) print(p, "idx");
  print_number(p, slot_value(p, 0));
}

static const OpHooks hooks[] = {
    {OP_INDEX_CONSTANT, .name_result = name_index_constant},
    {OP_INDEX_BOOL_CONSTANT, .name_result = name_index_constant},
    {0},
};

const DialectSyntax index_syntax = {.hooks = hooks};

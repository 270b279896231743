// Where the body of a function may take the place of a call, and how it does.
#pragma once

#include "host/text/module.h"

typedef struct {
  Unit body; // A view.
  bool can_be_inlined;
  bool is_straight;    // It is one block, which returns.
  bool has_affine_ops; // Its arguments and top-level values may be their symbols.
  bool has_allocas;
  Node first_return; // Or NONE.
  uint32_t depth;    // Of its regions.
} Callee;

// The symbol that a func.call or tt.call calls; NONE for any other op.
Term called_symbol(const Unit *u, Node op);

bool is_return(const Unit *u, Node op);

Callee describe_callee(Context *context, const Module *module, uint32_t unit);

bool can_inline_at(Context *context, Unit *u, Node call, Callee *callee);

// The unit must have room for the callee's rows, and for one block more.
void inline_call(Unit *u, Node call, Callee *callee);

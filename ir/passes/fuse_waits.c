#include "ir/passes/pipeline.h"

enum {
  FIRST_COUNTER_WAIT = OP_ROCDL_S_WAIT_LOADCNT,
  COUNTER_WAITS = OP_ROCDL_S_WAIT_TENSORCNT - FIRST_COUNTER_WAIT + 1
};

IR_LOCAL uint16_t awaited_count(const Unit *u, Node wait) { return (uint16_t)integer_slot(u, wait, 0); }

// wait.x a; wait.y b; wait.x c -> wait.x min(a, c); wait.y b
// The fields of rocdl.s.waitcnt depend on the chipset, so it stays as it is, but it does not end a run.
IR_LOCAL void fuse_waits_in_block(Run *run, Node block) {
  Unit *u = run->unit;
  Node firsts[COUNTER_WAITS] = ZEROED;
  FOR_CHILDREN (u, op, block) {
    uint32_t counter = (uint32_t)opcode_of(u, op) - FIRST_COUNTER_WAIT;
    if (counter >= COUNTER_WAITS) {
      if (opcode_of(u, op) != OP_ROCDL_S_WAITCNT) clear_bytes(firsts, sizeof firsts);
    } else if (!firsts[counter]) {
      firsts[counter] = op;
    } else {
      if (awaited_count(u, op) < awaited_count(u, firsts[counter]))
        set_attribute(u, firsts[counter], 0, attribute(u, op, 0));
      erase_node(u, op);
      run->changed = true;
    }
  }
}

// The walk enters a block only after its ops are settled.
IR_FUNCTION void fuse_rocdl_waits(Run *run) {
  FOR_NESTED (run->unit, node, ROOT)
    if (opcode_of(run->unit, node) == OP_BLOCK) fuse_waits_in_block(run, node);
}

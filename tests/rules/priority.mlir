// RUN: echo 'pattern doubled: (arith.muli x 2) if (is_scalar x) => (arith.addi x x)' > %t.sum
// RUN: echo 'pattern shifted: (arith.muli x 2) if (is_static x) => (arith.shli x 1)' > %t.shift
// RUN: echo 'pattern urgent priority 1: (arith.muli x 2) => (arith.shli x 1)' > %t.urgent
// RUN: wavefold-opt --canonicalize --rules=%t.sum --rules=%t.shift %s | grep arith.addi
// RUN: wavefold-opt --canonicalize --rules=%t.shift --rules=%t.sum %s | grep arith.shli
// RUN: wavefold-opt --canonicalize --rules=%t.sum --rules=%t.urgent %s | grep arith.shli
//
// Rules that undo each other, and a rule that grows the IR for ever:
// RUN: echo 'pattern back: (arith.addi x x) => (arith.muli x 2)' > %t.back
// RUN: echo 'pattern grow: (arith.muli x y@2) => (arith.muli (arith.xori x y) y)' > %t.grow
// RUN: for device in cpu emulate32; do \
// RUN:   not wavefold-opt --device=$device --canonicalize --rules=%t.sum --rules=%t.back %s 2>&1 | FileCheck %s || exit 1; \
// RUN: done
// RUN: not wavefold-opt --canonicalize --rules=%t.grow %s 2>&1 | grep 'do not converge.*arith.muli/grow'
// CHECK: do not converge{{.*}} arith.muli/doubled, arith.addi/back
func.func @f(%x: i32) -> i32 {
  %c2 = arith.constant 2 : i32
  %0 = arith.muli %x, %c2 : i32
  return %0 : i32
}

// RUN: not wavefold-opt --split-input-file %s 2>&1 | FileCheck %s

foo.graph {
  // CHECK: refused.mlir:[[#@LINE+1]]:12: error: cannot tell whether the unknown op defines '%clock' or uses
  foo.when %clock {
    foo.use %clock
  }
  %clock = foo.clock
}

// -----

func.func @undeclared() {
  // CHECK: refused.mlir:[[#@LINE+1]]:11: error: use of undeclared SSA value name '%missing'
  foo.use %missing
  return
}

// -----

func.func @unbalanced(%x: i32) {
  // CHECK: refused.mlir:[[#@LINE+1]]:14: error: unbalanced ']'
  foo.use (%x]
  return
}

// -----

func.func @stray_word(%x: i32) {
  // CHECK: refused.mlir:[[#@LINE+1]]:32: error: custom op 'oops' is unknown
  %y = arith.addi %x, %x : i32 oops
  return
}

// -----

// CHECK: refused.mlir:[[#@LINE+1]]:9: error: undefined symbol alias id 'missing'
foo.use #missing

// -----

// CHECK: refused.mlir:[[#@LINE+1]]:1: error: 'foo.open' op has a bracket that is never closed
foo.open (1,

// -----

func.func @return_in_branch(%c: i1) {
  scf.if %c {
    foo.log
    // CHECK: refused.mlir:[[#@LINE+1]]:5: error: custom op 'return' is unknown
    return
  }
  return
}

// RUN: not wavefold-opt --split-input-file %s 2>&1 | FileCheck %s

// CHECK: given-twice.mlir:[[#@LINE+1]]:1: error: 'func.func' op attribute 'sym_name' is given twice
func.func private @first() attributes {sym_name = "second"}

// -----

// CHECK: given-twice.mlir:[[#@LINE+1]]:1: error: 'func.func' op attribute 'function_type' is given twice
func.func private @f() attributes {function_type = (i32) -> ()}

// -----

// CHECK: given-twice.mlir:[[#@LINE+1]]:1: error: 'builtin.module' op attribute 'sym_name' is given twice
module @first attributes {sym_name = "second"} {
}

// -----

func.func @f(%a: i32) {
  // CHECK: given-twice.mlir:[[#@LINE+1]]:8: error: 'arith.cmpi' op attribute 'predicate' is given twice
  %b = "arith.cmpi"(%a, %a) <{predicate = 0}> {predicate = 1} : (i32, i32) -> i1
  return
}

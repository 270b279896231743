// RUN: not wavefold-opt --split-input-file %s 2>&1 | FileCheck %s

// CHECK: needs an integer as its flag
func.func @f(%x: f32) {
  cf.switch %x : f32, [default: ^end]
^end:
  return
}

// -----

// CHECK: the operands for successor #1 do not match
func.func @f(%a: i32) {
  cf.switch %a : i32, [default: ^end, 1: ^end(%a : i32)]
^end:
  return
}

// -----

// CHECK: needs a value for each case
func.func @f(%a: i32) {
  "cf.switch"(%a)[^end, ^end] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  return
}

// -----

// CHECK: 'case_operand_segments' that do not match
func.func @f(%a: i32) {
  "cf.switch"(%a)[^end] <{case_operand_segments = array<i32: 7>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  return
}

// -----

// CHECK: needs case values of the type of its flag
func.func @f(%a: i32) {
  "cf.switch"(%a)[^end, ^end] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  return
}

// -----

// CHECK: needs a branch weight for each successor
func.func @f(%c: i1) {
  cf.cond_br %c weights([1]), ^end, ^end
^end:
  return
}

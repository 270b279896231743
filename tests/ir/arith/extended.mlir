// RUN: on-all-devices --canonicalize %s | FileCheck %s

// CHECK-LABEL: @addui_zero(
// CHECK: return %arg0, %false : i8, i1
func.func @addui_zero(%x: i8) -> (i8, i1) {
  %c = arith.constant 0 : i8
  %low, %high = arith.addui_extended %c, %x : i8, i1
  return %low, %high : i8, i1
}

// CHECK-LABEL: @addui_one(
// CHECK: %sum, %overflow = arith.addui_extended %arg0, %c1_i8 : i8, i1
// CHECK-NEXT: return %sum, %overflow : i8, i1
func.func @addui_one(%x: i8) -> (i8, i1) {
  %c = arith.constant 1 : i8
  %low, %high = arith.addui_extended %x, %c : i8, i1
  return %low, %high : i8, i1
}

// CHECK-LABEL: @addui_constants(
// CHECK: return %c20_i8, %true : i8, i1
func.func @addui_constants() -> (i8, i1) {
  %a = arith.constant -100 : i8
  %b = arith.constant 120 : i8
  %low, %high = arith.addui_extended %a, %b : i8, i1
  return %low, %high : i8, i1
}

// CHECK-LABEL: @addui_low_half(
// CHECK: %0 = arith.addi %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i8
func.func @addui_low_half(%x: i8, %y: i8) -> i8 {
  %low, %high = arith.addui_extended %x, %y : i8, i1
  return %low : i8
}

// CHECK-LABEL: @mulsi_zero(
// CHECK: return %c0_i8, %c0_i8 : i8, i8
func.func @mulsi_zero(%x: i8) -> (i8, i8) {
  %c = arith.constant 0 : i8
  %low, %high = arith.mulsi_extended %c, %x : i8
  return %low, %high : i8, i8
}

// CHECK-LABEL: @mulsi_one(
// CHECK: %0 = arith.cmpi slt, %arg0, %c0_i8 : i8
// CHECK-NEXT: %1 = arith.extsi %0 : i1 to i8
// CHECK-NEXT: return %arg0, %1 : i8, i8
func.func @mulsi_one(%x: i8) -> (i8, i8) {
  %c = arith.constant 1 : i8
  %low, %high = arith.mulsi_extended %x, %c : i8
  return %low, %high : i8, i8
}

// CHECK-LABEL: @mulsi_constants(
// CHECK: return %c32_i8, %c-47_i8 : i8, i8
func.func @mulsi_constants() -> (i8, i8) {
  %a = arith.constant -100 : i8
  %b = arith.constant 120 : i8
  %low, %high = arith.mulsi_extended %a, %b : i8
  return %low, %high : i8, i8
}

// CHECK-LABEL: @mulsi_low_half(
// CHECK: %0 = arith.muli %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i8
func.func @mulsi_low_half(%x: i8, %y: i8) -> i8 {
  %low, %high = arith.mulsi_extended %x, %y : i8
  return %low : i8
}

// CHECK-LABEL: @mului_zero(
// CHECK: return %c0_i8, %c0_i8 : i8, i8
func.func @mului_zero(%x: i8) -> (i8, i8) {
  %c = arith.constant 0 : i8
  %low, %high = arith.mului_extended %c, %x : i8
  return %low, %high : i8, i8
}

// CHECK-LABEL: @mului_one(
// CHECK: return %arg0, %c0_i8 : i8, i8
func.func @mului_one(%x: i8) -> (i8, i8) {
  %c = arith.constant 1 : i8
  %low, %high = arith.mului_extended %x, %c : i8
  return %low, %high : i8, i8
}

// CHECK-LABEL: @mului_constants(
// CHECK: return %c32_i8, %c73_i8 : i8, i8
func.func @mului_constants() -> (i8, i8) {
  %a = arith.constant -100 : i8
  %b = arith.constant 120 : i8
  %low, %high = arith.mului_extended %a, %b : i8
  return %low, %high : i8, i8
}

// CHECK-LABEL: @mului_low_half(
// CHECK: %0 = arith.muli %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i8
func.func @mului_low_half(%x: i8, %y: i8) -> i8 {
  %low, %high = arith.mului_extended %x, %y : i8
  return %low : i8
}

// CHECK-LABEL: @mului_wide(
// CHECK: return %c2_i65, %c-3_i65 : i65, i65
func.func @mului_wide() -> (i65, i65) {
  %a = arith.constant -1 : i65
  %b = arith.constant -2 : i65
  %low, %high = arith.mului_extended %a, %b : i65
  return %low, %high : i65, i65
}

// CHECK-LABEL: @mulsi_by_true(
// CHECK: %low, %high = arith.mulsi_extended %arg0, %true : i1
// CHECK-NEXT: return %low, %high : i1, i1
func.func @mulsi_by_true(%x: i1) -> (i1, i1) {
  %c = arith.constant 1 : i1
  %low, %high = arith.mulsi_extended %x, %c : i1
  return %low, %high : i1, i1
}

// mlir-opt makes an extsi to index, which is invalid.
// CHECK-LABEL: @mulsi_index_one(
// CHECK: %0 = arith.cmpi slt, %arg0, %c0 : index
// CHECK-NEXT: %1 = arith.index_cast %0 : i1 to index
// CHECK-NEXT: return %arg0, %1 : index, index
func.func @mulsi_index_one(%x: index) -> (index, index) {
  %c = arith.constant 1 : index
  %low, %high = arith.mulsi_extended %x, %c : index
  return %low, %high : index, index
}

// mlir-opt crashes.
// CHECK-LABEL: @addui_poison(
// CHECK: %0 = ub.poison : i1
// CHECK-NEXT: %1 = ub.poison : i8
// CHECK-NEXT: return %1, %0 : i8, i1
func.func @addui_poison(%x: i8) -> (i8, i1) {
  %p = ub.poison : i8
  %low, %high = arith.addui_extended %x, %p : i8, i1
  return %low, %high : i8, i1
}

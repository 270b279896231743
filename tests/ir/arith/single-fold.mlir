// RUN: on-all-devices --single-fold %s | FileCheck %s

// CHECK-LABEL: @zero_on_the_left(
// CHECK: return %arg0 : i8
func.func @zero_on_the_left(%y: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %0 = arith.addi %zero, %y : i8
  return %0 : i8
}

// CHECK-LABEL: @folds_follow_one_another(
// CHECK: return %arg0 : i8
func.func @folds_follow_one_another(%x: i8) -> i8 {
  %one = arith.constant 1 : i8
  %0 = arith.subi %one, %one : i8
  %1 = arith.addi %0, %x : i8
  %2 = arith.muli %one, %1 : i8
  return %2 : i8
}

// The constant moves to the right, but the sums do not merge.
// CHECK-LABEL: @patterns_do_not_run(
// CHECK: %0 = arith.addi %arg0, %c3_i8 : i8
// CHECK-NEXT: %1 = arith.addi %0, %c3_i8 : i8
// CHECK-NEXT: return %1 : i8
func.func @patterns_do_not_run(%x: i8) -> i8 {
  %c = arith.constant 3 : i8
  %0 = arith.addi %c, %x : i8
  %1 = arith.addi %0, %c : i8
  return %1 : i8
}

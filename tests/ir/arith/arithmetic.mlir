// RUN: on-all-devices --canonicalize %s | FileCheck %s

// CHECK-LABEL: @identities(
// CHECK: return %arg0 : i8
func.func @identities(%x: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %0 = arith.addi %zero, %x : i8
  %1 = arith.subi %0, %zero : i8
  %2 = arith.muli %one, %1 : i8
  %3 = arith.divui %2, %one : i8
  %4 = arith.divsi %3, %one : i8
  %5 = arith.ceildivui %4, %one : i8
  %6 = arith.ceildivsi %5, %one : i8
  %7 = arith.floordivsi %6, %one : i8
  return %7 : i8
}

// CHECK-LABEL: @zeros(
// CHECK: return %c0_i8, %c0_i8, %c0_i8, %c0_i8 : i8, i8, i8, i8
func.func @zeros(%x: i8) -> (i8, i8, i8, i8) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %0 = arith.subi %x, %x : i8
  %1 = arith.muli %x, %zero : i8
  %2 = arith.remui %x, %one : i8
  %3 = arith.remsi %x, %one : i8
  return %0, %1, %2, %3 : i8, i8, i8, i8
}

// CHECK-LABEL: @splat_identities(
// CHECK: return %arg0 : vector<2xi8>
func.func @splat_identities(%x: vector<2xi8>) -> vector<2xi8> {
  %zero = arith.constant dense<0> : vector<2xi8>
  %one = arith.constant dense<1> : vector<2xi8>
  %0 = arith.addi %x, %zero : vector<2xi8>
  %1 = arith.muli %0, %one : vector<2xi8>
  return %1 : vector<2xi8>
}

// CHECK-LABEL: @unknown_shape_has_no_zero(
// CHECK: %0 = arith.subi %arg0, %arg0 : tensor<?xi8>
// CHECK-NEXT: return %0 : tensor<?xi8>
func.func @unknown_shape_has_no_zero(%x: tensor<?xi8>) -> tensor<?xi8> {
  %0 = arith.subi %x, %x : tensor<?xi8>
  return %0 : tensor<?xi8>
}

// CHECK-LABEL: @sums_undo_differences(
// CHECK: %0 = arith.subi %arg0, %arg1 : i8
// CHECK-NEXT: return %0, %arg0, %arg0 : i8, i8, i8
func.func @sums_undo_differences(%x: i8, %y: i8) -> (i8, i8, i8) {
  %0 = arith.subi %x, %y : i8
  %1 = arith.addi %0, %y : i8
  %2 = arith.addi %y, %0 : i8
  return %0, %1, %2 : i8, i8, i8
}

// CHECK-LABEL: @differences_undo_sums(
// CHECK: %0 = arith.addi %arg0, %arg1 : i8
// CHECK-NEXT: return %0, %arg0, %arg1 : i8, i8, i8
func.func @differences_undo_sums(%x: i8, %y: i8) -> (i8, i8, i8) {
  %0 = arith.addi %x, %y : i8
  %1 = arith.subi %0, %y : i8
  %2 = arith.subi %0, %x : i8
  return %0, %1, %2 : i8, i8, i8
}

// CHECK-LABEL: @constants(
// CHECK: return %c-93_i8, %c-107_i8, %c68_i8, %c22_i8, %c-14_i8, %c23_i8, %c-14_i8, %c-15_i8, %c2_i8, %c-2_i8 : i8, i8, i8, i8, i8, i8, i8, i8, i8, i8
func.func @constants() -> (i8, i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %a = arith.constant -100 : i8
  %b = arith.constant 7 : i8
  %0 = arith.addi %a, %b : i8
  %1 = arith.subi %a, %b : i8
  %2 = arith.muli %a, %b : i8
  %3 = arith.divui %a, %b : i8
  %4 = arith.divsi %a, %b : i8
  %5 = arith.ceildivui %a, %b : i8
  %6 = arith.ceildivsi %a, %b : i8
  %7 = arith.floordivsi %a, %b : i8
  %8 = arith.remui %a, %b : i8
  %9 = arith.remsi %a, %b : i8
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : i8, i8, i8, i8, i8, i8, i8, i8, i8, i8
}

// CHECK-LABEL: @undefined_quotients_stay(
// CHECK: %0 = arith.divui %c-128_i8, %c0_i8 : i8
// CHECK-NEXT: %1 = arith.remsi %c-128_i8, %c0_i8 : i8
// CHECK-NEXT: %2 = arith.divsi %c-128_i8, %c-1_i8 : i8
// CHECK-NEXT: %3 = arith.floordivsi %c-128_i8, %c-1_i8 : i8
// CHECK-NEXT: return %0, %1, %2, %3 : i8, i8, i8, i8
func.func @undefined_quotients_stay() -> (i8, i8, i8, i8) {
  %least = arith.constant -128 : i8
  %zero = arith.constant 0 : i8
  %minus = arith.constant -1 : i8
  %0 = arith.divui %least, %zero : i8
  %1 = arith.remsi %least, %zero : i8
  %2 = arith.divsi %least, %minus : i8
  %3 = arith.floordivsi %least, %minus : i8
  return %0, %1, %2, %3 : i8, i8, i8, i8
}

// CHECK-LABEL: @poison(
// CHECK: %0 = ub.poison : i8
// CHECK-NEXT: return %0 : i8
func.func @poison(%x: i8) -> i8 {
  %p = ub.poison : i8
  %0 = arith.muli %x, %p : i8
  return %0 : i8
}

// CHECK-LABEL: @dense(
// CHECK: %cst = arith.constant dense<[-56, 97]> : vector<2xi8>
// CHECK-NEXT: return %cst : vector<2xi8>
func.func @dense() -> vector<2xi8> {
  %a = arith.constant dense<[100, -3]> : vector<2xi8>
  %b = arith.constant dense<100> : vector<2xi8>
  %0 = arith.addi %a, %b : vector<2xi8>
  return %0 : vector<2xi8>
}

// mlir-opt looks only at the last element, and folds.
// CHECK-LABEL: @dense_division_by_one_zero(
// CHECK: %cst = arith.constant dense<[0, 3]> : vector<2xi8>
// CHECK-NEXT: %0 = arith.floordivsi %cst, %cst : vector<2xi8>
// CHECK-NEXT: return %0 : vector<2xi8>
func.func @dense_division_by_one_zero() -> vector<2xi8> {
  %a = arith.constant dense<[0, 3]> : vector<2xi8>
  %0 = arith.floordivsi %a, %a : vector<2xi8>
  return %0 : vector<2xi8>
}

// CHECK-LABEL: @wide(
// CHECK: return %c679052367766672755661886904838399541758_i130, %c-500693995297594109476722916740113794336_i130, %c0_i130, %c-2022116232689352731_i130, %c123719646371390672956_i130 : i130, i130, i130, i130, i130
func.func @wide() -> (i130, i130, i130, i130, i130) {
  %a = arith.constant 0x1FEDCBA9876543210FEDCBA9876543210 : i130
  %b = arith.constant -0x123456789ABCDEF012 : i130
  %0 = arith.addi %a, %b : i130
  %1 = arith.muli %a, %b : i130
  %2 = arith.divui %a, %b : i130
  %3 = arith.floordivsi %a, %b : i130
  %4 = arith.remsi %a, %b : i130
  return %0, %1, %2, %3, %4 : i130, i130, i130, i130, i130
}

// CHECK-LABEL: @negated_operand(
// CHECK: %0 = arith.subi %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i8
func.func @negated_operand(%x: i8, %y: i8) -> i8 {
  %minus = arith.constant -1 : i8
  %0 = arith.muli %y, %minus : i8
  %1 = arith.addi %0, %x : i8
  return %1 : i8
}

// CHECK-LABEL: @minus_minuend(
// CHECK: %0 = arith.subi %c0_i8, %arg1 overflow<nsw> : i8
// CHECK-NEXT: return %0 : i8
func.func @minus_minuend(%x: i8, %y: i8) -> i8 {
  %0 = arith.subi %x, %y overflow<nsw, nuw> : i8
  %1 = arith.subi %0, %x overflow<nsw> : i8
  return %1 : i8
}

// CHECK-LABEL: @plus_plus(
// CHECK: %0 = arith.addi %arg0, %c13_i8 overflow<nsw, nuw> : i8
// CHECK-NEXT: return %0 : i8
func.func @plus_plus(%x: i8) -> i8 {
  %a = arith.constant 3 : i8
  %b = arith.constant 10 : i8
  %0 = arith.addi %x, %a overflow<nsw, nuw> : i8
  %1 = arith.addi %0, %b overflow<nsw, nuw> : i8
  return %1 : i8
}

// CHECK-LABEL: @minus_plus(
// CHECK: %0 = arith.addi %arg0, %c7_i8 overflow<nsw, nuw> : i8
// CHECK-NEXT: return %0 : i8
func.func @minus_plus(%x: i8) -> i8 {
  %a = arith.constant 3 : i8
  %b = arith.constant 10 : i8
  %0 = arith.subi %x, %a overflow<nsw, nuw> : i8
  %1 = arith.addi %0, %b overflow<nsw, nuw> : i8
  return %1 : i8
}

// CHECK-LABEL: @from_plus(
// CHECK: %0 = arith.subi %c13_i8, %arg0 overflow<nsw, nuw> : i8
// CHECK-NEXT: return %0 : i8
func.func @from_plus(%x: i8) -> i8 {
  %a = arith.constant 3 : i8
  %b = arith.constant 10 : i8
  %0 = arith.subi %a, %x overflow<nsw, nuw> : i8
  %1 = arith.addi %0, %b overflow<nsw, nuw> : i8
  return %1 : i8
}

// CHECK-LABEL: @plus_minus(
// CHECK: %0 = arith.addi %arg0, %c7_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @plus_minus(%x: i8) -> i8 {
  %a = arith.constant 3 : i8
  %b = arith.constant 10 : i8
  %0 = arith.addi %x, %b overflow<nsw, nuw> : i8
  %1 = arith.subi %0, %a overflow<nsw, nuw> : i8
  return %1 : i8
}

// CHECK-LABEL: @minus_minus(
// CHECK: %0 = arith.subi %arg0, %c13_i8 overflow<nsw, nuw> : i8
// CHECK-NEXT: return %0 : i8
func.func @minus_minus(%x: i8) -> i8 {
  %a = arith.constant 3 : i8
  %b = arith.constant 10 : i8
  %0 = arith.subi %x, %a overflow<nsw, nuw> : i8
  %1 = arith.subi %0, %b overflow<nsw, nuw> : i8
  return %1 : i8
}

// CHECK-LABEL: @from_minus(
// CHECK: %0 = arith.subi %c7_i8, %arg0 overflow<nsw, nuw> : i8
// CHECK-NEXT: return %0 : i8
func.func @from_minus(%x: i8) -> i8 {
  %a = arith.constant 3 : i8
  %b = arith.constant 10 : i8
  %0 = arith.subi %b, %x overflow<nsw, nuw> : i8
  %1 = arith.subi %0, %a overflow<nsw, nuw> : i8
  return %1 : i8
}

// CHECK-LABEL: @plus_from(
// CHECK: %0 = arith.subi %c7_i8, %arg0 overflow<nsw, nuw> : i8
// CHECK-NEXT: return %0 : i8
func.func @plus_from(%x: i8) -> i8 {
  %a = arith.constant 3 : i8
  %b = arith.constant 10 : i8
  %0 = arith.addi %x, %a overflow<nsw, nuw> : i8
  %1 = arith.subi %b, %0 overflow<nsw, nuw> : i8
  return %1 : i8
}

// CHECK-LABEL: @minus_from(
// CHECK: %0 = arith.subi %c13_i8, %arg0 overflow<nsw, nuw> : i8
// CHECK-NEXT: return %0 : i8
func.func @minus_from(%x: i8) -> i8 {
  %a = arith.constant 3 : i8
  %b = arith.constant 10 : i8
  %0 = arith.subi %x, %a overflow<nsw, nuw> : i8
  %1 = arith.subi %b, %0 overflow<nsw, nuw> : i8
  return %1 : i8
}

// CHECK-LABEL: @from_from(
// CHECK: %0 = arith.addi %arg0, %c7_i8 overflow<nsw, nuw> : i8
// CHECK-NEXT: return %0 : i8
func.func @from_from(%x: i8) -> i8 {
  %a = arith.constant 3 : i8
  %b = arith.constant 10 : i8
  %0 = arith.subi %a, %x overflow<nsw, nuw> : i8
  %1 = arith.subi %b, %0 overflow<nsw, nuw> : i8
  return %1 : i8
}

// CHECK-LABEL: @times_times(
// CHECK: %0 = arith.muli %arg0, %c30_i8 overflow<nsw, nuw> : i8
// CHECK-NEXT: return %0 : i8
func.func @times_times(%x: i8) -> i8 {
  %a = arith.constant 3 : i8
  %b = arith.constant 10 : i8
  %0 = arith.muli %x, %a overflow<nsw, nuw> : i8
  %1 = arith.muli %0, %b overflow<nsw, nuw> : i8
  return %1 : i8
}

// With nsw, x = -90 would become poison.
// CHECK-LABEL: @signed_constant_wraps(
// CHECK: %0 = arith.addi %arg0, %c-76_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @signed_constant_wraps(%x: i8) -> i8 {
  %a = arith.constant 90 : i8
  %0 = arith.addi %x, %a overflow<nsw> : i8
  %1 = arith.addi %0, %a overflow<nsw> : i8
  return %1 : i8
}

// With nuw, x = 10 would become poison.
// CHECK-LABEL: @unsigned_constant_wraps(
// CHECK: %0 = arith.addi %arg0, %c-7_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @unsigned_constant_wraps(%x: i8) -> i8 {
  %a = arith.constant 10 : i8
  %b = arith.constant 3 : i8
  %0 = arith.subi %x, %a overflow<nuw> : i8
  %1 = arith.addi %0, %b overflow<nuw> : i8
  return %1 : i8
}

// With nsw, x = -1 would become poison.
// CHECK-LABEL: @factor_wraps(
// CHECK: %0 = arith.muli %arg0, %c-128_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @factor_wraps(%x: i8) -> i8 {
  %a = arith.constant 64 : i8
  %b = arith.constant 2 : i8
  %0 = arith.muli %x, %a overflow<nsw> : i8
  %1 = arith.muli %0, %b overflow<nsw> : i8
  return %1 : i8
}

// CHECK-LABEL: @unsigned_quotient_undoes_product(
// CHECK: %0 = arith.muli %arg0, %arg1 overflow<nuw> : i8
// CHECK-NEXT: %1 = arith.divsi %0, %arg1 : i8
// CHECK-NEXT: return %0, %arg0, %1 : i8, i8, i8
func.func @unsigned_quotient_undoes_product(%x: i8, %y: i8) -> (i8, i8, i8) {
  %0 = arith.muli %x, %y overflow<nuw> : i8
  %1 = arith.divui %0, %y : i8
  %2 = arith.divsi %0, %y : i8
  return %0, %1, %2 : i8, i8, i8
}

// CHECK-LABEL: @signed_quotient_undoes_product(
// CHECK: %0 = arith.muli %arg0, %arg1 overflow<nsw> : i8
// CHECK-NEXT: %1 = arith.divui %0, %arg0 : i8
// CHECK-NEXT: return %0, %arg1, %1 : i8, i8, i8
func.func @signed_quotient_undoes_product(%x: i8, %y: i8) -> (i8, i8, i8) {
  %0 = arith.muli %x, %y overflow<nsw> : i8
  %1 = arith.divsi %0, %x : i8
  %2 = arith.divui %0, %x : i8
  return %0, %1, %2 : i8, i8, i8
}

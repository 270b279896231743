// RUN: on-all-devices --canonicalize %s | FileCheck %s

// CHECK-LABEL: @absi(
// CHECK-NEXT: arith.constant dense<[-128, 5, 7]>
// CHECK-NEXT: return
func.func @absi() -> vector<3xi8> {
  %a = arith.constant dense<[-128, -5, 7]> : vector<3xi8>
  %r = math.absi %a : vector<3xi8>
  return %r : vector<3xi8>
}

// CHECK-LABEL: @absi_wide(
// CHECK-NEXT: arith.constant 18446744073709551616
// CHECK-NEXT: return
func.func @absi_wide() -> i100 {
  %a = arith.constant -18446744073709551616 : i100
  %r = math.absi %a : i100
  return %r : i100
}

// CHECK-LABEL: @ctlz(
// CHECK-NEXT: arith.constant dense<[70, 69, 0]>
// CHECK-NEXT: return
func.func @ctlz() -> vector<3xi70> {
  %a = arith.constant dense<[0, 1, -1]> : vector<3xi70>
  %r = math.ctlz %a : vector<3xi70>
  return %r : vector<3xi70>
}

// CHECK-LABEL: @cttz(
// CHECK-NEXT: arith.constant dense<[70, 2, 64]>
// CHECK-NEXT: return
func.func @cttz() -> vector<3xi70> {
  %a = arith.constant dense<[0, 12, 18446744073709551616]> : vector<3xi70>
  %r = math.cttz %a : vector<3xi70>
  return %r : vector<3xi70>
}

// CHECK-LABEL: @ctpop(
// CHECK-NEXT: arith.constant dense<[70, 3]>
// CHECK-NEXT: return
func.func @ctpop() -> vector<2xi70> {
  %a = arith.constant dense<[-1, 11]> : vector<2xi70>
  %r = math.ctpop %a : vector<2xi70>
  return %r : vector<2xi70>
}

// CHECK-LABEL: @ctpop_index(
// CHECK-NEXT: arith.constant 64
// CHECK-NEXT: return
func.func @ctpop_index() -> index {
  %a = arith.constant -1 : index
  %r = math.ctpop %a : index
  return %r : index
}

// CHECK-LABEL: @ipowi(
// CHECK-NEXT: arith.constant dense<[-13, 1, 0, 1, -1, 1]>
// CHECK-NEXT: return
func.func @ipowi() -> vector<6xi8> {
  %a = arith.constant dense<[3, 0, 2, 1, -1, -1]> : vector<6xi8>
  %b = arith.constant dense<[5, 0, -1, -3, -3, -2]> : vector<6xi8>
  %r = math.ipowi %a, %b : vector<6xi8>
  return %r : vector<6xi8>
}

// CHECK-LABEL: @ipowi_wide(
// CHECK-NEXT: arith.constant 1000000000000000000000000000000
// CHECK-NEXT: return
func.func @ipowi_wide() -> i128 {
  %a = arith.constant 10 : i128
  %b = arith.constant 30 : i128
  %r = math.ipowi %a, %b : i128
  return %r : i128
}

// CHECK-LABEL: @ipowi_divides_by_zero(
// CHECK: math.ipowi
func.func @ipowi_divides_by_zero() -> i32 {
  %a = arith.constant 0 : i32
  %b = arith.constant -1 : i32
  %r = math.ipowi %a, %b : i32
  return %r : i32
}

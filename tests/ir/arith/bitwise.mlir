// RUN: on-all-devices --canonicalize %s | FileCheck %s

// CHECK-LABEL: @identities(
// CHECK: return %arg0 : i8
func.func @identities(%x: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %ones = arith.constant -1 : i8
  %0 = arith.andi %x, %ones : i8
  %1 = arith.ori %0, %zero : i8
  %2 = arith.xori %1, %zero : i8
  %3 = arith.shli %2, %zero : i8
  %4 = arith.shrui %3, %zero : i8
  %5 = arith.shrsi %4, %zero : i8
  return %5 : i8
}

// CHECK-LABEL: @absorbers(
// CHECK: return %c0_i8, %c-1_i8 : i8, i8
func.func @absorbers(%x: i8) -> (i8, i8) {
  %zero = arith.constant 0 : i8
  %ones = arith.constant -1 : i8
  %0 = arith.andi %x, %zero : i8
  %1 = arith.ori %x, %ones : i8
  return %0, %1 : i8, i8
}

// CHECK-LABEL: @same_operands(
// CHECK: return %arg0, %arg0, %c0_i8, %arg0, %arg0, %arg0, %arg0 : i8, i8, i8, i8, i8, i8, i8
func.func @same_operands(%x: i8) -> (i8, i8, i8, i8, i8, i8, i8) {
  %0 = arith.andi %x, %x : i8
  %1 = arith.ori %x, %x : i8
  %2 = arith.xori %x, %x : i8
  %3 = arith.maxsi %x, %x : i8
  %4 = arith.maxui %x, %x : i8
  %5 = arith.minsi %x, %x : i8
  %6 = arith.minui %x, %x : i8
  return %0, %1, %2, %3, %4, %5, %6 : i8, i8, i8, i8, i8, i8, i8
}

// CHECK-LABEL: @complements(
// CHECK: %0 = arith.xori %arg0, %c-1_i8 : i8
// CHECK-NEXT: return %0, %c0_i8, %c-1_i8 : i8, i8, i8
func.func @complements(%x: i8) -> (i8, i8, i8) {
  %ones = arith.constant -1 : i8
  %0 = arith.xori %x, %ones : i8
  %1 = arith.andi %x, %0 : i8
  %2 = arith.ori %0, %x : i8
  return %0, %1, %2 : i8, i8, i8
}

// CHECK-LABEL: @and_repeats_operand(
// CHECK: %0 = arith.andi %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i8
func.func @and_repeats_operand(%x: i8, %y: i8) -> i8 {
  %0 = arith.andi %x, %y : i8
  %1 = arith.andi %y, %0 : i8
  return %1 : i8
}

// CHECK-LABEL: @xor_undoes_xor(
// CHECK: return %arg1 : i8
func.func @xor_undoes_xor(%x: i8, %y: i8) -> i8 {
  %0 = arith.xori %x, %y : i8
  %1 = arith.xori %x, %0 : i8
  return %1 : i8
}

// CHECK-LABEL: @constants(
// CHECK: return %c4_i8, %c-99_i8, %c-103_i8, %c-128_i8, %c4_i8, %c-4_i8, %c5_i8, %c-100_i8, %c-100_i8, %c5_i8 : i8, i8, i8, i8, i8, i8, i8, i8, i8, i8
func.func @constants() -> (i8, i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %a = arith.constant -100 : i8
  %b = arith.constant 5 : i8
  %0 = arith.andi %a, %b : i8
  %1 = arith.ori %a, %b : i8
  %2 = arith.xori %a, %b : i8
  %3 = arith.shli %a, %b : i8
  %4 = arith.shrui %a, %b : i8
  %5 = arith.shrsi %a, %b : i8
  %6 = arith.maxsi %a, %b : i8
  %7 = arith.maxui %a, %b : i8
  %8 = arith.minsi %a, %b : i8
  %9 = arith.minui %a, %b : i8
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : i8, i8, i8, i8, i8, i8, i8, i8, i8, i8
}

// CHECK-LABEL: @wide_shifts(
// CHECK: return %c-284324811321099016323750745650250121216_i130, %c9223372036816598320_i130, %c-38177488_i130 : i130, i130, i130
func.func @wide_shifts() -> (i130, i130, i130) {
  %a = arith.constant -0x123456789ABCDEF012345678 : i130
  %b = arith.constant 67 : i130
  %0 = arith.shli %a, %b : i130
  %1 = arith.shrui %a, %b : i130
  %2 = arith.shrsi %a, %b : i130
  return %0, %1, %2 : i130, i130, i130
}

// CHECK-LABEL: @shift_by_width_stays(
// CHECK: %0 = arith.shli %c8_i8, %c8_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @shift_by_width_stays() -> i8 {
  %a = arith.constant 8 : i8
  %0 = arith.shli %a, %a : i8
  return %0 : i8
}

// CHECK-LABEL: @signed_limits(
// CHECK: return %arg0, %c127_i8, %c-128_i8, %arg0 : i8, i8, i8, i8
func.func @signed_limits(%x: i8) -> (i8, i8, i8, i8) {
  %least = arith.constant -128 : i8
  %most = arith.constant 127 : i8
  %0 = arith.maxsi %x, %least : i8
  %1 = arith.maxsi %x, %most : i8
  %2 = arith.minsi %x, %least : i8
  %3 = arith.minsi %x, %most : i8
  return %0, %1, %2, %3 : i8, i8, i8, i8
}

// CHECK-LABEL: @unsigned_limits(
// CHECK: return %arg0, %c-1_i8, %c0_i8, %arg0 : i8, i8, i8, i8
func.func @unsigned_limits(%x: i8) -> (i8, i8, i8, i8) {
  %least = arith.constant 0 : i8
  %most = arith.constant 255 : i8
  %0 = arith.maxui %x, %least : i8
  %1 = arith.maxui %x, %most : i8
  %2 = arith.minui %x, %least : i8
  %3 = arith.minui %x, %most : i8
  return %0, %1, %2, %3 : i8, i8, i8, i8
}

// CHECK-LABEL: @negated_comparison(
// CHECK: %0 = arith.cmpi sge, %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i1
func.func @negated_comparison(%x: i8, %y: i8) -> i1 {
  %true = arith.constant true
  %0 = arith.cmpi slt, %x, %y : i8
  %1 = arith.xori %0, %true : i1
  return %1 : i1
}

// CHECK-LABEL: @and_of_extensions(
// CHECK: %0 = arith.andi %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.extui %0 : i8 to i32
// CHECK-NEXT: return %1 : i32
func.func @and_of_extensions(%x: i8, %y: i8) -> i32 {
  %a = arith.extui %x : i8 to i32
  %b = arith.extui %y : i8 to i32
  %0 = arith.andi %a, %b : i32
  return %0 : i32
}

// CHECK-LABEL: @or_of_extensions(
// CHECK: %0 = arith.ori %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.extsi %0 : i8 to i32
// CHECK-NEXT: return %1 : i32
func.func @or_of_extensions(%x: i8, %y: i8) -> i32 {
  %a = arith.extsi %x : i8 to i32
  %b = arith.extsi %y : i8 to i32
  %0 = arith.ori %a, %b : i32
  return %0 : i32
}

// CHECK-LABEL: @xor_of_extensions(
// CHECK: %0 = arith.xori %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.extsi %0 : i8 to i32
// CHECK-NEXT: return %1 : i32
func.func @xor_of_extensions(%x: i8, %y: i8) -> i32 {
  %a = arith.extsi %x : i8 to i32
  %b = arith.extsi %y : i8 to i32
  %0 = arith.xori %a, %b : i32
  return %0 : i32
}

// CHECK-LABEL: @mixed_extensions_stay(
// CHECK: %0 = arith.extui %arg0 : i8 to i32
// CHECK-NEXT: %1 = arith.extsi %arg1 : i8 to i32
// CHECK-NEXT: %2 = arith.andi %0, %1 : i32
// CHECK-NEXT: return %2 : i32
func.func @mixed_extensions_stay(%x: i8, %y: i8) -> i32 {
  %a = arith.extui %x : i8 to i32
  %b = arith.extsi %y : i8 to i32
  %0 = arith.andi %a, %b : i32
  return %0 : i32
}

// RUN: on-all-devices --canonicalize %s | FileCheck %s

// CHECK-LABEL: @constants(
// CHECK-NEXT: arith.constant true
// CHECK-NEXT: return
func.func @constants() -> i1 {
  %a = arith.constant -0.0 : f32
  %b = arith.constant 0.0 : f32
  %r = arith.cmpf oge, %a, %b : f32
  return %r : i1
}

// CHECK-LABEL: @with_nan(
// CHECK: return %false, %true
func.func @with_nan(%x: f32) -> (i1, i1) {
  %nan = arith.constant 0x7FC00000 : f32
  %0 = arith.cmpf one, %x, %nan : f32
  %1 = arith.cmpf ult, %nan, %x : f32
  return %0, %1 : i1, i1
}

// CHECK-LABEL: @whole(
// CHECK: arith.cmpi sle, %arg0, %c7_i32
func.func @whole(%x: i32) -> i1 {
  %c = arith.constant 7.0 : f32
  %a = arith.sitofp %x : i32 to f32
  %r = arith.cmpf ule, %a, %c : f32
  return %r : i1
}

// CHECK-LABEL: @below_fraction(
// CHECK: arith.cmpi ule, %arg0, %c4_i32
func.func @below_fraction(%x: i32) -> i1 {
  %c = arith.constant 4.5 : f32
  %a = arith.uitofp %x : i32 to f32
  %r = arith.cmpf olt, %a, %c : f32
  return %r : i1
}

// CHECK-LABEL: @above_fraction(
// CHECK: arith.cmpi ugt, %arg0, %c4_i32
func.func @above_fraction(%x: i32) -> i1 {
  %c = arith.constant 4.5 : f32
  %a = arith.uitofp %x : i32 to f32
  %r = arith.cmpf oge, %a, %c : f32
  return %r : i1
}

// CHECK-LABEL: @below_negative_fraction(
// CHECK: arith.cmpi slt, %arg0, %c-4_i8
func.func @below_negative_fraction(%x: i8) -> i1 {
  %c = arith.constant -4.5 : f16
  %a = arith.sitofp %x : i8 to f16
  %r = arith.cmpf ole, %a, %c : f16
  return %r : i1
}

// CHECK-LABEL: @above_negative_fraction(
// CHECK: arith.cmpi sge, %arg0, %c-4_i8
func.func @above_negative_fraction(%x: i8) -> i1 {
  %c = arith.constant -4.5 : f16
  %a = arith.sitofp %x : i8 to f16
  %r = arith.cmpf ogt, %a, %c : f16
  return %r : i1
}

// CHECK-LABEL: @equal_to_fraction(
// CHECK: return %false
func.func @equal_to_fraction(%x: i8) -> i1 {
  %c = arith.constant 0.5 : f32
  %a = arith.sitofp %x : i8 to f32
  %r = arith.cmpf oeq, %a, %c : f32
  return %r : i1
}

// CHECK-LABEL: @above_range(
// CHECK: return %true
func.func @above_range(%x: i8) -> i1 {
  %c = arith.constant 127.5 : f32
  %a = arith.sitofp %x : i8 to f32
  %r = arith.cmpf olt, %a, %c : f32
  return %r : i1
}

// CHECK-LABEL: @below_range(
// CHECK: return %false
func.func @below_range(%x: i8) -> i1 {
  %c = arith.constant -0.5 : f32
  %a = arith.uitofp %x : i8 to f32
  %r = arith.cmpf ole, %a, %c : f32
  return %r : i1
}

// CHECK-LABEL: @ordered(
// CHECK: return %true
func.func @ordered(%x: i8) -> i1 {
  %c = arith.constant 1.0 : f32
  %a = arith.sitofp %x : i8 to f32
  %r = arith.cmpf ord, %a, %c : f32
  return %r : i1
}

// CHECK-LABEL: @always(
// CHECK: return %true
func.func @always(%x: i8) -> i1 {
  %c = arith.constant 1.0 : f32
  %a = arith.sitofp %x : i8 to f32
  %r = arith.cmpf true, %a, %c : f32
  return %r : i1
}

// CHECK-LABEL: @rounding_matters(
// CHECK: arith.cmpf
func.func @rounding_matters(%x: i32) -> i1 {
  %c = arith.constant 16777216.0 : f32
  %a = arith.sitofp %x : i32 to f32
  %r = arith.cmpf oeq, %a, %c : f32
  return %r : i1
}

// CHECK-LABEL: @may_become_infinite(
// CHECK: arith.cmpf
func.func @may_become_infinite(%x: i16) -> i1 {
  %c = arith.constant 0x7C00 : f16
  %a = arith.uitofp %x : i16 to f16
  %r = arith.cmpf oeq, %a, %c : f16
  return %r : i1
}

// CHECK-LABEL: @may_become_nan(
// CHECK: arith.cmpf
func.func @may_become_nan(%x: i32) -> i1 {
  %c = arith.constant 1.0 : f8E4M3FN
  %a = arith.sitofp %x : i32 to f8E4M3FN
  %r = arith.cmpf ogt, %a, %c : f8E4M3FN
  return %r : i1
}

// CHECK-LABEL: @may_saturate(
// CHECK: arith.cmpf
func.func @may_saturate(%x: i8) -> i1 {
  %c = arith.constant 7.5 : f6E2M3FN
  %a = arith.sitofp %x : i8 to f6E2M3FN
  %r = arith.cmpf oeq, %a, %c : f6E2M3FN
  return %r : i1
}

// RUN: on-all-devices --canonicalize %s | FileCheck %s

// CHECK-LABEL: @identities(
// CHECK-NEXT: return %arg0
func.func @identities(%x: vector<2xf32>) -> vector<2xf32> {
  %zero = arith.constant dense<0.0> : vector<2xf32>
  %minus_zero = arith.constant dense<-0.0> : vector<2xf32>
  %one = arith.constant dense<1.0> : vector<2xf32>
  %infinity = arith.constant dense<0x7F800000> : vector<2xf32>
  %minus_infinity = arith.constant dense<0xFF800000> : vector<2xf32>
  %nan = arith.constant dense<0xFFC00000> : vector<2xf32>
  %0 = arith.addf %minus_zero, %x : vector<2xf32>
  %1 = arith.subf %0, %zero : vector<2xf32>
  %2 = arith.mulf %1, %one : vector<2xf32>
  %3 = arith.divf %2, %one : vector<2xf32>
  %4 = arith.maximumf %3, %minus_infinity : vector<2xf32>
  %5 = arith.minimumf %4, %infinity : vector<2xf32>
  %6 = arith.maxnumf %5, %nan : vector<2xf32>
  %7 = arith.minnumf %6, %nan : vector<2xf32>
  %8 = arith.maximumf %7, %7 : vector<2xf32>
  %9 = arith.minimumf %8, %8 : vector<2xf32>
  %10 = arith.maxnumf %9, %9 : vector<2xf32>
  %11 = arith.minnumf %10, %10 : vector<2xf32>
  %12 = arith.negf %11 : vector<2xf32>
  %13 = arith.negf %12 : vector<2xf32>
  return %13 : vector<2xf32>
}

// Each of these changes a NaN or a zero.
// CHECK-LABEL: @not_identities(
// CHECK: arith.addf
// CHECK-NEXT: arith.subf
// CHECK-NEXT: arith.minnumf
// CHECK-NEXT: arith.maxnumf
// CHECK-NEXT: arith.maximumf
// CHECK-NEXT: arith.mulf
// CHECK-NEXT: arith.mulf
func.func @not_identities(%x: f16) -> f16 {
  %zero = arith.constant 0.0 : f16
  %minus_zero = arith.constant -0.0 : f16
  %infinity = arith.constant 0x7C00 : f16
  %minus_infinity = arith.constant 0xFC00 : f16
  %nan = arith.constant 0x7E00 : f16
  %0 = arith.addf %x, %zero : f16
  %1 = arith.subf %0, %minus_zero : f16
  %2 = arith.minnumf %1, %infinity : f16
  %3 = arith.maxnumf %2, %minus_infinity : f16
  %4 = arith.maximumf %3, %nan : f16
  %5 = arith.mulf %4, %zero fastmath<nnan> : f16
  %6 = arith.mulf %5, %zero fastmath<nsz> : f16
  return %6 : f16
}

// CHECK-LABEL: @times_zero(
// CHECK-NEXT: arith.constant 0.0
// CHECK-NEXT: return
func.func @times_zero(%x: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %r = arith.mulf %x, %zero fastmath<nnan,nsz> : f32
  return %r : f32
}

// CHECK-LABEL: @negations(
// CHECK-NEXT: arith.mulf %arg0, %arg1 fastmath<ninf> :
// CHECK-NEXT: arith.divf %arg0, %arg1 :
func.func @negations(%x: f32, %y: f32) -> (f32, f32) {
  %a = arith.negf %x fastmath<fast> : f32
  %b = arith.negf %y : f32
  %0 = arith.mulf %a, %b fastmath<ninf> : f32
  %1 = arith.divf %a, %b : f32
  return %0, %1 : f32, f32
}

// CHECK-LABEL: @poison(
// CHECK-NEXT: ub.poison
// CHECK-NEXT: return
func.func @poison(%x: f32) -> f32 {
  %p = ub.poison : f32
  %r = arith.remf %x, %p : f32
  return %r : f32
}

// CHECK-LABEL: @dense_and_splat(
// CHECK-NEXT: arith.constant dense<[2.048000e+03, 2.052000e+03]>
// CHECK-NEXT: return
func.func @dense_and_splat() -> vector<2xf16> {
  %a = arith.constant dense<[2048.0, 2050.0]> : vector<2xf16>
  %b = arith.constant dense<1.0> : vector<2xf16>
  %r = arith.addf %a, %b : vector<2xf16>
  return %r : vector<2xf16>
}

// CHECK-LABEL: @negate(
// CHECK-NEXT: arith.constant -0.000000e+00
// CHECK-NEXT: return
func.func @negate() -> f32 {
  %a = arith.constant 0.0 : f32
  %r = arith.negf %a : f32
  return %r : f32
}

// CHECK-LABEL: @subtract(
// CHECK-NEXT: arith.constant 0.19999999999999998
// CHECK-NEXT: return
func.func @subtract() -> f64 {
  %a = arith.constant 0.3 : f64
  %b = arith.constant 0.1 : f64
  %r = arith.subf %a, %b : f64
  return %r : f64
}

// CHECK-LABEL: @overflow_without_infinity(
// CHECK-NEXT: arith.constant 0x7F
// CHECK-NEXT: return
func.func @overflow_without_infinity() -> f8E4M3FN {
  %a = arith.constant 448.0 : f8E4M3FN
  %b = arith.constant 2.0 : f8E4M3FN
  %r = arith.mulf %a, %b : f8E4M3FN
  return %r : f8E4M3FN
}

// CHECK-LABEL: @overflow_without_nan(
// CHECK-NEXT: arith.constant 6.000000e+00
// CHECK-NEXT: return
func.func @overflow_without_nan() -> f4E2M1FN {
  %a = arith.constant 6.0 : f4E2M1FN
  %b = arith.constant 2.0 : f4E2M1FN
  %r = arith.mulf %a, %b : f4E2M1FN
  return %r : f4E2M1FN
}

// CHECK-LABEL: @wider_than_double(
// CHECK-NEXT: arith.constant 0x3FFD5555555555555555555555555555
// CHECK-NEXT: return
func.func @wider_than_double() -> f128 {
  %a = arith.constant 1.0 : f128
  %b = arith.constant 3.0 : f128
  %r = arith.divf %a, %b : f128
  return %r : f128
}

// CHECK-LABEL: @remainder(
// CHECK-NEXT: arith.constant -3.000000e+00
// CHECK-NEXT: return
func.func @remainder() -> f32 {
  %a = arith.constant -7.0 : f32
  %b = arith.constant 4.0 : f32
  %r = arith.remf %a, %b : f32
  return %r : f32
}

// CHECK-LABEL: @maximum_of_zeros(
// CHECK-NEXT: arith.constant 0.000000e+00
// CHECK-NEXT: return
func.func @maximum_of_zeros() -> f32 {
  %a = arith.constant -0.0 : f32
  %b = arith.constant 0.0 : f32
  %r = arith.maximumf %a, %b : f32
  return %r : f32
}

// CHECK-LABEL: @minimum_of_nan(
// CHECK-NEXT: arith.constant 0x7FC00001
// CHECK-NEXT: return
func.func @minimum_of_nan() -> f32 {
  %a = arith.constant 1.0 : f32
  %b = arith.constant 0x7F800001 : f32
  %r = arith.minimumf %a, %b : f32
  return %r : f32
}

// CHECK-LABEL: @maxnum_of_signaling_nan(
// CHECK-NEXT: arith.constant 1.000000e+00
// CHECK-NEXT: return
func.func @maxnum_of_signaling_nan() -> f32 {
  %a = arith.constant 0x7F800001 : f32
  %b = arith.constant 1.0 : f32
  %r = arith.maxnumf %a, %b : f32
  return %r : f32
}

// CHECK-LABEL: @minnum_of_zeros(
// CHECK-NEXT: arith.constant -0.000000e+00
// CHECK-NEXT: return
func.func @minnum_of_zeros() -> f32 {
  %a = arith.constant 0.0 : f32
  %b = arith.constant -0.0 : f32
  %r = arith.minnumf %a, %b : f32
  return %r : f32
}

// CHECK-LABEL: @no_infinity_to_give(
// CHECK: arith.divf
func.func @no_infinity_to_give() -> f6E3M2FN {
  %a = arith.constant 1.0 : f6E3M2FN
  %b = arith.constant 0.0 : f6E3M2FN
  %r = arith.divf %a, %b : f6E3M2FN
  return %r : f6E3M2FN
}

// CHECK-LABEL: @no_sign_to_give(
// CHECK: arith.negf
func.func @no_sign_to_give() -> f8E8M0FNU {
  %a = arith.constant 2.0 : f8E8M0FNU
  %r = arith.negf %a : f8E8M0FNU
  return %r : f8E8M0FNU
}

// RUN: on-all-devices --canonicalize %s | FileCheck %s

// CHECK-LABEL: @absf(
// CHECK-NEXT: arith.constant 2.000000e+00
// CHECK-NEXT: return
func.func @absf() -> f64 {
  %a = arith.constant -2.0 : f64
  %r = math.absf %a : f64
  return %r : f64
}

// CHECK-LABEL: @ceil(
// CHECK-NEXT: arith.constant -0.000000e+00
// CHECK-NEXT: return
func.func @ceil() -> f64 {
  %a = arith.constant -0.5 : f64
  %r = math.ceil %a : f64
  return %r : f64
}

// CHECK-LABEL: @floor(
// CHECK-NEXT: arith.constant -1.000000e+00
// CHECK-NEXT: return
func.func @floor() -> f64 {
  %a = arith.constant -0.5 : f64
  %r = math.floor %a : f64
  return %r : f64
}

// CHECK-LABEL: @roundeven(
// CHECK-NEXT: arith.constant 2.000000e+00
// CHECK-NEXT: return
func.func @roundeven() -> f64 {
  %a = arith.constant 2.5 : f64
  %r = math.roundeven %a : f64
  return %r : f64
}

// CHECK-LABEL: @round(
// CHECK-NEXT: arith.constant 3.000000e+00
// CHECK-NEXT: return
func.func @round() -> f64 {
  %a = arith.constant 2.5 : f64
  %r = math.round %a : f64
  return %r : f64
}

// CHECK-LABEL: @trunc(
// CHECK-NEXT: arith.constant -2.000000e+00
// CHECK-NEXT: return
func.func @trunc() -> f64 {
  %a = arith.constant -2.5 : f64
  %r = math.trunc %a : f64
  return %r : f64
}

// CHECK-LABEL: @sqrt(
// CHECK-NEXT: arith.constant 1.4142135623730951
// CHECK-NEXT: return
func.func @sqrt() -> f64 {
  %a = arith.constant 2.0 : f64
  %r = math.sqrt %a : f64
  return %r : f64
}

// CHECK-LABEL: @exp(
// CHECK-NEXT: arith.constant 2.7182818284590451
// CHECK-NEXT: return
func.func @exp() -> f64 {
  %a = arith.constant 1.0 : f64
  %r = math.exp %a : f64
  return %r : f64
}

// CHECK-LABEL: @exp2(
// CHECK-NEXT: arith.constant 4.940660e-324
// CHECK-NEXT: return
func.func @exp2() -> f64 {
  %a = arith.constant -1074.0 : f64
  %r = math.exp2 %a : f64
  return %r : f64
}

// CHECK-LABEL: @expm1(
// CHECK-NEXT: arith.constant 1.000000e-30
// CHECK-NEXT: return
func.func @expm1() -> f64 {
  %a = arith.constant 1.0e-30 : f64
  %r = math.expm1 %a : f64
  return %r : f64
}

// CHECK-LABEL: @log(
// CHECK-NEXT: arith.constant 0.69314718055994529
// CHECK-NEXT: return
func.func @log() -> f64 {
  %a = arith.constant 2.0 : f64
  %r = math.log %a : f64
  return %r : f64
}

// CHECK-LABEL: @log2(
// CHECK-NEXT: arith.constant 3.000000e+00
// CHECK-NEXT: return
func.func @log2() -> f64 {
  %a = arith.constant 8.0 : f64
  %r = math.log2 %a : f64
  return %r : f64
}

// CHECK-LABEL: @log10(
// CHECK-NEXT: arith.constant 2.200000e+01
// CHECK-NEXT: return
func.func @log10() -> f64 {
  %a = arith.constant 1.0e22 : f64
  %r = math.log10 %a : f64
  return %r : f64
}

// CHECK-LABEL: @log1p(
// CHECK-NEXT: arith.constant 0xFFF0000000000000
// CHECK-NEXT: return
func.func @log1p() -> f64 {
  %a = arith.constant -1.0 : f64
  %r = math.log1p %a : f64
  return %r : f64
}

// CHECK-LABEL: @sin(
// CHECK-NEXT: arith.constant -0.85220084976718879
// CHECK-NEXT: return
func.func @sin() -> f64 {
  %a = arith.constant 1.0e22 : f64
  %r = math.sin %a : f64
  return %r : f64
}

// CHECK-LABEL: @cos(
// CHECK-NEXT: arith.constant 0.52321478539513899
// CHECK-NEXT: return
func.func @cos() -> f64 {
  %a = arith.constant 1.0e22 : f64
  %r = math.cos %a : f64
  return %r : f64
}

// CHECK-LABEL: @tan(
// CHECK-NEXT: arith.constant 0x434D02967C31CDB5
// CHECK-NEXT: return
func.func @tan() -> f64 {
  %a = arith.constant 1.5707963267948966 : f64
  %r = math.tan %a : f64
  return %r : f64
}

// CHECK-LABEL: @asin(
// CHECK-NEXT: arith.constant 1.5707963267948966
// CHECK-NEXT: return
func.func @asin() -> f64 {
  %a = arith.constant 1.0 : f64
  %r = math.asin %a : f64
  return %r : f64
}

// CHECK-LABEL: @acos(
// CHECK-NEXT: arith.constant 3.1415926535897931
// CHECK-NEXT: return
func.func @acos() -> f64 {
  %a = arith.constant -1.0 : f64
  %r = math.acos %a : f64
  return %r : f64
}

// CHECK-LABEL: @atan(
// CHECK-NEXT: arith.constant 0.78539816339744828
// CHECK-NEXT: return
func.func @atan() -> f64 {
  %a = arith.constant 1.0 : f64
  %r = math.atan %a : f64
  return %r : f64
}

// CHECK-LABEL: @sinh(
// CHECK-NEXT: arith.constant 1.1752011936438014
// CHECK-NEXT: return
func.func @sinh() -> f64 {
  %a = arith.constant 1.0 : f64
  %r = math.sinh %a : f64
  return %r : f64
}

// CHECK-LABEL: @cosh(
// CHECK-NEXT: arith.constant 1.5430806348152437
// CHECK-NEXT: return
func.func @cosh() -> f64 {
  %a = arith.constant 1.0 : f64
  %r = math.cosh %a : f64
  return %r : f64
}

// CHECK-LABEL: @tanh(
// CHECK-NEXT: arith.constant -1.000000e+00
// CHECK-NEXT: return
func.func @tanh() -> f64 {
  %a = arith.constant -100.0 : f64
  %r = math.tanh %a : f64
  return %r : f64
}

// CHECK-LABEL: @asinh(
// CHECK-NEXT: arith.constant 0.88137358701954305
// CHECK-NEXT: return
func.func @asinh() -> f64 {
  %a = arith.constant 1.0 : f64
  %r = math.asinh %a : f64
  return %r : f64
}

// CHECK-LABEL: @acosh(
// CHECK-NEXT: arith.constant 0xFFF8000000000000
// CHECK-NEXT: return
func.func @acosh() -> f64 {
  %a = arith.constant 0.5 : f64
  %r = math.acosh %a : f64
  return %r : f64
}

// CHECK-LABEL: @atanh(
// CHECK-NEXT: arith.constant 0.54930614433405489
// CHECK-NEXT: return
func.func @atanh() -> f64 {
  %a = arith.constant 0.5 : f64
  %r = math.atanh %a : f64
  return %r : f64
}

// CHECK-LABEL: @erf(
// CHECK-NEXT: arith.constant 0.84270079294971489
// CHECK-NEXT: return
func.func @erf() -> f64 {
  %a = arith.constant 1.0 : f64
  %r = math.erf %a : f64
  return %r : f64
}

// CHECK-LABEL: @erfc(
// CHECK-NEXT: arith.constant 2.0884875837625449E-45
// CHECK-NEXT: return
func.func @erfc() -> f64 {
  %a = arith.constant 10.0 : f64
  %r = math.erfc %a : f64
  return %r : f64
}

// CHECK-LABEL: @atan2(
// CHECK-NEXT: arith.constant -3.14159274
// CHECK-NEXT: return
func.func @atan2() -> f32 {
  %a = arith.constant -0.0 : f32
  %b = arith.constant -1.0 : f32
  %r = math.atan2 %a, %b : f32
  return %r : f32
}

// CHECK-LABEL: @copysign(
// CHECK-NEXT: arith.constant -2.000000e+00
// CHECK-NEXT: return
func.func @copysign() -> bf16 {
  %a = arith.constant 2.0 : bf16
  %b = arith.constant -0.0 : bf16
  %r = math.copysign %a, %b : bf16
  return %r : bf16
}

// CHECK-LABEL: @power(
// CHECK-NEXT: arith.constant dense<[-8.000000e+00, 5.000000e-01, 1.000000e+00]>
// CHECK-NEXT: return
func.func @power() -> vector<3xf32> {
  %a = arith.constant dense<[-2.0, 4.0, 0x7FC00000]> : vector<3xf32>
  %b = arith.constant dense<[3.0, -0.5, 0.0]> : vector<3xf32>
  %r = math.powf %a, %b : vector<3xf32>
  return %r : vector<3xf32>
}

// 257^3 is odd and has 25 bits.
// CHECK-LABEL: @power_on_a_tie(
// CHECK-NEXT: arith.constant 0x4B818180
// CHECK-NEXT: return
func.func @power_on_a_tie() -> f32 {
  %a = arith.constant 66049.0 : f32
  %b = arith.constant 1.5 : f32
  %r = math.powf %a, %b : f32
  return %r : f32
}

// CHECK-LABEL: @ceil_in_small_format(
// CHECK-NEXT: arith.constant 2.000000e+00
// CHECK-NEXT: return
func.func @ceil_in_small_format() -> f8E3M4 {
  %a = arith.constant 1.25 : f8E3M4
  %r = math.ceil %a : f8E3M4
  return %r : f8E3M4
}

// CHECK-LABEL: @ceil_out_of_range(
// CHECK: math.ceil
func.func @ceil_out_of_range() -> f6E2M3FN {
  %a = arith.constant 7.5 : f6E2M3FN
  %r = math.ceil %a : f6E2M3FN
  return %r : f6E2M3FN
}

// CHECK-LABEL: @logarithm_of_negative(
// CHECK: math.log
func.func @logarithm_of_negative() -> f32 {
  %a = arith.constant -1.0 : f32
  %r = math.log %a : f32
  return %r : f32
}

// CHECK-LABEL: @half_precision(
// CHECK: math.exp
func.func @half_precision() -> f16 {
  %a = arith.constant 1.0 : f16
  %r = math.exp %a : f16
  return %r : f16
}

// CHECK-LABEL: @isfinite(
// CHECK-NEXT: arith.constant false
// CHECK-NEXT: return
func.func @isfinite() -> i1 {
  %a = arith.constant 0x7F800000 : f32
  %r = math.isfinite %a : f32
  return %r : i1
}

// CHECK-LABEL: @isinf(
// CHECK-NEXT: arith.constant dense<true>
// CHECK-NEXT: return
func.func @isinf() -> vector<2xi1> {
  %a = arith.constant dense<0xFC00> : vector<2xf16>
  %r = math.isinf %a : vector<2xf16>
  return %r : vector<2xi1>
}

// CHECK-LABEL: @isnan(
// CHECK-NEXT: arith.constant true
// CHECK-NEXT: return
func.func @isnan() -> i1 {
  %a = arith.constant 0x80 : f8E4M3FNUZ
  %r = math.isnan %a : f8E4M3FNUZ
  return %r : i1
}

// CHECK-LABEL: @isnormal(
// CHECK-NEXT: arith.constant false
// CHECK-NEXT: return
func.func @isnormal() -> i1 {
  %a = arith.constant 0x1 : f32
  %r = math.isnormal %a : f32
  return %r : i1
}

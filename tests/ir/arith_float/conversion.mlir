// RUN: on-all-devices --canonicalize %s | FileCheck %s

// CHECK-LABEL: @extend(
// CHECK-NEXT: arith.constant dense<[1.500000e+00, 0x7FC02000]>
// CHECK-NEXT: return
func.func @extend() -> vector<2xf32> {
  %a = arith.constant dense<[1.5, 0x7E01]> : vector<2xf16>
  %r = arith.extf %a : vector<2xf16> to vector<2xf32>
  return %r : vector<2xf32>
}

// CHECK-LABEL: @extend_scale_nan(
// CHECK-NEXT: arith.constant 0x7FC00000
// CHECK-NEXT: return
func.func @extend_scale_nan() -> f32 {
  %a = arith.constant 0xFF : f8E8M0FNU
  %r = arith.extf %a : f8E8M0FNU to f32
  return %r : f32
}

// CHECK-LABEL: @truncate_exactly(
// CHECK-NEXT: arith.constant 1.500000e+00 : bf16
// CHECK-NEXT: return
func.func @truncate_exactly() -> bf16 {
  %a = arith.constant 1.5 : f32
  %r = arith.truncf %a : f32 to bf16
  return %r : bf16
}

// CHECK-LABEL: @truncate_inexactly(
// CHECK: arith.truncf
func.func @truncate_inexactly() -> bf16 {
  %a = arith.constant 0.1 : f32
  %r = arith.truncf %a : f32 to bf16
  return %r : bf16
}

// CHECK-LABEL: @infinity_into_finite_format(
// CHECK: arith.truncf
func.func @infinity_into_finite_format() -> f4E2M1FN {
  %a = arith.constant 0xFF800000 : f32
  %r = arith.truncf %a : f32 to f4E2M1FN
  return %r : f4E2M1FN
}

// CHECK-LABEL: @nan_into_finite_format(
// CHECK: arith.truncf
func.func @nan_into_finite_format() -> vector<2xf6E2M3FN> {
  %a = arith.constant dense<[1.0, 0x7FC00000]> : vector<2xf32>
  %r = arith.truncf %a : vector<2xf32> to vector<2xf6E2M3FN>
  return %r : vector<2xf6E2M3FN>
}

// CHECK-LABEL: @negative_into_scale(
// CHECK: arith.truncf
func.func @negative_into_scale() -> f8E8M0FNU {
  %a = arith.constant -2.0 : f32
  %r = arith.truncf %a : f32 to f8E8M0FNU
  return %r : f8E8M0FNU
}

// CHECK-LABEL: @from_signed(
// CHECK-NEXT: arith.constant -1.000000e+00
// CHECK-NEXT: return
func.func @from_signed() -> f32 {
  %a = arith.constant 1 : i1
  %r = arith.sitofp %a : i1 to f32
  return %r : f32
}

// CHECK-LABEL: @from_unsigned(
// CHECK-NEXT: arith.constant 0x7F800000
// CHECK-NEXT: return
func.func @from_unsigned() -> f32 {
  %a = arith.constant -1 : i128
  %r = arith.uitofp %a : i128 to f32
  return %r : f32
}

// CHECK-LABEL: @to_signed(
// CHECK-NEXT: arith.constant -128
// CHECK-NEXT: return
func.func @to_signed() -> i8 {
  %a = arith.constant -128.75 : f32
  %r = arith.fptosi %a : f32 to i8
  return %r : i8
}

// CHECK-LABEL: @to_unsigned(
// CHECK-NEXT: arith.constant 1000000000000000000000
// CHECK-NEXT: return
func.func @to_unsigned() -> i72 {
  %a = arith.constant 1.0e21 : f64
  %r = arith.fptoui %a : f64 to i72
  return %r : i72
}

// CHECK-LABEL: @out_of_range(
// CHECK: arith.fptoui
func.func @out_of_range() -> i8 {
  %a = arith.constant 256.0 : f32
  %r = arith.fptoui %a : f32 to i8
  return %r : i8
}

// CHECK-LABEL: @contracted(
// CHECK-NEXT: return %arg0
func.func @contracted(%x: f32) -> f32 {
  %a = arith.truncf %x fastmath<contract> : f32 to f16
  %r = arith.extf %a fastmath<contract> : f16 to f32
  return %r : f32
}

// CHECK-LABEL: @half_contracted(
// CHECK-NEXT: arith.truncf
// CHECK-NEXT: arith.extf
func.func @half_contracted(%x: f32) -> f32 {
  %a = arith.truncf %x : f32 to f16
  %r = arith.extf %a fastmath<contract> : f16 to f32
  return %r : f32
}

// CHECK-LABEL: @there_and_back(
// CHECK-NEXT: return %arg0
func.func @there_and_back(%x: bf16) -> bf16 {
  %a = arith.extf %x : bf16 to f32
  %r = arith.truncf %a : f32 to bf16
  return %r : bf16
}

// CHECK-LABEL: @there_and_further_back(
// CHECK-NEXT: arith.truncf %arg0 upward : f32 to f16
func.func @there_and_further_back(%x: f32) -> f16 {
  %a = arith.extf %x : f32 to f64
  %r = arith.truncf %a upward : f64 to f16
  return %r : f16
}

// CHECK-LABEL: @middle_lacks_range(
// CHECK-NEXT: arith.extf
// CHECK-NEXT: arith.truncf
func.func @middle_lacks_range(%x: f8E8M0FNU) -> f8E8M0FNU {
  %a = arith.extf %x : f8E8M0FNU to f16
  %r = arith.truncf %a : f16 to f8E8M0FNU
  return %r : f8E8M0FNU
}

// CHECK-LABEL: @middle_lacks_negative_zero(
// CHECK-NEXT: arith.extf
// CHECK-NEXT: arith.truncf
func.func @middle_lacks_negative_zero(%x: f4E2M1FN) -> f4E2M1FN {
  %a = arith.extf %x : f4E2M1FN to f8E4M3FNUZ
  %r = arith.truncf %a : f8E4M3FNUZ to f4E2M1FN
  return %r : f4E2M1FN
}

// CHECK-LABEL: @middle_is_exact(
// CHECK-NEXT: arith.sitofp %arg0 : i32 to f32
func.func @middle_is_exact(%x: i32) -> f32 {
  %a = arith.sitofp %x : i32 to f64
  %r = arith.truncf %a : f64 to f32
  return %r : f32
}

// CHECK-LABEL: @middle_is_exact_until_overflow(
// CHECK-NEXT: arith.uitofp %arg0 : i64 to f16
func.func @middle_is_exact_until_overflow(%x: i64) -> f16 {
  %a = arith.uitofp %x : i64 to f32
  %r = arith.truncf %a : f32 to f16
  return %r : f16
}

// 16842753 becomes 16777216 this way, and 16908288 directly.
// CHECK-LABEL: @rounded_twice(
// CHECK-NEXT: arith.sitofp
// CHECK-NEXT: arith.truncf
func.func @rounded_twice(%x: i32) -> bf16 {
  %a = arith.sitofp %x : i32 to f32
  %r = arith.truncf %a : f32 to bf16
  return %r : bf16
}

// CHECK-LABEL: @own_rounding_mode(
// CHECK-NEXT: arith.sitofp
// CHECK-NEXT: arith.truncf
func.func @own_rounding_mode(%x: i32) -> f32 {
  %a = arith.sitofp %x : i32 to f64
  %r = arith.truncf %a downward : f64 to f32
  return %r : f32
}

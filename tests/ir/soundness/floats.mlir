// RUN: on-all-devices --canonicalize --cse %s | FileCheck %s

// A result that is rounded downward is a lower bound, and the operand need not be one.
// CHECK-LABEL: @directed_rounding(
// CHECK-NEXT: arith.truncf %arg0 downward
// CHECK-NEXT: arith.extf
func.func @directed_rounding(%x: f32) -> f32 {
  %narrow = arith.truncf %x downward fastmath<contract> : f32 to f16
  %wide = arith.extf %narrow fastmath<contract> : f16 to f32
  return %wide : f32
}

// RUN: on-all-devices --canonicalize %s | FileCheck %s

!q = !quant.uniform<i8:f32, 2.0>

// CHECK-LABEL: @storage
// CHECK-NEXT: return %arg0
func.func @storage(%x: i8) -> i8 {
  %0 = quant.scast %x : i8 to !q
  %1 = quant.scast %0 : !q to i8
  return %1 : i8
}

// mlir-opt gives %x, which has not been rounded.
// CHECK-LABEL: @rounding
// CHECK-NEXT: quant.qcast
// CHECK-NEXT: quant.dcast
func.func @rounding(%x: f32) -> f32 {
  %0 = quant.qcast %x : f32 to !q
  %1 = quant.dcast %0 : !q to f32
  return %1 : f32
}

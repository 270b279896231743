// RUN: on-all-devices --canonicalize %s | FileCheck %s

// CHECK-LABEL: @defined_later
// CHECK: %[[SEVEN:.*]] = arith.constant 7 : i32
// CHECK: %[[LOADED:.*]] = affine.load
// CHECK-NEXT: return %[[SEVEN]], %[[LOADED]]
func.func @defined_later() -> (i32, i32) {
  %table = memref.get_global @table : memref<2xi32>
  %0 = affine.load %table[1] : memref<2xi32>
  %variable = memref.get_global @variable : memref<2xi32>
  %1 = affine.load %variable[1] : memref<2xi32>
  return %0, %1 : i32, i32
}

memref.global constant @table : memref<2xi32> = dense<[6, 7]>
memref.global @variable : memref<2xi32> = dense<[6, 7]>

module {
  memref.global constant @table : memref<2xi32> = dense<[8, 9]>

  // CHECK-LABEL: @from_the_nearest_module
  // CHECK-NEXT: arith.constant 9 : i32
  func.func @from_the_nearest_module() -> i32 {
    %table = memref.get_global @table : memref<2xi32>
    %0 = affine.load %table[1] : memref<2xi32>
    return %0 : i32
  }
}

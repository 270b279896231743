// RUN: on-all-devices --canonicalize --cse %s | FileCheck %s

// CHECK-LABEL: @through_casts(
// CHECK-NEXT: memref.load %arg0[%arg1] {alignment = 2 : i64, nontemporal = true}
// CHECK-NEXT: memref.store %0, %arg0[%arg1] {alignment = 1 : i64, nontemporal = true}
// CHECK-NEXT: vector.load %arg0[%arg1] {alignment = 2 : i64, nontemporal = true}
// CHECK-NEXT: vector.store %1, %arg0[%arg1] {alignment = 1 : i64, nontemporal = true}
func.func @through_casts(%static: memref<8xf32>, %i: index) {
  %m = memref.cast %static : memref<8xf32> to memref<?xf32>
  %x = memref.load %m[%i] {alignment = 2, nontemporal = true} : memref<?xf32>
  memref.store %x, %m[%i] {alignment = 1, nontemporal = true} : memref<?xf32>
  %v = vector.load %m[%i] {alignment = 2, nontemporal = true} : memref<?xf32>, vector<4xf32>
  vector.store %v, %m[%i] {alignment = 1, nontemporal = true} : memref<?xf32>, vector<4xf32>
  return
}

// CHECK-LABEL: @allocations(
// CHECK-NEXT: memref.alloca() {alignment = 64 : i64} : memref<4xf32>
// CHECK-NEXT: memref.cast
// CHECK-NEXT: memref.realloc %arg0 {alignment = 32 : i64}
func.func @allocations(%old: memref<2xf32>) -> (memref<?xf32>, memref<4xf32>) {
  %four = arith.constant 4 : index
  %stack = memref.alloca(%four) {alignment = 64} : memref<?xf32>
  %new = memref.realloc %old {alignment = 32} : memref<2xf32> to memref<4xf32>
  return %stack, %new : memref<?xf32>, memref<4xf32>
}

// CHECK-LABEL: @exact_and_plain_stay_apart(
// CHECK-NEXT: arith.divui %arg0, %arg1 exact
// CHECK-NEXT: arith.divui %arg0, %arg1 :
// CHECK-NEXT: arith.shrui %arg0, %arg1 exact
// CHECK-NEXT: arith.shrui %arg0, %arg1 :
func.func @exact_and_plain_stay_apart(%x: i32, %y: i32) -> (i32, i32, i32, i32) {
  %0 = arith.divui %x, %y exact : i32
  %1 = arith.divui %x, %y : i32
  %2 = arith.shrui %x, %y exact : i32
  %3 = arith.shrui %x, %y : i32
  return %0, %1, %2, %3 : i32, i32, i32, i32
}

func.func private @widen(i8) -> i16

// CHECK-LABEL: @direct_call(
// CHECK-NEXT: call @widen(%arg0) {arg_attrs = [{llvm.signext}], res_attrs = [{llvm.zeroext}]}
func.func @direct_call(%x: i8) -> i16 {
  %f = constant @widen : (i8) -> i16
  %r = call_indirect %f(%x) {arg_attrs = [{llvm.signext}], res_attrs = [{llvm.zeroext}]} : (i8) -> i16
  return %r : i16
}

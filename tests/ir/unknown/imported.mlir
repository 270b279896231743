// An op of an imported dialect is printed as it was read, whether it fits its row or not.
// RUN: wavefold-opt %s | FileCheck --match-full-lines %s
// RUN: wavefold-opt --mlir-print-op-generic %s 2>&1 | FileCheck %s --check-prefix=GENERIC

// CHECK-LABEL: func.func @fitting(%arg0: i32, %arg1: tensor<8xf32>, %arg2: index) {
// CHECK-NEXT: %0 = llvm.add %arg0, %arg0 overflow<nsw, nuw> : i32
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg1[%arg2] [4] [1] : tensor<8xf32> to tensor<4xf32>
// CHECK-NEXT: %1 = "llvm.add"(%arg0, %arg0) <{overflowFlags = 0 : i32}> : (i32, i32) -> i32
// CHECK-NEXT: %2 = "llvm.add"(%arg0, %arg0) {overflowFlags = 1 : i32} : (i32, i32) -> i32
// CHECK-NEXT: %3 = llvm.add %arg0, %arg0 overflow<none> : i32
// GENERIC-DAG: "llvm.add"(%arg0, %arg0) <{overflowFlags = 3 : i32}> : (i32, i32) -> i32
// GENERIC-DAG: "tensor.extract_slice"(%arg1, %arg2) <{operandSegmentSizes = array<i32: 1, 1, 0, 0>, static_offsets = array<i64: -9223372036854775808>, static_sizes = array<i64: 4>, static_strides = array<i64: 1>}>
func.func @fitting(%x: i32, %t: tensor<8xf32>, %i: index) {
  %a = llvm.add %x,%x overflow<nuw, nsw> : i32
  %b = tensor.extract_slice %t[%i][4][1] : tensor<8xf32> to tensor<4xf32>
  %c = "llvm.add"(%x, %x) <{overflowFlags = 0 : i32}> : (i32, i32) -> i32
  %d = "llvm.add"(%x, %x) {overflowFlags = 1 : i32} : (i32, i32) -> i32
  %e = llvm.add %x, %x overflow<none> : i32
  return
}

// CHECK-LABEL: func.func @other_versions(%arg0: tensor<8xf32>, %arg1: memref<8xf32>, %arg2: i32, %arg3: !ttcore.tile<32x32, bf16>) {
// CHECK-NEXT: %0 = tosa.reshape %arg0 {sizes = array<i64: 2, 4>} : (tensor<8xf32>) -> tensor<2x4xf32>
// CHECK-NEXT: %1 = bufferization.to_tensor %arg1 pinned : memref<8xf32>
// CHECK-NEXT: %2 = "llvm.add"(%arg2, %arg2) <{overflowFlags = #llvm.overflow<nsw>}> : (i32, i32) -> i32
// CHECK-NEXT: %3 = llvm.add %arg2, %arg2 : i32 saturating
// CHECK-NEXT: %4 = arith.mulf %arg3, %arg3 : !ttcore.tile<32x32, bf16>
// CHECK-NEXT: %5 = shape.index_to_size %arg2
// GENERIC-DAG: warning: 'tosa.reshape' stays in custom syntax
func.func @other_versions(%t: tensor<8xf32>, %m: memref<8xf32>, %x: i32, %tile: !ttcore.tile<32x32, bf16>) {
  %a = tosa.reshape %t {sizes = array<i64: 2, 4>} : (tensor<8xf32>) -> tensor<2x4xf32>
  %b = bufferization.to_tensor %m pinned : memref<8xf32>
  %c = "llvm.add"(%x, %x) <{overflowFlags = #llvm.overflow<nsw>}> : (i32, i32) -> i32
  %d = llvm.add %x, %x : i32 saturating
  %e = arith.mulf %tile, %tile : !ttcore.tile<32x32, bf16>
  %g = shape.index_to_size %x
  return
}

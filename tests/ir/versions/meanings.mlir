// RUN: on-all-devices --split-input-file --canonicalize --cse %s | FileCheck %s

// CHECK-LABEL: @rounding
// CHECK: arith.addf %{{.*}} upward
// CHECK: arith.addf %arg0, %{{.*}} downward
func.func @rounding(%x: f32) -> (f32, f32) {
  %one = arith.constant 1.0 : f32
  %tiny = arith.constant 1.0e-20 : f32
  %zero = arith.constant -0.0 : f32
  %0 = arith.addf %one, %tiny upward : f32
  %1 = arith.addf %x, %zero downward : f32
  return %0, %1 : f32, f32
}

// The outer flag says nothing about %x.
// CHECK-LABEL: @not_negative
// CHECK-DAG: arith.extui %arg0 : i8 to i32
// CHECK-DAG: arith.extui %arg1 nneg : i8 to i32
func.func @not_negative(%x: i8, %y: i8) -> (i32, i32) {
  %0 = arith.extui %x : i8 to i16
  %1 = arith.extui %0 nneg : i16 to i32
  %2 = arith.extui %y nneg : i8 to i16
  %3 = arith.extui %2 : i16 to i32
  return %1, %3 : i32, i32
}

// CHECK-LABEL: @fences
// CHECK-NEXT: gpu.barrier memfence []
// CHECK-NEXT: gpu.barrier{{$}}
// CHECK-NEXT: return
func.func @fences() {
  gpu.barrier memfence []
  gpu.barrier memfence []
  gpu.barrier
  return
}

// CHECK-LABEL: @new_slice
// CHECK: vector.extract_strided_slice %arg0 offsets = [1], sizes = [2], strides = [1] : vector<4xf32>
func.func @new_slice(%v: vector<4xf32>) -> vector<2x2xf32> {
  %0 = vector.broadcast %v : vector<4xf32> to vector<3x4xf32>
  %1 = vector.extract_strided_slice %0 offsets = [0, 1], sizes = [2, 2], strides = [1, 1] : vector<3x4xf32> to vector<2x2xf32>
  return %1 : vector<2x2xf32>
}

// -----

// CHECK-LABEL: @splats
// CHECK-NEXT: %[[C:.*]] = arith.constant dense<2.000000e+00> : vector<4xf32>
// CHECK-NEXT: %[[S:.*]] = vector.splat %arg0 : vector<4xf32>
// CHECK-NEXT: return %[[C]], %arg0, %arg0, %[[S]]
func.func @splats(%x: f32, %n: i32) -> (vector<4xf32>, f32, f32, vector<4xf32>) {
  %c = arith.constant 2.0 : f32
  %0 = vector.splat %c : vector<4xf32>
  %1 = vector.splat %x : vector<8xf32>
  %2 = vector.extractelement %1[%n : i32] : vector<8xf32>
  %3 = vector.extract %1[2] : f32 from vector<8xf32>
  %4 = vector.splat %x : vector<2x4xf32>
  %5 = vector.extract %4[1] : vector<4xf32> from vector<2x4xf32>
  return %0, %2, %3, %5 : vector<4xf32>, f32, f32, vector<4xf32>
}

// CHECK-LABEL: @moved_splats
// CHECK-DAG: vector.splat %arg0 : vector<4x2xf32>
// CHECK-DAG: vector.splat %arg0 : vector<1x4xf32>
func.func @moved_splats(%x: f32) -> (vector<4x2xf32>, vector<1x4xf32>) {
  %0 = vector.splat %x : vector<2x4xf32>
  %1 = vector.transpose %0, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  %2 = vector.extract_strided_slice %0 {offsets = [1], sizes = [1], strides = [1]} : vector<2x4xf32> to vector<1x4xf32>
  return %1, %2 : vector<4x2xf32>, vector<1x4xf32>
}

// CHECK-LABEL: @buffers
// CHECK-NEXT: memref.assume_alignment %arg0, 16
// CHECK-NEXT: return %arg0
func.func @buffers(%m: memref<8xf32>) -> memref<8xf32> {
  memref.assume_alignment %m, 16 : memref<8xf32>
  %0 = bufferization.to_tensor %m : memref<8xf32>
  %1 = bufferization.to_memref %0 : memref<8xf32>
  return %1 : memref<8xf32>
}

// The other functions show the release, which has no vector.to_elements.
// CHECK-LABEL: @rows
// CHECK-COUNT-2: vector.insert
func.func @rows(%a: vector<2xf32>, %b: vector<2xf32>, %v: vector<2x2xf32>) -> vector<2x2xf32> {
  %0 = vector.insert %a, %v[0] : vector<2xf32> into vector<2x2xf32>
  %1 = vector.insert %b, %0[1] : vector<2xf32> into vector<2x2xf32>
  return %1 : vector<2x2xf32>
}

// -----

// Here the release is 21, which has it.
// CHECK-LABEL: @later_rows
// CHECK-COUNT-2: vector.to_elements
func.func @later_rows(%x: f32, %b: vector<2xf32>, %v: vector<2x2xf32>, %m: memref<8xf32>) -> vector<2x2xf32> {
  %aligned = memref.assume_alignment %m, 16 : memref<8xf32>
  %a = vector.splat %x : vector<2xf32>
  %0 = vector.insert %a, %v[0] : vector<2xf32> into vector<2x2xf32>
  %1 = vector.insert %b, %0[1] : vector<2xf32> into vector<2x2xf32>
  return %1 : vector<2x2xf32>
}

// Types and attributes that do not suit their op. mlir-opt refuses each of these modules too.
// RUN: not wavefold-opt --split-input-file %s 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: not mlir-opt --split-input-file --allow-unregistered-dialect %s 2>/dev/null | not grep module

// CHECK: :[[@LINE+1]]:1: error: 'func.func' op has an attribute of an argument or result whose name lacks a dialect prefix
func.func private @f(i1 {flag})

// -----

// CHECK: :[[@LINE+1]]:1: error: 'builtin.module' op has an attribute whose name lacks a dialect prefix
module attributes {flag} {}

// -----

// CHECK: :[[@LINE+1]]:36: error: a memory space must be
func.func private @f(memref<4xf32, 1.5>)

// -----

// CHECK: :[[@LINE+1]]:31: error: an unranked type cannot have a layout or an encoding
func.func private @f(tensor<*xf32, "e">)

// -----

func.func @f() {
  // CHECK: :[[@LINE+1]]:8: error: 'arith.constant' op needs a splat
  %0 = arith.constant dense<[1, 2]> : vector<[2]xi32>
  return
}

// -----

func.func @f(%t: tensor<4xi8>) {
  // CHECK: :[[@LINE+1]]:8: error: 'arith.extsi' op requires the same shape
  %0 = arith.extsi %t : tensor<4xi8> to tensor<?xi32>
  return
}

// -----

func.func @f(%m: memref<4x8xf32>) {
  // CHECK: :[[@LINE+1]]:8: error: 'memref.subview' op has a result type whose offset
  %0 = memref.subview %m[1, 2] [2, 2] [1, 1] : memref<4x8xf32> to memref<2x2xf32, strided<[8, 1], offset: 9>>
  return
}

// -----

func.func @f(%m: memref<4x8xf32>) {
  // CHECK: :[[@LINE+1]]:8: error: 'memref.subview' op has a result type whose strides
  %0 = memref.subview %m[0, 0] [2, 1] [2, 1] : memref<4x8xf32> to memref<2xf32, strided<[8]>>
  return
}

// -----

func.func @f(%m: memref<4x8xf32>) {
  // CHECK: :[[@LINE+1]]:8: error: 'memref.transpose' op needs a result with its source's offset and permuted strides
  %0 = memref.transpose %m (i, j) -> (j, i) : memref<4x8xf32> to memref<8x4xf32>
  return
}

// -----

func.func @f(%m: memref<4x8xf32, strided<[32, 2]>>) {
  // CHECK: :[[@LINE+1]]:8: error: 'memref.collapse_shape' op collapses dimensions that do not lie end to end
  %0 = memref.collapse_shape %m [[0, 1]] : memref<4x8xf32, strided<[32, 2]>> into memref<32xf32, strided<[2]>>
  return
}

// -----

func.func @f(%m: memref<8xf32, strided<[2]>>) {
  // CHECK: :[[@LINE+1]]:8: error: 'memref.expand_shape' op has a result type whose layout
  %0 = memref.expand_shape %m [[0, 1]] output_shape [2, 4] : memref<8xf32, strided<[2]>> into memref<2x4xf32>
  return
}

// -----

func.func @f(%m: memref<4x8xf32>, %s: memref<3xi32>) {
  // CHECK: :[[@LINE+1]]:8: error: 'memref.reshape' op needs a shape with one entry
  %0 = memref.reshape %m(%s) : (memref<4x8xf32>, memref<3xi32>) -> memref<?xf32>
  return
}

// -----

func.func @f(%m: memref<8xi32>, %n: index) {
  // CHECK: :[[@LINE+1]]:8: error: 'memref.view' op needs a source of i8
  %0 = memref.view %m[%n][] : memref<8xi32> to memref<2xf32>
  return
}

// -----

func.func @f() {
  // CHECK: :[[@LINE+1]]:8: error: 'memref.alloc' op needs an operand for each symbol
  %0 = memref.alloc() : memref<4xf32, strided<[?]>>
  return
}

// -----

func.func @f() {
  // CHECK: :[[@LINE+1]]:8: error: 'memref.alloca' op needs a power of two
  %0 = memref.alloca() {alignment = 12} : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // CHECK: :[[@LINE+1]]:8: error: 'memref.realloc' op needs a source and a result with the same element type
  %0 = memref.realloc %m : memref<4xf32> to memref<8xi32>
  return
}

// -----

func.func @f(%m: memref<i32>, %a: i32) {
  // CHECK: :[[@LINE+1]]:8: error: 'memref.atomic_rmw' op has a kind that does not suit
  %0 = memref.atomic_rmw addf %a, %m[] : (i32, memref<i32>) -> i32
  return
}

// -----

func.func @f(%a: f32) {
  // CHECK: :[[@LINE+1]]:8: error: 'gpu.subgroup_reduce' op has a kind that does not suit
  %0 = gpu.subgroup_reduce xor %a : (f32) -> f32
  return
}

// -----

func.func @f(%a: f32) {
  // CHECK: :[[@LINE+1]]:8: error: 'gpu.subgroup_reduce' op needs powers of two
  %0 = gpu.subgroup_reduce add %a cluster(size = 3) : (f32) -> f32
  return
}

// -----

func.func @f(%a: f32) {
  // CHECK: :[[@LINE+1]]:10: error: 'gpu.rotate' op needs an offset from 0
  %0:2 = gpu.rotate %a, 16, 16 : f32
  return
}

// -----

func.func @f() {
  // CHECK: :[[@LINE+1]]:8: error: 'gpu.dynamic_shared_memory' op must give a memref<?xi8
  %0 = gpu.dynamic_shared_memory : memref<?xi8, 3>
  return
}

// -----

func.func @f(%m: memref<4x8xf32>, %a: i32) {
  // CHECK: :[[@LINE+1]]:3: error: 'gpu.memset' op needs a value of its memref's element type
  gpu.memset %m, %a : memref<4x8xf32>, i32
  return
}

// -----

func.func @f(%m: memref<4x8xf32, strided<[32, 2]>>, %n: index) {
  // CHECK: :[[@LINE+1]]:8: error: 'vector.load' op needs a memref whose last dimension has stride 1
  %0 = vector.load %m[%n, %n] : memref<4x8xf32, strided<[32, 2]>>, vector<2xf32>
  return
}

// -----

func.func @f(%m: memref<4x8xf32>) {
  // CHECK: :[[@LINE+1]]:8: error: 'vector.type_cast' op has a result of the wrong shape
  %0 = vector.type_cast %m : memref<4x8xf32> to memref<vector<8x4xf32>>
  return
}

// -----

func.func @f(%v: vector<2x3xi8>, %w: vector<2xi8>) {
  // CHECK: :[[@LINE+1]]:10: error: 'vector.scan' op needs an initial value
  %0:2 = vector.scan <add>, %v, %w {inclusive = true, reduction_dim = 0} : vector<2x3xi8>, vector<2xi8>
  return
}

// -----

func.func @f(%m: memref<4x8xf32>, %n: index, %a: f32) {
  // CHECK: :[[@LINE+1]]:8: error: 'vector.transfer_read' op needs a vector whose rows hold whole elements
  %0 = vector.transfer_read %m[%n, %n], %a : memref<4x8xf32>, vector<3xi8>
  return
}

// -----

func.func @f(%m: memref<4xf32, 3>, %i: i32) {
  // CHECK: :[[@LINE+1]]:8: error: 'amdgpu.raw_buffer_load' op needs a memref in global memory
  %0 = amdgpu.raw_buffer_load %m[%i] : memref<4xf32, 3>, i32 -> f32
  return
}

// -----

func.func @f(%a: vector<4xf16>, %c: vector<4xf32>) {
  // CHECK: :[[@LINE+1]]:8: error: 'amdgpu.mfma' op has operands whose lengths
  %0 = amdgpu.mfma 32x32x8 %a * %a + %c blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<16xf16>, %c: vector<8xi32>) {
  // CHECK: :[[@LINE+1]]:8: error: 'amdgpu.wmma' op needs factors and a result that are all floats
  %0 = amdgpu.wmma 16x16x16 %a * %a + %c : vector<16xf16>, vector<16xf16>, vector<8xi32>
  return
}

// RUN: not wavefold-opt --split-input-file %s 2>&1 | FileCheck %s

// CHECK: needs an index for each dimension
func.func @f(%m: memref<4x4xf32>, %i: index) {
  %0 = memref.load %m[%i] : memref<4x4xf32>
  return
}

// -----

// CHECK: needs an operand for each dynamic size
func.func @f() {
  %0 = memref.alloc() : memref<?xf32>
  return
}

// -----

// CHECK: needs an operand for each dynamic size
func.func @f(%m: memref<?xi8>, %i: index) {
  %0 = memref.view %m[%i][%i] : memref<?xi8> to memref<4xf32>
  return
}

// -----

// CHECK: cast incompatible
func.func @f(%m: memref<4xf32>) {
  %0 = memref.cast %m : memref<4xf32> to memref<5xf32>
  return
}

// -----

// CHECK: differ in more than their memory space
func.func @f(%m: memref<4xf32>) {
  %0 = memref.memory_space_cast %m : memref<4xf32> to memref<?xf32, 1>
  return
}

// -----

// CHECK: same shape and element type
func.func @f(%a: memref<4xf32>, %b: memref<4x1xf32>) {
  memref.copy %a, %b : memref<4xf32> to memref<4x1xf32>
  return
}

// -----

// CHECK: wrong number of offsets, sizes or strides
func.func @f(%m: memref<4x4xf32>) {
  %0 = memref.subview %m[0] [4] [1] : memref<4x4xf32> to memref<4xf32>
  return
}

// -----

// CHECK: needs a result with its sizes
func.func @f(%m: memref<4x4xf32>) {
  %0 = memref.subview %m[0, 0] [2, 4] [1, 1] : memref<4x4xf32> to memref<4xf32>
  return
}

// -----

// CHECK: negative offset or size
func.func @f(%m: memref<4xf32>) {
  %0 = memref.subview %m[-1] [4] [1] : memref<4xf32> to memref<4xf32>
  return
}

// -----

// CHECK: contradicts its offset
func.func @f(%m: memref<4xf32>) {
  %0 = memref.reinterpret_cast %m to offset: [1], sizes: [2], strides: [1] : memref<4xf32> to memref<2xf32>
  return
}

// -----

// CHECK: a size and a stride for each dimension
func.func @f(%m: memref<4xf32>) {
  %0:2 = memref.extract_strided_metadata %m : memref<4xf32> -> memref<f32>, index
  return
}

// -----

// CHECK: permutes its source's shape
func.func @f(%m: memref<4x4xf32>) {
  %0 = memref.transpose %m (i, j) -> (i, i) : memref<4x4xf32> to memref<4x4xf32>
  return
}

// -----

// CHECK: consecutive dimensions
func.func @f(%m: memref<2x2xf32>) {
  %0 = memref.collapse_shape %m [[1, 0]] : memref<2x2xf32> into memref<4xf32>
  return
}

// -----

// CHECK: do not take one of its shapes to the other
func.func @f(%m: memref<2x2xf32>) {
  %0 = memref.collapse_shape %m [[0, 1, 2]] : memref<2x2xf32> into memref<4xf32>
  return
}

// -----

// CHECK: output shape that does not match
func.func @f(%m: memref<4xf32>) {
  %0 = memref.expand_shape %m [[0, 1]] output_shape [2] : memref<4xf32> into memref<2x2xf32>
  return
}

// -----

// CHECK: row of integers
func.func @f(%m: memref<4xf32>) {
  %0 = memref.reshape %m(%m) : (memref<4xf32>, memref<4xf32>) -> memref<*xf32>
  return
}

// -----

// CHECK: a source, a target and a tag
func.func @f(%m: memref<4xf32>, %i: index) {
  "memref.dma_start"(%m, %i) : (memref<4xf32>, index) -> ()
  return
}

// -----

// CHECK: yields values that do not match
func.func @f() {
  %0 = memref.alloca_scope -> f32 {}
  return
}

// -----

// CHECK: memref with a static shape
func.func @f() {
  memref.global @g : memref<?xf32> = dense<0.0>
  return
}

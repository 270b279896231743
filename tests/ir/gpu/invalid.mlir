// RUN: not wavefold-opt --split-input-file %s 2>&1 | FileCheck %s

// CHECK: named when marked 'async'
func.func @f() {
  gpu.wait async
  return
}

// -----

// CHECK: an operand for each dynamic size
func.func @f() {
  %0 = gpu.alloc () : memref<?xf32>
  return
}

// -----

// CHECK: same shape and element type
func.func @f(%a: memref<4xf32>, %b: memref<5xf32>) {
  gpu.memcpy %a, %b : memref<4xf32>, memref<5xf32>
  return
}

// -----

// CHECK: expected one of: x y z
func.func @f() {
  %0 = gpu.thread_id w
  return
}

// -----

// CHECK: too few arguments
func.func @f(%i: index) {
  "gpu.launch"(%i, %i, %i, %i, %i, %i) <{operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0>}> ({ gpu.terminator }) : (index, index, index, index, index, index) -> ()
  return
}

// -----

// CHECK: all three sizes of a cluster
func.func @f(%i: index) {
  "gpu.launch_func"(%i, %i, %i, %i, %i, %i, %i) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0>}> : (index, index, index, index, index, index, index) -> ()
  return
}

// -----

// CHECK: is a kernel, so it cannot have results
func.func @f() {
  gpu.module @m { gpu.func @k(%x: f32) -> f32 kernel { gpu.return %x : f32 } }
  return
}

// RUN: on-all-devices --canonicalize %s | FileCheck %s

// CHECK-LABEL: @from_the_type
// CHECK: return %c4, %c2, %c4
func.func @from_the_type(%m: memref<4x?xf32>) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %0 = memref.dim %m, %c0 : memref<4x?xf32>
  %1 = memref.rank %m : memref<4x?xf32>
  %cast = memref.cast %m : memref<4x?xf32> to memref<?x?xf32>
  %2 = memref.dim %cast, %c0 : memref<?x?xf32>
  return %0, %1, %2 : index, index, index
}

// CHECK-LABEL: @from_operands
// CHECK-NEXT: return %arg1, %arg1, %arg1, %arg1
func.func @from_operands(%a: index, %b: index, %bytes: memref<?xi8>, %m: memref<?x?x?xf32>) -> (index, index, index, index) {
  %c1 = arith.constant 1 : index
  %alloc = memref.alloca(%a, %b) : memref<?x?xf32>
  %0 = memref.dim %alloc, %c1 : memref<?x?xf32>
  %view = memref.view %bytes[%a][%b] : memref<?xi8> to memref<4x?xf32>
  %1 = memref.dim %view, %c1 : memref<4x?xf32>
  %sub = memref.subview %m[%a, 0, 0] [1, %b, 1] [1, 1, %a] : memref<?x?x?xf32> to memref<1x?xf32, strided<[?, ?], offset: ?>>
  %2 = memref.dim %sub, %c1 : memref<1x?xf32, strided<[?, ?], offset: ?>>
  %device = gpu.alloc (%b) : memref<4x?xf32>
  %3 = memref.dim %device, %c1 : memref<4x?xf32>
  return %0, %1, %2, %3 : index, index, index, index
}

// CHECK-LABEL: @no_such_dimension
// CHECK-COUNT-4: memref.dim
func.func @no_such_dimension(%n: index) -> (index, index, index, index) {
  %past = arith.constant 1 : index
  %negative = arith.constant -1 : index
  %wraps = arith.constant 0x100000000 : index
  %poison = ub.poison : index
  %m = gpu.alloc (%n) : memref<?xf32>
  %0 = memref.dim %m, %past : memref<?xf32>
  %1 = memref.dim %m, %negative : memref<?xf32>
  %2 = memref.dim %m, %wraps : memref<?xf32>
  %3 = memref.dim %m, %poison : memref<?xf32>
  return %0, %1, %2, %3 : index, index, index, index
}

// CHECK-LABEL: @of_a_reshape
// CHECK-NEXT: %[[SIZE:.*]] = memref.load %arg1[%arg2]
// CHECK-NEXT: %[[INDEX:.*]] = arith.index_cast %[[SIZE]]
// CHECK-NEXT: memref.store
// CHECK-NEXT: return %[[INDEX]]
func.func @of_a_reshape(%m: memref<*xf32>, %shape: memref<?xi32>, %i: index, %x: i32) -> index {
  %r = memref.reshape %m(%shape) : (memref<*xf32>, memref<?xi32>) -> memref<*xf32>
  memref.store %x, %shape[%i] : memref<?xi32>
  %0 = memref.dim %r, %i : memref<*xf32>
  return %0 : index
}

// CHECK-LABEL: @no_load_of_a_later_or_guarded_index
// CHECK-NOT: memref.load
// CHECK: return
func.func @no_load_of_a_later_or_guarded_index(%m: memref<*xf32>, %shape: memref<?xindex>, %i: index, %in_range: i1) -> index {
  %r = memref.reshape %m(%shape) : (memref<*xf32>, memref<?xindex>) -> memref<*xf32>
  %later = arith.muli %i, %i : index
  %0 = memref.dim %r, %later : memref<*xf32>
  %1 = scf.if %in_range -> index {
    %2 = memref.dim %r, %i : memref<*xf32>
    scf.yield %2 : index
  } else {
    scf.yield %0 : index
  }
  return %1 : index
}

// CHECK-LABEL: @metadata
// CHECK: extract_strided_metadata %arg0
// CHECK-NEXT: return %c3, %sizes#0, %c8, %c16, %c2
func.func @metadata(%a: memref<?x8xf32, affine_map<(i, j) -> (i * 16 + j * 2 + 3)>>) -> (index, index, index, index, index) {
  %m = memref.cast %a : memref<?x8xf32, affine_map<(i, j) -> (i * 16 + j * 2 + 3)>> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  %0:6 = memref.extract_strided_metadata %m : memref<?x?xf32, strided<[?, ?], offset: ?>> -> memref<f32>, index, index, index, index, index
  return %0#1, %0#2, %0#3, %0#4, %0#5 : index, index, index, index, index
}

// CHECK-LABEL: @a_stride_that_overflows
// CHECK: return %strides#0
func.func @a_stride_that_overflows(%m: memref<2x4294967296x4294967296xi8>) -> index {
  %0:8 = memref.extract_strided_metadata %m : memref<2x4294967296x4294967296xi8> -> memref<i8>, index, index, index, index, index, index, index
  return %0#5 : index
}

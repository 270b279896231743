// RUN: on-all-devices --canonicalize %s | FileCheck %s

!row = memref<?xf32, strided<[?], offset: ?>>
!tile = memref<?x?xf32, strided<[?, ?], offset: ?>>

// CHECK-LABEL: @constants_and_a_cast_move_past_a_subview
// CHECK-NEXT: memref.subview %arg0[2, 2] [1, 2] [1, 2] : memref<8x16xf32> to memref<2xf32, strided<[2], offset: 34>>
// CHECK-NEXT: memref.cast
func.func @constants_and_a_cast_move_past_a_subview(%a: memref<8x16xf32>) -> !row {
  %c2 = arith.constant 2 : index
  %m = memref.cast %a : memref<8x16xf32> to memref<?x?xf32>
  %0 = memref.subview %m[%c2, %c2] [1, %c2] [1, %c2] : memref<?x?xf32> to !row
  return %0 : !row
}

// CHECK-LABEL: @windows_that_cannot_be_static
// CHECK: %arg0[%c-1] [%arg1] [%arg1]
// CHECK: %arg0[%c8] [%arg1] [%arg1]
// CHECK: %arg0[%arg1] [%arg1] [%c0]
// CHECK: %arg0[%arg1] [%arg1] [%c-9223372036854775808]
// CHECK: offset: [%c-1], sizes: [%c-1], strides: [-1]
func.func @windows_that_cannot_be_static(%m: memref<8xf32>, %i: index) -> (!row, !row, !row, !row, !row) {
  %negative = arith.constant -1 : index
  %c8 = arith.constant 8 : index
  %c0 = arith.constant 0 : index
  %least = arith.constant -9223372036854775808 : index
  %0 = memref.subview %m[%negative] [%i] [%i] : memref<8xf32> to !row
  %1 = memref.subview %m[%c8] [%i] [%i] : memref<8xf32> to !row
  %2 = memref.subview %m[%i] [%i] [%c0] : memref<8xf32> to !row
  %3 = memref.subview %m[%i] [%i] [%least] : memref<8xf32> to !row
  %4 = memref.reinterpret_cast %m to offset: [%negative], sizes: [%negative], strides: [%negative] : memref<8xf32> to !row
  return %0, %1, %2, %3, %4 : !row, !row, !row, !row, !row
}

// The strides suggest that the first dimension is dropped, but the shape says the last.
// CHECK-LABEL: @unclear_which_dimension_is_dropped
// CHECK-NOT: ?x1xf32
// CHECK: return
func.func @unclear_which_dimension_is_dropped(%m: memref<?x?x?xf32, strided<[?, ?, ?], offset: ?>>, %n: index) -> memref<1x?xf32, strided<[?, ?], offset: ?>> {
  %c0 = arith.constant 0 : index
  %0 = memref.subview %m[%c0, 0, 0] [1, %n, 1] [1, 1, 1] : memref<?x?x?xf32, strided<[?, ?, ?], offset: ?>> to memref<1x?xf32, strided<[?, ?], offset: ?>>
  return %0 : memref<1x?xf32, strided<[?, ?], offset: ?>>
}

// CHECK-LABEL: @whole_subviews
// CHECK-NEXT: %[[CAST:.*]] = memref.cast %arg0
// CHECK-NEXT: %[[PART:.*]] = memref.subview %arg0[%arg1] [%arg1] [%arg1]
// CHECK-NEXT: return %[[CAST]], %[[PART]]
func.func @whole_subviews(%m: memref<8xf32>, %i: index) -> (memref<8xf32, strided<[1]>>, !row) {
  %0 = memref.subview %m[0] [8] [1] : memref<8xf32> to memref<8xf32>
  %1 = memref.subview %0[0] [8] [1] : memref<8xf32> to memref<8xf32, strided<[1]>>
  %2 = memref.subview %m[%i] [%i] [%i] : memref<8xf32> to !row
  %3 = memref.subview %2[0] [%i] [1] : !row to !row
  return %1, %3 : memref<8xf32, strided<[1]>>, !row
}

// CHECK-LABEL: @the_same_type_is_not_the_same_view
// CHECK-NEXT: memref.reinterpret_cast
// CHECK-NEXT: memref.subview
!shifted = memref<4xf32, affine_map<(i)[s] -> (i + s)>>
func.func @the_same_type_is_not_the_same_view(%a: memref<4xf32, strided<[?]>>, %b: !shifted, %i: index) -> (memref<4xf32, strided<[?]>>, !shifted) {
  %0 = memref.reinterpret_cast %a to offset: [0], sizes: [4], strides: [%i] : memref<4xf32, strided<[?]>> to memref<4xf32, strided<[?]>>
  %1 = memref.subview %b[%i] [4] [1] : !shifted to !shifted
  return %0, %1 : memref<4xf32, strided<[?]>>, !shifted
}

// CHECK-LABEL: @reinterpretations_skip_views
// CHECK-NEXT: return %arg0
func.func @reinterpretations_skip_views(%m: memref<8xf32>) -> memref<8xf32> {
  %0 = memref.subview %m[0] [2] [1] : memref<8xf32> to memref<2xf32>
  %1 = memref.cast %0 : memref<2xf32> to memref<*xf32>
  %2 = memref.reinterpret_cast %1 to offset: [1], sizes: [2], strides: [2] : memref<*xf32> to !row
  %3 = memref.reinterpret_cast %2 to offset: [0], sizes: [8], strides: [1] : !row to memref<8xf32>
  return %3 : memref<8xf32>
}

// CHECK-LABEL: @rebuilt_from_metadata
// CHECK: %[[SAME:.*]] = memref.cast %arg0
// CHECK: memref.reinterpret_cast %arg0 to offset: [0], sizes: [4, %sizes#0], strides: [1, 4]
// CHECK: return %[[SAME]]
func.func @rebuilt_from_metadata(%m: memref<?x4xf32>) -> (!tile, !tile) {
  %b, %o, %n:2, %s:2 = memref.extract_strided_metadata %m : memref<?x4xf32> -> memref<f32>, index, index, index, index, index
  %0 = memref.reinterpret_cast %b to offset: [%o], sizes: [%n#0, %n#1], strides: [%s#0, %s#1] : memref<f32> to !tile
  %1 = memref.reinterpret_cast %b to offset: [%o], sizes: [%n#1, %n#0], strides: [%s#1, %s#0] : memref<f32> to !tile
  return %0, %1 : !tile, !tile
}

// CHECK-LABEL: @views_of_bytes
// CHECK-NEXT: memref.view %arg0[%arg1][%arg1] : memref<64xi8> to memref<2x?xf32>
func.func @views_of_bytes(%a: memref<64xi8>, %i: index) -> memref<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %0 = memref.view %a[%c0][] : memref<64xi8> to memref<64xi8>
  %1 = memref.cast %0 : memref<64xi8> to memref<?xi8>
  %2 = memref.view %1[%i][%c2, %i] : memref<?xi8> to memref<?x?xf32>
  return %2 : memref<?x?xf32>
}

// CHECK-LABEL: @transposes
// CHECK-NEXT: memref.transpose %arg0 (d0, d1, d2) -> (d1, d2, d0)
// CHECK-NEXT: return
func.func @transposes(%m: memref<2x3x4xf32>) -> memref<3x4x2xf32, strided<[4, 1, 12]>> {
  %0 = memref.transpose %m (i, j, k) -> (i, j, k) : memref<2x3x4xf32> to memref<2x3x4xf32>
  %1 = memref.transpose %0 (i, j, k) -> (j, i, k) : memref<2x3x4xf32> to memref<3x2x4xf32, strided<[4, 12, 1]>>
  %2 = memref.transpose %1 (i, j, k) -> (i, k, j) : memref<3x2x4xf32, strided<[4, 12, 1]>> to memref<3x4x2xf32, strided<[4, 1, 12]>>
  return %2 : memref<3x4x2xf32, strided<[4, 1, 12]>>
}

// With the size made static, the lowering could no longer tell which dimension is dropped.
// CHECK-LABEL: @a_window_that_hides_its_dropped_dimension
// CHECK: memref.subview %arg0[0, 0] [1, %c1] [1, %arg1]
func.func @a_window_that_hides_its_dropped_dimension(%m: memref<4x4xf32>, %step: index) -> memref<?xf32, strided<[?]>> {
  %c1 = arith.constant 1 : index
  %0 = memref.subview %m[0, 0] [1, %c1] [1, %step] : memref<4x4xf32> to memref<?xf32, strided<[?]>>
  return %0 : memref<?xf32, strided<[?]>>
}

// RUN: on-all-devices --canonicalize %s | FileCheck %s

// CHECK-LABEL: @round_trips
// CHECK-NEXT: return %arg0
func.func @round_trips(%m: memref<?x4xf32>, %n: index) -> memref<?x4xf32> {
  %0 = memref.collapse_shape %m [[0, 1]] : memref<?x4xf32> into memref<?xf32>
  %1 = memref.expand_shape %0 [[0, 1]] output_shape [%n, 4] : memref<?xf32> into memref<?x4xf32>
  %2 = memref.expand_shape %1 [[0, 1], [2]] output_shape [%n, %n, 4] : memref<?x4xf32> into memref<?x?x4xf32>
  %3 = memref.collapse_shape %2 [[0, 1], [2]] : memref<?x?x4xf32> into memref<?x4xf32>
  return %3 : memref<?x4xf32>
}

// CHECK-LABEL: @sizes_that_the_type_does_not_fix
// CHECK-COUNT-2: memref.expand_shape
func.func @sizes_that_the_type_does_not_fix(%a: memref<?x?xf32>, %b: memref<?x0xf32>, %n: index) -> (memref<?x?xf32>, memref<?x0xf32>) {
  %0 = memref.collapse_shape %a [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  %1 = memref.collapse_shape %b [[0, 1]] : memref<?x0xf32> into memref<?xf32>
  %2 = memref.expand_shape %0 [[0, 1]] output_shape [%n, %n] : memref<?xf32> into memref<?x?xf32>
  %3 = memref.expand_shape %1 [[0, 1]] output_shape [%n, 0] : memref<?xf32> into memref<?x0xf32>
  return %2, %3 : memref<?x?xf32>, memref<?x0xf32>
}

// CHECK-LABEL: @twice_the_same_way
// CHECK-NEXT: memref.expand_shape %arg0 {{\[}}[0, 1, 2]] output_shape [2, 3, 4]
// CHECK-NEXT: memref.collapse_shape %arg1 []
// CHECK-NEXT: return
func.func @twice_the_same_way(%a: memref<24xf32>, %b: memref<1x1xf32>) -> (memref<2x3x4xf32>, memref<f32>) {
  %0 = memref.expand_shape %a [[0, 1]] output_shape [6, 4] : memref<24xf32> into memref<6x4xf32>
  %1 = memref.expand_shape %0 [[0, 1], [2]] output_shape [2, 3, 4] : memref<6x4xf32> into memref<2x3x4xf32>
  %2 = memref.collapse_shape %b [[0, 1]] : memref<1x1xf32> into memref<1xf32>
  %3 = memref.collapse_shape %2 [] : memref<1xf32> into memref<f32>
  return %1, %3 : memref<2x3x4xf32>, memref<f32>
}

// CHECK-LABEL: @collapse_of_expand
// CHECK: %[[SIZE:.*]] = arith.muli %arg1, %c3
// CHECK-NEXT: memref.expand_shape %arg0 {{\[}}[0, 1]] output_shape [%[[SIZE]], 4]
// CHECK-NEXT: memref.collapse_shape %arg2 {{\[}}[0, 1]]
// CHECK-NEXT: memref.cast %arg3
// CHECK-NEXT: return
func.func @collapse_of_expand(%a: memref<?xf32>, %n: index, %b: memref<2x4xf32>, %c: memref<4xf32, strided<[1]>>) -> (memref<?x4xf32>, memref<8xf32>, memref<4xf32>) {
  %0 = memref.expand_shape %a [[0, 1, 2]] output_shape [%n, 3, 4] : memref<?xf32> into memref<?x3x4xf32>
  %1 = memref.collapse_shape %0 [[0, 1], [2]] : memref<?x3x4xf32> into memref<?x4xf32>
  %2 = memref.expand_shape %b [[0], [1, 2]] output_shape [2, 2, 2] : memref<2x4xf32> into memref<2x2x2xf32>
  %3 = memref.collapse_shape %2 [[0, 1, 2]] : memref<2x2x2xf32> into memref<8xf32>
  %4 = memref.expand_shape %c [[0, 1]] output_shape [2, 2] : memref<4xf32, strided<[1]>> into memref<2x2xf32>
  %5 = memref.collapse_shape %4 [[0, 1]] : memref<2x2xf32> into memref<4xf32>
  return %1, %3, %5 : memref<?x4xf32>, memref<8xf32>, memref<4xf32>
}

// CHECK-LABEL: @expand_of_collapse
// CHECK-NEXT: memref.collapse_shape %arg0 {{\[}}[0, 1], [2, 3]]
// CHECK-NEXT: memref.expand_shape %arg1 {{\[}}[0], [1, 2]] output_shape [2, 3, 2]
// CHECK-NEXT: memref.collapse_shape %arg1
// CHECK-NEXT: memref.expand_shape
func.func @expand_of_collapse(%a: memref<?x2x3x5xf32>, %b: memref<2x6xf32>, %n: index) -> (memref<?x15xf32>, memref<2x3x2xf32>, memref<3x2x2xf32>) {
  %0 = memref.collapse_shape %a [[0, 1, 2, 3]] : memref<?x2x3x5xf32> into memref<?xf32>
  %1 = memref.expand_shape %0 [[0, 1]] output_shape [%n, 15] : memref<?xf32> into memref<?x15xf32>
  %2 = memref.collapse_shape %b [[0, 1]] : memref<2x6xf32> into memref<12xf32>
  %3 = memref.expand_shape %2 [[0, 1, 2]] output_shape [2, 3, 2] : memref<12xf32> into memref<2x3x2xf32>
  %4 = memref.collapse_shape %b [[0, 1]] : memref<2x6xf32> into memref<12xf32>
  %5 = memref.expand_shape %4 [[0, 1, 2]] output_shape [3, 2, 2] : memref<12xf32> into memref<3x2x2xf32>
  return %1, %3, %5 : memref<?x15xf32>, memref<2x3x2xf32>, memref<3x2x2xf32>
}

// CHECK-LABEL: @casts_move_past
// CHECK-NEXT: memref.expand_shape %arg0 {{.*}} into memref<4x2xf32, strided<[6, 3], offset: 1>>
// CHECK-NEXT: memref.cast
// CHECK-NEXT: memref.collapse_shape %arg1 {{.*}} into memref<8xf32, strided<[2]>>
// CHECK-NEXT: memref.cast
func.func @casts_move_past(%a: memref<8xf32, strided<[3], offset: 1>>, %b: memref<2x4xf32, strided<[8, 2]>>) -> (memref<?x2xf32, strided<[?, ?], offset: ?>>, memref<?xf32, strided<[?]>>) {
  %c4 = arith.constant 4 : index
  %0 = memref.cast %a : memref<8xf32, strided<[3], offset: 1>> to memref<?xf32, strided<[?], offset: ?>>
  %1 = memref.expand_shape %0 [[0, 1]] output_shape [%c4, 2] : memref<?xf32, strided<[?], offset: ?>> into memref<?x2xf32, strided<[?, ?], offset: ?>>
  %2 = memref.cast %b : memref<2x4xf32, strided<[8, 2]>> to memref<?x?xf32, strided<[?, ?]>>
  %3 = memref.collapse_shape %2 [[0, 1]] : memref<?x?xf32, strided<[?, ?]>> into memref<?xf32, strided<[?]>>
  return %1, %3 : memref<?x2xf32, strided<[?, ?], offset: ?>>, memref<?xf32, strided<[?]>>
}

// CHECK-LABEL: @a_cast_hides_a_gap
// CHECK-NEXT: memref.cast
// CHECK-NEXT: memref.collapse_shape
func.func @a_cast_hides_a_gap(%m: memref<2x4xf32, strided<[9, 1]>>) -> memref<8xf32, strided<[1]>> {
  %0 = memref.cast %m : memref<2x4xf32, strided<[9, 1]>> to memref<2x4xf32, strided<[?, 1]>>
  %1 = memref.collapse_shape %0 [[0, 1]] : memref<2x4xf32, strided<[?, 1]>> into memref<8xf32, strided<[1]>>
  return %1 : memref<8xf32, strided<[1]>>
}

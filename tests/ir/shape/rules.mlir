// RUN: on-all-devices --allow-unregistered-dialect --canonicalize --cse %s | FileCheck %s

!extents = tensor<?xindex>

// CHECK-LABEL: @sizes(
// CHECK-DAG: %c24 = shape.const_size 24
// CHECK-DAG: arith.constant -5 : index
// CHECK-NEXT: return
func.func @sizes(%x: tensor<2x3xf32>) -> (!shape.size, index) {
  %one = shape.const_size 1
  %s = shape.shape_of %x : tensor<2x3xf32> -> !shape.shape
  %rank = shape.rank %s : !shape.shape -> !shape.size
  %count = shape.num_elements %s : !shape.shape -> !shape.size
  %last = shape.get_extent %s, %one : !shape.shape, !shape.size -> !shape.size
  %0 = shape.add %rank, %count : !shape.size, !shape.size -> !shape.size
  %1 = shape.mul %0, %last : !shape.size, !shape.size -> !shape.size
  %down = arith.constant -5 : index
  %n = shape.size_to_index %1 : !shape.size
  %2 = shape.div %n, %down : index, index -> index
  return %1, %2 : !shape.size, index
}

// CHECK-LABEL: @shapes(
// CHECK-DAG: %[[BOTH:.*]] = shape.const_shape [2, 3] : tensor<2xindex>
// CHECK-DAG: shape.const_shape [1, 3] : !shape.shape
// CHECK-DAG: arith.constant false
// CHECK-NEXT: shape.broadcast %arg0, %[[BOTH]] :
func.func @shapes(%s: !shape.shape) -> (!shape.shape, !shape.shape, i1) {
  %a = shape.const_shape [2, 1] : !shape.shape
  %b = shape.const_shape [3] : !shape.shape
  %none = shape.const_shape [] : !shape.shape
  %0 = shape.broadcast %a, %s, %b, %s, %none : !shape.shape, !shape.shape, !shape.shape, !shape.shape, !shape.shape -> !shape.shape
  %joined = shape.concat %a, %b : !shape.shape, !shape.shape -> !shape.shape
  %at = arith.constant -2 : index
  %head, %tail = "shape.split_at"(%joined, %at) : (!shape.shape, index) -> (!shape.shape, !shape.shape)
  %same = shape.shape_eq %a, %b : !shape.shape, !shape.shape
  return %0, %tail, %same : !shape.shape, !shape.shape, i1
}

// CHECK-LABEL: @extent_tensors(
// CHECK-NEXT: shape.shape_of %arg0 : tensor<?x?xf32> -> tensor<2xindex>
// CHECK-NEXT: shape.broadcast {{.*}} -> tensor<3xindex>
// CHECK-NEXT: tensor.cast
// CHECK-NEXT: tensor.dim %arg0, %arg2
func.func @extent_tensors(%x: tensor<?x?xf32>, %a: tensor<3xindex>, %i: index) -> (!extents, index) {
  %s = shape.shape_of %x : tensor<?x?xf32> -> !extents
  %t = tensor.cast %s : !extents to tensor<2xindex>
  %0 = shape.broadcast %t, %a : tensor<2xindex>, tensor<3xindex> -> !extents
  %1 = tensor.extract %s[%i] : !extents
  return %0, %1 : !extents, index
}

// CHECK-LABEL: @witnesses(
// CHECK-NEXT: shape.assuming %arg1 -> (f32) {
// CHECK-NEXT: test.values
// CHECK-NEXT: shape.assuming_yield %1#1 : f32
func.func @witnesses(%x: tensor<?x4xf32>, %w: !shape.witness) -> f32 {
  %s = shape.shape_of %x : tensor<?x4xf32> -> tensor<2xindex>
  %row = shape.const_shape [4] : tensor<1xindex>
  %true = arith.constant true
  %0 = shape.cstr_broadcastable %s, %row : tensor<2xindex>, tensor<1xindex>
  %1 = shape.cstr_eq %s, %s : tensor<2xindex>, tensor<2xindex>
  %2 = shape.cstr_require %true, "holds"
  %3 = shape.assuming_all %0, %1, %2
  %4 = shape.assuming_all %3, %w, %w
  %5 = shape.assuming %3 -> (f32) {
    %6:2 = shape.assuming %4 -> (f32, f32) {
      %7:2 = "test.values"() : () -> (f32, f32)
      shape.assuming_yield %7#0, %7#1 : f32, f32
    }
    shape.assuming_yield %6#1 : f32
  }
  return %5 : f32
}

// Two unknown extents need not be equal, and a failure keeps its message.
// CHECK-LABEL: @open_constraints(
// CHECK: shape.cstr_broadcastable
// CHECK-NEXT: shape.cstr_require
func.func @open_constraints(%x: tensor<?xf32>, %y: tensor<?xf32>) {
  %a = shape.shape_of %x : tensor<?xf32> -> !extents
  %b = shape.shape_of %y : tensor<?xf32> -> !extents
  %false = arith.constant false
  %0 = shape.cstr_broadcastable %a, %b : !extents, !extents
  %1 = shape.cstr_require %false, "fails"
  return
}

// What mlir-opt 22 gets wrong, or must be left alone.
// RUN: on-all-devices --canonicalize %s | FileCheck %s

// CHECK-DAG: -> (s0 + (s0 floordiv s1) * s1 - 1)>
// CHECK-DAG: -> ((s0 - s0 mod s1) floordiv s1)>
// CHECK-DAG: -> (((s0 floordiv 4) * 5) floordiv s0)>
// CHECK-DAG: -> ((s0 ceildiv 2 + s0 ceildiv 3) ceildiv s0)>
// CHECK-DAG: -> ((s0 * 4611686018427387904) * 4)>
// CHECK-DAG: -> (s0 mod -2 + s0 floordiv 0)>
func.func @expressions(%a: index, %b: index) -> (index, index, index, index, index, index) {
  %0 = affine.apply affine_map<()[s0, s1] -> (s0 + ((s0 floordiv s1) * s1 + -1))>()[%a, %b]
  %1 = affine.apply affine_map<()[s0, s1] -> ((s0 - s0 mod s1) floordiv s1)>()[%a, %b]
  %2 = affine.apply affine_map<()[s0] -> (((s0 floordiv 4) * 5) floordiv s0)>()[%a]
  %3 = affine.apply affine_map<()[s0] -> ((s0 ceildiv 2 + s0 ceildiv 3) ceildiv s0)>()[%a]
  %4 = affine.apply affine_map<()[s0] -> (s0 * 4611686018427387904 * 4)>()[%a]
  %5 = affine.apply affine_map<()[s0] -> (s0 mod -2 + s0 floordiv 0)>()[%a]
  return %0, %1, %2, %3, %4, %5 : index, index, index, index, index, index
}

// CHECK-DAG: -> ((d0 mod 4) floordiv 2)>
// CHECK-DAG: -> (d0 + d0 * s0 + d0 floordiv s0)>
func.func @in_a_loop(%n: index) {
  affine.for %i = 3 to 10 {
    %0 = affine.apply affine_map<(d0) -> ((d0 mod 4) floordiv 2)>(%i)
    %1 = affine.apply affine_map<(d0)[s0] -> (d0 * s0 + d0 floordiv s0 + d0)>(%i)[%n]
    "test.use"(%0, %1) : (index, index) -> ()
  }
  return
}

memref.global "private" constant @nothing : memref<2x0xi32> = dense<>
memref.global "private" constant @table : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>

// CHECK-LABEL: @no_such_element
// CHECK-COUNT-3: affine.load
func.func @no_such_element() -> (i32, i32, i32) {
  %nothing = memref.get_global @nothing : memref<2x0xi32>
  %table = memref.get_global @table : memref<2x2xi32>
  %0 = affine.load %nothing[0, 0] : memref<2x0xi32>
  %1 = affine.load %table[0, 2] : memref<2x2xi32>
  %2 = affine.load %table[1, -1] : memref<2x2xi32>
  return %0, %1, %2 : i32, i32, i32
}

// CHECK-LABEL: @invalid_basis
// CHECK: affine.delinearize_index %c5 into (%c0)
// CHECK: affine.delinearize_index %c5 into (%{{[0-9]+}})
func.func @invalid_basis() -> (index, index) {
  %zero = arith.constant 0 : index
  %five = arith.constant 5 : index
  %poison = ub.poison : index
  %0:2 = affine.delinearize_index %five into (%zero) : index, index
  %1:2 = affine.delinearize_index %five into (%poison) : index, index
  return %0#1, %1#1 : index, index
}

// CHECK-LABEL: @size_defined_later
// CHECK: affine.delinearize_index %arg0 into (4, 8)
// CHECK-NEXT: "test.size"
// CHECK-NEXT: affine.linearize_index
func.func @size_defined_later(%x: index) -> index {
  %0:3 = affine.delinearize_index %x into (4, 8) : index, index, index
  %n = "test.size"(%0#2) : (index) -> index
  %1 = affine.linearize_index [%0#0, %0#1] by (%n, 4) : index
  return %1 : index
}

// CHECK-LABEL: @outer_index_counts
// CHECK-NEXT: %[[L:.*]] = affine.linearize_index disjoint [%arg0, %arg1] by (3, 32)
// CHECK-NEXT: affine.delinearize_index %[[L]] into (8, 4)
func.func @outer_index_counts(%x: index, %y: index) -> index {
  %0 = affine.linearize_index disjoint [%x, %y] by (3, 32) : index
  %1:2 = affine.delinearize_index %0 into (8, 4) : index, index
  return %1#0 : index
}

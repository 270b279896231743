// RUN: on-all-devices --canonicalize %s | mlir-opt --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @constants
// CHECK-DAG: %[[HIGH:.*]] = arith.constant -2 :
// CHECK-DAG: %[[LOW:.*]] = arith.constant 1 :
// CHECK-DAG: %[[SUM:.*]] = arith.constant -24 :
// CHECK: return %[[HIGH]], %[[LOW]], %[[SUM]], %arg0, %arg0
func.func @constants(%x: index) -> (index, index, index, index, index) {
  %c = arith.constant -7 : index
  %four = arith.constant 4 : index
  %0:2 = affine.delinearize_index %c into (%four) : index, index
  %1 = affine.linearize_index [%c, %four] by (%four) : index
  %2 = affine.delinearize_index %x into (8) : index
  %3 = affine.linearize_index [%x] by (8) : index
  return %0#0, %0#1, %1, %2, %3 : index, index, index, index, index
}

// CHECK-LABEL: @unit_sizes
// CHECK-NEXT: %[[ZERO:.*]] = arith.constant 0
// CHECK-NEXT: %[[D:.*]]:2 = affine.delinearize_index %arg0 into (4, 8)
// CHECK-NEXT: %[[DISJOINT:.*]] = affine.linearize_index disjoint [%arg0, %arg0] by (4, 8)
// CHECK-NEXT: %[[KEPT:.*]] = affine.linearize_index [%arg0, %arg1] by (4, 1)
// CHECK-NEXT: return %[[ZERO]], %[[D]]#1, %[[DISJOINT]], %[[KEPT]]
func.func @unit_sizes(%x: index, %y: index) -> (index, index, index, index) {
  %zero = arith.constant 0 : index
  %0:3 = affine.delinearize_index %x into (4, 1, 8) : index, index, index
  %1 = affine.linearize_index disjoint [%x, %y, %x] by (4, 1, 8) : index
  %2 = affine.linearize_index [%zero, %x, %y, %zero] by (2, 4, 1, 1) : index
  return %0#1, %0#2, %1, %2 : index, index, index, index
}

// CHECK-LABEL: @common_tail
// CHECK-NEXT: %[[L:.*]] = affine.linearize_index disjoint [%arg0, %arg1] by (2, 6)
// CHECK-NEXT: %[[D:.*]]:2 = affine.delinearize_index %[[L]] into (3, 4)
// CHECK-NEXT: return %[[D]]#0, %[[D]]#1, %arg2
func.func @common_tail(%x: index, %y: index, %z: index, %n: index) -> (index, index, index) {
  %0 = affine.linearize_index disjoint [%x, %y, %z] by (2, 6, %n) : index
  %1:3 = affine.delinearize_index %0 into (3, 4, %n) : index, index, index
  return %1#0, %1#1, %1#2 : index, index, index
}

// CHECK-LABEL: @overlapping_indices
// CHECK-NEXT: affine.linearize_index
// CHECK-NEXT: affine.delinearize_index
func.func @overlapping_indices(%x: index, %y: index) -> index {
  %0 = affine.linearize_index [%x, %y] by (2, 6) : index
  %1:2 = affine.delinearize_index %0 into (2, 6) : index, index
  return %1#1 : index
}

// CHECK-LABEL: @split_last_index
// CHECK-NEXT: %[[D:.*]]:2 = affine.delinearize_index %arg1 into (8, 4)
// CHECK-NEXT: return %arg0, %[[D]]#0, %[[D]]#1
func.func @split_last_index(%x: index, %y: index) -> (index, index, index) {
  %0 = affine.linearize_index disjoint [%x, %y] by (2, 32) : index
  %1:3 = affine.delinearize_index %0 into (2, 8, 4) : index, index, index
  return %1#0, %1#1, %1#2 : index, index, index
}

// CHECK-LABEL: @merged_run
// CHECK-NEXT: %[[SIZE:.*]] = affine.apply affine_map<()[s0] -> (s0 * 8)>()[%arg1]
// CHECK-NEXT: %[[D:.*]]:2 = affine.delinearize_index %arg0 into (2, %[[SIZE]])
// CHECK-NEXT: %[[PARTS:.*]]:2 = affine.delinearize_index %[[D]]#1 into (%arg1, 8)
// CHECK-NEXT: %[[L:.*]] = affine.linearize_index [%[[D]]#1, %arg0] by (%[[SIZE]], 16)
// CHECK-NEXT: return %[[L]], %[[PARTS]]#1
func.func @merged_run(%x: index, %n: index) -> (index, index) {
  %0:3 = affine.delinearize_index %x into (2, %n, 8) : index, index, index
  %1 = affine.linearize_index [%0#1, %0#2, %x] by (%n, 8, 16) : index
  return %1, %0#2 : index, index
}

// CHECK-LABEL: @undone
// CHECK-NEXT: %[[SUM:.*]] = affine.apply affine_map<()[s0] -> (s0 + 5)>()[%arg0]
// CHECK-NEXT: return %arg0, %[[SUM]]
func.func @undone(%x: index) -> (index, index) {
  %0:3 = affine.delinearize_index %x into (4, 8) : index, index, index
  %1 = affine.linearize_index [%0#0, %0#1, %0#2] by (4, 8) : index
  %2 = affine.apply affine_map<(d0, d1, d2) -> (d1 * 8 + d2 + d0 * 32 + 5)>(%0#0, %0#1, %0#2)
  return %1, %2 : index, index
}

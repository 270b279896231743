// RUN: on-all-devices --canonicalize --cse %s | FileCheck %s
// RUN: wavefold-opt --canonicalize --mlir-print-op-generic %s | FileCheck %s --check-prefix=GENERIC

// CHECK-LABEL: @duplicates(
// CHECK-SAME: %[[X:.*]]: memref<i32>, %[[Y:.*]]: memref<i32>)
// CHECK: acc.compute_region ins(%[[A:.*]] = %[[X]], %[[B:.*]] = %[[Y]]) : (memref<i32>, memref<i32>) {
// CHECK-NEXT: "test.use"(%[[A]], %[[B]], %[[A]], %[[B]], %[[A]])
// CHECK-NEXT: acc.yield
// CHECK-NEXT: } {origin = "acc.serial"}
// GENERIC: "acc.compute_region"(%{{[a-z0-9]+}}, %{{[a-z0-9]+}}) <{operandSegmentSizes = array<i32: 0, 2, 0>, origin = "acc.serial"}>
func.func @duplicates(%x: memref<i32>, %y: memref<i32>) {
  acc.compute_region ins(%a = %x, %b = %y, %c = %x, %d = %y, %e = %x)
      : (memref<i32>, memref<i32>, memref<i32>, memref<i32>, memref<i32>) {
    "test.use"(%a, %b, %c, %d, %e) : (memref<i32>, memref<i32>, memref<i32>, memref<i32>, memref<i32>) -> ()
    acc.yield
  } {origin = "acc.serial"}
  return
}

// The first of two keeps its place, even if only the second is used.
// CHECK-LABEL: @first_place(
// CHECK-SAME: %[[X:.*]]: i32, %[[Y:.*]]: i64, %{{.*}}: f32)
// CHECK: ins(%[[A:.*]] = %[[X]], %[[B:.*]] = %[[Y]]) : (i32, i64) {
// CHECK-NEXT: "test.use"(%[[B]], %[[A]])
// GENERIC: operandSegmentSizes = array<i32: 0, 2, 0>
func.func @first_place(%x: i32, %y: i64, %z: f32) {
  acc.compute_region ins(%a = %x, %unused = %z, %b = %y, %c = %x) : (i32, f32, i64, i32) {
    "test.use"(%b, %c) : (i64, i32) -> ()
  } {origin = "acc.parallel"}
  return
}

// CHECK-LABEL: @launch_and_stream_stay(
// CHECK-SAME: %[[S:.*]]: !gpu.async.token, %[[N:.*]]: index)
// CHECK-NEXT: %[[W:.*]] = acc.par_width %[[N]] {par_dim = #acc.par_dim<thread_x>}
// CHECK-NEXT: acc.compute_region stream(%[[S]] : !gpu.async.token) launch(%{{.*}} = %[[W]], %{{.*}} = %[[W]]) ins(%[[C:.*]] = %[[W]]) : (index) {
// CHECK-NEXT: "test.use"(%[[C]])
// GENERIC: operandSegmentSizes = array<i32: 2, 1, 1>
func.func @launch_and_stream_stay(%stream: !gpu.async.token, %n: index) {
  %w = acc.par_width %n {par_dim = #acc.par_dim<thread_x>}
  %same = acc.par_width %n {par_dim = #acc.par_dim<thread_x>}
  %dead = acc.par_width {par_dim = #acc.par_dim<block_x>}
  acc.compute_region stream(%stream : !gpu.async.token) launch(%a = %w, %b = %same)
      ins(%c = %w, %d = %stream, %e = %w) : (index, !gpu.async.token, index) {
    "test.use"(%e) : (index) -> ()
    acc.yield
  } {origin = "acc.kernels"}
  return
}

// A constant neither enters nor leaves, and a capture that folding frees goes with what made it.
// CHECK-LABEL: @isolated(
// CHECK-NEXT: %[[TWO:.*]] = arith.constant 2
// CHECK-NEXT: %[[R:.*]] = acc.compute_region ins(%[[A:.*]] = %[[TWO]]) : (i32) -> i32 {
// CHECK-NEXT: %[[INNER:.*]] = arith.constant 2
// CHECK-NEXT: %[[SUM:.*]] = arith.addi %[[A]], %[[INNER]]
// CHECK-NEXT: acc.yield %[[SUM]] : i32
// CHECK: return %[[R]]
func.func @isolated(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %square = arith.muli %x, %x : i32
  %result = acc.compute_region ins(%a = %two, %b = %square) : (i32, i32) -> i32 {
    %inner = arith.constant 2 : i32
    %zero = arith.subi %b, %b : i32
    %sum = arith.addi %a, %inner : i32
    %all = arith.addi %sum, %zero : i32
    acc.yield %all : i32
  } {origin = "acc.serial"}
  return %result : i32
}

// CHECK-LABEL: @effects_of_body(
// CHECK-NEXT: acc.compute_region
// CHECK-NEXT: memref.store
// CHECK-NOT: acc.compute_region
func.func @effects_of_body(%m: memref<i32>, %x: i32) {
  acc.compute_region ins(%a = %m, %b = %x) : (memref<i32>, i32) {
    memref.store %b, %a[] : memref<i32>
  } {origin = "acc.serial"}
  %unused = acc.compute_region ins(%a = %m) : (memref<i32>) -> i32 {
    %value = memref.load %a[] : memref<i32>
    acc.yield %value : i32
  } {origin = "acc.serial"}
  acc.kernel_environment {
    acc.compute_region {
    } {origin = "acc.serial"}
  }
  return
}

// RUN: on-all-devices --allow-unregistered-dialect --canonicalize --cse %s | FileCheck %s

// CHECK-LABEL: @conditions(
// CHECK: acc.enter_data async dataOperands(%0 : memref<f32>){{$}}
// CHECK-NEXT: acc.exit_data async(%arg1 : i32) wait dataOperands(%0 : memref<f32>) attributes {finalize}
// CHECK-NEXT: acc.update async(%arg1 : i32) dataOperands(%1 : memref<f32>)
// CHECK-NEXT: test.body
// CHECK-NEXT: return
func.func @conditions(%host: memref<f32>, %queue: i32) {
  %a = acc.create varPtr(%host : memref<f32>) -> memref<f32>
  %b = acc.update_device varPtr(%host : memref<f32>) -> memref<f32>
  %c = acc.use_device varPtr(%host : memref<f32>) -> memref<f32>
  %true = arith.constant true
  %false = arith.constant false
  acc.enter_data if(%true) async dataOperands(%a : memref<f32>)
  acc.exit_data if(%true) async(%queue : i32) wait dataOperands(%a : memref<f32>) attributes {finalize}
  acc.update if(%true) async(%queue : i32) dataOperands(%b : memref<f32>)
  acc.update if(%false) dataOperands(%b : memref<f32>)
  acc.host_data if(%false) dataOperands(%c : memref<f32>) {
    "test.body"() : () -> ()
    acc.terminator
  }
  return
}

// CHECK-LABEL: @atomics(
// CHECK-NEXT: acc.atomic.write if(%arg2) %arg0 = %arg1 : memref<i32>, i32
// CHECK-NEXT: omp.atomic.write %arg0 = %arg1 memory_order(release) : memref<i32>, i32
// CHECK-NEXT: return
func.func @atomics(%x: memref<i32>, %value: i32, %condition: i1) {
  acc.atomic.update %x : memref<i32> {
  ^bb0(%old: i32):
    acc.yield %old : i32
  }
  acc.atomic.update if(%condition) %x : memref<i32> {
  ^bb0(%old: i32):
    acc.yield %value : i32
  }
  omp.atomic.update memory_order(release) %x : memref<i32> {
  ^bb0(%old: i32):
    omp.yield(%value : i32)
  }
  return
}

// mlir-opt erases both updates, and with them an ordering and a part of the capture.
// CHECK-LABEL: @needed_updates(
// CHECK-NEXT: omp.atomic.update memory_order(seq_cst)
// CHECK: acc.atomic.update
func.func @needed_updates(%x: memref<i32>, %v: memref<i32>) {
  omp.atomic.update memory_order(seq_cst) %x : memref<i32> {
  ^bb0(%old: i32):
    omp.yield(%old : i32)
  }
  acc.atomic.capture {
    acc.atomic.update %x : memref<i32> {
    ^bb0(%old: i32):
      acc.yield %old : i32
    }
    acc.atomic.read %v = %x : memref<i32>, memref<i32>, i32
  }
  return
}

// RUN: on-all-devices --canonicalize --cse %s | FileCheck %s

// CHECK-LABEL: @waits_stay_and_order_loads
// CHECK-NEXT: memref.load
// CHECK-COUNT-2: rocdl.s.wait.asynccnt 0
// CHECK-COUNT-2: rocdl.s.wait.tensorcnt 0
// CHECK-NEXT: memref.load
func.func @waits_stay_and_order_loads(%m: memref<f32, 3>) -> (f32, f32) {
  %0 = memref.load %m[] : memref<f32, 3>
  rocdl.s.wait.asynccnt 0
  rocdl.s.wait.asynccnt 0
  rocdl.s.wait.tensorcnt 0
  rocdl.s.wait.tensorcnt 0
  %1 = memref.load %m[] : memref<f32, 3>
  return %0, %1 : f32, f32
}

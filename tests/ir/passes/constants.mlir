// RUN: on-all-devices --canonicalize %s | FileCheck %s
// RUN: diff <(wavefold-opt --canonicalize %s) <(mlir-opt --allow-unregistered-dialect --canonicalize %s)

// CHECK-LABEL: @hoisted_and_merged
// CHECK-NEXT: %c9_i32 = arith.constant 9
// CHECK-NEXT: %c7_i32 = arith.constant 7
// CHECK-NEXT: scf.if
// CHECK-NEXT: "unknown.use"(%c7_i32, %c9_i32)
// CHECK: "unknown.scope"
// CHECK-NEXT: %c7_i32_0 = arith.constant 7
func.func @hoisted_and_merged(%c: i1) -> i32 {
  %0 = arith.constant 7 : i32
  scf.if %c {
    %1 = arith.constant 7 : i32
    %2 = arith.constant 9 : i32
    "unknown.use"(%1, %2) : (i32, i32) -> ()
  }
  "unknown.scope"() ({
    "unknown.op"() : () -> ()
    %3 = arith.constant 7 : i32
    "unknown.use"(%3) : (i32) -> ()
  }) : () -> ()
  return %0 : i32
}

// CHECK-LABEL: @dead_code
// CHECK-NEXT: "unknown.op"
// CHECK-NEXT: return
func.func @dead_code(%m: memref<i32>, %n: index) {
  %0 = memref.load %m[] : memref<i32>
  %1 = arith.muli %0, %0 : i32
  scf.for %i = %n to %n step %n {
    %2 = arith.subi %1, %0 : i32
  }
  %3 = "unknown.op"() : () -> i32
  return
}

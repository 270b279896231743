// RUN: on-all-devices --reconcile-unrealized-casts %s > %t
// RUN: mlir-opt --reconcile-unrealized-casts %s | diff - %t
// RUN: FileCheck %s < %t

// CHECK-LABEL: @chains
// CHECK-NEXT: %[[KEPT:.*]] = builtin.unrealized_conversion_cast %arg0 : i64 to i32
// CHECK-NEXT: return %arg0, %[[KEPT]], %arg0, %arg1
func.func @chains(%a: i64, %b: i8) -> (i64, i32, i64, i8) {
  %0 = builtin.unrealized_conversion_cast %a : i64 to i32
  %1 = builtin.unrealized_conversion_cast %0 : i32 to i16
  %2 = builtin.unrealized_conversion_cast %1 : i16 to i64
  %3 = builtin.unrealized_conversion_cast %a, %b : i64, i8 to i128
  %4:2 = builtin.unrealized_conversion_cast %3 : i128 to i64, i8
  %unused = builtin.unrealized_conversion_cast %1 : i16 to f16
  return %2, %0, %4#0, %4#1 : i64, i32, i64, i8
}

// CHECK-LABEL: @swapped
// CHECK-COUNT-2: unrealized_conversion_cast
func.func @swapped(%a: i64) -> i64 {
  %0:2 = builtin.unrealized_conversion_cast %a : i64 to i32, i32
  %1 = builtin.unrealized_conversion_cast %0#1, %0#0 : i32, i32 to i64
  return %1 : i64
}

// CHECK-LABEL: module @dead_cycle
// CHECK-NEXT: }
module @dead_cycle {
  %0 = builtin.unrealized_conversion_cast %1 : i32 to i64
  %1 = builtin.unrealized_conversion_cast %0 : i64 to i32
}

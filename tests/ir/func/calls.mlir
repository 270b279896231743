// RUN: on-all-devices --canonicalize %s | FileCheck %s

func.func private @callee(i32) -> i32

// CHECK-LABEL: @known_callee(
// CHECK-NEXT: %0 = call @callee(%arg0) : (i32) -> i32
// CHECK-NEXT: %1 = call_indirect %arg1(%0) : (i32) -> i32
// CHECK-NEXT: return %1 : i32
func.func @known_callee(%a: i32, %g: (i32) -> i32) -> i32 {
  %f = constant @callee : (i32) -> i32
  %x = call_indirect %f(%a) : (i32) -> i32
  %y = call_indirect %g(%x) : (i32) -> i32
  return %y : i32
}

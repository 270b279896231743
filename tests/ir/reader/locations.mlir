// RUN: mlir-opt --allow-unregistered-dialect --mlir-print-debuginfo %s > %t.expected
// RUN: wavefold-opt --mlir-print-debuginfo %s | diff %t.expected -
// RUN: wavefold-opt --mlir-print-debuginfo %t.expected | diff %t.expected -
// RUN: wavefold-opt %s | FileCheck %s --implicit-check-not=loc
// RUN: on-all-devices --canonicalize --mlir-print-debuginfo %s | FileCheck %s --check-prefix=KEPT

// CHECK: func.func @kernel(%arg0: i32, %arg1: i32 {test.note}) -> i32 {
// KEPT: arith.muli %arg0, %arg1 : i32 loc([[CALL:#loc[0-9]*]])
// KEPT: [[CALL]] = loc(callsite(
#early = loc("kernel.py":1:2)
func.func @kernel(%a: i32 loc("a"(#early)), %b: i32 {test.note}) -> i32 {
  %zero = arith.constant 0 : i32 loc(unknown)
  %sum = arith.addi %a, %zero : i32 loc(#late)
  %product = arith.muli %sum, %b : i32 loc(callsite(#early at "caller.py":7:8 to :9))
  %again = arith.muli %sum, %b : i32
  "test.branch"(%again)[^next] : (i32) -> () loc(fused<"why">[#early, "name"])
^next(%c: i32 loc("kernel.py":5:6 to 7:8)):
  return %product : i32 loc("kernel.py":9)
} loc(#early)
#late = loc("kernel.py":3:4)

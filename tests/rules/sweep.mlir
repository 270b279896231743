// RUN: sweep-on-all-devices %s --param N=6,8 --rules=%S/Inputs/mine.rules -o - | FileCheck %s
// RUN: not wavefold-sweep %s --param N=8 --rules=%S/Inputs/faults.txt 2>&1 | grep 'faults.txt:1:1: error'

// CHECK: arith.muli %arg0, %c6
// CHECK: arith.shli %arg0, %c3
func.func @f(%x: i32) -> i32 {
  %c = arith.constant ${N} : i32
  %0 = arith.muli %x, %c : i32
  return %0 : i32
}

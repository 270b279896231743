// RUN: on-all-devices --cse %s | FileCheck %s
// RUN: diff <(wavefold-opt --cse %s) <(mlir-opt --allow-unregistered-dialect --cse %s)

// CHECK-LABEL: @commutes
// CHECK: return %0, %0, %1, %2 :
func.func @commutes(%a: i32, %b: i32) -> (i32, i32, i32, i32) {
  %0 = arith.addi %a, %b : i32
  %1 = arith.addi %b, %a : i32
  %2 = arith.subi %a, %b : i32
  %3 = arith.subi %b, %a : i32
  return %0, %1, %2, %3 : i32, i32, i32, i32
}

// CHECK-LABEL: @flags_differ
// CHECK: return %0, %1
func.func @flags_differ(%a: i32) -> (i32, i32) {
  %0 = arith.addi %a, %a overflow<nsw> : i32
  %1 = arith.addi %a, %a : i32
  return %0, %1 : i32, i32
}

// CHECK-LABEL: @reads_until_a_write
// CHECK: return %0, %0, %1, %2, %3 :
func.func @reads_until_a_write(%m: memref<i32>, %c: i1) -> (i32, i32, i32, i32, i32) {
  %0 = memref.load %m[] : memref<i32>
  %1 = memref.load %m[] : memref<i32>
  memref.store %1, %m[] : memref<i32>
  %2 = memref.load %m[] : memref<i32>
  scf.if %c {
    memref.store %0, %m[] : memref<i32>
  }
  %3 = memref.load %m[] : memref<i32>
  "unknown.op"() : () -> ()
  %4 = memref.load %m[] : memref<i32>
  return %0, %1, %2, %3, %4 : i32, i32, i32, i32, i32
}

// CHECK-LABEL: @reads_stay_in_their_loop
// CHECK: scf.for
// CHECK-NEXT: memref.load
func.func @reads_stay_in_their_loop(%m: memref<i32>, %n: index) -> i32 {
  %0 = memref.load %m[] : memref<i32>
  scf.for %i = %n to %n step %n {
    %1 = memref.load %m[] : memref<i32>
    %2 = arith.addi %1, %1 : i32
    memref.store %2, %m[] : memref<i32>
  }
  return %0 : i32
}

// CHECK-LABEL: @needs_dominance
// CHECK-COUNT-1: arith.addi
// CHECK-COUNT-3: arith.muli
// CHECK-NOT: arith.addi
func.func @needs_dominance(%a: i32, %c: i1) -> (i32, i32, i32) {
  %0 = arith.addi %a, %a : i32
  cf.cond_br %c, ^left, ^right
^join(%x: i32):
  %3 = arith.muli %a, %0 : i32
  %4 = arith.addi %a, %a : i32
  return %x, %3, %4 : i32, i32, i32
^left:
  %1 = arith.muli %a, %0 : i32
  cf.br ^join(%1 : i32)
^right:
  %2 = arith.muli %a, %0 : i32
  cf.br ^join(%2 : i32)
}

// CHECK-LABEL: @unknown_regions_may_be_isolated
// CHECK: "unknown.scope"
// CHECK-NEXT: arith.constant 1
func.func @unknown_regions_may_be_isolated() -> i32 {
  %0 = arith.constant 1 : i32
  "unknown.scope"() ({
    %1 = arith.constant 1 : i32
    "unknown.use"(%1) : (i32) -> ()
  }) : () -> ()
  return %0 : i32
}

// CHECK-LABEL: @equal_regions
// CHECK: return %0, %0, %1 :
func.func @equal_regions(%c: i1, %a: i32, %b: i32) -> (i32, i32, i32) {
  %0 = scf.if %c -> i32 { %x = arith.subi %a, %b : i32 scf.yield %x : i32 } else { scf.yield %b : i32 }
  %1 = scf.if %c -> i32 { %x = arith.subi %a, %b : i32 scf.yield %x : i32 } else { scf.yield %b : i32 }
  %2 = scf.if %c -> i32 { %x = arith.subi %b, %a : i32 scf.yield %x : i32 } else { scf.yield %b : i32 }
  return %0, %1, %2 : i32, i32, i32
}

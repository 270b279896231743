// RUN: on-all-devices --canonicalize %s | FileCheck %s

// Cycles end the pass, and no value comes to use itself in one that has become unreachable.

// CHECK-LABEL: @spin(
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: cf.br ^bb2
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: cf.br ^bb1
func.func @spin(%c: i1, %a: i32, %b: i32) {
  cf.cond_br %c, ^one(%a, %b : i32, i32), ^two(%a, %b : i32, i32)
^one(%x: i32, %y: i32):
  cf.br ^two(%y, %x : i32, i32)
^two(%p: i32, %q: i32):
  cf.br ^one(%p, %q : i32, i32)
}

// CHECK-LABEL: @loop_cut_off(
// CHECK-NEXT: return %arg0 : i32
func.func @loop_cut_off(%a: i32) -> i32 {
  %true = arith.constant true
  %c1 = arith.constant 1 : i32
  cf.cond_br %true, ^end, ^head(%a : i32)
^head(%x: i32):
  %y = arith.addi %x, %c1 : i32
  "t.use"(%y) : (i32) -> ()
  cf.br ^latch
^latch:
  %z = arith.addi %y, %c1 : i32
  cf.br ^head(%z : i32)
^end:
  return %a : i32
}

// An unknown branch keeps its edges even when it is unreachable.
// CHECK-LABEL: @loop_cut_off_behind_unknown_branch(
// CHECK-NEXT: return %arg0 : i32
func.func @loop_cut_off_behind_unknown_branch(%a: i32) -> i32 {
  %true = arith.constant true
  %c1 = arith.constant 1 : i32
  cf.cond_br %true, ^end, ^head(%a : i32)
^head(%x: i32):
  %y = arith.addi %x, %c1 : i32
  "t.branch"()[^latch] : () -> ()
^latch:
  %z = arith.addi %y, %c1 : i32
  cf.br ^head(%z : i32)
^end:
  return %a : i32
}

// Blocks that were inlined in this round all have one rank, so this loop is not seen to be cut off.
// CHECK-LABEL: @inlined_loop_cut_off(
// CHECK-NEXT: return %arg0 : i32
func.func @inlined_loop_cut_off(%a: i32, %c: i1) -> i32 {
  %true = arith.constant true
  %c1 = arith.constant 1 : i32
  scf.execute_region {
    cf.cond_br %true, ^end, ^head(%a : i32)
  ^head(%x: i32):
    %y = arith.addi %x, %c1 : i32
    "t.use"(%y) : (i32) -> ()
    cf.cond_br %c, ^latch, ^end
  ^latch:
    "t.effect"() : () -> ()
    cf.br ^head(%y : i32)
  ^end:
    scf.yield
  }
  return %a : i32
}

// This cycle has two entries.
// CHECK-LABEL: @irreducible_cycle_cut_off(
// CHECK-NEXT: %0 = "t.test"() : () -> i1
// CHECK-NEXT: return %arg0 : i32
func.func @irreducible_cycle_cut_off(%a: i32) -> i32 {
  %true = arith.constant true
  %c1 = arith.constant 1 : i32
  %c = "t.test"() : () -> i1
  cf.cond_br %c, ^early, ^late
^early:
  cf.cond_br %true, ^end, ^one(%a : i32)
^late:
  cf.cond_br %true, ^end, ^two(%a : i32)
^one(%x: i32):
  %y = arith.addi %x, %c1 : i32
  cf.br ^two(%y : i32)
^two(%p: i32):
  %q = arith.addi %p, %c1 : i32
  cf.br ^one(%q : i32)
^end:
  return %a : i32
}

// CHECK-LABEL: @unreachable_from_the_start(
// CHECK-NEXT: return %arg0 : i32
func.func @unreachable_from_the_start(%a: i32) -> i32 {
  return %a : i32
^loop:
  %x = arith.addi %x, %a : i32
  cf.br ^loop
}

// Which operands an unknown branch passes is not known, so all stay.
// CHECK-LABEL: @unknown_branch_keeps_arguments(
// CHECK-NEXT: "t.branch"(%arg0)[^bb1] : (i32) -> ()
// CHECK-NEXT: ^bb1(%0: i32):
// CHECK-NEXT: return
func.func @unknown_branch_keeps_arguments(%a: i32) {
  "t.branch"(%a)[^next] : (i32) -> ()
^next(%unused: i32):
  return
}

// Of two cases with one value, the first decides.
// CHECK-LABEL: @repeated_case_value(
// CHECK-NEXT: return %arg1 : i32
func.func @repeated_case_value(%x: i8, %a: i32, %b: i32) -> i32 {
  cf.switch %x : i8, [default: ^end(%a : i32), 1: ^end(%a : i32), 1: ^end(%b : i32)]
^end(%r: i32):
  return %r : i32
}

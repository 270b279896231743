// RUN: on-all-devices --canonicalize=region-simplify=aggressive %s | FileCheck %s
// RUN: wavefold-opt --canonicalize %s | diff - <(wavefold-opt %s)

// CHECK-LABEL: @differences_become_arguments(
// CHECK-NEXT: %0 = arith.select %arg0, %arg1, %arg2 : i32
// CHECK-NEXT: %1 = "t.make"(%0, %0, %arg2) : (i32, i32, i32) -> i32
// CHECK-NEXT: return %1 : i32
func.func @differences_become_arguments(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %c, ^left, ^right
^left:
  %x = "t.make"(%a, %a, %b) : (i32, i32, i32) -> i32
  return %x : i32
^right:
  %y = "t.make"(%b, %b, %b) : (i32, i32, i32) -> i32
  return %y : i32
}

// CHECK-LABEL: @equal_chains(
// CHECK-NEXT: "t.first"() : () -> ()
// CHECK-NEXT: cf.cond_br %arg1, ^bb1, ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: "t.second"() : () -> ()
// CHECK-NEXT: return
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: return
func.func @equal_chains(%c: i1, %d: i1) {
  cf.cond_br %c, ^left, ^right
^left:
  "t.first"() : () -> ()
  cf.cond_br %d, ^left_end, ^exit
^right:
  "t.first"() : () -> ()
  cf.cond_br %d, ^right_end, ^exit
^left_end:
  "t.second"() : () -> ()
  return
^right_end:
  "t.second"() : () -> ()
  return
^exit:
  return
}

// CHECK-LABEL: @inner_values_differ(
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: %0:2 = "t.pair"() : () -> (i32, i32)
// CHECK-NEXT: return %0#0 : i32
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: %1:2 = "t.pair"() : () -> (i32, i32)
// CHECK-NEXT: return %1#1 : i32
func.func @inner_values_differ(%c: i1) -> i32 {
  cf.cond_br %c, ^left, ^right
^left:
  %x:2 = "t.pair"() : () -> (i32, i32)
  return %x#0 : i32
^right:
  %y:2 = "t.pair"() : () -> (i32, i32)
  return %y#1 : i32
}

// CHECK-LABEL: @unknown_branch_passes_nothing_new(
// CHECK-NEXT: "t.branch"()[^bb1, ^bb2] : () -> ()
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: return %arg0 : i32
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: return %arg1 : i32
func.func @unknown_branch_passes_nothing_new(%a: i32, %b: i32) -> i32 {
  "t.branch"()[^left, ^right] : () -> ()
^left:
  return %a : i32
^right:
  return %b : i32
}

// CHECK-LABEL: @redundant_argument(
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: "t.effect"() : () -> ()
// CHECK-NEXT: cf.br ^bb2
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: return %arg1 : i32
func.func @redundant_argument(%c: i1, %a: i32) -> i32 {
  cf.cond_br %c, ^more, ^end(%a : i32)
^more:
  "t.effect"() : () -> ()
  cf.br ^end(%a : i32)
^end(%r: i32):
  return %r : i32
}

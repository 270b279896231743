// RUN: on-all-devices --canonicalize %s | FileCheck %s

// Where mlir-opt 22 miscounts trips or loses a value.

// CHECK-LABEL: @distance_exceeds_signed_range(
// CHECK-NEXT: return %arg1 : i32
func.func @distance_exceeds_signed_range(%a: i32, %b: i32) -> i32 {
  %low = arith.constant -100 : i8
  %high = arith.constant 100 : i8
  %c1 = arith.constant 1 : i8
  %r = scf.for %i = %low to %high step %c1 iter_args(%x = %a) -> i32 : i8 {
    scf.yield %b : i32
  }
  return %r : i32
}

// CHECK-LABEL: @distance_exceeds_64_bits(
// CHECK-COUNT-2: arith.constant
// CHECK-NEXT: scf.parallel (%arg0) = (%c-9223372036854775807) to (%c9223372036854775807) step (%c9223372036854775807) {
// CHECK-NEXT: "t.twice"(%arg0) : (index) -> ()
// CHECK-NEXT: scf.reduce
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @distance_exceeds_64_bits() {
  %low = arith.constant -9223372036854775807 : index
  %high = arith.constant 9223372036854775807 : index
  scf.parallel (%i) = (%low) to (%high) step (%high) {
    "t.twice"(%i) : (index) -> ()
  }
  return
}

// CHECK-LABEL: @unsigned_step_with_top_bit(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: "t.once"(%c0_i8) : (i8) -> ()
// CHECK-NEXT: return
func.func @unsigned_step_with_top_bit() {
  %c0 = arith.constant 0 : i8
  %c200 = arith.constant 200 : i8
  scf.for unsigned %i = %c0 to %c200 step %c200 : i8 {
    "t.once"(%i) : (i8) -> ()
  }
  return
}

// CHECK-LABEL: @unsigned_offset_with_top_bit(
// CHECK-COUNT-2: arith.constant
// CHECK-NEXT: %0 = arith.addi %arg0, %c-56_i8 overflow<nuw> : i8
// CHECK-NEXT: scf.for unsigned %arg1 = %arg0 to %0 step %c1_i8  : i8 {
// CHECK-NEXT: "t.often"(%arg1) : (i8) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @unsigned_offset_with_top_bit(%n: i8) {
  %c1 = arith.constant 1 : i8
  %c200 = arith.constant 200 : i8
  %upper = arith.addi %n, %c200 overflow<nuw> : i8
  scf.for unsigned %i = %n to %upper step %c1 : i8 {
    "t.often"(%i) : (i8) -> ()
  }
  return
}

// CHECK-LABEL: @increment_wraps(
// CHECK-COUNT-2: arith.constant
// CHECK-NEXT: scf.for %arg0 = %c100_i8 to %c120_i8 step %c100_i8  : i8 {
// CHECK-NEXT: "t.use"(%arg0) : (i8) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @increment_wraps() {
  %c100 = arith.constant 100 : i8
  %c120 = arith.constant 120 : i8
  scf.for %i = %c100 to %c120 step %c100 : i8 {
    "t.use"(%i) : (i8) -> ()
  }
  return
}

// Both arguments are the value of the then-branch.
// CHECK-LABEL: @guarded_value_passed_twice(
// CHECK-NEXT: scf.while (%arg1 = %arg0) : (i32) -> () {
// CHECK-NEXT: %0 = "t.test"(%arg1) : (i32) -> i1
// CHECK-NEXT: scf.condition(%0)
// CHECK-NEXT: } do {
// CHECK-NEXT: %0 = "t.next"() : () -> i32
// CHECK-NEXT: %1 = "t.combine"(%0, %0) : (i32, i32) -> i32
// CHECK-NEXT: scf.yield %1 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @guarded_value_passed_twice(%a: i32) {
  %r:2 = scf.while (%x = %a) : (i32) -> (i32, i32) {
    %more = "t.test"(%x) : (i32) -> i1
    %v = scf.if %more -> i32 {
      %y = "t.next"() : () -> i32
      scf.yield %y : i32
    } else {
      scf.yield %a : i32
    }
    scf.condition(%more) %v, %v : i32, i32
  } do {
  ^bb0(%p: i32, %q: i32):
    %n = "t.combine"(%p, %q) : (i32, i32) -> i32
    scf.yield %n : i32
  }
  return
}

// CHECK-LABEL: @guard_yields_value_of_first_region(
// CHECK-NEXT: %0 = scf.while (%arg1 = %arg0) : (i32) -> i32 {
// CHECK-NEXT: %1:2 = "t.test"(%arg1) : (i32) -> (i1, i32)
// CHECK-NEXT: scf.condition(%1#0) %1#1 : i32
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%arg1: i32):
// CHECK-NEXT: "t.effect"() : () -> ()
// CHECK-NEXT: scf.yield %arg1 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @guard_yields_value_of_first_region(%a: i32) {
  %r = scf.while (%x = %a) : (i32) -> i32 {
    %more, %w = "t.test"(%x) : (i32) -> (i1, i32)
    %v = scf.if %more -> i32 {
      "t.effect"() : () -> ()
      scf.yield %w : i32
    } else {
      scf.yield %a : i32
    }
    scf.condition(%more) %v : i32
  } do {
  ^bb0(%p: i32):
    scf.yield %p : i32
  }
  return
}

// The first output is unread, but is the source of what the second gets.
// CHECK-LABEL: @unread_output_is_a_source(
// CHECK-NEXT: %0 = scf.forall (%arg3) in (%arg0) shared_outs(%arg4 = %arg2) -> (tensor<8xf32>) {
// CHECK-NEXT: scf.forall.in_parallel {
// CHECK-NEXT: tensor.parallel_insert_slice %arg1 into %arg4[%arg3] [1] [1] : tensor<1xf32> into tensor<8xf32>
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: return %0 : tensor<8xf32>
func.func @unread_output_is_a_source(%n: index, %t: tensor<1xf32>, %u: tensor<8xf32>) -> tensor<8xf32> {
  %r:2 = scf.forall (%i) in (%n) shared_outs(%source = %t, %kept = %u) -> (tensor<1xf32>, tensor<8xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %source into %kept[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
    }
  }
  return %r#1 : tensor<8xf32>
}

// CHECK-LABEL: @region_never_yields(
// CHECK-NEXT: "t.effect"() : () -> ()
// CHECK-NEXT: ub.unreachable
func.func @region_never_yields() {
  scf.execute_region {
    "t.effect"() : () -> ()
    ub.unreachable
  }
  return
}

// CHECK-LABEL: @if_uses_later_if(
// CHECK-NEXT: "t.graph"() ({
// CHECK-NEXT: %0 = scf.if %arg0 -> (i32) {
// CHECK-NEXT: %2 = "t.next"(%1) : (i32) -> i32
// CHECK-NEXT: scf.yield %2 : i32
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield %1 : i32
// CHECK-NEXT: }
// CHECK-NEXT: %1 = scf.if %arg0 -> (i32) {
// CHECK-NEXT: scf.yield %0 : i32
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield %0 : i32
// CHECK-NEXT: }
// CHECK-NEXT: }) : () -> ()
// CHECK-NEXT: return
func.func @if_uses_later_if(%c: i1) {
  "t.graph"() ({
    %x = scf.if %c -> i32 {
      %v = "t.next"(%y) : (i32) -> i32
      scf.yield %v : i32
    } else {
      scf.yield %y : i32
    }
    %y = scf.if %c -> i32 {
      scf.yield %x : i32
    } else {
      scf.yield %x : i32
    }
  }) : () -> ()
  return
}

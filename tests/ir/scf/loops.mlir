// RUN: on-all-devices --canonicalize %s | FileCheck %s

// CHECK-LABEL: @zero_trips(
// CHECK-NEXT: return %arg2, %arg2 : i32, i32
func.func @zero_trips(%n: index, %step: index, %a: i32) -> (i32, i32) {
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %r = scf.for %i = %n to %n step %step iter_args(%x = %a) -> i32 {
    %y = "t.next"(%x) : (i32) -> i32
    scf.yield %y : i32
  }
  %s = scf.for %i = %c5 to %c2 step %step iter_args(%x = %a) -> i32 {
    %y = "t.next"(%x) : (i32) -> i32
    scf.yield %y : i32
  }
  return %r, %s : i32, i32
}

// CHECK-LABEL: @one_trip(
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: %0 = "t.next"(%c2, %arg0) : (index, i32) -> i32
// CHECK-NEXT: return %0 : i32
func.func @one_trip(%a: i32) -> i32 {
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %r = scf.for %i = %c2 to %c5 step %c5 iter_args(%x = %a) -> i32 {
    %y = "t.next"(%i, %x) : (index, i32) -> i32
    scf.yield %y : i32
  }
  return %r : i32
}

// Only an addition that cannot wrap as the loop compares tells the distance.
// CHECK-LABEL: @upper_is_lower_plus_one(
// CHECK-NEXT: %c1_i8 = arith.constant 1 : i8
// CHECK-NEXT: %0 = arith.addi %arg0, %c1_i8 overflow<nsw> : i8
// CHECK-NEXT: "t.once"(%arg0) : (i8) -> ()
// CHECK-NEXT: scf.for unsigned %arg1 = %arg0 to %0 step %c1_i8  : i8 {
// CHECK-NEXT: "t.perhaps"(%arg1) : (i8) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @upper_is_lower_plus_one(%n: i8) {
  %c1 = arith.constant 1 : i8
  %signed = arith.addi %n, %c1 overflow<nsw> : i8
  scf.for %i = %n to %signed step %c1 : i8 {
    "t.once"(%i) : (i8) -> ()
  }
  scf.for unsigned %i = %n to %signed step %c1 : i8 {
    "t.perhaps"(%i) : (i8) -> ()
  }
  return
}

// CHECK-LABEL: @idle_body(
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %0 = scf.for %arg3 = %c1 to %arg0 step %c1 iter_args(%arg4 = %arg1) -> (i32) {
// CHECK-NEXT: scf.yield %arg2 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %arg2, %0 : i32, i32
func.func @idle_body(%n: index, %a: i32, %b: i32) -> (i32, i32) {
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %r = scf.for %i = %c1 to %c9 step %c1 iter_args(%x = %a) -> i32 {
    scf.yield %b : i32
  }
  %s = scf.for %i = %c1 to %n step %c1 iter_args(%x = %a) -> i32 {
    scf.yield %b : i32
  }
  return %r, %s : i32, i32
}

// CHECK-LABEL: @invariant_through_rotation(
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: scf.for %arg2 = %c1 to %arg0 step %c1 {
// CHECK-NEXT: "t.use"(%arg1, %arg1) : (i32, i32) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: return %arg1 : i32
func.func @invariant_through_rotation(%n: index, %a: i32) -> i32 {
  %r:2 = scf.for %i = %n to %n step %n iter_args(%p = %a, %q = %a) -> (i32, i32) {
    scf.yield %q, %p : i32, i32
  }
  %c1 = arith.constant 1 : index
  %s:2 = scf.for %i = %c1 to %n step %c1 iter_args(%x = %a, %y = %r#1) -> (i32, i32) {
    "t.use"(%x, %y) : (i32, i32) -> ()
    scf.yield %y, %x : i32, i32
  }
  return %s#1 : i32
}

// CHECK-LABEL: @duplicate_and_unused(
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %0 = scf.for %arg3 = %c1 to %arg0 step %c1 iter_args(%arg4 = %arg1) -> (i32) {
// CHECK-NEXT: %1 = "t.next"(%arg4, %arg4) : (i32, i32) -> i32
// CHECK-NEXT: scf.yield %1 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %0, %0 : i32, i32
func.func @duplicate_and_unused(%n: index, %a: i32, %b: i32) -> (i32, i32) {
  %c1 = arith.constant 1 : index
  %r:4 = scf.for %i = %c1 to %n step %c1 iter_args(%w = %a, %x = %a, %y = %b, %z = %b) -> (i32, i32, i32, i32) {
    %next = "t.next"(%w, %x) : (i32, i32) -> i32
    %late = arith.muli %y, %y : i32
    scf.yield %next, %next, %next, %late : i32, i32, i32, i32
  }
  return %r#0, %r#1 : i32, i32
}

// CHECK-LABEL: @parallel_dimensions(
// CHECK-COUNT-2: arith.constant
// CHECK-NEXT: scf.parallel (%arg1) = (%c0) to (%arg0) step (%c1) {
// CHECK-NEXT: "t.use"(%c0, %arg1) : (index, index) -> ()
// CHECK-NEXT: scf.reduce
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @parallel_dimensions(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%c1, %n) step (%c1, %c1) {
    "t.use"(%i, %j) : (index, index) -> ()
  }
  scf.parallel (%i, %j) = (%c0, %c1) to (%n, %c1) step (%c1, %c1) {
    "t.never"() : () -> ()
  }
  return
}

// CHECK-LABEL: @parallel_reduces_once(
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %0 = "t.value"(%c0) : (index) -> i32
// CHECK-NEXT: %1 = arith.subi %arg0, %0 : i32
// CHECK-NEXT: return %1 : i32
func.func @parallel_reduces_once(%a: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.parallel (%i) = (%c0) to (%c1) step (%c1) init (%a) -> i32 {
    %v = "t.value"(%i) : (index) -> i32
    scf.reduce(%v : i32) {
    ^bb0(%x: i32, %y: i32):
      %d = arith.subi %x, %y : i32
      scf.reduce.return %d : i32
    }
  }
  return %r : i32
}

// CHECK-LABEL: @nested_parallel(
// CHECK-NEXT: scf.parallel (%arg3, %arg4) = (%arg0, %arg2) to (%arg1, %arg0) step (%arg2, %arg1) {
// CHECK-NEXT: scf.parallel (%arg5) = (%arg0) to (%arg4) step (%arg2) {
// CHECK-NEXT: "t.use"(%arg3, %arg4, %arg5) : (index, index, index) -> ()
// CHECK-NEXT: scf.reduce
// CHECK-NEXT: }
// CHECK-NEXT: scf.reduce
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @nested_parallel(%l: index, %n: index, %s: index) {
  scf.parallel (%i) = (%l) to (%n) step (%s) {
    scf.parallel (%j) = (%s) to (%l) step (%n) {
      scf.parallel (%k) = (%l) to (%j) step (%s) {
        "t.use"(%i, %j, %k) : (index, index, index) -> ()
      }
    }
  }
  return
}

// CHECK-LABEL: @forall_dimensions(
// CHECK-COUNT-2: arith.constant
// CHECK-NEXT: scf.forall (%arg1) in (%arg0) {
// CHECK-NEXT: "t.use"(%c0, %arg1) : (index, index) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: "t.once"(%c3) : (index) -> ()
// CHECK-NEXT: scf.forall (%arg1) in (1) {
// CHECK-NEXT: "t.mapped"(%c0) : (index) -> ()
// CHECK-NEXT: } {mapping = [#gpu.thread<x>]}
// CHECK-NEXT: return
func.func @forall_dimensions(%n: index) {
  %c1 = arith.constant 1 : index
  scf.forall (%i, %j) in (%c1, %n) {
    "t.use"(%i, %j) : (index, index) -> ()
  }
  scf.forall (%i) = (3) to (4) step (1) {
    "t.once"(%i) : (index) -> ()
  }
  scf.forall (%i) in (0) {
    "t.never"() : () -> ()
  }
  scf.forall (%i) in (%c1) {
    "t.mapped"(%i) : (index) -> ()
  } {mapping = [#gpu.thread<x>]}
  return
}

// CHECK-LABEL: @forall_outputs(
// CHECK-NEXT: %0 = scf.forall (%arg4) in (%arg0) shared_outs(%arg5 = %arg2) -> (tensor<8xf32>) {
// CHECK-NEXT: "t.use"(%arg1) : (tensor<8xf32>) -> ()
// CHECK-NEXT: scf.forall.in_parallel {
// CHECK-NEXT: tensor.parallel_insert_slice %arg3 into %arg5[%arg4] [1] [1] : tensor<1xf32> into tensor<8xf32>
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: return %arg1, %0 : tensor<8xf32>, tensor<8xf32>
func.func @forall_outputs(%n: index, %t: tensor<8xf32>, %u: tensor<8xf32>, %s: tensor<1xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
  %r:3 = scf.forall (%i) in (%n) shared_outs(%idle = %t, %unread = %t, %kept = %u) -> (tensor<8xf32>, tensor<8xf32>, tensor<8xf32>) {
    "t.use"(%idle) : (tensor<8xf32>) -> ()
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %unread[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
      tensor.parallel_insert_slice %s into %kept[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
    }
  }
  return %r#0, %r#2 : tensor<8xf32>, tensor<8xf32>
}

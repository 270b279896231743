// RUN: on-all-devices --canonicalize %s | FileCheck %s

// CHECK-LABEL: @condition_holds_in_body(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: scf.while : () -> () {
// CHECK-NEXT: %0 = "t.test"() : () -> i1
// CHECK-NEXT: scf.condition(%0)
// CHECK-NEXT: } do {
// CHECK-NEXT: "t.use"(%true) : (i1) -> ()
// CHECK-NEXT: scf.yield
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @condition_holds_in_body() {
  %r = scf.while : () -> i1 {
    %more = "t.test"() : () -> i1
    scf.condition(%more) %more : i1
  } do {
  ^bb0(%known: i1):
    "t.use"(%known) : (i1) -> ()
    scf.yield
  }
  return
}

// CHECK-LABEL: @comparison_holds_in_body(
// CHECK-COUNT-2: arith.constant
// CHECK-NEXT: %0 = scf.while : () -> i32 {
// CHECK-NEXT: %1 = "t.value"() : () -> i32
// CHECK-NEXT: %2 = arith.cmpi slt, %1, %arg0 : i32
// CHECK-NEXT: scf.condition(%2) %1 : i32
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%arg1: i32):
// CHECK-NEXT: %1 = arith.cmpi ult, %arg1, %arg0 : i32
// CHECK-NEXT: "t.use"(%true, %false, %1) : (i1, i1, i1) -> ()
// CHECK-NEXT: scf.yield
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @comparison_holds_in_body(%limit: i32) {
  %r = scf.while : () -> i32 {
    %x = "t.value"() : () -> i32
    %more = arith.cmpi slt, %x, %limit : i32
    scf.condition(%more) %x : i32
  } do {
  ^bb0(%y: i32):
    %same = arith.cmpi slt, %y, %limit : i32
    %inverse = arith.cmpi sge, %y, %limit : i32
    %other = arith.cmpi ult, %y, %limit : i32
    "t.use"(%same, %inverse, %other) : (i1, i1, i1) -> ()
    scf.yield
  }
  return
}

// CHECK-LABEL: @arguments_align(
// CHECK-NEXT: %0:2 = scf.while (%arg2 = %arg0, %arg3 = %arg1) : (i32, f32) -> (i32, f32) {
// CHECK-NEXT: %1 = "t.test"() : () -> i1
// CHECK-NEXT: scf.condition(%1) %arg2, %arg3 : i32, f32
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%arg2: i32, %arg3: f32):
// CHECK-NEXT: %1:2 = "t.next"(%arg3, %arg2) : (f32, i32) -> (i32, f32)
// CHECK-NEXT: scf.yield %1#0, %1#1 : i32, f32
// CHECK-NEXT: }
// CHECK-NEXT: return %0#1, %0#0 : f32, i32
func.func @arguments_align(%a: i32, %b: f32) -> (f32, i32) {
  %r:2 = scf.while (%x = %a, %y = %b) : (i32, f32) -> (f32, i32) {
    %more = "t.test"() : () -> i1
    scf.condition(%more) %y, %x : f32, i32
  } do {
  ^bb0(%p: f32, %q: i32):
    %n:2 = "t.next"(%p, %q) : (f32, i32) -> (i32, f32)
    scf.yield %n#0, %n#1 : i32, f32
  }
  return %r#0, %r#1 : f32, i32
}

// CHECK-LABEL: @guarded_ops_sink(
// CHECK-NEXT: %0:2 = scf.while (%arg1 = %arg0) : (i32) -> (i32, i32) {
// CHECK-NEXT: %1:2 = "t.test"(%arg1) : (i32) -> (i1, i32)
// CHECK-NEXT: scf.condition(%1#0) %arg1, %1#1 : i32, i32
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%arg1: i32, %arg2: i32):
// CHECK-NEXT: %1 = "t.next"(%arg2, %arg2) : (i32, i32) -> i32
// CHECK-NEXT: scf.yield %1 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %0#0 : i32
func.func @guarded_ops_sink(%a: i32) -> i32 {
  %r = scf.while (%x = %a) : (i32) -> i32 {
    %more, %w = "t.test"(%x) : (i32) -> (i1, i32)
    %v = scf.if %more -> i32 {
      %y = "t.next"(%w, %w) : (i32, i32) -> i32
      scf.yield %y : i32
    } else {
      scf.yield %x : i32
    }
    scf.condition(%more) %v : i32
  } do {
  ^bb0(%p: i32):
    scf.yield %p : i32
  }
  return %r : i32
}

// CHECK-LABEL: @invariant_duplicate_and_unused(
// CHECK-NEXT: %0 = scf.while (%arg2 = %arg1) : (i32) -> i32 {
// CHECK-NEXT: %1 = "t.test"(%arg0, %arg2) : (i32, i32) -> i1
// CHECK-NEXT: scf.condition(%1) %arg2 : i32
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%arg2: i32):
// CHECK-NEXT: %1:2 = "t.next"(%arg2, %arg2) : (i32, i32) -> (i32, i32)
// CHECK-NEXT: scf.yield %1#0 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %arg0, %0 : i32, i32
func.func @invariant_duplicate_and_unused(%a: i32, %b: i32) -> (i32, i32) {
  %r:3 = scf.while (%x = %a, %y = %b, %unused = %b) : (i32, i32, i32) -> (i32, i32, i32) {
    %more = "t.test"(%x, %y) : (i32, i32) -> i1
    scf.condition(%more) %x, %y, %y : i32, i32, i32
  } do {
  ^bb0(%p: i32, %q: i32, %again: i32):
    %n:2 = "t.next"(%q, %again) : (i32, i32) -> (i32, i32)
    scf.yield %p, %n#0, %n#1 : i32, i32, i32
  }
  return %r#0, %r#2 : i32, i32
}

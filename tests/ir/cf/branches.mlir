// RUN: on-all-devices --canonicalize %s | FileCheck %s

// CHECK-LABEL: @assertions(
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: cf.assert %false, "fails"
// CHECK-NEXT: return
func.func @assertions() {
  %true = arith.constant true
  %false = arith.constant false
  cf.assert %true, "holds"
  cf.assert %false, "fails"
  return
}

// CHECK-LABEL: @chain_written_backwards(
// CHECK-NEXT: %0 = "t.first"(%arg0) : (i32) -> i32
// CHECK-NEXT: %1 = "t.second"(%0) : (i32) -> i32
// CHECK-NEXT: return %1 : i32
func.func @chain_written_backwards(%a: i32) -> i32 {
  cf.br ^first(%a : i32)
^last(%z: i32):
  return %z : i32
^second(%y: i32):
  %w = "t.second"(%y) : (i32) -> i32
  cf.br ^last(%w : i32)
^first(%x: i32):
  %v = "t.first"(%x) : (i32) -> i32
  cf.br ^second(%v : i32)
}

// CHECK-LABEL: @pass_through(
// CHECK-NEXT: cf.cond_br %arg0 weights([1, 9]), ^bb3(%arg3, %arg2 : i32, i32), ^bb1
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: "t.effect"() : () -> ()
// CHECK-NEXT: cf.cond_br %arg1, ^bb2, ^bb3(%arg2, %arg2 : i32, i32)
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: "t.effect"() : () -> ()
// CHECK-NEXT: cf.br ^bb3(%arg2, %arg3 : i32, i32)
// CHECK-NEXT: ^bb3(%0: i32, %1: i32):
// CHECK-NEXT: "t.use"(%0, %1) : (i32, i32) -> ()
// CHECK-NEXT: return
func.func @pass_through(%c: i1, %d: i1, %a: i32, %b: i32) {
  cf.cond_br %c weights([1, 9]), ^swap(%a, %b : i32, i32), ^other
^other:
  "t.effect"() : () -> ()
  cf.cond_br %d, ^more, ^end(%a, %a : i32, i32)
^more:
  "t.effect"() : () -> ()
  cf.br ^swap(%b, %a : i32, i32)
^swap(%x: i32, %y: i32):
  cf.br ^end(%y, %x : i32, i32)
^end(%p: i32, %q: i32):
  "t.use"(%p, %q) : (i32, i32) -> ()
  return
}

// CHECK-LABEL: @argument_seen_further_on(
// CHECK-NEXT: cf.cond_br %arg0, ^bb2(%arg1 : i32), ^bb1
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: "t.effect"() : () -> ()
// CHECK-NEXT: cf.br ^bb2(%arg2 : i32)
// CHECK-NEXT: ^bb2(%0: i32):
// CHECK-NEXT: cf.br ^bb3
// CHECK-NEXT: ^bb3:
// CHECK-NEXT: %1 = "t.test"() : () -> i1
// CHECK-NEXT: cf.cond_br %1, ^bb3, ^bb4
// CHECK-NEXT: ^bb4:
// CHECK-NEXT: return %0 : i32
func.func @argument_seen_further_on(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %c, ^join(%a : i32), ^other
^other:
  "t.effect"() : () -> ()
  cf.br ^join(%b : i32)
^join(%x: i32):
  cf.br ^loop
^loop:
  %more = "t.test"() : () -> i1
  cf.cond_br %more, ^loop, ^end
^end:
  return %x : i32
}

// CHECK-LABEL: @constant_flows_through_joins(
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: cf.br ^bb2(%false : i1)
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: "t.never"() : () -> ()
// CHECK-NEXT: cf.br ^bb2(%arg0 : i1)
// CHECK-NEXT: ^bb2(%0: i1):
// CHECK-NEXT: cf.cond_br %0, ^bb1, ^bb3
// CHECK-NEXT: ^bb3:
// CHECK-NEXT: return
func.func @constant_flows_through_joins(%c: i1) {
  %false = arith.constant false
  cf.cond_br %false, ^never, ^join(%false : i1)
^never:
  "t.never"() : () -> ()
  cf.br ^join(%c : i1)
^join(%d: i1):
  cf.cond_br %d, ^never, ^end
^end:
  return
}

// CHECK-LABEL: @equal_successors(
// CHECK-NEXT: %0 = arith.select %arg0, %arg1, %arg2 : i32
// CHECK-NEXT: return %arg1, %0 : i32, i32
func.func @equal_successors(%c: i1, %a: i32, %b: i32) -> (i32, i32) {
  cf.cond_br %c, ^end(%a, %a : i32, i32), ^end(%a, %b : i32, i32)
^end(%x: i32, %y: i32):
  return %x, %y : i32, i32
}

// CHECK-LABEL: @condition_is_known(
// CHECK-COUNT-2: arith.constant
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: "t.yes"(%true) : (i1) -> ()
// CHECK-NEXT: return
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: "t.no"(%false) : (i1) -> ()
// CHECK-NEXT: return
func.func @condition_is_known(%c: i1) {
  cf.cond_br %c, ^yes, ^no
^yes:
  "t.yes"(%c) : (i1) -> ()
  cf.cond_br %c, ^again, ^no
^again:
  return
^no:
  "t.no"(%c) : (i1) -> ()
  return
}

// The second test is queued before the first.
// CHECK-LABEL: @same_condition(
// CHECK-NEXT: cf.br ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: "t.second"() : () -> ()
// CHECK-NEXT: cf.br ^bb4
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: %0 = "t.first"() : () -> i1
// CHECK-NEXT: cf.cond_br %0, ^bb2, ^bb3
// CHECK-NEXT: ^bb3:
// CHECK-NEXT: cf.cond_br %arg0, ^bb4, ^bb1
// CHECK-NEXT: ^bb4:
// CHECK-NEXT: return
func.func @same_condition(%c: i1) {
  cf.br ^first
^second:
  "t.second"() : () -> ()
  cf.cond_br %c, ^never, ^end
^first:
  %more = "t.first"() : () -> i1
  cf.cond_br %more, ^first, ^test
^test:
  cf.cond_br %c, ^end, ^second
^never:
  "t.never"() : () -> ()
  return
^end:
  return
}

// CHECK-LABEL: @unreachable_successor(
// CHECK-NEXT: return
func.func @unreachable_successor(%c: i1) {
  cf.cond_br %c, ^trap, ^end
^trap:
  ub.unreachable
^end:
  return
}

// CHECK-LABEL: @switch_cases_like_default(
// CHECK-NEXT: cf.switch %arg0 : i8, [
// CHECK-NEXT: default: ^bb1(%arg1 : i32),
// CHECK-NEXT: 2: ^bb1(%arg2 : i32)
// CHECK-NEXT: ]
// CHECK-NEXT: ^bb1(%0: i32):
// CHECK-NEXT: return %0 : i32
func.func @switch_cases_like_default(%x: i8, %a: i32, %b: i32) -> i32 {
  cf.switch %x : i8, [default: ^end(%a : i32), 1: ^end(%a : i32), 2: ^end(%b : i32), 3: ^skip]
^skip:
  cf.br ^end(%a : i32)
^end(%r: i32):
  return %r : i32
}

// CHECK-LABEL: @switch_on_constant(
// CHECK-NEXT: return %arg2 : i32
func.func @switch_on_constant(%x: i8, %a: i32, %b: i32) -> i32 {
  %flag = arith.constant -56 : i8
  cf.switch %flag : i8, [default: ^next(%a : i32), 200: ^next(%b : i32)]
^next(%r: i32):
  cf.switch %x : i8, [default: ^end]
^end:
  return %r : i32
}

// CHECK-LABEL: @switch_after_switch(
// CHECK-NEXT: cf.switch %arg0 : i8, [
// CHECK-NEXT: default: ^bb2,
// CHECK-NEXT: 1: ^bb1
// CHECK-NEXT: ]
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: "t.one"() : () -> ()
// CHECK-NEXT: cf.br ^bb3(%arg2 : i32)
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: cf.switch %arg0 : i8, [
// CHECK-NEXT: default: ^bb3(%arg1 : i32),
// CHECK-NEXT: 2: ^bb3(%arg2 : i32)
// CHECK-NEXT: ]
// CHECK-NEXT: ^bb3(%0: i32):
// CHECK-NEXT: return %0 : i32
func.func @switch_after_switch(%x: i8, %a: i32, %b: i32) -> i32 {
  cf.switch %x : i8, [default: ^other, 1: ^one]
^one:
  "t.one"() : () -> ()
  cf.switch %x : i8, [default: ^end(%a : i32), 1: ^end(%b : i32)]
^other:
  cf.switch %x : i8, [default: ^end(%a : i32), 1: ^end(%b : i32), 2: ^end(%b : i32)]
^end(%r: i32):
  return %r : i32
}

// CHECK-LABEL: @dead_cycle_of_arguments(
// CHECK-NEXT: cf.br ^bb1(%arg0 : i32)
// CHECK-NEXT: ^bb1(%0: i32):
// CHECK-NEXT: %1:2 = "t.test"(%0) : (i32) -> (i1, i32)
// CHECK-NEXT: cf.cond_br %1#0, ^bb1(%1#1 : i32), ^bb2
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: return
func.func @dead_cycle_of_arguments(%a: i32) {
  cf.br ^loop(%a, %a : i32, i32)
^loop(%dead: i32, %live: i32):
  %square = arith.muli %dead, %live : i32
  %more, %next = "t.test"(%live) : (i32) -> (i1, i32)
  cf.cond_br %more, ^loop(%square, %next : i32, i32), ^end(%square : i32)
^end(%unused: i32):
  return
}

// CHECK-LABEL: @dead_cycle_in_graph(
// CHECK-NEXT: "t.graph"() ({
// CHECK-NEXT: "t.effect"() : () -> ()
// CHECK-NEXT: }) : () -> ()
// CHECK-NEXT: return
func.func @dead_cycle_in_graph(%a: i32) {
  "t.graph"() ({
    %x = arith.muli %y, %a : i32
    %y = arith.muli %x, %a : i32
    "t.effect"() : () -> ()
  }) : () -> ()
  return
}

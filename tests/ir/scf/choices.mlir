// RUN: on-all-devices --canonicalize %s | FileCheck %s

// CHECK-LABEL: @negated(
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: "t.when_true"() : () -> ()
// CHECK-NEXT: } else {
// CHECK-NEXT: "t.when_false"() : () -> ()
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @negated(%c: i1) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %not {
    "t.when_false"() : () -> ()
  } else {
    "t.when_true"() : () -> ()
  }
  return
}

// CHECK-LABEL: @adjacent(
// CHECK-NEXT: %0:2 = scf.if %arg0 -> (i32, i32) {
// CHECK-NEXT: %1 = "t.first"() : () -> i32
// CHECK-NEXT: %2 = "t.third"(%1) : (i32) -> i32
// CHECK-NEXT: scf.yield %1, %2 : i32, i32
// CHECK-NEXT: } else {
// CHECK-NEXT: "t.second"(%arg1) : (i32) -> ()
// CHECK-NEXT: scf.yield %arg1, %arg1 : i32, i32
// CHECK-NEXT: }
// CHECK-NEXT: return %0#0, %0#1 : i32, i32
func.func @adjacent(%c: i1, %a: i32) -> (i32, i32) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  %x = scf.if %c -> i32 {
    %v = "t.first"() : () -> i32
    scf.yield %v : i32
  } else {
    scf.yield %a : i32
  }
  scf.if %not {
    "t.second"(%x) : (i32) -> ()
  }
  %y = scf.if %c -> i32 {
    %v = "t.third"(%x) : (i32) -> i32
    scf.yield %v : i32
  } else {
    scf.yield %x : i32
  }
  return %x, %y : i32, i32
}

// CHECK-LABEL: @nested(
// CHECK-NEXT: %0 = arith.andi %arg0, %arg1 : i1
// CHECK-NEXT: %1 = arith.select %arg0, %arg2, %arg3 : i32
// CHECK-NEXT: %2 = scf.if %0 -> (i32) {
// CHECK-NEXT: %3 = "t.both"() : () -> i32
// CHECK-NEXT: scf.yield %3 : i32
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield %arg2 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %2, %1 : i32, i32
func.func @nested(%c: i1, %d: i1, %a: i32, %b: i32) -> (i32, i32) {
  %r:2 = scf.if %c -> (i32, i32) {
    %x = scf.if %d -> i32 {
      %v = "t.both"() : () -> i32
      scf.yield %v : i32
    } else {
      scf.yield %a : i32
    }
    scf.yield %x, %a : i32, i32
  } else {
    scf.yield %a, %b : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}

// CHECK-LABEL: @nested_with_three_outcomes(
// CHECK-NEXT: %0 = scf.if %arg0 -> (i32) {
// CHECK-NEXT: %1 = scf.if %arg1 -> (i32) {
// CHECK-NEXT: %2 = "t.both"() : () -> i32
// CHECK-NEXT: scf.yield %2 : i32
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield %arg2 : i32
// CHECK-NEXT: }
// CHECK-NEXT: scf.yield %1 : i32
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield %arg3 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %0 : i32
func.func @nested_with_three_outcomes(%c: i1, %d: i1, %a: i32, %b: i32) -> i32 {
  %r = scf.if %c -> i32 {
    %x = scf.if %d -> i32 {
      %v = "t.both"() : () -> i32
      scf.yield %v : i32
    } else {
      scf.yield %a : i32
    }
    scf.yield %x : i32
  } else {
    scf.yield %b : i32
  }
  return %r : i32
}

// CHECK-LABEL: @condition_is_known_inside(
// CHECK-COUNT-2: arith.constant
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: "t.then"(%true) : (i1) -> ()
// CHECK-NEXT: } else {
// CHECK-NEXT: "t.else"(%false) : (i1) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @condition_is_known_inside(%c: i1) {
  scf.if %c {
    "t.then"(%c) : (i1) -> ()
  } else {
    "t.else"(%c) : (i1) -> ()
  }
  return
}

// CHECK-LABEL: @select_and_empty_else(
// CHECK-NEXT: %0 = arith.select %arg0, %arg1, %arg2 : i32
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: "t.effect"() : () -> ()
// CHECK-NEXT: }
// CHECK-NEXT: return %0, %arg1 : i32, i32
func.func @select_and_empty_else(%c: i1, %a: i32, %b: i32) -> (i32, i32) {
  %r:2 = scf.if %c -> (i32, i32) {
    "t.effect"() : () -> ()
    scf.yield %a, %a : i32, i32
  } else {
    scf.yield %b, %a : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}

// CHECK-LABEL: @constant_condition(
// CHECK-NEXT: "t.between"() : () -> ()
// CHECK-NEXT: "t.always"() : () -> ()
// CHECK-NEXT: return
func.func @constant_condition() {
  %false = arith.constant false
  scf.if %false {
    "t.never"() : () -> ()
  }
  "t.between"() : () -> ()
  scf.if %false {
    "t.never"() : () -> ()
  } else {
    "t.always"() : () -> ()
  }
  return
}

// CHECK-LABEL: @duplicate_and_unused_results(
// CHECK-NEXT: %0 = scf.if %arg0 -> (i32) {
// CHECK-NEXT: %1:2 = "t.pair"() : () -> (i32, i32)
// CHECK-NEXT: scf.yield %1#0 : i32
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield %arg1 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %0, %0 : i32, i32
func.func @duplicate_and_unused_results(%c: i1, %a: i32) -> (i32, i32) {
  %r:3 = scf.if %c -> (i32, i32, i32) {
    %v:2 = "t.pair"() : () -> (i32, i32)
    scf.yield %v#0, %v#1, %v#0 : i32, i32, i32
  } else {
    scf.yield %a, %a, %a : i32, i32, i32
  }
  return %r#0, %r#2 : i32, i32
}

// CHECK-LABEL: @constant_case(
// CHECK-NEXT: "t.two"() : () -> ()
// CHECK-NEXT: "t.other"() : () -> ()
// CHECK-NEXT: return
func.func @constant_case() {
  %c2 = arith.constant 2 : index
  scf.index_switch %c2
  case 2 {
    "t.two"() : () -> ()
    scf.yield
  }
  default {
    "t.never"() : () -> ()
  }
  scf.index_switch %c2
  case 3 {
    "t.never"() : () -> ()
    scf.yield
  }
  default {
    "t.other"() : () -> ()
  }
  return
}

// CHECK-LABEL: @case_results(
// CHECK-NEXT: %0 = scf.index_switch %arg0 -> i32
// CHECK-NEXT: case 0 {
// CHECK-NEXT: scf.yield %arg1 : i32
// CHECK-NEXT: }
// CHECK-NEXT: default {
// CHECK-NEXT: scf.yield %arg2 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %arg1, %0, %0 : i32, i32, i32
func.func @case_results(%n: index, %a: i32, %b: i32) -> (i32, i32, i32) {
  %r:3 = scf.index_switch %n -> i32, i32, i32
  case 0 {
    scf.yield %a, %a, %a : i32, i32, i32
  }
  default {
    scf.yield %a, %b, %b : i32, i32, i32
  }
  return %r#0, %r#1, %r#2 : i32, i32, i32
}

// CHECK-LABEL: @region_of_one_block(
// CHECK-NEXT: %0 = "t.value"() : () -> i32
// CHECK-NEXT: return %0 : i32
func.func @region_of_one_block() -> i32 {
  %r = scf.execute_region -> i32 {
    %v = "t.value"() : () -> i32
    scf.yield %v : i32
  }
  return %r : i32
}

// CHECK-LABEL: @region_of_several_blocks(
// CHECK-NEXT: "t.before"() : () -> ()
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2(%arg1 : i32)
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: %0 = "t.value"() : () -> i32
// CHECK-NEXT: cf.br ^bb2(%0 : i32)
// CHECK-NEXT: ^bb2(%1: i32):
// CHECK-NEXT: return %1 : i32
func.func @region_of_several_blocks(%c: i1, %a: i32) -> i32 {
  "t.before"() : () -> ()
  %r = scf.execute_region -> i32 {
    cf.cond_br %c, ^make, ^keep
  ^make:
    %v = "t.value"() : () -> i32
    scf.yield %v : i32
  ^keep:
    scf.yield %a : i32
  }
  return %r : i32
}

// CHECK-LABEL: @region_stays(
// CHECK-NEXT: %0 = scf.execute_region -> i32 no_inline {
// CHECK-NEXT: %1 = "t.value"() : () -> i32
// CHECK-NEXT: scf.yield %1 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %arg0, %0, %0 : i32, i32, i32
func.func @region_stays(%a: i32) -> (i32, i32, i32) {
  %r:3 = scf.execute_region -> (i32, i32, i32) no_inline {
    %v = "t.value"() : () -> i32
    scf.yield %a, %v, %v : i32, i32, i32
  }
  return %r#0, %r#1, %r#2 : i32, i32, i32
}

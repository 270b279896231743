// RUN: not wavefold-opt --split-input-file %s 2>&1 | FileCheck %s

// CHECK: 'scf.yield' cannot
func.func @f() {
  scf.yield
}

// -----

// CHECK: 'scf.condition' cannot
func.func @f(%c: i1) {
  scf.execute_region {
    scf.condition(%c)
  }
  return
}

// -----

// CHECK: yields values that do not match its results
func.func @f(%a: i32) {
  %r = scf.execute_region -> f32 {
    scf.yield %a : i32
  }
  return
}

// -----

// CHECK: must have an else block
func.func @f(%a: i32, %c: i1) {
  %r = scf.if %c -> i32 {
    scf.yield %a : i32
  }
  return
}

// -----

// CHECK: expects its first region to end with 'scf.condition'
func.func @f() {
  scf.while : () -> () {
    scf.yield
  } do {
    scf.yield
  }
  return
}

// -----

// CHECK: passes values to its second region that do not match
func.func @f(%a: i32, %c: i1) {
  scf.while : () -> () {
    scf.condition(%c) %a : i32
  } do {
    scf.yield
  }
  return
}

// -----

// CHECK: passes values to its first region that do not match
func.func @f(%a: i32, %c: i1) {
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    scf.yield %a : i32
  }
  return
}

// -----

// CHECK: has a duplicate case value
func.func @f(%n: index) {
  scf.index_switch %n case 1 { scf.yield } case 1 { scf.yield } default {}
  return
}

// -----

// CHECK: needs a region for each case
func.func @f(%n: index) {
  "scf.index_switch"(%n) <{cases = array<i64: 1>}> ({ scf.yield }) : (index) -> ()
  return
}

// -----

// CHECK: needs as many lower bounds, upper bounds and steps
func.func @f(%n: index) {
  scf.parallel (%i) = (%n, %n) to (%n) step (%n) {}
  return
}

// -----

// CHECK: needs an index argument for each step
func.func @f(%n: index) {
  scf.parallel (%i, %j) = (%n) to (%n) step (%n) {}
  return
}

// -----

// CHECK: reduces values that do not match its results
func.func @f(%n: index, %a: i32) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%a) -> i32 {}
  return
}

// -----

// CHECK: needs a region for each operand
func.func @f(%n: index, %a: i32) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%a) -> i32 {
    scf.reduce(%a : i32)
  }
  return
}

// -----

// CHECK: needs regions that take two values
func.func @f(%n: index, %a: i32) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%a) -> i32 {
    scf.reduce(%a : i32) { scf.reduce.return %a : i32 }
  }
  return
}

// -----

// CHECK: needs as many lower bounds, upper bounds and steps
func.func @f(%n: index) {
  scf.forall (%i) in (%n, 2) {}
  return
}

// -----

// CHECK: needs ranked tensors as its shared outputs
func.func @f(%a: i32) {
  %r = scf.forall (%i) in (2) shared_outs(%o = %a) -> i32 {}
  return
}

// Copyright the authors.
// RUN: some-opt %s | FileCheck %s

#map = affine_map<(d0) -> (d0 * 3)>

// CHECK-LABEL: @first
func.func @first(%x: i32 loc("a.py":1:2), %i: index, %c: i1) -> (i32, index) { // opens
  // before a dead op
  %zero = arith.constant 0 : i32 // ends a dead line
  %sum = arith.addi %x, %zero : i32

  // before a live op, with a "quote

  %square = arith.muli %sum, %sum : i32 loc(#here) // ends a live line
  "my.op"() {url = "http://example.org", type = !my.path<a//b>} : () -> ()
  // before an op that is replaced
  %negated = arith.subi %x, %square : i32
  %j = affine.apply #map(%i)
  scf.if %c {
    "my.effect"() : () -> ()
    // before an implicit terminator
    scf.yield
  }
  "my.branch"()[^one, ^two] : () -> ()
// before a label
^one:  // pred: ^bb7
  return %negated, %j : i32, index
^two:  // ends a label
  return %x, %i : i32, index
  // before a brace
}
// after the last op
#here = loc("a.py":3:4)

// -----
// a part without ops
// -----

// CHECK-LABEL: @first
func.func @first() -> i32 {
  %one = arith.constant 1 : i32
  "my.op"(%one) : (i32) -> ()
  // before an op that folds
  %two = arith.addi %one, %one : i32
  return %two : i32
}

// The names in the header of an op that nothing describes may be its interface, so they stay.
// RUN: on-all-devices --canonicalize --cse %s > %t
// RUN: FileCheck --match-full-lines %s < %t
// RUN: wavefold-opt %t | diff %t -

// CHECK-LABEL: foo.module @adder(in %left: i8, in %a_name_of_more_than_16_letters: i8, out sum: i8) {
// CHECK-NEXT: %0 = foo.add %left, %a_name_of_more_than_16_letters : i8
foo.module @adder(in %left: i8, in %a_name_of_more_than_16_letters: i8, out sum: i8) {
  %sum = foo.add %left, %a_name_of_more_than_16_letters : i8
  foo.output %sum : i8
}

// CHECK-LABEL: foo.extern @counter(in %clock: i1, in %reset : i1, out count: i8)
// CHECK-NEXT: foo.target @keyed(width = %width: i32)
foo.extern @counter(in %clock: i1, in %reset : i1, out count: i8)
foo.target @keyed(width = %width: i32)

// CHECK-LABEL: foo.test @named_after_equals(body = %body: !foo.sequence, count = %count: i32) {
// CHECK-NEXT: foo.embed %body
foo.test @named_after_equals(body = %body: !foo.sequence, count = %count: i32) {
  foo.embed %body
}

// CHECK-LABEL: func.func @use_or_argument(%arg0: i32) {
// CHECK-NEXT: foo.each index = %i limit = %arg0 {
// CHECK-NEXT: foo.use %i
// CHECK: foo.if(%a = %arg0) {
// CHECK-NEXT: ^bb0(%a: i32, %arg1: i32):
func.func @use_or_argument(%x: i32) {
  foo.each index = %i limit = %x {
    foo.use %i
  }
  foo.if(%a = %x) {
  ^entry(%a: i32, %b: i32):
    foo.use %a, %b
  }
  return
}

// CHECK-LABEL: foo.graph {
// CHECK-NEXT: foo.always clock = %0 {
// CHECK: foo.instance @child(a: %0: i1)
// CHECK-NEXT: %0 = foo.clock
foo.graph {
  foo.always clock = %clock {
    foo.tick
  }
  foo.instance @child(a: %clock: i1)
  %clock = foo.clock
}

// No value around or inside the op gets one of its names.
// CHECK-LABEL: func.func @no_capture(%arg1: index, %arg3: index) {
// CHECK-NEXT: %c1_0 = arith.constant 1 : index
// CHECK-NEXT: %1 = foo.make
// CHECK-NEXT: foo.kernel(%arg0: i1, %0: i1, %c1: i1, %arg2: i1, %2: i1, %arg4: i1) {
// CHECK-NEXT: %3 = foo.use %arg1, %1, %c1_0, %arg0, %0, %c1
// CHECK-NEXT: scf.for %arg5 = %arg1 to %arg3 step %c1_0 {
// CHECK-NEXT: foo.use %arg5, %arg4
func.func @no_capture(%x: index, %y: index) {
  %one = arith.constant 1 : index
  %made = foo.make
  foo.kernel(%arg0: i1, %0: i1, %c1: i1, %arg2: i1, %2: i1, %arg4: i1) {
    %r = foo.use %x, %made, %one, %arg0, %0, %c1
    scf.for %i = %x to %y step %one {
      foo.use %i, %arg4
    }
  }
  return
}

// The names of one op do not disturb those beside it.
// CHECK-LABEL: foo.func @wide(%arg0: index, %arg1: index) {
// CHECK-LABEL: foo.func @narrow(%arg0: index) {
// CHECK: scf.for %arg1 = %arg0 to %0 step %arg0 {
foo.func @wide(%arg0: index, %arg1: index) {
  foo.return
}
foo.func @narrow(%arg0: index) {
  %end = foo.end
  scf.for %i = %arg0 to %end step %arg0 {
    foo.use %i
  }
}

// Without its label, the region would seem to have these names as arguments.
// CHECK-LABEL: foo.graph @label_shows_uses {
// CHECK-NEXT: foo.when %0 {
// CHECK-NEXT: ^bb0:
// CHECK-NEXT: foo.use %0
foo.graph @label_shows_uses {
  foo.when %clock {
  ^entry:
    foo.use %clock
  }
  %clock = foo.clock
}

// RUN: on-all-devices --canonicalize --cse %s > %t
// RUN: FileCheck --match-full-lines %s < %t
// RUN: wavefold-opt %t | diff %t -

// CHECK-LABEL: func.func @header_arguments(%arg0: i32) -> i32 {
// CHECK-NEXT: %c0_i32 = arith.constant 0 : i32
// CHECK-NEXT: %0 = foo.for %i = %c0_i32 to %arg0 iter_args(%carried = %arg0) -> i32 {
// CHECK-NEXT: foo.yield %i, %carried
// CHECK-NEXT: } {unroll = 2} : i32
// CHECK-NEXT: foo.execute with(%0 as %inner: !foo.resource{%arg0}) {
// CHECK-NEXT: foo.yield %inner
// CHECK-NEXT: }
// CHECK-NEXT: foo.map ins(%0 : i32)
// CHECK-NEXT: (%in: i32, %out: i32) {
// CHECK-NEXT: foo.yield %out
func.func @header_arguments(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %sum = foo.for %i = %zero to %x iter_args(%carried = %x) -> i32 {
    %next = arith.addi %carried, %zero : i32
    foo.yield %i, %next
  } {unroll = 2} : i32
  foo.execute with(%sum as %inner: !foo.resource{%x}) {
    foo.yield %inner
  }
  foo.map ins(%sum : i32)
    (%in: i32, %out: i32) {
    foo.yield %out
  }
  return %sum : i32
}

// CHECK-LABEL: func.func @several_regions(%arg0: i32) {
// CHECK-NEXT: foo.while(%state = %arg0) : i32
// CHECK-NEXT: cond {
// CHECK-NEXT: foo.yield %state
// CHECK-NEXT: } do {
// CHECK-NEXT: foo.yield %state
// CHECK-NEXT: } finally {
// CHECK-NEXT: ^bb0(%arg1: i64):
// CHECK-NEXT: foo.yield %arg1
// CHECK-NEXT: } part(%unused: f32) {
// CHECK-NEXT: }
func.func @several_regions(%x: i32) {
  foo.while(%state = %x) : i32
  cond {
    foo.yield %state
  } do {
    foo.yield %state
  } finally {
  ^entry(%code: i64):
    foo.yield %code
  } part(%unused: f32) {
    %dead = arith.addf %unused, %unused : f32
  }
  return
}

// The op may be isolated, so nothing enters or leaves its region.
// CHECK-LABEL: func.func @may_be_isolated() {
// CHECK-NEXT: %c3_i32 = arith.constant 3 : i32
// CHECK-NEXT: foo.use %c3_i32
// CHECK-NEXT: foo.kernel {
// CHECK-NEXT: %c3_i32_0 = arith.constant 3 : i32
// CHECK-NEXT: foo.use %c3_i32_0
func.func @may_be_isolated() {
  %outer = arith.constant 3 : i32
  foo.use %outer
  foo.kernel {
    %one = arith.constant 1 : i32
    %two = arith.constant 2 : i32
    %sum = arith.addi %one, %two : i32
    foo.use %sum
  }
  return
}

// Each header may use %zero or define it again, so the sums must stay.
// CHECK-LABEL: func.func @use_or_definition() {
// CHECK-NEXT: %c0_i32 = arith.constant 0 : i32
// CHECK-NEXT: foo.kernel(%c0_i32: i32) {
// CHECK-NEXT: %0 = arith.addi %c0_i32, %c0_i32 : i32
// CHECK: foo.each %c0_i32 in [1, 2] {
// CHECK-NEXT: %0 = arith.addi %c0_i32, %c0_i32 : i32
// CHECK: foo.kernel(%zero = %c0_i32) {
// CHECK-NEXT: %0 = arith.addi %zero, %zero : i32
func.func @use_or_definition() {
  %zero = arith.constant 0 : i32
  foo.kernel(%zero: i32) {
    %sum = arith.addi %zero, %zero : i32
    foo.use %sum
  }
  foo.each %zero in [1, 2] {
    %sum = arith.addi %zero, %zero : i32
    foo.use %sum
  }
  foo.kernel(%zero = %zero) {
    %sum = arith.addi %zero, %zero : i32
    foo.use %sum
  }
  return
}

// CHECK-LABEL: func.func @any_effect(%arg0: i32) {
// CHECK-NEXT: %0 = foo.next %arg0 : i32
// CHECK-NEXT: %1 = foo.next %arg0 : i32
func.func @any_effect(%x: i32) {
  %a = foo.next %x : i32
  %b = foo.next %x : i32
  return
}

// CHECK-LABEL: foo.func @tied(%x: i32) -> %x attributes {inline} {
// CHECK-NEXT: %0 = func.call @tied(%x) : (i32) -> i32
// CHECK-NEXT: builtin.module {
foo.func @tied(%x: i32) -> %x attributes {inline} {
  %y = func.call @tied(%x) : (i32) -> i32
  builtin.module {
  }
  foo.return %y
}

// Once the dead ops are gone, each region starts like a dictionary or a type.
// CHECK-LABEL: func.func @starts_with_word(%arg0: i32) {
// CHECK-NEXT: foo.for %i = %arg0 {
// CHECK-EMPTY:
// CHECK-NEXT: touch<wide> %i
// CHECK-NEXT: } {unroll = 2}
// CHECK-NEXT: foo.for %i = %arg0 {
// CHECK-EMPTY:
// CHECK-NEXT: compare<wide> %i > 4
// CHECK-NEXT: }
func.func @starts_with_word(%x: i32) {
  foo.for %i = %x {
    %dead = arith.addi %i, %i : i32
    touch<wide> %i
  } {unroll = 2}
  foo.for %i = %x {
    %dead = arith.addi %i, %i : i32
    compare<wide> %i > 4
  }
  return
}

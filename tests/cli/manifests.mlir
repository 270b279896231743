// RUN: on-all-devices --dialect=%S/Inputs/toy.manifest --canonicalize --cse %s | FileCheck --match-full-lines %s

// RUN: printf 'toy.a pure\r\ntoy.b   puer\r\n' > %t.word
// RUN: not wavefold-opt --dialect=%t.word %s 2>&1 | FileCheck %s --check-prefix=WORD
// WORD: .word:2:9: error: 'puer' is not a trait; expected pure,
// RUN: echo 'toy.a writes pure' > %t.both
// RUN: not wavefold-opt --dialect=%t.both %s 2>&1 | FileCheck %s --check-prefix=BOTH
// BOTH: .both:1:14: error: 'pure' contradicts an earlier trait
// RUN: echo 'add: pure' > %t.name
// RUN: not wavefold-opt --dialect=%t.name %s 2>&1 | FileCheck %s --check-prefix=NAME
// NAME: .name:1:1: error: 'add:' is not the name of an op

// CHECK-LABEL: func.func @effects(%arg0: i32, %arg1: i32, %arg2: !toy.cell) {
// CHECK-NEXT: %0 = toy.add %arg0, %arg1
// CHECK-NEXT: %1 = toy.load %arg2
// CHECK-NEXT: toy.store %arg2, %0, %0, %1, %1
// CHECK-NEXT: %2 = toy.load %arg2
// CHECK-NEXT: %3 = toy.new
// CHECK-NEXT: %4 = toy.new
// CHECK-NEXT: toy.store %2, %3, %4
// CHECK-NEXT: %5 = llvm.add %arg0, %arg1 : i32
// CHECK-NEXT: return
func.func @effects(%a: i32, %b: i32, %cell: !toy.cell) {
  %sum = toy.add %a, %b
  %swapped = toy.add %b, %a
  %first = toy.load %cell
  %second = toy.load %cell
  toy.store %cell, %sum, %swapped, %first, %second
  %after = toy.load %cell
  %unread = toy.load %cell, %a
  %one = toy.new
  %other = toy.new
  %unused = toy.new
  toy.store %after, %one, %other
  %kept = llvm.add %a, %b : i32
  return
}

// CHECK-LABEL: func.func @regions() {
// CHECK-NEXT: %0 = toy.constant 1
// CHECK-NEXT: toy.loop {
// CHECK-NEXT: toy.store %0, %0
// CHECK-NEXT: }
// CHECK-NEXT: toy.launch {
// CHECK-NEXT: %1 = toy.constant 2
// CHECK-NEXT: toy.store %1
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @regions() {
  toy.loop {
    %one = toy.constant 1
    %again = toy.constant 1
    toy.store %one, %again
    %last = toy.add %one, %one
  }
  toy.launch {
    %two = toy.constant 2
    toy.store %two
  }
  toy.loop %i {
    toy.yield %i
  }
  return
}

// `flush` may be an op of its own, so the pure op before it stays.
// CHECK-LABEL: toy.kernel @bare(%arg0: i32) {
// CHECK-NEXT: store %arg0
// CHECK-NEXT: %0 = add %arg0, %arg0
// CHECK-NEXT: flush
// CHECK-NEXT: yield
toy.kernel @bare(%a: i32) {
  %dead = add %a, %a
  store %a
  %doubtful = add %a, %a
  flush
  yield
}

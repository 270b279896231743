// Where an unknown op ends. Each function folds a known op beside the unknown ones, which must stay whole.
// RUN: on-all-devices --canonicalize --cse %s > %t
// RUN: FileCheck --match-full-lines %s < %t
// RUN: wavefold-opt %t | diff %t -
// RUN: sed 's/^  */\t/; s/$/\r/' %s | wavefold-opt --canonicalize --cse | diff %t -
// RUN: tr '\n' '\r' < %s | wavefold-opt --canonicalize --cse | diff %t -

// CHECK: #map = affine_map<(d0) -> (d0 + 1)>
// CHECK: #set = affine_set<(d0) : (d0 - 4 >= 0)>
#shifted = affine_map<(i)
    -> (i + 1)>
#traits = {
  maps = [#shifted],
  note = "a } and a %name"
}
!tile = tensor<4xf32>

// CHECK-LABEL: func.func @continued(%arg0: i32) -> i32 {
// CHECK-NEXT: %0 = foo.pack %arg0,
// CHECK-NEXT: %arg0
// CHECK-NEXT: into [4]
// CHECK-NEXT: : i32
// CHECK-NEXT: -> i32
// CHECK-NEXT: %1:2 = foo.split
// CHECK-NEXT: %0 : i32
// CHECK-NEXT: foo.sink %1#0, %1#1
// CHECK-NEXT: return %1#1 : i32
func.func @continued(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %same = arith.addi %x, %zero : i32
  %packed =
      foo.pack %same,   // A comment with a { in it.
      %x
      into [4]
      : i32
      -> i32
  %low, %high = foo.split
      %packed : i32
  foo.sink %low, %high
  return %high : i32
}

// The second line is read from the cache only if the op really ends there.
// CHECK-LABEL: func.func @same_first_line(%arg0: i32) {
// CHECK-NEXT: foo.use %arg0
// CHECK-NEXT: foo.use %arg0
// CHECK-NEXT: with %arg0
// CHECK-NEXT: foo.use %arg0
// CHECK-NEXT: {
// CHECK-NEXT: foo.use %arg0
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @same_first_line(%x: i32) {
  foo.use %x
  foo.use %x
  with %x
  foo.use %x
  {
    foo.use %x
  }
  return
}

// CHECK-LABEL: func.func @one_line(%arg0: i32) -> i32 {
// CHECK-NEXT: %0 = foo.a %arg0 : i32
// CHECK-NEXT: %1 = foo.b %0 : i32
// CHECK-NEXT: return %1 : i32
func.func @one_line(%x: i32) -> i32 { %a = foo.a %x : i32 %b = foo.b %a : i32 return %b : i32 }

// CHECK-LABEL: func.func @brackets(%arg0: index) {
// CHECK-NEXT: %0 = foo.alloc : !foo.buffer<*>{%arg0}
// CHECK-NEXT: foo.guard #set, #map(%arg0) @"a { b" "%x }" : tensor<4xf32>
// CHECK-NEXT: foo.generic {maps = [#map], note = "a } and a %name"} {foo.unit} {} [%arg0 <= 4, %arg0 >= 2]
// CHECK-NEXT: foo.typed : !foo.sized<%arg0 x f32>
// CHECK-NEXT: foo.map { arith.addf } ins(%0)
func.func @brackets(%n: index) {
  %one = arith.constant 1 : index
  %size = arith.muli %n, %one : index
  %buffer = foo.alloc : !foo.buffer<*>{%size}
  foo.guard affine_set<(i) : (i >= 4)>, #shifted(%size) @"a { b" "%x }" : !tile
  foo.generic #traits {foo.unit} {} [%size <= 4, %size >= 2]
  foo.typed : !foo.sized<%size x f32>
  foo.map { arith.addf } ins(%buffer)
  return
}

// CHECK-LABEL: func.func @branches(%arg0: i32) -> i32 {
// CHECK-NEXT: foo.switch %arg0, ^bb1(%arg0 : i32),
// CHECK-NEXT: ^bb2
// CHECK-NEXT: ^bb1(%0: i32): // pred: ^bb0
// CHECK-NEXT: foo.leave
// CHECK-NEXT: ^bb2: // pred: ^bb0
func.func @branches(%x: i32) -> i32 {
  foo.switch %x, ^first(%x : i32),
    ^second
^first(%unused: i32):
  foo.leave
^second:
  return %x : i32
}

// CHECK-LABEL: foo.script @bare {
// CHECK-NEXT: %0 = match "x"
// CHECK-NEXT: erase %0 {quietly}
// CHECK-NEXT: return
// CHECK-NEXT: }
foo.script @bare {
  %dead = arith.constant 1 : i32
  %found = match "x"
  erase %found {quietly}
  return
}

// CHECK-NEXT: foo.import @declared(%size: index, %flags: i32) -> i32
foo.import @declared(%size: index, %flags: i32) -> i32

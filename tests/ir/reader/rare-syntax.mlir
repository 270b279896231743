// RUN: wavefold-opt --canonicalize %s > %t
// RUN: FileCheck --match-full-lines %s < %t
// RUN: wavefold-opt %t | diff %t -

// In a dialect's text, two slashes start no comment.
// CHECK: %0 = "toy.a"() {b = #toy.url<http: //a>} : () -> !toy.t<a // b>
// CHECK-NEXT: toy.b : !toy.t<a // b>
// CHECK-NEXT: toy.c {
// CHECK-NEXT: ^bb0(%arg0: !toy.t<a // b>):
// CHECK-NEXT: %1 = "toy.d"() {a = dense<1> : tensor<1xi8>} : () -> tensor<4x!toy.t<// a>>
%a = "toy.a"() {b = #toy.url<http: //a>} : () -> !toy.t<a // b> // But these do >
toy.b : !toy.t<a // b>
toy.c {
^entry(%x: !toy.t<a // b>):
  %d = "toy.d"() {a = dense<[1 // And these >
  ]> : tensor<1xi8>} : () -> tensor<4x!toy.t<// a>>
}

// CHECK-LABEL: func.func @lists_named_loc(%arg0: i32, %arg1: i32) {
// CHECK-NEXT: toy.match @a : benefit(1)
// CHECK-NEXT: toy.match @a : benefit(1) loc([])
// CHECK-NEXT: toy.match @a : benefit(1), loc([%arg0, %arg1]), root("toy.op")
// CHECK-NEXT: toy.match @a loc([%arg1])
// CHECK-NEXT: toy.trace #loc : i32
func.func @lists_named_loc(%a: i32, %b: i32) {
  toy.match @a : benefit(1)
  toy.match @a : benefit(1) loc([])
  toy.match @a : benefit(1), loc([%a, %b]), root("toy.op")
  toy.match @a loc([%b]) loc(unknown)
  toy.trace loc("here") : i32
  return
}

// CHECK-LABEL: func.func @three_types({{.*}}
// CHECK-NEXT: %1 = vector.contract {{.*}} %arg0, %arg0, %arg1 : vector<4xf32>, vector<4xf32> into f32
#all = affine_map<(i) -> (i)>
func.func @three_types(%a: vector<4xf32>, %c: f32) -> f32 {
  %r = vector.contract {indexing_maps = [#all, #all, affine_map<(i) -> ()>], iterator_types = ["reduction"]} %a, %a, %c
    : vector<4xf32>, vector<4xf32>, f32 into f32
  return %r : f32
}

// CHECK-LABEL: func.func @float_of_a_dialect() -> !toy.float {
// CHECK-NEXT: %cst = arith.constant -1.5 : !toy.float
func.func @float_of_a_dialect() -> !toy.float {
  %c = arith.constant -1.5 : !toy.float
  return %c : !toy.float
}

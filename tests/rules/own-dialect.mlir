// RUN: echo 'pattern twice: (toy.add x x) => (toy.double x)' > %t.rules
// RUN: echo 'pattern merge: (toy.scale factor=a (toy.scale factor=b x)) => (toy.scale factor=(* a b) x)' >> %t.rules
// RUN: echo 'fold constants: (toy.add (const a) (const b)) => (toy.constant (eval add a b))' >> %t.rules
// RUN: echo 'fold plus_zero: (toy.add 0 x) => x' >> %t.rules
// RUN: on-all-devices --canonicalize --rules=%t.rules --dialect=%S/Inputs/toy.rows %s | FileCheck %s

// toy.double takes no vectors, so the rule does not fire on one.
// CHECK: %[[FIVE:.*]] = "toy.constant"() <{value = 5 : i32}>
// CHECK: toy.double %arg0 : i32
// CHECK: toy.add %arg1, %arg1 : vector<2xi32>
// CHECK: toy.scale %arg0 by 6 : i32
// CHECK: return {{.*}}, %[[FIVE]], %arg0 :
func.func @f(%x: i32, %v: vector<2xi32>) -> (i32, vector<2xi32>, i32, i32, i32) {
  %0 = toy.add %x, %x : i32
  %1 = toy.add %v, %v : vector<2xi32>
  %a = toy.scale %x by 2 : i32
  %2 = toy.scale %a by 3 : i32
  %zero = "toy.constant"() <{value = 0 : i32}> : () -> i32
  %two = "toy.constant"() <{value = 2 : i32}> : () -> i32
  %three = arith.constant 3 : i32
  %3 = toy.add %two, %three : i32
  %4 = toy.add %zero, %x : i32
  return %0, %1, %2, %3, %4 : i32, vector<2xi32>, i32, i32, i32
}

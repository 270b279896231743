// RUN: on-all-devices --canonicalize --cse %s | FileCheck %s

// A result that is rounded downward is a lower bound, and the operand need not be one.
// CHECK-LABEL: @directed_rounding(
// CHECK-NEXT: arith.truncf %arg0 downward
// CHECK-NEXT: arith.extf
func.func @directed_rounding(%x: f32) -> f32 {
  %narrow = arith.truncf %x downward fastmath<contract> : f32 to f16
  %wide = arith.extf %narrow fastmath<contract> : f16 to f32
  return %wide : f32
}

#k = affine_map<(k) -> (k)>
#dot = {indexing_maps = [#k, #k, affine_map<(k) -> ()>], iterator_types = ["reduction"]}

// With the products 1e9 and -1e9, an addend of 3 survives only if it is added last.
// CHECK-LABEL: @add_after_contract(
// CHECK: [[DOT:%.+]] = vector.contract {{.*}} %arg0, %arg1, %cst :
// CHECK-NEXT: [[STRICT:%.+]] = arith.addf [[DOT]], %arg2 : f32
// CHECK-NEXT: [[FUSED:%.+]] = arith.addf %arg2, [[DOT]] fastmath<nnan,ninf,nsz,contract> : f32
// CHECK-NEXT: [[FREE:%.+]] = vector.contract {{.*}} %arg0, %arg1, %arg2 :
// CHECK-NEXT: return [[STRICT]], [[FUSED]], [[FREE]]
func.func @add_after_contract(%a: vector<2xf32>, %b: vector<2xf32>, %x: f32) -> (f32, f32, f32) {
  %zero = arith.constant 0.0 : f32
  %dot = vector.contract #dot %a, %b, %zero : vector<2xf32>, vector<2xf32> into f32
  %strict = arith.addf %dot, %x : f32
  %fused = arith.addf %x, %dot fastmath<nnan,ninf,nsz,contract> : f32
  %free = arith.addf %dot, %x fastmath<reassoc> : f32
  return %strict, %fused, %free : f32, f32, f32
}

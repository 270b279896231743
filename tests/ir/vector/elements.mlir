// RUN: on-all-devices --canonicalize %s | FileCheck %s

// CHECK-LABEL: @to_elements(
// CHECK-NEXT: [[V0:%.+]]:2 = vector.to_elements %arg2 :
// CHECK-NEXT: return %arg1, %arg0, [[V0]]#0, [[V0]]#1 :
func.func @to_elements(%x: f32, %y: f32, %v: vector<2x1xf32>) -> (f32, f32, f32, f32) {
  %pair = vector.from_elements %x, %y : vector<2xf32>
  %splat = vector.broadcast %x : f32 to vector<2xf32>
  %wide = vector.broadcast %v : vector<2x1xf32> to vector<2x2x2xf32>
  %a:2 = vector.to_elements %pair : vector<2xf32>
  %b:2 = vector.to_elements %splat : vector<2xf32>
  %c:8 = vector.to_elements %wide : vector<2x2x2xf32>
  return %a#1, %b#1, %c#5, %c#6 : f32, f32, f32, f32
}

// CHECK-LABEL: @from_elements(
// CHECK-DAG: [[CST:%.+]] = arith.constant dense<[1, 2]> : vector<2xi32>
// CHECK: [[V0:%.+]]:2 = vector.to_elements %arg1 :
// CHECK-NEXT: [[V1:%.+]] = vector.from_elements [[V0]]#1, [[V0]]#0 :
// CHECK-NEXT: [[V2:%.+]] = vector.broadcast %arg0 : i32 to vector<2xi32>
// CHECK-NEXT: return %arg1, [[V1]], [[CST]], [[V2]] :
func.func @from_elements(%x: i32, %v: vector<2xi32>) -> (vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>) {
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %e:2 = vector.to_elements %v : vector<2xi32>
  %0 = vector.from_elements %e#0, %e#1 : vector<2xi32>
  %1 = vector.from_elements %e#1, %e#0 : vector<2xi32>
  %2 = vector.from_elements %c1, %c2 : vector<2xi32>
  %3 = vector.from_elements %x, %x : vector<2xi32>
  return %0, %1, %2, %3 : vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>
}

// CHECK-LABEL: @from_extracts(
// CHECK-NEXT: [[V0:%.+]] = vector.extract %arg0[2] :
// CHECK-NEXT: [[V1:%.+]] = vector.shape_cast [[V0]] : vector<2xi32> to vector<2x1xi32>
// CHECK-NEXT: return [[V1]] :
func.func @from_extracts(%v: vector<3x2xi32>) -> vector<2x1xi32> {
  %a = vector.extract %v[2, 0] : i32 from vector<3x2xi32>
  %b = vector.extract %v[2, 1] : i32 from vector<3x2xi32>
  %0 = vector.from_elements %a, %b : vector<2x1xi32>
  return %0 : vector<2x1xi32>
}

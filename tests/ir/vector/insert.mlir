// RUN: on-all-devices --canonicalize %s | FileCheck %s

// CHECK-LABEL: @positions(
// CHECK-DAG: [[V0:%.+]] = ub.poison : vector<4xf32>
// CHECK-DAG: [[C4:%.+]] = arith.constant 4 : index
// CHECK: [[V1:%.+]] = vector.insert %arg2, %arg0 [3] :
// CHECK-NEXT: [[V2:%.+]] = vector.insert %arg2, %arg0 {{\[}}[[C4]]] :
// CHECK-NEXT: return %arg1, [[V1]], [[V2]], [[V0]] :
func.func @positions(%v: vector<4xf32>, %w: vector<4xf32>, %x: f32) -> (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>) {
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %all = vector.insert %w, %v [] : vector<4xf32> into vector<4xf32>
  %inside = vector.insert %x, %v [%c3] : f32 into vector<4xf32>
  %outside = vector.insert %x, %v [%c4] : f32 into vector<4xf32>
  %poison = vector.insert %x, %v [-1] : f32 into vector<4xf32>
  return %all, %inside, %outside, %poison : vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>
}

// CHECK-LABEL: @overwritten(
// CHECK-NEXT: [[V0:%.+]] = vector.insert %arg1, %arg0 [%arg4] :
// CHECK-NEXT: [[V1:%.+]] = vector.insert %arg2, [[V0]] [%arg3] :
// CHECK-NEXT: return [[V1]] :
func.func @overwritten(%v: vector<4xf32>, %x: f32, %y: f32, %i: index, %j: index) -> vector<4xf32> {
  %0 = vector.insert %x, %v [%j] : f32 into vector<4xf32>
  %1 = vector.insert %x, %0 [%i] : f32 into vector<4xf32>
  %2 = vector.insert %y, %1 [%i] : f32 into vector<4xf32>
  return %2 : vector<4xf32>
}

// CHECK-LABEL: @constants(
// CHECK-DAG: [[CST:%.+]] = arith.constant dense<{{\[\[}}0, 7], [1, 2]]> : vector<2x2xi32>
// CHECK: return [[CST]] :
func.func @constants() -> vector<2x2xi32> {
  %zero = arith.constant dense<0> : vector<2x2xi32>
  %row = arith.constant dense<[1, 2]> : vector<2xi32>
  %c7 = arith.constant 7 : i32
  %0 = vector.insert %row, %zero [1] : vector<2xi32> into vector<2x2xi32>
  %1 = vector.insert %c7, %0 [0, 1] : i32 into vector<2x2xi32>
  return %1 : vector<2x2xi32>
}

// CHECK-LABEL: @broadcasts(
// CHECK-NEXT: [[V0:%.+]] = vector.broadcast %arg1 : vector<4xf32> to vector<1x4xf32>
// CHECK-NEXT: [[V1:%.+]] = vector.broadcast %arg2 : f32 to vector<3x4xf32>
// CHECK-NEXT: return [[V0]], [[V1]] :
func.func @broadcasts(%v: vector<1x4xf32>, %row: vector<4xf32>, %x: f32) -> (vector<1x4xf32>, vector<3x4xf32>) {
  %small = vector.broadcast %x : f32 to vector<4xf32>
  %large = vector.broadcast %x : f32 to vector<3x4xf32>
  %0 = vector.insert %row, %v [0] : vector<4xf32> into vector<1x4xf32>
  %1 = vector.insert %small, %large [2] : vector<4xf32> into vector<3x4xf32>
  return %0, %1 : vector<1x4xf32>, vector<3x4xf32>
}

// CHECK-LABEL: @full_chain(
// CHECK-NEXT: [[V0:%.+]]:2 = vector.to_elements %arg1 :
// CHECK-NEXT: [[V1:%.+]] = vector.from_elements %arg3, %arg2, [[V0]]#0, [[V0]]#1 :
// CHECK-NEXT: return [[V1]] :
func.func @full_chain(%v: vector<2x2xf32>, %row: vector<2xf32>, %x: f32, %y: f32) -> vector<2x2xf32> {
  %0 = vector.insert %x, %v [0, 1] : f32 into vector<2x2xf32>
  %1 = vector.insert %row, %0 [1] : vector<2xf32> into vector<2x2xf32>
  %2 = vector.insert %y, %1 [0, 0] : f32 into vector<2x2xf32>
  return %2 : vector<2x2xf32>
}

// CHECK-LABEL: @shared_chain(
// CHECK-NEXT: [[V0:%.+]] = vector.insert %arg1, %arg0 [0] :
// CHECK-NEXT: [[V1:%.+]] = vector.insert %arg2, [[V0]] [1] :
// CHECK-NEXT: return [[V0]], [[V1]] :
func.func @shared_chain(%v: vector<2xf32>, %x: f32, %y: f32) -> (vector<2xf32>, vector<2xf32>) {
  %0 = vector.insert %x, %v [0] : f32 into vector<2xf32>
  %1 = vector.insert %y, %0 [1] : f32 into vector<2xf32>
  return %0, %1 : vector<2xf32>, vector<2xf32>
}

// RUN: on-all-devices --canonicalize %s | FileCheck %s

// CHECK-LABEL: @create_mask(
// CHECK-DAG: [[CST:%.+]] = arith.constant dense<true> : vector<i1>
// CHECK-DAG: [[CST_0:%.+]] = arith.constant dense<true> : vector<[4]xi1>
// CHECK-DAG: [[CST_1:%.+]] = arith.constant dense<false> : vector<4x4xi1>
// CHECK-DAG: [[C9:%.+]] = arith.constant 9 : index
// CHECK: [[V0:%.+]] = vector.constant_mask [2, 4] :
// CHECK-NEXT: [[V1:%.+]] = vector.create_mask [[C9]] :
// CHECK-NEXT: return [[V0]], [[CST_1]], [[CST_0]], [[V1]], [[CST]] :
func.func @create_mask() -> (vector<4x4xi1>, vector<4x4xi1>, vector<[4]xi1>, vector<[4]xi1>, vector<i1>) {
  %minus = arith.constant -1 : index
  %c2 = arith.constant 2 : index
  %c9 = arith.constant 9 : index
  %vscale = vector.vscale
  %scaled = arith.muli %vscale, %c9 : index
  %0 = vector.create_mask %c2, %c9 : vector<4x4xi1>
  %1 = vector.create_mask %c2, %minus : vector<4x4xi1>
  %2 = vector.create_mask %scaled : vector<[4]xi1>
  %3 = vector.create_mask %c9 : vector<[4]xi1>
  %4 = vector.create_mask %c2 : vector<i1>
  return %0, %1, %2, %3, %4 : vector<4x4xi1>, vector<4x4xi1>, vector<[4]xi1>, vector<[4]xi1>, vector<i1>
}

// CHECK-LABEL: @reshaped(
// CHECK-DAG: [[C1:%.+]] = arith.constant 1 : index
// CHECK: [[V0:%.+]] = vector.create_mask %arg0 :
// CHECK-NEXT: [[V1:%.+]] = vector.constant_mask [3] :
// CHECK-NEXT: [[V2:%.+]] = vector.create_mask [[C1]], %arg0 :
// CHECK-NEXT: [[V3:%.+]] = vector.constant_mask [1, 3] :
// CHECK-NEXT: return [[V0]], [[V1]], [[V2]], [[V3]] :
func.func @reshaped(%n: index) -> (vector<4xi1>, vector<4xi1>, vector<1x4xi1>, vector<1x4xi1>) {
  %c1 = arith.constant 1 : index
  %created = vector.create_mask %n, %c1 : vector<4x1xi1>
  %constant = vector.constant_mask [3, 1] : vector<4x1xi1>
  %0 = vector.shape_cast %created : vector<4x1xi1> to vector<4xi1>
  %1 = vector.shape_cast %constant : vector<4x1xi1> to vector<4xi1>
  %2 = vector.transpose %created, [1, 0] : vector<4x1xi1> to vector<1x4xi1>
  %3 = vector.transpose %constant, [1, 0] : vector<4x1xi1> to vector<1x4xi1>
  return %0, %1, %2, %3 : vector<4xi1>, vector<4xi1>, vector<1x4xi1>, vector<1x4xi1>
}

// CHECK-LABEL: @mask(
// CHECK-NEXT: [[V0:%.+]] = vector.reduction <add>, %arg1 :
// CHECK-NEXT: [[V1:%.+]] = arith.select %arg0, %arg1, %arg2 :
// CHECK-NEXT: return [[V0]], %arg1, [[V1]] :
func.func @mask(%m: vector<4xi1>, %v: vector<4xf32>, %w: vector<4xf32>) -> (f32, vector<4xf32>, vector<4xf32>) {
  %true = vector.constant_mask [4] : vector<4xi1>
  vector.mask %m { vector.yield } : vector<4xi1>
  %0 = vector.mask %true { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %1 = vector.mask %m { vector.yield %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %2 = vector.mask %m, %w { vector.yield %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %0, %1, %2 : f32, vector<4xf32>, vector<4xf32>
}

// CHECK-LABEL: @step(
// CHECK-DAG: [[CST:%.+]] = arith.constant dense<false> : vector<4xi1>
// CHECK-DAG: [[CST_0:%.+]] = arith.constant dense<true> : vector<4xi1>
// CHECK-DAG: [[CST_1:%.+]] = arith.constant dense<3> : vector<4xindex>
// CHECK: [[V0:%.+]] = vector.step :
// CHECK-NEXT: [[V1:%.+]] = arith.cmpi ult, [[V0]], [[CST_1]] :
// CHECK-NEXT: return [[CST_0]], [[CST]], [[V1]] :
func.func @step() -> (vector<4xi1>, vector<4xi1>, vector<4xi1>) {
  %three = arith.constant dense<3> : vector<4xindex>
  %step = vector.step : vector<4xindex>
  %0 = arith.cmpi ule, %step, %three : vector<4xindex>
  %1 = arith.cmpi ugt, %step, %three : vector<4xindex>
  %2 = arith.cmpi ult, %step, %three : vector<4xindex>
  return %0, %1, %2 : vector<4xi1>, vector<4xi1>, vector<4xi1>
}

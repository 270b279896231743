// RUN: on-all-devices --canonicalize %s | FileCheck %s

// CHECK-LABEL: @one_lane(
// CHECK-NEXT: [[V0:%.+]] = vector.extract %arg1[] :
// CHECK-NEXT: [[V1:%.+]] = vector.extract %arg0[0] :
// CHECK-NEXT: [[V2:%.+]] = arith.mulf [[V1]], %arg2 fastmath<nnan> :
// CHECK-NEXT: [[V3:%.+]] = vector.extract %arg3[0] :
// CHECK-NEXT: [[V4:%.+]] = vector.extract %arg0[0] :
// CHECK-NEXT: [[V5:%.+]] = arith.maxnumf [[V4]], %arg2 :
// CHECK-NEXT: [[V6:%.+]] = arith.select [[V3]], [[V5]], %arg2 :
// CHECK-NEXT: return [[V0]], [[V2]], [[V6]] :
func.func @one_lane(%v: vector<1xf32>, %z: vector<i32>, %acc: f32, %m: vector<1xi1>) -> (i32, f32, f32) {
  %0 = vector.reduction <xor>, %z : vector<i32> into i32
  %1 = vector.reduction <mul>, %v, %acc fastmath<nnan> : vector<1xf32> into f32
  %2 = vector.mask %m { vector.reduction <maxnumf>, %v, %acc : vector<1xf32> into f32 } : vector<1xi1> -> f32
  return %0, %1, %2 : i32, f32, f32
}

// CHECK-LABEL: @unit_dimensions(
// CHECK-NEXT: [[V0:%.+]] = vector.shape_cast %arg0 : vector<1x4xi32> to vector<4xi32>
// CHECK-NEXT: [[V1:%.+]] = arith.minsi %arg2, [[V0]] :
// CHECK-NEXT: [[V2:%.+]] = vector.extract %arg1[0, 0] :
// CHECK-NEXT: [[V3:%.+]] = arith.addi %arg3, [[V2]] :
// CHECK-NEXT: return [[V1]], [[V3]] :
func.func @unit_dimensions(%v: vector<1x4xi32>, %one: vector<1x1xi32>, %row: vector<4xi32>, %x: i32) -> (vector<4xi32>, i32) {
  %0 = vector.multi_reduction <minsi>, %v, %row [0] : vector<1x4xi32> to vector<4xi32>
  %1 = vector.multi_reduction <add>, %one, %x [0, 1] : vector<1x1xi32> to i32
  return %0, %1 : vector<4xi32>, i32
}

// CHECK-LABEL: @contract(
// CHECK-NEXT: [[V0:%.+]] = vector.contract {indexing_maps = [#map{{[0-9]*}}, #map{{[0-9]*}}, #map{{[0-9]*}}], iterator_types = ["reduction"], kind = #vector.kind<add>} %arg0, %arg0, %arg2 :
// CHECK-NEXT: [[V1:%.+]] = vector.contract {indexing_maps = [#map{{[0-9]*}}, #map{{[0-9]*}}, #map{{[0-9]*}}], iterator_types = ["reduction"], kind = #vector.kind<add>} %arg1, %arg1, %arg3 :
// CHECK-NEXT: return [[V0]], [[V1]] :
func.func @contract(%a: vector<4xf32>, %b: vector<4xi32>, %x: f32, %y: i32) -> (f32, i32) {
  %zero = arith.constant 0.0 : f32
  %c0 = arith.constant 0 : i32
  %p = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %a, %zero : vector<4xf32>, vector<4xf32> into f32
  %q = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %b, %b, %c0 : vector<4xi32>, vector<4xi32> into i32
  %0 = arith.addf %p, %x fastmath<reassoc> : f32
  %1 = arith.addi %y, %q : i32
  return %0, %1 : f32, i32
}

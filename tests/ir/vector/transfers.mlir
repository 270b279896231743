// RUN: on-all-devices --canonicalize %s | FileCheck %s

// CHECK-LABEL: @bounds_and_masks(
// CHECK-DAG: [[C4:%.+]] = arith.constant 4 : index
// CHECK-DAG: [[C5:%.+]] = arith.constant 5 : index
// CHECK: [[V0:%.+]] = vector.transfer_read %arg0{{\[}}[[C4]], [[C5]]], %arg1 {in_bounds = [true, false]} :
// CHECK-NEXT: [[V1:%.+]] = vector.transfer_read %arg0{{\[}}[[C4]], [[C4]]], %arg1 {in_bounds = [true, true], permutation_map = #map{{[0-9]*}}} :
// CHECK-NEXT: vector.transfer_write [[V0]], %arg0{{\[}}[[C5]], [[C4]]] {in_bounds = [false, true]} :
// CHECK-NEXT: vector.transfer_write [[V1]], %arg0{{\[}}[[C4]], [[C4]]] {in_bounds = [true, true]} :
// CHECK-NEXT: return
func.func @bounds_and_masks(%b: memref<8x8xf32>, %p: f32) {
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %m = arith.constant dense<true> : vector<4x4xi1>
  %0 = vector.transfer_read %b[%c4, %c5], %p, %m : memref<8x8xf32>, vector<4x4xf32>
  %1 = vector.transfer_read %b[%c4, %c4], %p {permutation_map = affine_map<(i, j) -> (0, i)>} : memref<8x8xf32>, vector<4x4xf32>
  vector.transfer_write %0, %b[%c5, %c4], %m : vector<4x4xf32>, memref<8x8xf32>
  vector.transfer_write %1, %b[%c4, %c4] : vector<4x4xf32>, memref<8x8xf32>
  return
}

// CHECK-LABEL: @read_after_write(
// CHECK-DAG: [[C0:%.+]] = arith.constant 0 : index
// CHECK-DAG: [[C2:%.+]] = arith.constant 2 : index
// CHECK-DAG: [[C4:%.+]] = arith.constant 4 : index
// CHECK: [[V0:%.+]] = vector.transfer_write %arg1, %arg0{{\[}}[[C0]]] {in_bounds = [true]} :
// CHECK-NEXT: [[V1:%.+]] = vector.transfer_write %arg2, [[V0]]{{\[}}[[C4]]] {in_bounds = [true]} :
// CHECK-NEXT: [[V2:%.+]] = vector.transfer_read [[V1]]{{\[}}[[C2]]], %arg3 {in_bounds = [true]} :
// CHECK-NEXT: return %arg1, [[V2]] :
func.func @read_after_write(%t: tensor<8xf32>, %v: vector<4xf32>, %w: vector<4xf32>, %p: f32) -> (vector<4xf32>, vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %a = vector.transfer_write %v, %t[%c0] : vector<4xf32>, tensor<8xf32>
  %b = vector.transfer_write %w, %a[%c4] : vector<4xf32>, tensor<8xf32>
  %0 = vector.transfer_read %b[%c0], %p : tensor<8xf32>, vector<4xf32>
  %1 = vector.transfer_read %b[%c2], %p : tensor<8xf32>, vector<4xf32>
  return %0, %1 : vector<4xf32>, vector<4xf32>
}

// CHECK-LABEL: @masked_read_of_its_padding(
// CHECK-DAG: [[CST:%.+]] = arith.constant dense<1.000000e+00> : vector<4xf32>
// CHECK: return [[CST]] :
func.func @masked_read_of_its_padding(%t: tensor<4xf32>, %m: vector<4xi1>) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %p = arith.constant 1.0 : f32
  %ones = arith.constant dense<1.0> : vector<4xf32>
  %a = vector.transfer_write %ones, %t[%c0], %m : vector<4xf32>, tensor<4xf32>
  %0 = vector.transfer_read %a[%c0], %p, %m : tensor<4xf32>, vector<4xf32>
  return %0 : vector<4xf32>
}

// CHECK-LABEL: @read_with_another_map(
// CHECK-NEXT: [[V0:%.+]] = vector.broadcast %arg1 : vector<2x4xf32> to vector<3x2x4xf32>
// CHECK-NEXT: [[V1:%.+]] = vector.transpose [[V0]], [2, 0, 1] :
// CHECK-NEXT: return [[V1]] :
func.func @read_with_another_map(%t: tensor<4x4xf32>, %v: vector<2x4xf32>, %p: f32) -> vector<4x3x2xf32> {
  %c0 = arith.constant 0 : index
  %a = vector.transfer_write %v, %t[%c0, %c0] : vector<2x4xf32>, tensor<4x4xf32>
  %0 = vector.transfer_read %a[%c0, %c0], %p {permutation_map = affine_map<(i, j) -> (j, 0, i)>} : tensor<4x4xf32>, vector<4x3x2xf32>
  return %0 : vector<4x3x2xf32>
}

// CHECK-LABEL: @write_after_read(
// CHECK-NEXT: return %arg0, %arg1, %arg0 :
func.func @write_after_read(%s: tensor<4xf32>, %t: tensor<4xf32>, %i: index, %p: f32, %m: vector<4xi1>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %all = vector.transfer_read %s[%c0], %p : tensor<4xf32>, vector<4xf32>
  %some = vector.transfer_read %t[%i], %p : tensor<4xf32>, vector<2xf32>
  %0 = vector.transfer_write %all, %t[%c0] : vector<4xf32>, tensor<4xf32>
  %1 = vector.transfer_write %some, %t[%i] : vector<2xf32>, tensor<4xf32>
  %2 = vector.transfer_write %all, %s[%c0], %m : vector<4xf32>, tensor<4xf32>
  return %0, %1, %2 : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: @write_after_write(
// CHECK-DAG: [[C0:%.+]] = arith.constant 0 : index
// CHECK-DAG: [[C4:%.+]] = arith.constant 4 : index
// CHECK: [[V0:%.+]] = vector.transfer_write %arg1, %arg0{{\[}}[[C4]]] {in_bounds = [true]} :
// CHECK-NEXT: [[V1:%.+]] = vector.transfer_write %arg2, [[V0]]{{\[}}[[C0]]] {in_bounds = [true]} :
// CHECK-NEXT: return [[V1]] :
func.func @write_after_write(%t: tensor<8xf32>, %v: vector<4xf32>, %w: vector<4xf32>) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %a = vector.transfer_write %v, %t[%c0] : vector<4xf32>, tensor<8xf32>
  %b = vector.transfer_write %v, %a[%c4] : vector<4xf32>, tensor<8xf32>
  %c = vector.transfer_write %w, %b[%c0] : vector<4xf32>, tensor<8xf32>
  return %c : tensor<8xf32>
}

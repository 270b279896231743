// RUN: on-all-devices --canonicalize %s | FileCheck %s

// CHECK-LABEL: @casts(
// CHECK-NEXT: [[V0:%.+]] = vector.load %arg0[%arg1] :
// CHECK-NEXT: [[V1:%.+]] = vector.maskedload %arg0[%arg1], %arg2, [[V0]] :
// CHECK-NEXT: [[V2:%.+]] = vector.transfer_read %arg0[%arg1], %arg3 :
// CHECK-NEXT: vector.store [[V1]], %arg0[%arg1] :
// CHECK-NEXT: vector.maskedstore %arg0[%arg1], %arg2, [[V2]] :
// CHECK-NEXT: vector.transfer_write [[V2]], %arg0[%arg1] :
// CHECK-NEXT: return
func.func @casts(%static: memref<8xf32>, %i: index, %m: vector<4xi1>, %p: f32) {
  %b = memref.cast %static : memref<8xf32> to memref<?xf32>
  %0 = vector.load %b[%i] : memref<?xf32>, vector<4xf32>
  %1 = vector.maskedload %b[%i], %m, %0 : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %2 = vector.transfer_read %b[%i], %p : memref<?xf32>, vector<4xf32>
  vector.store %1, %b[%i] : memref<?xf32>, vector<4xf32>
  vector.maskedstore %b[%i], %m, %2 : memref<?xf32>, vector<4xi1>, vector<4xf32>
  vector.transfer_write %2, %b[%i] : vector<4xf32>, memref<?xf32>
  return
}

// CHECK-LABEL: @all_lanes(
// CHECK-NEXT: [[V0:%.+]] = vector.load %arg0[%arg1] {alignment = 16 : i64} :
// CHECK-NEXT: [[V1:%.+]] = vector.load %arg0[%arg1] :
// CHECK-NEXT: vector.store [[V0]], %arg0[%arg1] {alignment = 16 : i64} :
// CHECK-NEXT: vector.store [[V1]], %arg0[%arg1] :
// CHECK-NEXT: return
func.func @all_lanes(%b: memref<?xf32>, %i: index, %v: vector<4xf32>) {
  %m = arith.constant dense<true> : vector<4xi1>
  %0 = vector.maskedload %b[%i], %m, %v {alignment = 16} : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %1 = vector.expandload %b[%i], %m, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %b[%i], %m, %0 {alignment = 16} : memref<?xf32>, vector<4xi1>, vector<4xf32>
  vector.compressstore %b[%i], %m, %1 : memref<?xf32>, vector<4xi1>, vector<4xf32>
  return
}

// CHECK-LABEL: @no_lanes(
// CHECK-NEXT: return %arg4, %arg1 :
func.func @no_lanes(%b: memref<?xf32>, %t: tensor<?xf32>, %i: index, %at: vector<4xi32>, %v: vector<4xf32>) -> (vector<4xf32>, tensor<?xf32>) {
  %m = arith.constant dense<false> : vector<4xi1>
  %0 = vector.maskedload %b[%i], %m, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %1 = vector.expandload %b[%i], %m, %0 : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %2 = vector.gather %b[%i] [%at], %m, %1 : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %b[%i], %m, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>
  vector.compressstore %b[%i], %m, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>
  vector.scatter %b[%i] [%at], %m, %v : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  %3 = vector.scatter %t[%i] [%at], %m, %v : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<?xf32>
  return %2, %3 : vector<4xf32>, tensor<?xf32>
}

// CHECK-LABEL: @contiguous(
// CHECK-DAG: [[CST:%.+]] = arith.constant dense<[0, 1, 3, 2]> : vector<4xi32>
// CHECK: [[V0:%.+]] = vector.maskedload %arg0[%arg1], %arg2, %arg3 {alignment = 4 : i64} :
// CHECK-NEXT: vector.maskedstore %arg0[%arg1], %arg2, [[V0]] :
// CHECK-NEXT: vector.scatter %arg0[%arg1] {{\[}}[[CST]]], %arg2, [[V0]] :
// CHECK-NEXT: return
func.func @contiguous(%b: memref<?xf32>, %i: index, %m: vector<4xi1>, %v: vector<4xf32>) {
  %step = vector.step : vector<4xindex>
  %counted = arith.constant dense<[0, 1, 2, 3]> : vector<4xi32>
  %swapped = arith.constant dense<[0, 1, 3, 2]> : vector<4xi32>
  %0 = vector.gather %b[%i] [%step], %m, %v {alignment = 4} : memref<?xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %b[%i] [%counted], %m, %0 : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  vector.scatter %b[%i] [%swapped], %m, %0 : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  return
}

// RUN: on-all-devices --canonicalize --cse %s | FileCheck %s

// Without its alignment, each of these would claim the 8 bytes that are natural for an i64.
// CHECK-LABEL: @full_masks(
// CHECK-NEXT: vector.load {{.*}} {alignment = 2 : i64}
// CHECK-NEXT: vector.store {{.*}} {alignment = 1 : i64}
// CHECK-NEXT: vector.load {{.*}} {alignment = 4 : i64}
// CHECK-NEXT: vector.store {{.*}} {alignment = 32 : i64}
func.func @full_masks(%m: memref<?xi64>, %i: index, %j: index, %other: vector<4xi64>) {
  %all = arith.constant dense<true> : vector<4xi1>
  %a = vector.maskedload %m[%i], %all, %other {alignment = 2} : memref<?xi64>, vector<4xi1>, vector<4xi64> into vector<4xi64>
  vector.maskedstore %m[%j], %all, %a {alignment = 1} : memref<?xi64>, vector<4xi1>, vector<4xi64>
  %b = vector.expandload %m[%i], %all, %other {alignment = 4} : memref<?xi64>, vector<4xi1>, vector<4xi64> into vector<4xi64>
  vector.compressstore %m[%j], %all, %b {alignment = 32} : memref<?xi64>, vector<4xi1>, vector<4xi64>
  return
}

// The last gather may have only lane 1 on, and then lane 0 is not aligned to 16 bytes.
// CHECK-LABEL: @contiguous_lanes(
// CHECK: vector.maskedload {{.*}} {alignment = 2 : i64}
// CHECK-NEXT: vector.maskedstore {{.*}} {alignment = 8 : i64}
// CHECK-NEXT: vector.gather {{.*}} {alignment = 16 : i64}
func.func @contiguous_lanes(%m: memref<?xi64>, %i: index, %on: vector<2xi1>, %other: vector<2xi64>) -> vector<2xi64> {
  %step = vector.step : vector<2xindex>
  %a = vector.gather %m[%i] [%step], %on, %other {alignment = 2} : memref<?xi64>, vector<2xindex>, vector<2xi1>, vector<2xi64> into vector<2xi64>
  vector.scatter %m[%i] [%step], %on, %a {alignment = 8} : memref<?xi64>, vector<2xindex>, vector<2xi1>, vector<2xi64>
  %b = vector.gather %m[%i] [%step], %on, %other {alignment = 16} : memref<?xi64>, vector<2xindex>, vector<2xi1>, vector<2xi64> into vector<2xi64>
  return %b : vector<2xi64>
}

// A vector.load is valid only if its type says that the last stride is 1.
// CHECK-LABEL: @cast_that_gives_the_stride(
// CHECK-NEXT: [[CAST:%.+]] = memref.cast
// CHECK-NEXT: vector.load [[CAST]]
func.func @cast_that_gives_the_stride(%m: memref<8xf32, strided<[?]>>, %i: index) -> vector<4xf32> {
  %dense = memref.cast %m : memref<8xf32, strided<[?]>> to memref<8xf32, strided<[1]>>
  %v = vector.load %dense[%i] : memref<8xf32, strided<[1]>>, vector<4xf32>
  return %v : vector<4xf32>
}

// RUN: on-all-devices --canonicalize --cse %s | FileCheck %s

// On each of these mlir-opt 22 is wrong, or fails.

// Lanes that a mask turns off come from the destination, or are the padding.
// CHECK-LABEL: @masked_copies(
// CHECK-DAG: [[C0:%.+]] = arith.constant 0 : index
// CHECK: [[V0:%.+]] = vector.transfer_read %arg0{{\[}}[[C0]]], %arg3 {in_bounds = [true]} :
// CHECK-NEXT: [[V1:%.+]] = vector.transfer_read %arg0{{\[}}[[C0]]], %arg3, %arg2 {in_bounds = [true]} :
// CHECK-NEXT: [[V2:%.+]] = vector.transfer_write [[V0]], %arg1{{\[}}[[C0]]], %arg2 {in_bounds = [true]} :
// CHECK-NEXT: [[V3:%.+]] = vector.transfer_write [[V1]], %arg1{{\[}}[[C0]]] {in_bounds = [true]} :
// CHECK-NEXT: [[V4:%.+]] = vector.mask %arg2 { vector.transfer_write [[V0]], %arg1{{\[}}[[C0]]] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32> } :
// CHECK-NEXT: return [[V2]], [[V3]], [[V4]] :
func.func @masked_copies(%s: tensor<4xf32>, %t: tensor<4xf32>, %m: vector<4xi1>, %p: f32) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %all = vector.transfer_read %s[%c0], %p : tensor<4xf32>, vector<4xf32>
  %some = vector.transfer_read %s[%c0], %p, %m : tensor<4xf32>, vector<4xf32>
  %0 = vector.transfer_write %all, %t[%c0], %m : vector<4xf32>, tensor<4xf32>
  %1 = vector.transfer_write %some, %t[%c0] : vector<4xf32>, tensor<4xf32>
  %2 = vector.mask %m { vector.transfer_write %all, %t[%c0] : vector<4xf32>, tensor<4xf32> } : vector<4xi1> -> tensor<4xf32>
  return %0, %1, %2 : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

// A transfer inside vector.mask neither sees nor hides all of an earlier write.
// CHECK-LABEL: @masked_after_write(
// CHECK-DAG: [[C0:%.+]] = arith.constant 0 : index
// CHECK: [[V0:%.+]] = vector.transfer_write %arg1, %arg0{{\[}}[[C0]]] {in_bounds = [true]} :
// CHECK-NEXT: [[V1:%.+]] = vector.mask %arg3 { vector.transfer_read [[V0]]{{\[}}[[C0]]], %arg4 {in_bounds = [true]} : tensor<4xf32>, vector<4xf32> } :
// CHECK-NEXT: [[V2:%.+]] = vector.mask %arg3 { vector.transfer_write %arg2, [[V0]]{{\[}}[[C0]]] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32> } :
// CHECK-NEXT: return [[V1]], [[V2]] :
func.func @masked_after_write(%t: tensor<4xf32>, %v: vector<4xf32>, %w: vector<4xf32>, %m: vector<4xi1>, %p: f32) -> (vector<4xf32>, tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %a = vector.transfer_write %v, %t[%c0] : vector<4xf32>, tensor<4xf32>
  %0 = vector.mask %m { vector.transfer_read %a[%c0], %p : tensor<4xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %1 = vector.mask %m { vector.transfer_write %w, %a[%c0] : vector<4xf32>, tensor<4xf32> } : vector<4xi1> -> tensor<4xf32>
  return %0, %1 : vector<4xf32>, tensor<4xf32>
}

// An op inside vector.mask is not the equal op outside.
// CHECK-LABEL: @masked_is_no_common_subexpression(
// CHECK-NEXT: [[V0:%.+]] = vector.reduction <add>, %arg0 :
// CHECK-NEXT: [[V1:%.+]] = vector.mask %arg1 { vector.reduction <add>, %arg0 : vector<4xi32> into i32 } :
// CHECK-NEXT: return [[V0]], [[V1]] :
func.func @masked_is_no_common_subexpression(%v: vector<4xi32>, %m: vector<4xi1>) -> (i32, i32) {
  %0 = vector.reduction <add>, %v : vector<4xi32> into i32
  %1 = vector.mask %m { vector.reduction <add>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  return %0, %1 : i32, i32
}

// A lane that is off leaves the accumulator, or adds nothing.
// CHECK-LABEL: @masked_reductions(
// CHECK-NEXT: [[V0:%.+]] = vector.mask %arg1 { vector.reduction <add>, %arg0 : vector<1xi32> into i32 } :
// CHECK-NEXT: [[V1:%.+]] = vector.extract %arg1[0] :
// CHECK-NEXT: [[V2:%.+]] = vector.extract %arg0[0] :
// CHECK-NEXT: [[V3:%.+]] = arith.addi %arg2, [[V2]] :
// CHECK-NEXT: [[V4:%.+]] = arith.select [[V1]], [[V3]], %arg2 :
// CHECK-NEXT: return [[V0]], [[V4]] :
func.func @masked_reductions(%v: vector<1xi32>, %m: vector<1xi1>, %acc: i32) -> (i32, i32) {
  %0 = vector.mask %m { vector.reduction <add>, %v : vector<1xi32> into i32 } : vector<1xi1> -> i32
  %1 = vector.mask %m { vector.multi_reduction <add>, %v, %acc [0] : vector<1xi32> to i32 } : vector<1xi1> -> i32
  return %0, %1 : i32, i32
}

// Reducing no dimension still combines with the accumulator.
// CHECK-LABEL: @accumulator(
// CHECK-NEXT: [[V0:%.+]] = arith.muli %arg1, %arg0 :
// CHECK-NEXT: return [[V0]] :
func.func @accumulator(%v: vector<2xi32>, %acc: vector<2xi32>) -> vector<2xi32> {
  %0 = vector.multi_reduction <mul>, %v, %acc [] : vector<2xi32> to vector<2xi32>
  return %0 : vector<2xi32>
}

// Only a sum takes an addend as its accumulator.
// CHECK-LABEL: @contract_of_another_kind(
// CHECK-DAG: [[C0_I32:%.+]] = arith.constant 0 : i32
// CHECK: [[V0:%.+]] = vector.contract {indexing_maps = [#map{{[0-9]*}}, #map{{[0-9]*}}, #map{{[0-9]*}}], iterator_types = ["reduction"], kind = #vector.kind<maxsi>} %arg0, %arg0, [[C0_I32]] :
// CHECK-NEXT: [[V1:%.+]] = arith.addi [[V0]], %arg1 :
// CHECK-NEXT: return [[V1]] :
func.func @contract_of_another_kind(%a: vector<4xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %p = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<maxsi>} %a, %a, %c0 : vector<4xi32>, vector<4xi32> into i32
  %0 = arith.addi %p, %x : i32
  return %0 : i32
}

// Both writes run down column 0, so they overlap.
// CHECK-LABEL: @overlap_under_a_map(
// CHECK-DAG: [[C0:%.+]] = arith.constant 0 : index
// CHECK-DAG: [[C1:%.+]] = arith.constant 1 : index
// CHECK: [[V0:%.+]] = vector.transfer_write %arg1, %arg0{{\[}}[[C0]], [[C0]]] {in_bounds = [true], permutation_map = #map{{[0-9]*}}} :
// CHECK-NEXT: [[V1:%.+]] = vector.transfer_write %arg2, [[V0]]{{\[}}[[C1]], [[C0]]] {in_bounds = [true], permutation_map = #map{{[0-9]*}}} :
// CHECK-NEXT: [[V2:%.+]] = vector.transfer_read [[V1]]{{\[}}[[C0]], [[C0]]], %arg3 {in_bounds = [true], permutation_map = #map{{[0-9]*}}} :
// CHECK-NEXT: return [[V2]] :
func.func @overlap_under_a_map(%t: tensor<8x8xf32>, %v: vector<4xf32>, %w: vector<4xf32>, %p: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = vector.transfer_write %v, %t[%c0, %c0] {permutation_map = affine_map<(i, j) -> (i)>} : vector<4xf32>, tensor<8x8xf32>
  %b = vector.transfer_write %w, %a[%c1, %c0] {permutation_map = affine_map<(i, j) -> (i)>} : vector<4xf32>, tensor<8x8xf32>
  %0 = vector.transfer_read %b[%c0, %c0], %p {permutation_map = affine_map<(i, j) -> (i)>} : tensor<8x8xf32>, vector<4xf32>
  return %0 : vector<4xf32>
}

// None of these is known to be in bounds.
// CHECK-LABEL: @bounds(
// CHECK-DAG: [[C0:%.+]] = arith.constant 0 : index
// CHECK-DAG: [[CMINUS1:%.+]] = arith.constant -1 : index
// CHECK-DAG: [[C9223372036854775807:%.+]] = arith.constant 9223372036854775807 : index
// CHECK: [[V0:%.+]] = vector.transfer_read %arg0{{\[}}[[CMINUS1]]], %arg1 :
// CHECK-NEXT: [[V1:%.+]] = vector.transfer_read %arg0{{\[}}[[C9223372036854775807]]], %arg1 :
// CHECK-NEXT: [[V2:%.+]] = vector.transfer_read %arg0{{\[}}[[C0]]], %arg1 :
// CHECK-NEXT: return [[V0]], [[V1]], [[V2]] :
func.func @bounds(%b: memref<8xf32>, %p: f32) -> (vector<4xf32>, vector<4xf32>, vector<[4]xf32>) {
  %c0 = arith.constant 0 : index
  %minus = arith.constant -1 : index
  %largest = arith.constant 9223372036854775807 : index
  %0 = vector.transfer_read %b[%minus], %p : memref<8xf32>, vector<4xf32>
  %1 = vector.transfer_read %b[%largest], %p : memref<8xf32>, vector<4xf32>
  %2 = vector.transfer_read %b[%c0], %p : memref<8xf32>, vector<[4]xf32>
  return %0, %1, %2 : vector<4xf32>, vector<4xf32>, vector<[4]xf32>
}

// A scalable dimension has more lanes than its number says.
// CHECK-LABEL: @scalable(
// CHECK-DAG: [[CST:%.+]] = arith.constant dense<4> : vector<[4]xindex>
// CHECK: [[V0:%.+]] = vector.step :
// CHECK-NEXT: [[V1:%.+]] = vector.shape_cast %arg3 : vector<[8]xi32> to vector<2x[4]xi32>
// CHECK-NEXT: [[V2:%.+]] = vector.reduction <add>, %arg0 :
// CHECK-NEXT: [[V3:%.+]] = vector.insert %arg2, %arg1 [0] :
// CHECK-NEXT: [[V4:%.+]] = vector.extract [[V1]][1, 0] :
// CHECK-NEXT: [[V5:%.+]] = arith.cmpi ult, [[V0]], [[CST]] :
// CHECK-NEXT: return [[V2]], [[V3]], [[V4]], [[V5]] :
func.func @scalable(%one: vector<[1]xi32>, %rows: vector<[1]x4xi32>, %row: vector<4xi32>, %v: vector<[8]xi32>) -> (i32, vector<[1]x4xi32>, i32, vector<[4]xi1>) {
  %four = arith.constant dense<4> : vector<[4]xindex>
  %step = vector.step : vector<[4]xindex>
  %halves = vector.shape_cast %v : vector<[8]xi32> to vector<2x[4]xi32>
  %0 = vector.reduction <add>, %one : vector<[1]xi32> into i32
  %1 = vector.insert %row, %rows [0] : vector<4xi32> into vector<[1]x4xi32>
  %2 = vector.extract %halves[1, 0] : i32 from vector<2x[4]xi32>
  %3 = arith.cmpi ult, %step, %four : vector<[4]xindex>
  return %0, %1, %2, %3 : i32, vector<[1]x4xi32>, i32, vector<[4]xi1>
}

// The lanes are a b a b, and a direct broadcast would give a a b b.
// CHECK-LABEL: @shape_cast_of_broadcast(
// CHECK-NEXT: [[V0:%.+]] = vector.broadcast %arg0 : vector<2x1xi8> to vector<2x2x1xi8>
// CHECK-NEXT: [[V1:%.+]] = vector.shape_cast [[V0]] : vector<2x2x1xi8> to vector<2x2xi8>
// CHECK-NEXT: return [[V1]] :
func.func @shape_cast_of_broadcast(%v: vector<2x1xi8>) -> vector<2x2xi8> {
  %wide = vector.broadcast %v : vector<2x1xi8> to vector<2x2x1xi8>
  %0 = vector.shape_cast %wide : vector<2x2x1xi8> to vector<2x2xi8>
  return %0 : vector<2x2xi8>
}

// The slice starts before the second insert, and reaches into it.
// CHECK-LABEL: @slice_overlaps_insert(
// CHECK-NEXT: [[V0:%.+]] = vector.insert_strided_slice %arg1, %arg0 {offsets = [0], strides = [1]} :
// CHECK-NEXT: [[V1:%.+]] = vector.insert_strided_slice %arg2, [[V0]] {offsets = [2], strides = [1]} :
// CHECK-NEXT: [[V2:%.+]] = vector.extract_strided_slice [[V1]] {offsets = [0], sizes = [4], strides = [1]} : vector<8xi8> to vector<4xi8>
// CHECK-NEXT: return [[V2]] :
func.func @slice_overlaps_insert(%v: vector<8xi8>, %p: vector<4xi8>, %q: vector<2xi8>) -> vector<4xi8> {
  %a = vector.insert_strided_slice %p, %v {offsets = [0], strides = [1]} : vector<4xi8> into vector<8xi8>
  %b = vector.insert_strided_slice %q, %a {offsets = [2], strides = [1]} : vector<2xi8> into vector<8xi8>
  %0 = vector.extract_strided_slice %b {offsets = [0], sizes = [4], strides = [1]} : vector<8xi8> to vector<4xi8>
  return %0 : vector<4xi8>
}

// The rows may differ.
// CHECK-LABEL: @elements_at_dynamic_positions(
// CHECK-NEXT: [[V0:%.+]] = vector.extract %arg0[%arg1, 0] :
// CHECK-NEXT: [[V1:%.+]] = vector.extract %arg0[%arg2, 1] :
// CHECK-NEXT: [[V2:%.+]] = vector.from_elements [[V0]], [[V1]] :
// CHECK-NEXT: return [[V2]] :
func.func @elements_at_dynamic_positions(%v: vector<3x2xi8>, %i: index, %j: index) -> vector<2xi8> {
  %a = vector.extract %v[%i, 0] : i8 from vector<3x2xi8>
  %b = vector.extract %v[%j, 1] : i8 from vector<3x2xi8>
  %0 = vector.from_elements %a, %b : vector<2xi8>
  return %0 : vector<2xi8>
}

// The least index minus the offset would wrap around and set every lane.
// CHECK-LABEL: @slice_of_create_mask(
// CHECK-DAG: [[C4:%.+]] = arith.constant 4 : index
// CHECK-DAG: [[C0:%.+]] = arith.constant 0 : index
// CHECK: [[V0:%.+]] = arith.maxsi %arg0, [[C0]] :
// CHECK-NEXT: [[V1:%.+]] = arith.subi [[V0]], [[C4]] :
// CHECK-NEXT: [[V2:%.+]] = vector.create_mask [[V1]] :
// CHECK-NEXT: return [[V2]] :
func.func @slice_of_create_mask(%n: index) -> vector<4xi1> {
  %m = vector.create_mask %n : vector<8xi1>
  %0 = vector.extract_strided_slice %m {offsets = [4], sizes = [4], strides = [1]} : vector<8xi1> to vector<4xi1>
  return %0 : vector<4xi1>
}

// vector.load takes no such memref, and vector.mask holds no maskedload.
// CHECK-LABEL: @no_invalid_access(
// CHECK-DAG: [[CST:%.+]] = arith.constant dense<true> : vector<4xi1>
// CHECK: [[V0:%.+]] = vector.step :
// CHECK-NEXT: [[V1:%.+]] = vector.maskedload %arg0[%arg2], [[CST]], %arg4 :
// CHECK-NEXT: [[V2:%.+]] = vector.mask %arg3 { vector.gather %arg1[%arg2] {{\[}}[[V0]]], %arg3, %arg4 : memref<8xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32> } :
// CHECK-NEXT: return [[V1]], [[V2]] :
func.func @no_invalid_access(%strided: memref<8xf32, strided<[2]>>, %b: memref<8xf32>, %i: index, %m: vector<4xi1>, %v: vector<4xf32>) -> (vector<4xf32>, vector<4xf32>) {
  %true = arith.constant dense<true> : vector<4xi1>
  %step = vector.step : vector<4xindex>
  %0 = vector.maskedload %strided[%i], %true, %v : memref<8xf32, strided<[2]>>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %1 = vector.mask %m { vector.gather %b[%i] [%step], %m, %v : memref<8xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %0, %1 : vector<4xf32>, vector<4xf32>
}

// No constant has a poison lane, and a huge splat is not spelled out.
// CHECK-LABEL: @constants_left_alone(
// CHECK-DAG: [[CST:%.+]] = arith.constant dense<[1, 2]> : vector<2xi8>
// CHECK-DAG: [[CST_0:%.+]] = arith.constant dense<0> : vector<1000000000xi8>
// CHECK-DAG: [[V0:%.+]] = ub.poison : i8
// CHECK-DAG: [[C1_I8:%.+]] = arith.constant 1 : i8
// CHECK: [[V1:%.+]] = vector.insert [[V0]], [[CST]] [0] :
// CHECK-NEXT: [[V2:%.+]] = vector.insert [[C1_I8]], [[CST_0]] [0] :
// CHECK-NEXT: return [[V1]], [[V2]] :
func.func @constants_left_alone() -> (vector<2xi8>, vector<1000000000xi8>) {
  %small = arith.constant dense<[1, 2]> : vector<2xi8>
  %huge = arith.constant dense<0> : vector<1000000000xi8>
  %poison = ub.poison : i8
  %c1 = arith.constant 1 : i8
  %0 = vector.insert %poison, %small [0] : i8 into vector<2xi8>
  %1 = vector.insert %c1, %huge [0] : i8 into vector<1000000000xi8>
  return %0, %1 : vector<2xi8>, vector<1000000000xi8>
}

// RUN: on-all-devices --canonicalize %s | FileCheck %s

// CHECK-LABEL: @insert(
// CHECK-NEXT: [[V0:%.+]] = vector.broadcast %arg2 : i8 to vector<4xi8>
// CHECK-NEXT: return %arg1, [[V0]], %arg0 :
func.func @insert(%v: vector<4xi8>, %w: vector<4xi8>, %x: i8) -> (vector<4xi8>, vector<4xi8>, vector<4xi8>) {
  %small = vector.broadcast %x : i8 to vector<2xi8>
  %large = vector.broadcast %x : i8 to vector<4xi8>
  %part = vector.extract_strided_slice %v {offsets = [1], sizes = [2], strides = [1]} : vector<4xi8> to vector<2xi8>
  %0 = vector.insert_strided_slice %w, %v {offsets = [0], strides = [1]} : vector<4xi8> into vector<4xi8>
  %1 = vector.insert_strided_slice %small, %large {offsets = [1], strides = [1]} : vector<2xi8> into vector<4xi8>
  %2 = vector.insert_strided_slice %part, %v {offsets = [1], strides = [1]} : vector<2xi8> into vector<4xi8>
  return %0, %1, %2 : vector<4xi8>, vector<4xi8>, vector<4xi8>
}

// CHECK-LABEL: @constants(
// CHECK-DAG: [[CST:%.+]] = arith.constant dense<{{\[\[}}3], [6]]> : vector<2x1xi8>
// CHECK-DAG: [[CST_0:%.+]] = arith.constant dense<{{\[\[}}1, 2, 3], [4, 8, 9]]> : vector<2x3xi8>
// CHECK: return [[CST_0]], [[CST]] :
func.func @constants() -> (vector<2x3xi8>, vector<2x1xi8>) {
  %whole = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
  %part = arith.constant dense<[8, 9]> : vector<2xi8>
  %0 = vector.insert_strided_slice %part, %whole {offsets = [1, 1], strides = [1]} : vector<2xi8> into vector<2x3xi8>
  %1 = vector.extract_strided_slice %whole {offsets = [0, 2], sizes = [2, 1], strides = [1, 1]} : vector<2x3xi8> to vector<2x1xi8>
  return %0, %1 : vector<2x3xi8>, vector<2x1xi8>
}

// CHECK-LABEL: @extract_of_inserts(
// CHECK-NEXT: [[V0:%.+]] = vector.extract_strided_slice %arg1 {offsets = [1], sizes = [2], strides = [1]} : vector<3xi8> to vector<2xi8>
// CHECK-NEXT: return [[V0]], %arg2 :
func.func @extract_of_inserts(%v: vector<8xi8>, %p: vector<3xi8>, %q: vector<2xi8>) -> (vector<2xi8>, vector<2xi8>) {
  %a = vector.insert_strided_slice %p, %v {offsets = [1], strides = [1]} : vector<3xi8> into vector<8xi8>
  %b = vector.insert_strided_slice %q, %a {offsets = [4], strides = [1]} : vector<2xi8> into vector<8xi8>
  %0 = vector.extract_strided_slice %b {offsets = [2], sizes = [2], strides = [1]} : vector<8xi8> to vector<2xi8>
  %1 = vector.extract_strided_slice %b {offsets = [4], sizes = [2], strides = [1]} : vector<8xi8> to vector<2xi8>
  return %0, %1 : vector<2xi8>, vector<2xi8>
}

// CHECK-LABEL: @masks(
// CHECK-DAG: [[C1:%.+]] = arith.constant 1 : index
// CHECK-DAG: [[CST:%.+]] = arith.constant dense<false> : vector<2x4xi1>
// CHECK: [[V0:%.+]] = vector.constant_mask [1, 2] :
// CHECK-NEXT: [[V1:%.+]] = vector.create_mask [[C1]], %arg0 :
// CHECK-NEXT: return [[V0]], [[CST]], [[V1]] :
func.func @masks(%n: index) -> (vector<2x4xi1>, vector<2x4xi1>, vector<2x4xi1>) {
  %c3 = arith.constant 3 : index
  %constant = vector.constant_mask [3, 2] : vector<6x4xi1>
  %created = vector.create_mask %c3, %n : vector<6x4xi1>
  %0 = vector.extract_strided_slice %constant {offsets = [2], sizes = [2], strides = [1]} : vector<6x4xi1> to vector<2x4xi1>
  %1 = vector.extract_strided_slice %constant {offsets = [4], sizes = [2], strides = [1]} : vector<6x4xi1> to vector<2x4xi1>
  %2 = vector.extract_strided_slice %created {offsets = [2, 0], sizes = [2, 4], strides = [1, 1]} : vector<6x4xi1> to vector<2x4xi1>
  return %0, %1, %2 : vector<2x4xi1>, vector<2x4xi1>, vector<2x4xi1>
}

// CHECK-LABEL: @broadcast(
// CHECK-NEXT: [[V0:%.+]] = vector.broadcast %arg0 : vector<1x4xi8> to vector<2x2x4xi8>
// CHECK-NEXT: [[V1:%.+]] = vector.extract_strided_slice %arg0 {offsets = [0, 1], sizes = [1, 2], strides = [1, 1]} : vector<1x4xi8> to vector<1x2xi8>
// CHECK-NEXT: [[V2:%.+]] = vector.broadcast [[V1]] : vector<1x2xi8> to vector<2x2x2xi8>
// CHECK-NEXT: return [[V0]], [[V2]] :
func.func @broadcast(%v: vector<1x4xi8>) -> (vector<2x2x4xi8>, vector<2x2x2xi8>) {
  %wide = vector.broadcast %v : vector<1x4xi8> to vector<3x5x4xi8>
  %0 = vector.extract_strided_slice %wide {offsets = [1, 3], sizes = [2, 2], strides = [1, 1]} : vector<3x5x4xi8> to vector<2x2x4xi8>
  %1 = vector.extract_strided_slice %wide {offsets = [1, 3, 1], sizes = [2, 2, 2], strides = [1, 1, 1]} : vector<3x5x4xi8> to vector<2x2x2xi8>
  return %0, %1 : vector<2x2x4xi8>, vector<2x2x2xi8>
}

// CHECK-LABEL: @contiguous(
// CHECK-NEXT: [[V0:%.+]] = vector.extract %arg0[2, 0] :
// CHECK-NEXT: [[V1:%.+]] = vector.shape_cast [[V0]] : vector<4xi8> to vector<1x1x4xi8>
// CHECK-NEXT: return [[V1]] :
func.func @contiguous(%v: vector<3x1x4xi8>) -> vector<1x1x4xi8> {
  %0 = vector.extract_strided_slice %v {offsets = [2, 0, 0], sizes = [1, 1, 4], strides = [1, 1, 1]} : vector<3x1x4xi8> to vector<1x1x4xi8>
  return %0 : vector<1x1x4xi8>
}

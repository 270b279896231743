// RUN: on-all-devices --canonicalize %s | FileCheck %s

// CHECK-LABEL: @broadcast(
// CHECK-DAG: [[CST:%.+]] = arith.constant dense<1.000000e+00> : vector<[4]xf32>
// CHECK: [[V0:%.+]] = vector.broadcast %arg0 : vector<4xf32> to vector<2x4xf32>
// CHECK-NEXT: [[V1:%.+]] = vector.broadcast %arg0 : vector<4xf32> to vector<3x2x4xf32>
// CHECK-NEXT: return %arg0, [[V0]], [[V1]], [[CST]] :
func.func @broadcast(%v: vector<4xf32>) -> (vector<4xf32>, vector<2x4xf32>, vector<3x2x4xf32>, vector<[4]xf32>) {
  %one = arith.constant 1.0 : f32
  %cast = vector.shape_cast %v : vector<4xf32> to vector<1x4xf32>
  %0 = vector.broadcast %v : vector<4xf32> to vector<4xf32>
  %1 = vector.broadcast %cast : vector<1x4xf32> to vector<2x4xf32>
  %2 = vector.broadcast %1 : vector<2x4xf32> to vector<3x2x4xf32>
  %3 = vector.broadcast %one : f32 to vector<[4]xf32>
  return %0, %1, %2, %3 : vector<4xf32>, vector<2x4xf32>, vector<3x2x4xf32>, vector<[4]xf32>
}

// CHECK-LABEL: @shape_cast(
// CHECK-DAG: [[CST:%.+]] = arith.constant dense<{{\[\[}}1, 2], [3, 4]]> : vector<2x2xi8>
// CHECK: [[V0:%.+]] = vector.shape_cast %arg0 : vector<1x4xi8> to vector<2x2xi8>
// CHECK-NEXT: return %arg0, [[V0]], [[CST]] :
func.func @shape_cast(%v: vector<1x4xi8>) -> (vector<1x4xi8>, vector<2x2xi8>, vector<2x2xi8>) {
  %dense = arith.constant dense<[1, 2, 3, 4]> : vector<4xi8>
  %flat = vector.shape_cast %v : vector<1x4xi8> to vector<4xi8>
  %column = vector.transpose %v, [1, 0] : vector<1x4xi8> to vector<4x1xi8>
  %0 = vector.shape_cast %flat : vector<4xi8> to vector<1x4xi8>
  %1 = vector.shape_cast %column : vector<4x1xi8> to vector<2x2xi8>
  %2 = vector.shape_cast %dense : vector<4xi8> to vector<2x2xi8>
  return %0, %1, %2 : vector<1x4xi8>, vector<2x2xi8>, vector<2x2xi8>
}

// CHECK-LABEL: @shape_cast_of_broadcast(
// CHECK-NEXT: [[V0:%.+]] = vector.shape_cast %arg0 : vector<4xi8> to vector<2x2xi8>
// CHECK-NEXT: [[V1:%.+]] = vector.broadcast %arg0 : vector<4xi8> to vector<6x4xi8>
// CHECK-NEXT: return %arg0, [[V0]], [[V1]] :
func.func @shape_cast_of_broadcast(%v: vector<4xi8>) -> (vector<4xi8>, vector<2x2xi8>, vector<6x4xi8>) {
  %row = vector.broadcast %v : vector<4xi8> to vector<1x4xi8>
  %wide = vector.broadcast %v : vector<4xi8> to vector<2x3x4xi8>
  %0 = vector.shape_cast %row : vector<1x4xi8> to vector<4xi8>
  %1 = vector.shape_cast %row : vector<1x4xi8> to vector<2x2xi8>
  %2 = vector.shape_cast %wide : vector<2x3x4xi8> to vector<6x4xi8>
  return %0, %1, %2 : vector<4xi8>, vector<2x2xi8>, vector<6x4xi8>
}

// CHECK-LABEL: @transpose(
// CHECK-DAG: [[CST:%.+]] = arith.constant dense<5> : vector<3x2xi8>
// CHECK: [[V0:%.+]] = vector.transpose %arg0, [2, 0, 1] :
// CHECK-NEXT: [[V1:%.+]] = vector.shape_cast %arg1 : vector<4xi8> to vector<4x1xi8>
// CHECK-NEXT: return [[CST]], %arg0, [[V0]], [[V1]] :
func.func @transpose(%v: vector<2x3x4xi8>, %w: vector<4xi8>) -> (vector<3x2xi8>, vector<2x3x4xi8>, vector<4x2x3xi8>, vector<4x1xi8>) {
  %splat = arith.constant dense<5> : vector<2x3xi8>
  %once = vector.transpose %v, [1, 2, 0] : vector<2x3x4xi8> to vector<3x4x2xi8>
  %row = vector.shape_cast %w : vector<4xi8> to vector<1x4xi8>
  %0 = vector.transpose %splat, [1, 0] : vector<2x3xi8> to vector<3x2xi8>
  %1 = vector.transpose %v, [0, 1, 2] : vector<2x3x4xi8> to vector<2x3x4xi8>
  %2 = vector.transpose %once, [1, 2, 0] : vector<3x4x2xi8> to vector<4x2x3xi8>
  %3 = vector.transpose %row, [1, 0] : vector<1x4xi8> to vector<4x1xi8>
  return %0, %1, %2, %3 : vector<3x2xi8>, vector<2x3x4xi8>, vector<4x2x3xi8>, vector<4x1xi8>
}

// CHECK-LABEL: @transpose_of_parts(
// CHECK-NEXT: [[V0:%.+]] = vector.broadcast %arg2 : vector<4xi8> to vector<2x3x4xi8>
// CHECK-NEXT: [[V1:%.+]] = vector.from_elements %arg0, %arg0, %arg1, %arg0 :
// CHECK-NEXT: [[V2:%.+]] = vector.broadcast %arg2 : vector<4xi8> to vector<3x2x4xi8>
// CHECK-NEXT: [[V3:%.+]] = vector.transpose [[V0]], [0, 2, 1] :
// CHECK-NEXT: return [[V1]], [[V2]], [[V3]] :
func.func @transpose_of_parts(%x: i8, %y: i8, %w: vector<4xi8>) -> (vector<2x2xi8>, vector<3x2x4xi8>, vector<2x4x3xi8>) {
  %square = vector.from_elements %x, %y, %x, %x : vector<2x2xi8>
  %wide = vector.broadcast %w : vector<4xi8> to vector<2x3x4xi8>
  %0 = vector.transpose %square, [1, 0] : vector<2x2xi8> to vector<2x2xi8>
  %1 = vector.transpose %wide, [1, 0, 2] : vector<2x3x4xi8> to vector<3x2x4xi8>
  %2 = vector.transpose %wide, [0, 2, 1] : vector<2x3x4xi8> to vector<2x4x3xi8>
  return %0, %1, %2 : vector<2x2xi8>, vector<3x2x4xi8>, vector<2x4x3xi8>
}

// CHECK-LABEL: @bitcast(
// CHECK-DAG: [[CST:%.+]] = arith.constant dense<2.00390625> : vector<2xf32>
// CHECK-DAG: [[CST_0:%.+]] = arith.constant dense<-136112946768375385385349842972707284583> : vector<1xi128>
// CHECK: [[V0:%.+]] = vector.bitcast %arg0 : vector<2xi32> to vector<4xf16>
// CHECK-NEXT: return %arg0, [[V0]], [[CST_0]], [[CST]] :
func.func @bitcast(%v: vector<2xi32>) -> (vector<2xi32>, vector<4xf16>, vector<1xi128>, vector<2xf32>) {
  %nibbles = arith.constant dense<9> : vector<32xi4>
  %halves = arith.constant dense<2.0> : vector<4xf16>
  %bytes = vector.bitcast %v : vector<2xi32> to vector<8xi8>
  %0 = vector.bitcast %bytes : vector<8xi8> to vector<2xi32>
  %1 = vector.bitcast %bytes : vector<8xi8> to vector<4xf16>
  %2 = vector.bitcast %nibbles : vector<32xi4> to vector<1xi128>
  %3 = vector.bitcast %halves : vector<4xf16> to vector<2xf32>
  return %0, %1, %2, %3 : vector<2xi32>, vector<4xf16>, vector<1xi128>, vector<2xf32>
}

// CHECK-LABEL: @shuffle(
// CHECK-NEXT: [[V0:%.+]] = vector.interleave %arg0, %arg1 :
// CHECK-NEXT: [[V1:%.+]] = vector.broadcast %arg3 : vector<i8> to vector<1xi8>
// CHECK-NEXT: return %arg1, [[V0]], [[V1]] :
func.func @shuffle(%a: vector<2xi8>, %b: vector<2xi8>, %p: vector<i8>, %q: vector<i8>) -> (vector<2xi8>, vector<4xi8>, vector<1xi8>) {
  %0 = vector.shuffle %a, %b [2, 3] : vector<2xi8>, vector<2xi8>
  %1 = vector.shuffle %a, %b [0, 2, 1, 3] : vector<2xi8>, vector<2xi8>
  %2 = vector.shuffle %p, %q [1] : vector<i8>, vector<i8>
  return %0, %1, %2 : vector<2xi8>, vector<4xi8>, vector<1xi8>
}

// CHECK-LABEL: @shuffle_of_known_lanes(
// CHECK-DAG: [[CST:%.+]] = arith.constant dense<[2, 1, 1, 1]> : vector<4xi8>
// CHECK: [[V0:%.+]] = vector.broadcast %arg0 : i8 to vector<3xi8>
// CHECK-NEXT: return [[CST]], [[V0]] :
func.func @shuffle_of_known_lanes(%x: i8) -> (vector<4xi8>, vector<3xi8>) {
  %dense = arith.constant dense<[1, 2]> : vector<2xi8>
  %poison = ub.poison : vector<2xi8>
  %splat = vector.broadcast %x : i8 to vector<2xi8>
  %0 = vector.shuffle %poison, %dense [3, -1, 0, 2] : vector<2xi8>, vector<2xi8>
  %1 = vector.shuffle %splat, %splat [3, 0, 1] : vector<2xi8>, vector<2xi8>
  return %0, %1 : vector<4xi8>, vector<3xi8>
}

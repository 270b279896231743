// RUN: on-all-devices --canonicalize %s | FileCheck %s

// CHECK-LABEL: @positions(
// CHECK-DAG: [[V0:%.+]] = ub.poison : f32
// CHECK-DAG: [[C4:%.+]] = arith.constant 4 : index
// CHECK: [[V1:%.+]] = vector.extract %arg0[1, 3] :
// CHECK-NEXT: [[V2:%.+]] = vector.extract %arg0[1, [[C4]]] :
// CHECK-NEXT: return %arg0, [[V1]], [[V2]], [[V0]] :
func.func @positions(%v: vector<2x4xf32>) -> (vector<2x4xf32>, f32, f32, f32) {
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %all = vector.extract %v[] : vector<2x4xf32> from vector<2x4xf32>
  %inside = vector.extract %v[1, %c3] : f32 from vector<2x4xf32>
  %outside = vector.extract %v[1, %c4] : f32 from vector<2x4xf32>
  %poison = vector.extract %v[-1, 0] : f32 from vector<2x4xf32>
  return %all, %inside, %outside, %poison : vector<2x4xf32>, f32, f32, f32
}

// CHECK-LABEL: @constants(
// CHECK-DAG: [[V0:%.+]] = ub.poison : f32
// CHECK-DAG: [[CST:%.+]] = arith.constant 1.500000e+00 : f32
// CHECK-DAG: [[CMINUS4_I8:%.+]] = arith.constant -4 : i8
// CHECK-DAG: [[CST_0:%.+]] = arith.constant dense<[3, -4]> : vector<2xi8>
// CHECK-DAG: [[CST_1:%.+]] = arith.constant dense<{{\[\[}}1, 2], [3, -4]]> : vector<2x2xi8>
// CHECK: [[V1:%.+]] = "test.source"() :
// CHECK-NEXT: [[V2:%.+]] = vector.extract [[CST_1]][%arg0, 1] :
// CHECK-NEXT: [[V3:%.+]] = vector.extract [[V1]][0] :
// CHECK-NEXT: return [[CST_0]], [[CMINUS4_I8]], [[V2]], [[CST]], [[V0]], [[V3]] :
func.func @constants(%i: index) -> (vector<2xi8>, i8, i8, f32, f32, si8) {
  %dense = arith.constant dense<[[1, 2], [3, -4]]> : vector<2x2xi8>
  %huge = arith.constant dense<1.5> : vector<1000000x1000000xf32>
  %poison = ub.poison : vector<4xf32>
  %signed = "test.source"() : () -> vector<2xsi8>
  %0 = vector.extract %dense[1] : vector<2xi8> from vector<2x2xi8>
  %1 = vector.extract %dense[1, 1] : i8 from vector<2x2xi8>
  %2 = vector.extract %dense[%i, 1] : i8 from vector<2x2xi8>
  %3 = vector.extract %huge[%i, 999999] : f32 from vector<1000000x1000000xf32>
  %4 = vector.extract %poison[%i] : f32 from vector<4xf32>
  %5 = vector.extract %signed[0] : si8 from vector<2xsi8>
  return %0, %1, %2, %3, %4, %5 : vector<2xi8>, i8, i8, f32, f32, si8
}

// CHECK-LABEL: @extracts(
// CHECK-NEXT: [[V0:%.+]] = vector.extract %arg0[1] :
// CHECK-NEXT: [[V1:%.+]] = vector.extract %arg0[1, 2, 3] :
// CHECK-NEXT: [[V2:%.+]] = vector.extract [[V0]][%arg1, 3] :
// CHECK-NEXT: return [[V1]], [[V2]] :
func.func @extracts(%v: vector<2x3x4xf32>, %i: index) -> (f32, f32) {
  %plane = vector.extract %v[1] : vector<3x4xf32> from vector<2x3x4xf32>
  %0 = vector.extract %plane[2, 3] : f32 from vector<3x4xf32>
  %1 = vector.extract %plane[%i, 3] : f32 from vector<3x4xf32>
  return %0, %1 : f32, f32
}

// CHECK-LABEL: @inserts(
// CHECK-NEXT: [[V0:%.+]] = vector.insert %arg1, %arg0 [0] :
// CHECK-NEXT: [[V1:%.+]] = vector.insert %arg2, [[V0]] [1, 2] :
// CHECK-NEXT: [[V2:%.+]] = vector.extract %arg1[1] :
// CHECK-NEXT: [[V3:%.+]] = vector.extract %arg0[2, 0] :
// CHECK-NEXT: [[V4:%.+]] = vector.extract [[V1]][1] :
// CHECK-NEXT: return %arg2, [[V2]], [[V3]], [[V4]] :
func.func @inserts(%v: vector<3x3xf32>, %row: vector<3xf32>, %x: f32) -> (f32, f32, f32, vector<3xf32>) {
  %a = vector.insert %row, %v [0] : vector<3xf32> into vector<3x3xf32>
  %b = vector.insert %x, %a [1, 2] : f32 into vector<3x3xf32>
  %t = vector.transpose %b, [1, 0] : vector<3x3xf32> to vector<3x3xf32>
  %0 = vector.extract %t[2, 1] : f32 from vector<3x3xf32>
  %1 = vector.extract %t[1, 0] : f32 from vector<3x3xf32>
  %2 = vector.extract %t[0, 2] : f32 from vector<3x3xf32>
  %3 = vector.extract %b[1] : vector<3xf32> from vector<3x3xf32>
  return %0, %1, %2, %3 : f32, f32, f32, vector<3xf32>
}

// CHECK-LABEL: @dynamic_insert_may_hit(
// CHECK-NEXT: [[V0:%.+]] = vector.insert %arg1, %arg0 [%arg2] :
// CHECK-NEXT: [[V1:%.+]] = vector.extract [[V0]][1] :
// CHECK-NEXT: return [[V1]] :
func.func @dynamic_insert_may_hit(%v: vector<4xf32>, %x: f32, %i: index) -> f32 {
  %a = vector.insert %x, %v [%i] : f32 into vector<4xf32>
  %0 = vector.extract %a[1] : f32 from vector<4xf32>
  return %0 : f32
}

// CHECK-LABEL: @broadcasts(
// CHECK-NEXT: [[V0:%.+]] = vector.broadcast %arg0 : f32 to vector<4xf32>
// CHECK-NEXT: [[V1:%.+]] = vector.extract %arg1[0, %arg2] :
// CHECK-NEXT: return %arg0, [[V0]], [[V1]] :
func.func @broadcasts(%x: f32, %v: vector<1x4xf32>, %i: index) -> (f32, vector<4xf32>, f32) {
  %splat = vector.broadcast %x : f32 to vector<2x4xf32>
  %wide = vector.broadcast %v : vector<1x4xf32> to vector<2x3x4xf32>
  %0 = vector.extract %splat[1, %i] : f32 from vector<2x4xf32>
  %1 = vector.extract %splat[1] : vector<4xf32> from vector<2x4xf32>
  %2 = vector.extract %wide[1, 2, %i] : f32 from vector<2x3x4xf32>
  return %0, %1, %2 : f32, vector<4xf32>, f32
}

// CHECK-LABEL: @shuffle(
// CHECK-DAG: [[V0:%.+]] = ub.poison : f32
// CHECK: [[V1:%.+]] = vector.extract %arg1[1] :
// CHECK-NEXT: return [[V1]], [[V0]] :
func.func @shuffle(%a: vector<4xf32>, %b: vector<2xf32>) -> (f32, f32) {
  %s = vector.shuffle %a, %b [5, -1, 2] : vector<4xf32>, vector<2xf32>
  %0 = vector.extract %s[0] : f32 from vector<3xf32>
  %1 = vector.extract %s[1] : f32 from vector<3xf32>
  return %0, %1 : f32, f32
}

// CHECK-LABEL: @shape_casts(
// CHECK-NEXT: [[V0:%.+]] = vector.extract %arg0[4] :
// CHECK-NEXT: [[V1:%.+]] = vector.shape_cast %arg0 : vector<6x2xf32> to vector<12xf32>
// CHECK-NEXT: return [[V0]], [[V1]] :
func.func @shape_casts(%v: vector<6x2xf32>) -> (vector<2xf32>, vector<12xf32>) {
  %a = vector.shape_cast %v : vector<6x2xf32> to vector<2x3x2xf32>
  %b = vector.shape_cast %v : vector<6x2xf32> to vector<1x12xf32>
  %0 = vector.extract %a[1, 1] : vector<2xf32> from vector<2x3x2xf32>
  %1 = vector.extract %b[0] : vector<12xf32> from vector<1x12xf32>
  return %0, %1 : vector<2xf32>, vector<12xf32>
}

// CHECK-LABEL: @slices(
// CHECK-NEXT: [[V0:%.+]] = vector.extract %arg0[5] :
// CHECK-NEXT: [[V1:%.+]] = vector.extract %arg1[1] :
// CHECK-NEXT: return [[V0]], [[V1]] :
func.func @slices(%v: vector<8xf32>, %p: vector<2xf32>, %q: vector<2xf32>) -> (f32, f32) {
  %s = vector.extract_strided_slice %v {offsets = [3], sizes = [4], strides = [1]} : vector<8xf32> to vector<4xf32>
  %a = vector.insert_strided_slice %p, %v {offsets = [2], strides = [1]} : vector<2xf32> into vector<8xf32>
  %b = vector.insert_strided_slice %q, %a {offsets = [4], strides = [1]} : vector<2xf32> into vector<8xf32>
  %0 = vector.extract %s[2] : f32 from vector<4xf32>
  %1 = vector.extract %b[3] : f32 from vector<8xf32>
  return %0, %1 : f32, f32
}

// CHECK-LABEL: @elements(
// CHECK-NEXT: [[V0:%.+]] = vector.from_elements %arg2, %arg0 :
// CHECK-NEXT: return %arg1, [[V0]] :
func.func @elements(%a: f32, %b: f32, %c: f32) -> (f32, vector<2xf32>) {
  %v = vector.from_elements %a, %b, %c, %a : vector<2x2xf32>
  %0 = vector.extract %v[0, 1] : f32 from vector<2x2xf32>
  %1 = vector.extract %v[1] : vector<2xf32> from vector<2x2xf32>
  return %0, %1 : f32, vector<2xf32>
}

// CHECK-LABEL: @create_mask(
// CHECK-DAG: [[CST:%.+]] = arith.constant dense<false> : vector<4xi1>
// CHECK-DAG: [[C2:%.+]] = arith.constant 2 : index
// CHECK: [[V0:%.+]] = vector.create_mask [[C2]], %arg0 :
// CHECK-NEXT: [[V1:%.+]] = vector.create_mask %arg0 :
// CHECK-NEXT: [[V2:%.+]] = vector.extract [[V0]][%arg1] :
// CHECK-NEXT: return [[V1]], [[CST]], [[V2]] :
func.func @create_mask(%n: index, %i: index) -> (vector<4xi1>, vector<4xi1>, vector<4xi1>) {
  %c2 = arith.constant 2 : index
  %m = vector.create_mask %c2, %n : vector<3x4xi1>
  %0 = vector.extract %m[1] : vector<4xi1> from vector<3x4xi1>
  %1 = vector.extract %m[2] : vector<4xi1> from vector<3x4xi1>
  %2 = vector.extract %m[%i] : vector<4xi1> from vector<3x4xi1>
  return %0, %1, %2 : vector<4xi1>, vector<4xi1>, vector<4xi1>
}

// CHECK-LABEL: @one_lane_for_a_scalar(
// CHECK-DAG: [[CST:%.+]] = arith.constant dense<2.000000e+00> : vector<1xf32>
// CHECK: [[V0:%.+]] = vector.extract %arg0[1] :
// CHECK-NEXT: return [[CST]], [[V0]] :
func.func @one_lane_for_a_scalar(%v: vector<4xf32>) -> (vector<1xf32>, vector<1xf32>) {
  %c = arith.constant dense<[1.0, 2.0]> : vector<2xf32>
  %0 = vector.extract %c[1] : vector<1xf32> from vector<2xf32>
  %1 = vector.extract %v[1] : vector<1xf32> from vector<4xf32>
  return %0, %1 : vector<1xf32>, vector<1xf32>
}

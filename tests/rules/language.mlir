// RUN: on-all-devices --canonicalize --rules=%S/Inputs/mine.rules %s | FileCheck %s
// RUN: wavefold-opt --rules=%S/Inputs/mine.rules --list-rules | grep -x 'pattern arith.ori/absorb'
// RUN: wavefold-opt --statistics --canonicalize --rules=%S/Inputs/mine.rules %s 2>&1 >/dev/null | grep ' 4 arith.ori/absorb'
// RUN: wavefold-opt --canonicalize=disable-patterns=absorb --rules=%S/Inputs/mine.rules %s | grep -c arith.ori | grep -x 5
// RUN: wavefold-opt --single-fold --rules=%S/Inputs/mine.rules %s | grep -c arith.ori | grep -x 5
//
// As Windows saves it:
// RUN: (printf '\xef\xbb\xbf'; sed 's/$/\r/' %S/Inputs/mine.rules) > %t.rules
// RUN: wavefold-opt --canonicalize --rules=%t.rules %s | FileCheck %s

// CHECK-LABEL: @commutes
// CHECK-NOT: arith.ori
// CHECK: return %arg0, %arg0, %arg1, %arg1
func.func @commutes(%x: i32, %y: i32) -> (i32, i32, i32, i32) {
  %a = arith.andi %x, %y : i32
  %0 = arith.ori %x, %a : i32
  %1 = arith.ori %a, %x : i32
  %2 = arith.ori %y, %a : i32
  %3 = arith.ori %a, %y : i32
  return %0, %1, %2, %3 : i32, i32, i32, i32
}

// CHECK-LABEL: @other_operand
// CHECK: arith.ori
func.func @other_operand(%x: i32, %y: i32, %z: i32) -> i32 {
  %a = arith.andi %x, %y : i32
  %0 = arith.ori %z, %a : i32
  return %0 : i32
}

// CHECK-LABEL: @constants
// CHECK-DAG: %[[THREE:.*]] = arith.constant dense<3> : vector<4xi32>
// CHECK-DAG: %[[MASK:.*]] = arith.constant 4 : i128
// CHECK-DAG: %[[HALF:.*]] = arith.constant 5.000000e-01 : f16
// CHECK: arith.shli %arg0, %[[THREE]]
// CHECK: arith.muli %arg0
// CHECK: arith.andi %arg1, %[[MASK]]
// CHECK: arith.mulf %arg2, %[[HALF]] fastmath<nnan>
func.func @constants(%v: vector<4xi32>, %w: i128, %f: f16) -> (vector<4xi32>, vector<4xi32>, i128, f16) {
  %eight = arith.constant dense<8> : vector<4xi32>
  %six = arith.constant dense<6> : vector<4xi32>
  %c6 = arith.constant 6 : i128
  %c12 = arith.constant 12 : i128
  %two = arith.constant 2.0 : f16
  %0 = arith.muli %eight, %v : vector<4xi32>
  %1 = arith.muli %v, %six : vector<4xi32>
  %a = arith.andi %w, %c6 : i128
  %2 = arith.andi %c12, %a : i128
  %3 = arith.divf %f, %two fastmath<nnan> : f16
  return %0, %1, %2, %3 : vector<4xi32>, vector<4xi32>, i128, f16
}

// The second would need an extension from i16 to i12, which is not valid.
// CHECK-LABEL: @types
// CHECK: %[[SUM:.*]] = arith.addi %{{.*}}, %c7_i16 : i16
// CHECK-NEXT: arith.extsi %[[SUM]] : i16 to i32
// CHECK: arith.addi %{{.*}}, %c7_i12 overflow<nsw> : i12
func.func @types(%x: i8) -> (i32, i12) {
  %c32 = arith.constant 7 : i32
  %c12 = arith.constant 7 : i12
  %a = arith.extsi %x : i8 to i32
  %0 = arith.addi %a, %c32 overflow<nsw, nuw> : i32
  %b = arith.extsi %x : i8 to i12
  %1 = arith.addi %b, %c12 overflow<nsw> : i12
  return %0, %1 : i32, i12
}

// CHECK-LABEL: @second_result
// CHECK: %[[LOW:.*]] = arith.subi
// CHECK: return %[[LOW]], %c9_i8, %false
func.func @second_result(%x: i8) -> (i8, i8, i1) {
  %c2 = arith.constant 2 : i8
  %c5 = arith.constant 5 : i8
  %c0 = arith.constant 0 : i32
  %low, %high = arith.mului_extended %x, %c2 : i8
  %0 = arith.subi %low, %c5 : i8
  %1 = arith.subi %high, %c5 : i8
  %e = arith.extui %x : i8 to i32
  %2 = arith.cmpi slt, %e, %c0 : i32
  return %0, %1, %2 : i8, i8, i1
}

// CHECK-LABEL: @memory
// CHECK: memref.load %arg0[%arg2] {alignment = 16 : i64, kept}
// CHECK: memref.load %arg0[%arg2] {alignment = 4 : i64}
// CHECK: memref.store %{{.*}}, %arg1[%arg2, %arg2] : memref<2x8xf32>
func.func @memory(%m: memref<4xf32>, %n: memref<2x8xf32>, %i: index) -> f32 {
  %0 = memref.load %m[%i] {kept} : memref<4xf32>
  %1 = memref.load %m[%i] {alignment = 4} : memref<4xf32>
  %v = vector.broadcast %1 : f32 to vector<1xf32>
  vector.store %v, %n[%i, %i] : memref<2x8xf32>, vector<1xf32>
  return %0 : f32
}

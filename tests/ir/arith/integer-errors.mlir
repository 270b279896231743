// RUN: not wavefold-opt --split-input-file %s 2>&1 | FileCheck %s

// CHECK: error: 'arith.extui' op has operand and result types that are cast incompatible
func.func @f(%x: i8) {
  %0 = arith.extui %x : i8 to i8
  return
}

// -----

// CHECK: error: 'arith.trunci' op has operand and result types that are cast incompatible
func.func @f(%x: i8) {
  %0 = arith.trunci %x : i8 to i16
  return
}

// -----

// CHECK: error: 'arith.index_cast' op has operand and result types that are cast incompatible
func.func @f(%x: i8) {
  %0 = arith.index_cast %x : i8 to i16
  return
}

// -----

// CHECK: error: 'arith.index_castui' op has operand and result types that are cast incompatible
func.func @f(%x: index) {
  %0 = arith.index_castui %x : index to f32
  return
}

// -----

// CHECK: error: 'arith.bitcast' op has operand and result types that are cast incompatible
func.func @f(%x: f32) {
  %0 = arith.bitcast %x : f32 to i16
  return
}

// -----

// CHECK: error: 'arith.bitcast' op has operand and result types that are cast incompatible
func.func @f(%x: index) {
  %0 = arith.bitcast %x : index to i64
  return
}

// -----

// CHECK: error: 'arith.extsi' op requires the same shape
func.func @f(%x: vector<2xi8>) {
  %0 = arith.extsi %x : vector<2xi8> to vector<3xi16>
  return
}

// -----

// CHECK: error: 'arith.extsi' op requires the same shape
func.func @f(%x: vector<2xi8>) {
  %0 = arith.extsi %x : vector<2xi8> to tensor<2xi16>
  return
}

// -----

// CHECK: error: 'arith.bitcast' op requires the same shape
func.func @f(%x: vector<1xi32>) {
  %0 = arith.bitcast %x : vector<1xi32> to f32
  return
}

// -----

// CHECK: error: 'arith.select' op expects a condition of i1
func.func @f(%x: vector<2xi1>, %y: vector<3xi8>) {
  %0 = arith.select %x, %y, %y : vector<2xi1>, vector<3xi8>
  return
}

// -----

// CHECK: error: 'arith.constant' op integer return type must be signless
func.func @f(%x: i8) {
  %0 = arith.constant 1 : ui8
  return
}

// RUN: not wavefold-opt --split-input-file %s 2>&1 | FileCheck %s

// CHECK: 'complex.constant' op needs two numbers of the type of its parts
%0 = complex.constant [1.0 : f32, 2.0 : f64] : complex<f32>

// -----
// CHECK: 'complex.bitcast' op must keep the number of bits
func.func @narrower(%z: complex<f32>) {
  %0 = complex.bitcast %z : complex<f32> to i32
  return
}

// -----
// CHECK: 'complex.bitcast' op must cast between a complex number and an integer or a float
func.func @real(%x: f32) {
  %0 = complex.bitcast %x : f32 to i32
  return
}

// -----
// CHECK: 'complex.neg' op needs complex numbers whose parts are floats
func.func @integers(%z: complex<i32>) {
  %0 = complex.neg %z : complex<i32>
  return
}

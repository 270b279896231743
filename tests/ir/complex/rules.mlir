// RUN: on-all-devices --allow-unregistered-dialect --canonicalize --cse %s | FileCheck %s

!z = complex<f32>

// CHECK-LABEL: @parts(
// CHECK-DAG: %[[RE:.*]] = arith.constant 1.0
// CHECK-DAG: %[[IM:.*]] = arith.constant 2.0
// CHECK-NEXT: arith.negf %arg1
// CHECK-NEXT: arith.negf %arg2
// CHECK-NEXT: return %arg0, %arg1, %arg2, %[[RE]], %[[IM]], %0, %1
func.func @parts(%z: !z, %x: f32, %y: f32) -> (!z, f32, f32, f32, f32, f32, f32) {
  %re = complex.re %z : !z
  %im = complex.im %z : !z
  %0 = complex.create %re, %im : !z
  %w = complex.create %x, %y : !z
  %1 = complex.re %w : !z
  %2 = complex.im %w : !z
  %c = complex.constant [1.0 : f32, 2.0 : f32] : !z
  %3 = complex.re %c : !z
  %4 = complex.im %c : !z
  %n = complex.neg %w : !z
  %5 = complex.re %n : !z
  %6 = complex.im %n : !z
  return %0, %1, %2, %3, %4, %5, %6 : !z, f32, f32, f32, f32, f32, f32
}

// CHECK-LABEL: @identities(
// CHECK-NEXT: return %arg0
func.func @identities(%z: !z, %w: !z) -> !z {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : !z
  %one = complex.constant [1.0 : f32, 0.0 : f32] : !z
  %0 = complex.neg %z : !z
  %1 = complex.neg %0 : !z
  %2 = complex.conj %1 : !z
  %3 = complex.conj %2 : !z
  %4 = complex.sub %3, %zero : !z
  %5 = complex.add %4, %zero fastmath<nsz> : !z
  %6 = complex.mul %5, %one fastmath<fast> : !z
  %7 = complex.div %6, %one fastmath<fast> : !z
  %8 = complex.sub %7, %w : !z
  %9 = complex.add %w, %8 fastmath<fast> : !z
  %10 = complex.add %9, %w : !z
  %11 = complex.sub %10, %w fastmath<fast> : !z
  %12 = complex.log %11 fastmath<fast> : !z
  %13 = complex.exp %12 fastmath<fast> : !z
  return %13 : !z
}

// CHECK-LABEL: @bitcasts(
// CHECK-NEXT: arith.bitcast %arg0 : f64 to i64
// CHECK-NEXT: complex.bitcast %arg0 : f64 to complex<f32>
// CHECK-NEXT: complex.bitcast %arg1 : complex<f32> to f64
func.func @bitcasts(%x: f64, %z: !z) -> (i64, !z, f64) {
  %0 = complex.bitcast %x : f64 to !z
  %1 = complex.bitcast %0 : !z to i64
  %2 = complex.bitcast %1 : i64 to !z
  %3 = complex.bitcast %z : !z to i64
  %4 = arith.bitcast %3 : i64 to f64
  return %1, %2, %4 : i64, !z, f64
}

// mlir-opt gives %z, although these round, wrap the angle, and make NaNs of infinities.
// CHECK-LABEL: @exact(
// CHECK-NEXT: %cst = complex.constant
// CHECK-NEXT: complex.add
// CHECK-NEXT: complex.sub
// CHECK-NEXT: complex.exp
// CHECK-NEXT: complex.log
// CHECK-NEXT: complex.mul
func.func @exact(%z: !z, %w: !z) -> !z {
  %one = complex.constant [1.0 : f32, 0.0 : f32] : !z
  %0 = complex.add %z, %w : !z
  %1 = complex.sub %0, %w : !z
  %2 = complex.exp %1 : !z
  %3 = complex.log %2 : !z
  %4 = complex.mul %3, %one : !z
  return %4 : !z
}

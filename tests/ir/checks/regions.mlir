// What regions hold, and where the operands of loops come from. mlir-opt refuses each of these modules too.
// RUN: not wavefold-opt --split-input-file %s 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: not mlir-opt --split-input-file --allow-unregistered-dialect %s 2>/dev/null | not grep module

func.func @f(%m: memref<4xf32>, %n: index) {
  scf.for %i = %n to %n step %n {
    // CHECK: :[[@LINE+1]]:10: error: 'affine.load' op has an operand that is neither a variable of an affine loop nor fixed
    %0 = affine.load %m[%i] : memref<4xf32>
  }
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to 4 {
    %j = affine.apply affine_map<(d0) -> (d0 * 2)>(%i)
    // CHECK: :[[@LINE+1]]:5: error: 'affine.for' op has a symbol operand that varies
    affine.for %k = 0 to %j {}
  }
  return
}

// -----

func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  // CHECK: :[[@LINE+1]]:3: error: 'scf.parallel' op needs positive steps
  scf.parallel (%i) = (%n) to (%n) step (%c0) {}
  return
}

// -----

"my.op"() ({
  // CHECK: :[[@LINE+1]]:3: error: 'scf.yield' cannot end a region of 'my.op'
  scf.yield
}) : () -> ()

// -----

func.func @f() {
  // CHECK: :[[@LINE+1]]:3: error: 'scf.forall' op needs one entry of its mapping for each dimension
  scf.forall (%i) in (4) {} {mapping = [#gpu.block<x>, #gpu.block<y>]}
  return
}

// -----

func.func @f(%a: f32) {
  // CHECK: :[[@LINE+1]]:8: error: 'gpu.all_reduce' op needs either a kind of reduction or a body
  %0 = gpu.all_reduce %a {} : (f32) -> f32
  return
}

// -----

func.func @f(%a: f32) {
  // CHECK: :[[@LINE+1]]:8: error: 'gpu.all_reduce' op needs a body that takes two values
  %0 = gpu.all_reduce %a { ^bb0(%x: f32): gpu.yield %x : f32 } : (f32) -> f32
  return
}

// -----

func.func @f(%n: index, %v: vector<64xf32>) {
  // CHECK: :[[@LINE+1]]:8: error: 'gpu.warp_execute_on_lane_0' op has a type that is not one lane's share
  %0 = gpu.warp_execute_on_lane_0(%n)[32] -> (vector<4xf32>) { gpu.yield %v : vector<64xf32> }
  return
}

// -----

gpu.module @m {
  // CHECK: :[[@LINE+1]]:3: error: 'gpu.func' op has a workgroup or private buffer in another memory space
  gpu.func @k() workgroup(%b: memref<4xf32, #gpu.address_space<private>>) { gpu.return }
}

// -----

func.func @f(%m: memref<f32>) {
  // CHECK: :[[@LINE+1]]:8: error: 'memref.generic_atomic_rmw' op has an op with side effects
  %0 = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%x: f32):
    memref.store %x, %m[] : memref<f32>
    memref.atomic_yield %x : f32
  }
  return
}

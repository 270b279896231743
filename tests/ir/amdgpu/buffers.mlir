// RUN: on-all-devices --canonicalize %s | FileCheck %s

// CHECK-LABEL: @past_the_end
// CHECK-DAG: %[[VECTOR:.*]] = arith.constant dense<0.0{{.*}}> : vector<2xf32>
// CHECK-DAG: %[[SCALAR:.*]] = arith.constant 0 : i32
// CHECK-NEXT: return %[[VECTOR]], %[[SCALAR]]
func.func @past_the_end(%f: memref<2x4xf32>, %n: memref<4xi32>, %x: f32) -> (vector<2xf32>, i32) {
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c4 = arith.constant 4 : i32
  %0 = amdgpu.raw_buffer_load %f[%c1, %c4] : memref<2x4xf32>, i32, i32 -> vector<2xf32>
  %1 = amdgpu.raw_buffer_atomic_cmpswap %c1, %c2 -> %n[%c4] : i32 -> memref<4xi32>, i32
  amdgpu.raw_buffer_store {indexOffset = 3 : i32} %c1 -> %n[%c1] : i32 -> memref<4xi32>, i32
  amdgpu.raw_buffer_atomic_fadd %x -> %f[%c2, %c1] : f32 -> memref<2x4xf32>, i32, i32
  amdgpu.raw_buffer_atomic_fmax %x -> %f[%c2, %c1] : f32 -> memref<2x4xf32>, i32, i32
  amdgpu.raw_buffer_atomic_smax %c1 -> %n[%c2] sgprOffset %c2 : i32 -> memref<4xi32>, i32
  amdgpu.raw_buffer_atomic_umin %c1 -> %n[%c4] : i32 -> memref<4xi32>, i32
  return %0, %1 : vector<2xf32>, i32
}

// CHECK-LABEL: @may_be_inside
// CHECK-COUNT-7: amdgpu.raw_buffer_store
func.func @may_be_inside(%m: memref<4xf32>, %spread: memref<4xf32, strided<[2]>>,
                         %shifted: memref<4xf32, strided<[1], offset: 8>>, %x: f32, %i: i32) {
  %c3 = arith.constant 3 : i32
  %c4 = arith.constant 4 : i32
  %wraps_in_bytes = arith.constant 0x40000000 : i32
  %poison = ub.poison : i32
  amdgpu.raw_buffer_store %x -> %m[%c3] : f32 -> memref<4xf32>, i32
  amdgpu.raw_buffer_store {boundsCheck = false} %x -> %m[%c4] : f32 -> memref<4xf32>, i32
  amdgpu.raw_buffer_store %x -> %m[%c4] sgprOffset %i : f32 -> memref<4xf32>, i32
  amdgpu.raw_buffer_store %x -> %m[%wraps_in_bytes] : f32 -> memref<4xf32>, i32
  amdgpu.raw_buffer_store %x -> %m[%poison] : f32 -> memref<4xf32>, i32
  amdgpu.raw_buffer_store %x -> %spread[%c3] : f32 -> memref<4xf32, strided<[2]>>, i32
  amdgpu.raw_buffer_store %x -> %shifted[%c3] : f32 -> memref<4xf32, strided<[1], offset: 8>>, i32
  return
}

// CHECK-LABEL: @gathers_and_barriers
// CHECK-NEXT: amdgpu.gather_to_lds %arg0[%arg2], %arg1[%arg2]
// CHECK-NEXT: amdgpu.lds_barrier
// CHECK-NEXT: return
func.func @gathers_and_barriers(%a: memref<8xf32>, %b: memref<8xf32, 3>, %i: index) {
  %0 = memref.cast %a : memref<8xf32> to memref<?xf32>
  %1 = memref.cast %b : memref<8xf32, 3> to memref<?xf32, 3>
  amdgpu.gather_to_lds %0[%i], %1[%i] : f32, memref<?xf32>, memref<?xf32, 3>
  amdgpu.lds_barrier
  amdgpu.lds_barrier
  return
}

// CHECK-LABEL: @descriptors
// CHECK: globalSize [%[[POISON:[0-9]+]], 8] globalStride [8, 1] sharedSize [%c0, 8] iterate %c8
// CHECK: globalSize [8] globalStride [1] sharedSize [%[[POISON]]]
func.func @descriptors(%b: !amdgpu.tdm_base<f32>, %g: !amdgpu.tdm_gather_base<f32, i32>, %rows: vector<8xi32>, %j: i32) -> (!amdgpu.tdm_descriptor, !amdgpu.tdm_descriptor) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %poison = ub.poison : index
  %0 = amdgpu.make_dma_descriptor %b globalSize [%poison, %c8] globalStride [%c8, 1] sharedSize [%c0, %c8] iterate %c8, %j, %c8 : !amdgpu.tdm_base<f32> -> !amdgpu.tdm_descriptor
  %1 = amdgpu.make_gather_dma_descriptor %g[%rows] globalSize [%c8] globalStride [1] sharedSize [%poison] : !amdgpu.tdm_gather_base<f32, i32>, vector<8xi32> -> !amdgpu.tdm_descriptor
  return %0, %1 : !amdgpu.tdm_descriptor, !amdgpu.tdm_descriptor
}

// RUN: not wavefold-opt --split-input-file %s 2>&1 | FileCheck %s

// CHECK: an index for each dimension
func.func @f(%m: memref<4x4xf32>, %i: i32) {
  %0 = amdgpu.raw_buffer_load %m[%i] : memref<4x4xf32>, i32 -> f32
  return
}

// -----

// CHECK: a size, a stride and a shared size
func.func @f(%b: !amdgpu.tdm_base<f32>) {
  %0 = amdgpu.make_dma_descriptor %b globalSize [4, 4] globalStride [1] sharedSize [4] : !amdgpu.tdm_base<f32> -> !amdgpu.tdm_descriptor
  return
}

// -----

// CHECK: three sizes
func.func @f(%x: f32, %c: vector<4xf32>) {
  %0 = amdgpu.mfma 16xx4 %x * %x + %c blgp = none : f32, f32, vector<4xf32>
  return
}

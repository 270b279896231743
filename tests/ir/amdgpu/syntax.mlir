// RUN: mlir-opt %s -o %t.custom && mlir-opt --mlir-print-op-generic %s -o %t.generic
// RUN: wavefold-opt %s | diff %t.custom - && wavefold-opt --mlir-version=22 %t.generic | diff %t.custom -
// RUN: wavefold-opt --mlir-print-op-generic %s | mlir-opt | diff %t.custom -

!scales = vector<4xf8E8M0FNU>

func.func @matrices(%h: vector<4xf16>, %c: vector<4xf32>, %q: vector<32xf4E2M1FN>, %s: !scales, %w: vector<8xf16>,
                    %d: vector<8xf32>, %b: vector<64xf8E4M3FN>, %pattern: vector<4xi8>) {
  %0 = amdgpu.mfma 16x16x16 %h * %h + %c {abid = 0 : i32, cbsz = 1 : i32} blgp = bcast_first_32 : vector<4xf16>, vector<4xf16>, vector<4xf32>
  %1 = amdgpu.scaled_mfma 16x16x128 (%s[1] * %q) * (%s[3] * %q) + %c : !scales, vector<32xf4E2M1FN>, !scales, vector<32xf4E2M1FN>, vector<4xf32>
  %2 = amdgpu.sparse_mfma 16x16x32 %h * %w + %c sparse(%pattern : vector<4xi8>) : vector<4xf16>, vector<8xf16>, vector<4xf32>
  %3 = amdgpu.wmma 16x16x16 %w * %w + %d : vector<8xf16>, vector<8xf16>, vector<8xf32>
  %4 = amdgpu.scaled_wmma 16x16x128 (%s * %b) * (%s * %b) + %d {a_first_scale_lane = 0 : i32, b_first_scale_lane = 16 : i32} : !scales, vector<64xf8E4M3FN>, !scales, vector<64xf8E4M3FN>, vector<8xf32>
  amdgpu.lds_barrier
  amdgpu.sched_barrier allow = <valu|ds_read>
  amdgpu.sched_barrier allow = <none>
  return
}

func.func @buffers(%m: memref<?xf32>, %n: memref<?xi32>, %lds: memref<64xf16, 3>, %i: index, %j: i32, %l: i64, %x: f32) {
  %0 = amdgpu.fat_raw_buffer_cast %m resetOffset boundsCheck(false) validBytes(%l) : memref<?xf32> to memref<?xf32, #amdgpu.address_space<fat_raw_buffer>>
  %1 = amdgpu.raw_buffer_load {boundsCheck = true, indexOffset = 1 : i32} %m[%j] sgprOffset %j : memref<?xf32>, i32 -> f32
  amdgpu.raw_buffer_store {boundsCheck = false} %x -> %m[%j] : f32 -> memref<?xf32>, i32
  %2 = amdgpu.raw_buffer_atomic_cmpswap %x, %1 -> %m[%j] : f32 -> memref<?xf32>, i32
  amdgpu.raw_buffer_atomic_fadd %x -> %m[%j] : f32 -> memref<?xf32>, i32
  amdgpu.raw_buffer_atomic_fmax %x -> %m[%j] : f32 -> memref<?xf32>, i32
  amdgpu.raw_buffer_atomic_smax %j -> %n[%j] : i32 -> memref<?xi32>, i32
  amdgpu.raw_buffer_atomic_umin %j -> %n[%j] : i32 -> memref<?xi32>, i32
  %3 = amdgpu.transpose_load %lds[%i] : memref<64xf16, 3> -> vector<4xf16>
  return
}

func.func @transfers(%m: memref<8xf32>, %lds: memref<8xf32, 3>, %i: index, %j: i32, %mask: vector<16xi1>, %b: i1, %rows: vector<8xi32>) {
  amdgpu.gather_to_lds %m[%i], %lds[%i] : f32, memref<8xf32>, memref<8xf32, 3>
  amdgpu.gather_to_lds %m[%i], %lds[] : f32, memref<8xf32>, memref<8xf32, 3>
  %0 = amdgpu.make_dma_base %m[%i], %lds[%i] : memref<8xf32>, memref<8xf32, 3> -> !amdgpu.tdm_base<f32>
  %1 = amdgpu.make_dma_descriptor %0 globalSize [%i, 8] globalStride [%i, 1] sharedSize [2, 4] padShared(%j every %j)
      workgroupMask %mask earlyTimeout %b atomicBarrier(%lds[%i] : memref<8xf32, 3>) iterate %i, %j, %i
      : !amdgpu.tdm_base<f32> -> !amdgpu.tdm_descriptor
  %2 = amdgpu.make_gather_dma_base %m[%i], %lds[%i] : memref<8xf32>, memref<8xf32, 3> -> !amdgpu.tdm_gather_base<f32, i32>
  %3 = amdgpu.make_gather_dma_descriptor %2[%rows] globalSize [8] globalStride [1] sharedSize [8]
      : !amdgpu.tdm_gather_base<f32, i32>, vector<8xi32> -> !amdgpu.tdm_descriptor
  return
}

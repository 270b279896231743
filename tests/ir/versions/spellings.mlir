// The spellings that neither LLVM 19 nor 22 can vouch for. Each is read by a row, and printed as it was.
// RUN: grep -v '^//' %s | grep . > %t.expected
// RUN: wavefold-opt --strict %s | grep . | diff - %t.expected
// RUN: wavefold-opt --strict --mlir-print-op-generic %s 2>&1 | not grep -E 'warning|= [a-z]+\.'

module {
  func.func @llvm_21(%arg0: memref<8xf32>, %arg1: i32, %arg2: vector<4xf8E8M0FNU>, %arg3: vector<32xf4E2M1FN>, %arg4: vector<4xf32>, %arg5: tensor<8xf32>) {
    %0 = amdgpu.fat_raw_buffer_cast %arg0 validBytes(%arg1) resetOffset : memref<8xf32> to memref<8xf32, #amdgpu.address_space<fat_raw_buffer>>
    %1 = amdgpu.scaled_mfma(%arg2[0] * %arg3) * (%arg2[1] * %arg3) + %arg4 {k = 128 : i32, m = 16 : i32, n = 16 : i32} : vector<4xf8E8M0FNU>, vector<32xf4E2M1FN>, vector<4xf8E8M0FNU>, vector<32xf4E2M1FN>, vector<4xf32>
    %rotateResult, %valid = gpu.rotate %arg1, %arg1, %arg1 : i32
    %2 = bufferization.to_memref %arg5 : tensor<8xf32> to memref<8xf32>
    return
  }
  func.func @scalars(%arg0: i8, %arg1: f32, %arg2: vector<4xindex>, %arg3: token) -> token {
    %0 = arith.extui %arg0 nneg : i8 to i32
    %1 = arith.uitofp %arg0 nneg : i8 to f32
    %2 = arith.index_castui %arg0 nneg : i8 to index
    %3 = arith.addf %arg1, %arg1 downward : f32
    %4 = arith.divf %arg1, %arg1 toward_zero fastmath<fast> : f32
    %5:2 = affine.delinearize_index %arg2 into (%2, 8) : vector<4xindex>, vector<4xindex>
    %6 = affine.linearize_index disjoint [%arg2, %arg2] by (4, 8) : vector<4xindex>
    %cst = arith.constant dense<"0x010001"> : vector<3xi1>
    return %arg3 : token
  }
  func.func @vectors(%arg0: vector<4xf32>, %arg1: vector<f32>, %arg2: memref<1x8xf32, strided<[16, 1]>>) {
    %0 = vector.extract_strided_slice %arg0 offsets = [1], sizes = [2], strides = [1] : vector<4xf32> to vector<2xf32>
    %1 = vector.insert_strided_slice %0, %arg0 offsets = [2], strides = [1] : vector<2xf32> into vector<4xf32>
    %dest, %accumulated_value = vector.scan <add>, %arg0, %arg1 reduction_dim = 0, inclusive = true : vector<4xf32>, vector<f32>
    %2 = vector.step : vector<4xi32>
    %alloc = memref.alloc() alignment = 64 : memref<8xf32>
    %alloca = memref.alloca() alignment = 64 : memref<8xf32>
    %cast = memref.cast %arg2 : memref<1x8xf32, strided<[16, 1]>> to memref<?x8xf32, strided<[8, 1]>>
    return
  }
  func.func @devices(%arg0: index, %arg1: !llvm.ptr, %arg2: f32, %arg3: memref<4xf32>, %arg4: i32, %arg5: memref<4xf32, 3>) {
    gpu.launch blocks(%arg6, %arg7, %arg8) in (%arg12 = %arg0, %arg13 = %arg0, %arg14 = %arg0) threads(%arg9, %arg10, %arg11) in (%arg15 = %arg0, %arg16 = %arg0, %arg17 = %arg0) cooperative {
      gpu.barrier memfence [#gpu.address_space<workgroup>]
      gpu.barrier memfence []
      gpu.terminator
    }
    gpu.launch <%arg1 : !llvm.ptr> blocks(%arg6, %arg7, %arg8) in (%arg12 = %arg0, %arg13 = %arg0, %arg14 = %arg0) threads(%arg9, %arg10, %arg11) in (%arg15 = %arg0, %arg16 = %arg0, %arg17 = %arg0) {
      gpu.terminator
    }
    %0 = amdgpu.raw_buffer_atomic_fadd {boundsCheck = true} %arg2 -> %arg3[%arg4] : f32 -> memref<4xf32>, i32
    amdgpu.gather_to_lds async %arg3[%arg0], %arg5[%arg0] : f32, memref<4xf32>, memref<4xf32, 3>
    amdgpu.sched_barrier allow = valu|all_vmem
    amdgpu.sched_barrier allow = all
    rocdl.sched.barrier none
    return
  }
}

// What LLVM 19 reads, and 22 does not.

func.func @matrices(%h: vector<4xf16>, %v: vector<4xf32>, %w: vector<16xf16>, %c: vector<8xf32>) -> (vector<4xf32>, vector<8xf32>) {
  %0 = amdgpu.mfma %h * %h + %v {blocks = 1 : i32, k = 16 : i32, m = 16 : i32, n = 16 : i32} blgp =  none : vector<4xf16>, vector<4xf16>, vector<4xf32>
  %1 = amdgpu.wmma %w * %w + %c : vector<16xf16>, vector<16xf16>, vector<8xf32>
  rocdl.waitcnt 0
  return %0, %1 : vector<4xf32>, vector<8xf32>
}

// -----

func.func @printed(%n: i32) {
  gpu.printf "%d" %n : i32
  return
}

// -----

func.func @aligned(%m: memref<8xf32>) {
  memref.assume_alignment %m, 16 : memref<8xf32>
  return
}

// -----

func.func @lanes(%x: f32, %n: i32, %z: vector<f32>) -> (f32, vector<4xf32>, vector<4xf32>) {
  %0 = vector.splat %x : vector<4xf32>
  %1 = vector.extractelement %0[%n : i32] : vector<4xf32>
  %2 = vector.insertelement %x, %0[%n : i32] : vector<4xf32>
  %3 = vector.insert %z, %2 [0] : vector<f32> into vector<4xf32>
  %4 = vector.flat_transpose %3 {columns = 2 : i32, rows = 2 : i32} : vector<4xf32> -> vector<4xf32>
  %5 = vector.matrix_multiply %4, %4 {lhs_columns = 2 : i32, lhs_rows = 2 : i32, rhs_columns = 2 : i32} : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  return %1, %4, %5 : f32, vector<4xf32>, vector<4xf32>
}

// -----

func.func @masked(%p: vector<4xi1>, %v: vector<4xi32>) -> vector<4xi32> {
  %cst = arith.constant dense<3> : vector<4xi32>
  %0 = arith.addi %v, %cst : vector<4xi32>
  %1 = vector.mask %p { arith.addi %0, %cst : vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  return %1 : vector<4xi32>
}

// -----

func.func @one_lane(%i: index, %m: memref<f32>, %x: f32) {
  vector.warp_execute_on_lane_0(%i)[32] {
    memref.store %x, %m[] : memref<f32>
  }
  return
}

// -----

func.func @buffers(%t: tensor<8xf32>, %m: memref<8xf32>) -> (memref<8xf32>, tensor<8xf32>) {
  %0 = bufferization.to_memref %t : memref<8xf32>
  %1 = bufferization.to_tensor %m restrict : memref<8xf32>
  return %0, %1 : memref<8xf32>, tensor<8xf32>
}

// -----

func.func @structured(%t: tensor<8xf32>, %d: tensor<2x4xf32>, %q: tensor<4x4xf32>) -> (tensor<8xf32>, tensor<4x4xf32>) {
  %pack = tensor.pack %t inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<8xf32> -> tensor<2x4xf32>
  %unpack = tensor.unpack %pack inner_dims_pos = [0] inner_tiles = [4] into %t : tensor<2x4xf32> -> tensor<8xf32>
  %0 = linalg.matmul_transpose_b ins(%q, %q : tensor<4x4xf32>, tensor<4x4xf32>) outs(%q : tensor<4x4xf32>) -> tensor<4x4xf32>
  %1 = linalg.elemwise_unary {fun = #linalg.unary_fn<exp>} ins(%0 : tensor<4x4xf32>) outs(%q : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %unpack, %1 : tensor<8xf32>, tensor<4x4xf32>
}

// -----

func.func @tosa(%t: tensor<8xf32>) -> tensor<2x4xf32> {
  %0 = "tosa.const"() <{value = dense<2.000000e+00> : tensor<8xf32>}> : () -> tensor<8xf32>
  %1 = tosa.mul %t, %0 {shift = 0 : i8} : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  %2 = tosa.clamp %1 {max_fp = 6.000000e+00 : f32, max_int = 6 : i64, min_fp = 0.000000e+00 : f32, min_int = 0 : i64} : (tensor<8xf32>) -> tensor<8xf32>
  %3 = tosa.reshape %2 {new_shape = array<i64: 2, 4>} : (tensor<8xf32>) -> tensor<2x4xf32>
  return %3 : tensor<2x4xf32>
}

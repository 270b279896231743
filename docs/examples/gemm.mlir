// C = relu(ALPHA * A * transpose(B) + bias) for gfx942, with f16 operands and 16x16x16 matrix instructions.
// K must be a multiple of BK, and N of 4. Launch ceil(M / BM) * ceil(N / BN) workgroups of
// 64 * WAVES_M * WAVES_N threads. gemm-source.py writes this file.
//
//   BM, BN, BK        The tile of a workgroup.
//   STAGES            The tiles of each operand that LDS holds at once.
//   WAVES_M, WAVES_N  How the waves divide the tile.
//   PAD               Halves between the rows in LDS, unless SWIZZLE permutes their chunks.
//   GROUP_M           Rows of tiles that consecutive workgroups go down, to share B in the L2 cache.
//   EVEN              M and N are multiples of the tile, so nothing is clamped or masked.
//   SCHEDULE          With several stages, keeps the compiler from mixing the copies and the products.
//   BIAS, RELU, ALPHA The epilogue.
gpu.module @kernels {
  gpu.func @gemm(%a: memref<?x?xf16>, %b: memref<?x?xf16>, %bias: memref<?xf32>, %c: memref<?x?xf32>,
      %BM: index {wavefold.param = "BM"},
      %BN: index {wavefold.param = "BN"},
      %BK: index {wavefold.param = "BK"},
      %STAGES: index {wavefold.param = "STAGES"},
      %WAVES_M: index {wavefold.param = "WAVES_M"},
      %WAVES_N: index {wavefold.param = "WAVES_N"},
      %PAD: index {wavefold.param = "PAD"},
      %GROUP_M: index {wavefold.param = "GROUP_M"},
      %SWIZZLE: i1 {wavefold.param = "SWIZZLE"},
      %EVEN: i1 {wavefold.param = "EVEN"},
      %SCHEDULE: i1 {wavefold.param = "SCHEDULE"},
      %BIAS: i1 {wavefold.param = "BIAS"},
      %RELU: i1 {wavefold.param = "RELU"},
      %ALPHA: f32 {wavefold.param = "ALPHA"}) kernel {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c3 = arith.constant 3 : index
    %c4 = arith.constant 4 : index
    %c8 = arith.constant 8 : index
    %c16 = arith.constant 16 : index
    %c64 = arith.constant 64 : index
    %zeros = arith.constant dense<0.0> : vector<4xf32>
    %M = memref.dim %a, %c0 : memref<?x?xf16>
    %N = memref.dim %b, %c0 : memref<?x?xf16>
    %K = memref.dim %a, %c1 : memref<?x?xf16>

    // What the parameters imply.
    %waves = arith.muli %WAVES_M, %WAVES_N : index
    %waves_fit = arith.cmpi ule, %waves, %c16 : index
    cf.assert %waves_fit, "a workgroup has at most 16 waves"
    %has_stage = arith.cmpi uge, %STAGES, %c1 : index
    cf.assert %has_stage, "STAGES must be at least 1"
    %threads = arith.muli %waves, %c64 : index
    %steps = arith.divui %BK, %c16 : index
    %whole_steps = arith.muli %steps, %c16 : index
    %has_whole_steps = arith.cmpi eq, %whole_steps, %BK : index
    cf.assert %has_whole_steps, "BK must be a multiple of 16"
    %row_chunks = arith.divui %BK, %c8 : index
    %last_chunk = arith.subi %row_chunks, %c1 : index
    scf.if %SWIZZLE {
      %shared_bits = arith.andi %row_chunks, %last_chunk : index
      %is_power = arith.cmpi eq, %shared_bits, %c0 : index
      cf.assert %is_power, "SWIZZLE needs BK to be a power of two"
    }
    %padding = arith.select %SWIZZLE, %c0, %PAD : index
    %pitch = arith.addi %BK, %padding : index
    %lead = arith.subi %STAGES, %c1 : index
    %is_pipelined = arith.cmpi ugt, %STAGES, %c1 : index
    %is_serial = arith.cmpi eq, %STAGES, %c1 : index
    %is_scheduled = arith.andi %SCHEDULE, %is_pipelined : i1
    %a_span = arith.muli %WAVES_M, %c16 : index
    %a_fragments = arith.divui %BM, %a_span : index
    %a_covered = arith.muli %a_fragments, %a_span : index
    %a_divides = arith.cmpi eq, %a_covered, %BM : index
    cf.assert %a_divides, "BM must be a multiple of 16 * WAVES_M"
    %a_fits = arith.cmpi ule, %a_fragments, %c4 : index
    cf.assert %a_fits, "BM must be at most 64 * WAVES_M"
    %a_chunks = arith.muli %BM, %row_chunks : index
    %a_copies = arith.divui %a_chunks, %threads : index
    %a_copied = arith.muli %a_copies, %threads : index
    %a_shared = arith.cmpi eq, %a_copied, %a_chunks : index
    cf.assert %a_shared, "the threads cannot share A evenly"
    %a_few = arith.cmpi ule, %a_copies, %c4 : index
    cf.assert %a_few, "a thread would copy too much of A"
    %a_lds = memref.alloca(%STAGES, %BM, %pitch) {alignment = 16 : i64} : memref<?x?x?xf16, #gpu.address_space<workgroup>>
    %b_span = arith.muli %WAVES_N, %c16 : index
    %b_fragments = arith.divui %BN, %b_span : index
    %b_covered = arith.muli %b_fragments, %b_span : index
    %b_divides = arith.cmpi eq, %b_covered, %BN : index
    cf.assert %b_divides, "BN must be a multiple of 16 * WAVES_N"
    %b_fits = arith.cmpi ule, %b_fragments, %c4 : index
    cf.assert %b_fits, "BN must be at most 64 * WAVES_N"
    %b_chunks = arith.muli %BN, %row_chunks : index
    %b_copies = arith.divui %b_chunks, %threads : index
    %b_copied = arith.muli %b_copies, %threads : index
    %b_shared = arith.cmpi eq, %b_copied, %b_chunks : index
    cf.assert %b_shared, "the threads cannot share B evenly"
    %b_few = arith.cmpi ule, %b_copies, %c4 : index
    cf.assert %b_few, "a thread would copy too much of B"
    %b_lds = memref.alloca(%STAGES, %BN, %pitch) {alignment = 16 : i64} : memref<?x?x?xf16, #gpu.address_space<workgroup>>

    // The tile of this workgroup, and the part of this wave and lane.
    %thread = gpu.thread_id x
    %group = gpu.block_id x
    %tiles_m = arith.ceildivui %M, %BM : index
    %tiles_n = arith.ceildivui %N, %BN : index
    %band_size = arith.muli %tiles_n, %GROUP_M : index
    %band = arith.divui %group, %band_size : index
    %in_band = arith.remui %group, %band_size : index
    %band_start = arith.muli %band, %GROUP_M : index
    %rows_left = arith.subi %tiles_m, %band_start : index
    %is_grouped = arith.cmpi ugt, %GROUP_M, %c1 : index
    %short_band = arith.minui %rows_left, %GROUP_M : index
    %band_rows = arith.select %is_grouped, %short_band, %c1 : index
    %down = arith.remui %in_band, %band_rows : index
    %a_tile = arith.addi %band_start, %down : index
    %b_tile = arith.divui %in_band, %band_rows : index
    %wave = arith.divui %thread, %c64 : index
    %a_wave = arith.divui %wave, %WAVES_N : index
    %b_wave = arith.remui %wave, %WAVES_N : index
    %lane = arith.remui %thread, %c64 : index
    %lane_row = arith.remui %lane, %c16 : index
    %lane_group = arith.divui %lane, %c16 : index
    %lane_column = arith.muli %lane_group, %c4 : index
    %k_tiles = arith.divui %K, %BK : index
    %a_origin = arith.muli %a_tile, %BM : index
    %a_last = arith.subi %M, %c1 : index
    %a_wave_rows = arith.divui %BM, %WAVES_M : index
    %a_wave_start = arith.muli %a_wave, %a_wave_rows : index
    %a_has_0 = arith.cmpi ult, %c0, %a_fragments : index
    %a_has_1 = arith.cmpi ult, %c1, %a_fragments : index
    %a_has_2 = arith.cmpi ult, %c2, %a_fragments : index
    %a_has_3 = arith.cmpi ult, %c3, %a_fragments : index
    %b_origin = arith.muli %b_tile, %BN : index
    %b_last = arith.subi %N, %c1 : index
    %b_wave_rows = arith.divui %BN, %WAVES_N : index
    %b_wave_start = arith.muli %b_wave, %b_wave_rows : index
    %b_has_0 = arith.cmpi ult, %c0, %b_fragments : index
    %b_has_1 = arith.cmpi ult, %c1, %b_fragments : index
    %b_has_2 = arith.cmpi ult, %c2, %b_fragments : index
    %b_has_3 = arith.cmpi ult, %c3, %b_fragments : index
    %has_00 = arith.andi %a_has_0, %b_has_0 : i1
    %has_01 = arith.andi %a_has_0, %b_has_1 : i1
    %has_02 = arith.andi %a_has_0, %b_has_2 : i1
    %has_03 = arith.andi %a_has_0, %b_has_3 : i1
    %has_10 = arith.andi %a_has_1, %b_has_0 : i1
    %has_11 = arith.andi %a_has_1, %b_has_1 : i1
    %has_12 = arith.andi %a_has_1, %b_has_2 : i1
    %has_13 = arith.andi %a_has_1, %b_has_3 : i1
    %has_20 = arith.andi %a_has_2, %b_has_0 : i1
    %has_21 = arith.andi %a_has_2, %b_has_1 : i1
    %has_22 = arith.andi %a_has_2, %b_has_2 : i1
    %has_23 = arith.andi %a_has_2, %b_has_3 : i1
    %has_30 = arith.andi %a_has_3, %b_has_0 : i1
    %has_31 = arith.andi %a_has_3, %b_has_1 : i1
    %has_32 = arith.andi %a_has_3, %b_has_2 : i1
    %has_33 = arith.andi %a_has_3, %b_has_3 : i1

    // Fill all stages but one.
    scf.for %early = %c0 to %lead step %c1 {
      %exists = arith.cmpi ult, %early, %k_tiles : index
      scf.if %exists {
        %target = arith.remui %early, %STAGES : index
        %k_start = arith.muli %early, %BK : index
        %a_copies_0 = arith.cmpi ult, %c0, %a_copies : index
        scf.if %a_copies_0 {
          %before = arith.muli %threads, %c0 : index
          %number = arith.addi %thread, %before : index
          %row = arith.divui %number, %row_chunks : index
          %chunk = arith.remui %number, %row_chunks : index
          %wanted_row = arith.addi %a_origin, %row : index
          %clamped_row = arith.minui %wanted_row, %a_last : index
          %source_row = arith.select %EVEN, %wanted_row, %clamped_row : index
          %column = arith.muli %chunk, %c8 : index
          %source_column = arith.addi %k_start, %column : index
          %halves = vector.load %a[%source_row, %source_column] : memref<?x?xf16>, vector<8xf16>
          %phase = arith.andi %row, %last_chunk : index
          %permuted = arith.xori %chunk, %phase : index
          %lds_chunk = arith.select %SWIZZLE, %permuted, %chunk : index
          %lds_start = arith.muli %lds_chunk, %c8 : index
          vector.store %halves, %a_lds[%target, %row, %lds_start] : memref<?x?x?xf16, #gpu.address_space<workgroup>>, vector<8xf16>
        }
        %a_copies_1 = arith.cmpi ult, %c1, %a_copies : index
        scf.if %a_copies_1 {
          %before = arith.muli %threads, %c1 : index
          %number = arith.addi %thread, %before : index
          %row = arith.divui %number, %row_chunks : index
          %chunk = arith.remui %number, %row_chunks : index
          %wanted_row = arith.addi %a_origin, %row : index
          %clamped_row = arith.minui %wanted_row, %a_last : index
          %source_row = arith.select %EVEN, %wanted_row, %clamped_row : index
          %column = arith.muli %chunk, %c8 : index
          %source_column = arith.addi %k_start, %column : index
          %halves = vector.load %a[%source_row, %source_column] : memref<?x?xf16>, vector<8xf16>
          %phase = arith.andi %row, %last_chunk : index
          %permuted = arith.xori %chunk, %phase : index
          %lds_chunk = arith.select %SWIZZLE, %permuted, %chunk : index
          %lds_start = arith.muli %lds_chunk, %c8 : index
          vector.store %halves, %a_lds[%target, %row, %lds_start] : memref<?x?x?xf16, #gpu.address_space<workgroup>>, vector<8xf16>
        }
        %a_copies_2 = arith.cmpi ult, %c2, %a_copies : index
        scf.if %a_copies_2 {
          %before = arith.muli %threads, %c2 : index
          %number = arith.addi %thread, %before : index
          %row = arith.divui %number, %row_chunks : index
          %chunk = arith.remui %number, %row_chunks : index
          %wanted_row = arith.addi %a_origin, %row : index
          %clamped_row = arith.minui %wanted_row, %a_last : index
          %source_row = arith.select %EVEN, %wanted_row, %clamped_row : index
          %column = arith.muli %chunk, %c8 : index
          %source_column = arith.addi %k_start, %column : index
          %halves = vector.load %a[%source_row, %source_column] : memref<?x?xf16>, vector<8xf16>
          %phase = arith.andi %row, %last_chunk : index
          %permuted = arith.xori %chunk, %phase : index
          %lds_chunk = arith.select %SWIZZLE, %permuted, %chunk : index
          %lds_start = arith.muli %lds_chunk, %c8 : index
          vector.store %halves, %a_lds[%target, %row, %lds_start] : memref<?x?x?xf16, #gpu.address_space<workgroup>>, vector<8xf16>
        }
        %a_copies_3 = arith.cmpi ult, %c3, %a_copies : index
        scf.if %a_copies_3 {
          %before = arith.muli %threads, %c3 : index
          %number = arith.addi %thread, %before : index
          %row = arith.divui %number, %row_chunks : index
          %chunk = arith.remui %number, %row_chunks : index
          %wanted_row = arith.addi %a_origin, %row : index
          %clamped_row = arith.minui %wanted_row, %a_last : index
          %source_row = arith.select %EVEN, %wanted_row, %clamped_row : index
          %column = arith.muli %chunk, %c8 : index
          %source_column = arith.addi %k_start, %column : index
          %halves = vector.load %a[%source_row, %source_column] : memref<?x?xf16>, vector<8xf16>
          %phase = arith.andi %row, %last_chunk : index
          %permuted = arith.xori %chunk, %phase : index
          %lds_chunk = arith.select %SWIZZLE, %permuted, %chunk : index
          %lds_start = arith.muli %lds_chunk, %c8 : index
          vector.store %halves, %a_lds[%target, %row, %lds_start] : memref<?x?x?xf16, #gpu.address_space<workgroup>>, vector<8xf16>
        }
        %b_copies_0 = arith.cmpi ult, %c0, %b_copies : index
        scf.if %b_copies_0 {
          %before = arith.muli %threads, %c0 : index
          %number = arith.addi %thread, %before : index
          %row = arith.divui %number, %row_chunks : index
          %chunk = arith.remui %number, %row_chunks : index
          %wanted_row = arith.addi %b_origin, %row : index
          %clamped_row = arith.minui %wanted_row, %b_last : index
          %source_row = arith.select %EVEN, %wanted_row, %clamped_row : index
          %column = arith.muli %chunk, %c8 : index
          %source_column = arith.addi %k_start, %column : index
          %halves = vector.load %b[%source_row, %source_column] : memref<?x?xf16>, vector<8xf16>
          %phase = arith.andi %row, %last_chunk : index
          %permuted = arith.xori %chunk, %phase : index
          %lds_chunk = arith.select %SWIZZLE, %permuted, %chunk : index
          %lds_start = arith.muli %lds_chunk, %c8 : index
          vector.store %halves, %b_lds[%target, %row, %lds_start] : memref<?x?x?xf16, #gpu.address_space<workgroup>>, vector<8xf16>
        }
        %b_copies_1 = arith.cmpi ult, %c1, %b_copies : index
        scf.if %b_copies_1 {
          %before = arith.muli %threads, %c1 : index
          %number = arith.addi %thread, %before : index
          %row = arith.divui %number, %row_chunks : index
          %chunk = arith.remui %number, %row_chunks : index
          %wanted_row = arith.addi %b_origin, %row : index
          %clamped_row = arith.minui %wanted_row, %b_last : index
          %source_row = arith.select %EVEN, %wanted_row, %clamped_row : index
          %column = arith.muli %chunk, %c8 : index
          %source_column = arith.addi %k_start, %column : index
          %halves = vector.load %b[%source_row, %source_column] : memref<?x?xf16>, vector<8xf16>
          %phase = arith.andi %row, %last_chunk : index
          %permuted = arith.xori %chunk, %phase : index
          %lds_chunk = arith.select %SWIZZLE, %permuted, %chunk : index
          %lds_start = arith.muli %lds_chunk, %c8 : index
          vector.store %halves, %b_lds[%target, %row, %lds_start] : memref<?x?x?xf16, #gpu.address_space<workgroup>>, vector<8xf16>
        }
        %b_copies_2 = arith.cmpi ult, %c2, %b_copies : index
        scf.if %b_copies_2 {
          %before = arith.muli %threads, %c2 : index
          %number = arith.addi %thread, %before : index
          %row = arith.divui %number, %row_chunks : index
          %chunk = arith.remui %number, %row_chunks : index
          %wanted_row = arith.addi %b_origin, %row : index
          %clamped_row = arith.minui %wanted_row, %b_last : index
          %source_row = arith.select %EVEN, %wanted_row, %clamped_row : index
          %column = arith.muli %chunk, %c8 : index
          %source_column = arith.addi %k_start, %column : index
          %halves = vector.load %b[%source_row, %source_column] : memref<?x?xf16>, vector<8xf16>
          %phase = arith.andi %row, %last_chunk : index
          %permuted = arith.xori %chunk, %phase : index
          %lds_chunk = arith.select %SWIZZLE, %permuted, %chunk : index
          %lds_start = arith.muli %lds_chunk, %c8 : index
          vector.store %halves, %b_lds[%target, %row, %lds_start] : memref<?x?x?xf16, #gpu.address_space<workgroup>>, vector<8xf16>
        }
        %b_copies_3 = arith.cmpi ult, %c3, %b_copies : index
        scf.if %b_copies_3 {
          %before = arith.muli %threads, %c3 : index
          %number = arith.addi %thread, %before : index
          %row = arith.divui %number, %row_chunks : index
          %chunk = arith.remui %number, %row_chunks : index
          %wanted_row = arith.addi %b_origin, %row : index
          %clamped_row = arith.minui %wanted_row, %b_last : index
          %source_row = arith.select %EVEN, %wanted_row, %clamped_row : index
          %column = arith.muli %chunk, %c8 : index
          %source_column = arith.addi %k_start, %column : index
          %halves = vector.load %b[%source_row, %source_column] : memref<?x?xf16>, vector<8xf16>
          %phase = arith.andi %row, %last_chunk : index
          %permuted = arith.xori %chunk, %phase : index
          %lds_chunk = arith.select %SWIZZLE, %permuted, %chunk : index
          %lds_start = arith.muli %lds_chunk, %c8 : index
          vector.store %halves, %b_lds[%target, %row, %lds_start] : memref<?x?x?xf16, #gpu.address_space<workgroup>>, vector<8xf16>
        }
      }
    }

    // Copy one tile while multiplying an earlier one.
    %sums:16 = scf.for %tile = %c0 to %k_tiles step %c1
        iter_args(%t00 = %zeros, %t01 = %zeros, %t02 = %zeros, %t03 = %zeros, %t10 = %zeros, %t11 = %zeros, %t12 = %zeros, %t13 = %zeros, %t20 = %zeros, %t21 = %zeros, %t22 = %zeros, %t23 = %zeros, %t30 = %zeros, %t31 = %zeros, %t32 = %zeros, %t33 = %zeros) -> (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>) {
      amdgpu.lds_barrier
      %ahead = arith.addi %tile, %lead : index
      %exists = arith.cmpi ult, %ahead, %k_tiles : index
      scf.if %exists {
        %target = arith.remui %ahead, %STAGES : index
        %k_start = arith.muli %ahead, %BK : index
        %a_copies_0 = arith.cmpi ult, %c0, %a_copies : index
        scf.if %a_copies_0 {
          %before = arith.muli %threads, %c0 : index
          %number = arith.addi %thread, %before : index
          %row = arith.divui %number, %row_chunks : index
          %chunk = arith.remui %number, %row_chunks : index
          %wanted_row = arith.addi %a_origin, %row : index
          %clamped_row = arith.minui %wanted_row, %a_last : index
          %source_row = arith.select %EVEN, %wanted_row, %clamped_row : index
          %column = arith.muli %chunk, %c8 : index
          %source_column = arith.addi %k_start, %column : index
          %halves = vector.load %a[%source_row, %source_column] : memref<?x?xf16>, vector<8xf16>
          %phase = arith.andi %row, %last_chunk : index
          %permuted = arith.xori %chunk, %phase : index
          %lds_chunk = arith.select %SWIZZLE, %permuted, %chunk : index
          %lds_start = arith.muli %lds_chunk, %c8 : index
          vector.store %halves, %a_lds[%target, %row, %lds_start] : memref<?x?x?xf16, #gpu.address_space<workgroup>>, vector<8xf16>
        }
        %a_copies_1 = arith.cmpi ult, %c1, %a_copies : index
        scf.if %a_copies_1 {
          %before = arith.muli %threads, %c1 : index
          %number = arith.addi %thread, %before : index
          %row = arith.divui %number, %row_chunks : index
          %chunk = arith.remui %number, %row_chunks : index
          %wanted_row = arith.addi %a_origin, %row : index
          %clamped_row = arith.minui %wanted_row, %a_last : index
          %source_row = arith.select %EVEN, %wanted_row, %clamped_row : index
          %column = arith.muli %chunk, %c8 : index
          %source_column = arith.addi %k_start, %column : index
          %halves = vector.load %a[%source_row, %source_column] : memref<?x?xf16>, vector<8xf16>
          %phase = arith.andi %row, %last_chunk : index
          %permuted = arith.xori %chunk, %phase : index
          %lds_chunk = arith.select %SWIZZLE, %permuted, %chunk : index
          %lds_start = arith.muli %lds_chunk, %c8 : index
          vector.store %halves, %a_lds[%target, %row, %lds_start] : memref<?x?x?xf16, #gpu.address_space<workgroup>>, vector<8xf16>
        }
        %a_copies_2 = arith.cmpi ult, %c2, %a_copies : index
        scf.if %a_copies_2 {
          %before = arith.muli %threads, %c2 : index
          %number = arith.addi %thread, %before : index
          %row = arith.divui %number, %row_chunks : index
          %chunk = arith.remui %number, %row_chunks : index
          %wanted_row = arith.addi %a_origin, %row : index
          %clamped_row = arith.minui %wanted_row, %a_last : index
          %source_row = arith.select %EVEN, %wanted_row, %clamped_row : index
          %column = arith.muli %chunk, %c8 : index
          %source_column = arith.addi %k_start, %column : index
          %halves = vector.load %a[%source_row, %source_column] : memref<?x?xf16>, vector<8xf16>
          %phase = arith.andi %row, %last_chunk : index
          %permuted = arith.xori %chunk, %phase : index
          %lds_chunk = arith.select %SWIZZLE, %permuted, %chunk : index
          %lds_start = arith.muli %lds_chunk, %c8 : index
          vector.store %halves, %a_lds[%target, %row, %lds_start] : memref<?x?x?xf16, #gpu.address_space<workgroup>>, vector<8xf16>
        }
        %a_copies_3 = arith.cmpi ult, %c3, %a_copies : index
        scf.if %a_copies_3 {
          %before = arith.muli %threads, %c3 : index
          %number = arith.addi %thread, %before : index
          %row = arith.divui %number, %row_chunks : index
          %chunk = arith.remui %number, %row_chunks : index
          %wanted_row = arith.addi %a_origin, %row : index
          %clamped_row = arith.minui %wanted_row, %a_last : index
          %source_row = arith.select %EVEN, %wanted_row, %clamped_row : index
          %column = arith.muli %chunk, %c8 : index
          %source_column = arith.addi %k_start, %column : index
          %halves = vector.load %a[%source_row, %source_column] : memref<?x?xf16>, vector<8xf16>
          %phase = arith.andi %row, %last_chunk : index
          %permuted = arith.xori %chunk, %phase : index
          %lds_chunk = arith.select %SWIZZLE, %permuted, %chunk : index
          %lds_start = arith.muli %lds_chunk, %c8 : index
          vector.store %halves, %a_lds[%target, %row, %lds_start] : memref<?x?x?xf16, #gpu.address_space<workgroup>>, vector<8xf16>
        }
        %b_copies_0 = arith.cmpi ult, %c0, %b_copies : index
        scf.if %b_copies_0 {
          %before = arith.muli %threads, %c0 : index
          %number = arith.addi %thread, %before : index
          %row = arith.divui %number, %row_chunks : index
          %chunk = arith.remui %number, %row_chunks : index
          %wanted_row = arith.addi %b_origin, %row : index
          %clamped_row = arith.minui %wanted_row, %b_last : index
          %source_row = arith.select %EVEN, %wanted_row, %clamped_row : index
          %column = arith.muli %chunk, %c8 : index
          %source_column = arith.addi %k_start, %column : index
          %halves = vector.load %b[%source_row, %source_column] : memref<?x?xf16>, vector<8xf16>
          %phase = arith.andi %row, %last_chunk : index
          %permuted = arith.xori %chunk, %phase : index
          %lds_chunk = arith.select %SWIZZLE, %permuted, %chunk : index
          %lds_start = arith.muli %lds_chunk, %c8 : index
          vector.store %halves, %b_lds[%target, %row, %lds_start] : memref<?x?x?xf16, #gpu.address_space<workgroup>>, vector<8xf16>
        }
        %b_copies_1 = arith.cmpi ult, %c1, %b_copies : index
        scf.if %b_copies_1 {
          %before = arith.muli %threads, %c1 : index
          %number = arith.addi %thread, %before : index
          %row = arith.divui %number, %row_chunks : index
          %chunk = arith.remui %number, %row_chunks : index
          %wanted_row = arith.addi %b_origin, %row : index
          %clamped_row = arith.minui %wanted_row, %b_last : index
          %source_row = arith.select %EVEN, %wanted_row, %clamped_row : index
          %column = arith.muli %chunk, %c8 : index
          %source_column = arith.addi %k_start, %column : index
          %halves = vector.load %b[%source_row, %source_column] : memref<?x?xf16>, vector<8xf16>
          %phase = arith.andi %row, %last_chunk : index
          %permuted = arith.xori %chunk, %phase : index
          %lds_chunk = arith.select %SWIZZLE, %permuted, %chunk : index
          %lds_start = arith.muli %lds_chunk, %c8 : index
          vector.store %halves, %b_lds[%target, %row, %lds_start] : memref<?x?x?xf16, #gpu.address_space<workgroup>>, vector<8xf16>
        }
        %b_copies_2 = arith.cmpi ult, %c2, %b_copies : index
        scf.if %b_copies_2 {
          %before = arith.muli %threads, %c2 : index
          %number = arith.addi %thread, %before : index
          %row = arith.divui %number, %row_chunks : index
          %chunk = arith.remui %number, %row_chunks : index
          %wanted_row = arith.addi %b_origin, %row : index
          %clamped_row = arith.minui %wanted_row, %b_last : index
          %source_row = arith.select %EVEN, %wanted_row, %clamped_row : index
          %column = arith.muli %chunk, %c8 : index
          %source_column = arith.addi %k_start, %column : index
          %halves = vector.load %b[%source_row, %source_column] : memref<?x?xf16>, vector<8xf16>
          %phase = arith.andi %row, %last_chunk : index
          %permuted = arith.xori %chunk, %phase : index
          %lds_chunk = arith.select %SWIZZLE, %permuted, %chunk : index
          %lds_start = arith.muli %lds_chunk, %c8 : index
          vector.store %halves, %b_lds[%target, %row, %lds_start] : memref<?x?x?xf16, #gpu.address_space<workgroup>>, vector<8xf16>
        }
        %b_copies_3 = arith.cmpi ult, %c3, %b_copies : index
        scf.if %b_copies_3 {
          %before = arith.muli %threads, %c3 : index
          %number = arith.addi %thread, %before : index
          %row = arith.divui %number, %row_chunks : index
          %chunk = arith.remui %number, %row_chunks : index
          %wanted_row = arith.addi %b_origin, %row : index
          %clamped_row = arith.minui %wanted_row, %b_last : index
          %source_row = arith.select %EVEN, %wanted_row, %clamped_row : index
          %column = arith.muli %chunk, %c8 : index
          %source_column = arith.addi %k_start, %column : index
          %halves = vector.load %b[%source_row, %source_column] : memref<?x?xf16>, vector<8xf16>
          %phase = arith.andi %row, %last_chunk : index
          %permuted = arith.xori %chunk, %phase : index
          %lds_chunk = arith.select %SWIZZLE, %permuted, %chunk : index
          %lds_start = arith.muli %lds_chunk, %c8 : index
          vector.store %halves, %b_lds[%target, %row, %lds_start] : memref<?x?x?xf16, #gpu.address_space<workgroup>>, vector<8xf16>
        }
      }
      scf.if %is_serial {
        amdgpu.memory_counter_wait load(0) ds(0)
        amdgpu.lds_barrier
      }
      scf.if %is_scheduled {
        amdgpu.sched_barrier allow = <none>
      }
      %stage = arith.remui %tile, %STAGES : index
      %next:16 = scf.for %step = %c0 to %steps step %c1
          iter_args(%s00 = %t00, %s01 = %t01, %s02 = %t02, %s03 = %t03, %s10 = %t10, %s11 = %t11, %s12 = %t12, %s13 = %t13, %s20 = %t20, %s21 = %t21, %s22 = %t22, %s23 = %t23, %s30 = %t30, %s31 = %t31, %s32 = %t32, %s33 = %t33) -> (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>) {
        %step_start = arith.muli %step, %c16 : index
        %k = arith.addi %step_start, %lane_column : index
        %chunk = arith.divui %k, %c8 : index
        %in_chunk = arith.remui %k, %c8 : index
        %a0 = scf.if %a_has_0 -> vector<4xf16> {
          %before = arith.muli %c0, %c16 : index
          %first_row = arith.addi %a_wave_start, %before : index
          %row = arith.addi %first_row, %lane_row : index
          %phase = arith.andi %row, %last_chunk : index
          %permuted = arith.xori %chunk, %phase : index
          %lds_chunk = arith.select %SWIZZLE, %permuted, %chunk : index
          %lds_start = arith.muli %lds_chunk, %c8 : index
          %column = arith.addi %lds_start, %in_chunk : index
          %halves = vector.load %a_lds[%stage, %row, %column] : memref<?x?x?xf16, #gpu.address_space<workgroup>>, vector<4xf16>
          scf.yield %halves : vector<4xf16>
        } else {
          %unused = ub.poison : vector<4xf16>
          scf.yield %unused : vector<4xf16>
        }
        %a1 = scf.if %a_has_1 -> vector<4xf16> {
          %before = arith.muli %c1, %c16 : index
          %first_row = arith.addi %a_wave_start, %before : index
          %row = arith.addi %first_row, %lane_row : index
          %phase = arith.andi %row, %last_chunk : index
          %permuted = arith.xori %chunk, %phase : index
          %lds_chunk = arith.select %SWIZZLE, %permuted, %chunk : index
          %lds_start = arith.muli %lds_chunk, %c8 : index
          %column = arith.addi %lds_start, %in_chunk : index
          %halves = vector.load %a_lds[%stage, %row, %column] : memref<?x?x?xf16, #gpu.address_space<workgroup>>, vector<4xf16>
          scf.yield %halves : vector<4xf16>
        } else {
          %unused = ub.poison : vector<4xf16>
          scf.yield %unused : vector<4xf16>
        }
        %a2 = scf.if %a_has_2 -> vector<4xf16> {
          %before = arith.muli %c2, %c16 : index
          %first_row = arith.addi %a_wave_start, %before : index
          %row = arith.addi %first_row, %lane_row : index
          %phase = arith.andi %row, %last_chunk : index
          %permuted = arith.xori %chunk, %phase : index
          %lds_chunk = arith.select %SWIZZLE, %permuted, %chunk : index
          %lds_start = arith.muli %lds_chunk, %c8 : index
          %column = arith.addi %lds_start, %in_chunk : index
          %halves = vector.load %a_lds[%stage, %row, %column] : memref<?x?x?xf16, #gpu.address_space<workgroup>>, vector<4xf16>
          scf.yield %halves : vector<4xf16>
        } else {
          %unused = ub.poison : vector<4xf16>
          scf.yield %unused : vector<4xf16>
        }
        %a3 = scf.if %a_has_3 -> vector<4xf16> {
          %before = arith.muli %c3, %c16 : index
          %first_row = arith.addi %a_wave_start, %before : index
          %row = arith.addi %first_row, %lane_row : index
          %phase = arith.andi %row, %last_chunk : index
          %permuted = arith.xori %chunk, %phase : index
          %lds_chunk = arith.select %SWIZZLE, %permuted, %chunk : index
          %lds_start = arith.muli %lds_chunk, %c8 : index
          %column = arith.addi %lds_start, %in_chunk : index
          %halves = vector.load %a_lds[%stage, %row, %column] : memref<?x?x?xf16, #gpu.address_space<workgroup>>, vector<4xf16>
          scf.yield %halves : vector<4xf16>
        } else {
          %unused = ub.poison : vector<4xf16>
          scf.yield %unused : vector<4xf16>
        }
        %b0 = scf.if %b_has_0 -> vector<4xf16> {
          %before = arith.muli %c0, %c16 : index
          %first_row = arith.addi %b_wave_start, %before : index
          %row = arith.addi %first_row, %lane_row : index
          %phase = arith.andi %row, %last_chunk : index
          %permuted = arith.xori %chunk, %phase : index
          %lds_chunk = arith.select %SWIZZLE, %permuted, %chunk : index
          %lds_start = arith.muli %lds_chunk, %c8 : index
          %column = arith.addi %lds_start, %in_chunk : index
          %halves = vector.load %b_lds[%stage, %row, %column] : memref<?x?x?xf16, #gpu.address_space<workgroup>>, vector<4xf16>
          scf.yield %halves : vector<4xf16>
        } else {
          %unused = ub.poison : vector<4xf16>
          scf.yield %unused : vector<4xf16>
        }
        %b1 = scf.if %b_has_1 -> vector<4xf16> {
          %before = arith.muli %c1, %c16 : index
          %first_row = arith.addi %b_wave_start, %before : index
          %row = arith.addi %first_row, %lane_row : index
          %phase = arith.andi %row, %last_chunk : index
          %permuted = arith.xori %chunk, %phase : index
          %lds_chunk = arith.select %SWIZZLE, %permuted, %chunk : index
          %lds_start = arith.muli %lds_chunk, %c8 : index
          %column = arith.addi %lds_start, %in_chunk : index
          %halves = vector.load %b_lds[%stage, %row, %column] : memref<?x?x?xf16, #gpu.address_space<workgroup>>, vector<4xf16>
          scf.yield %halves : vector<4xf16>
        } else {
          %unused = ub.poison : vector<4xf16>
          scf.yield %unused : vector<4xf16>
        }
        %b2 = scf.if %b_has_2 -> vector<4xf16> {
          %before = arith.muli %c2, %c16 : index
          %first_row = arith.addi %b_wave_start, %before : index
          %row = arith.addi %first_row, %lane_row : index
          %phase = arith.andi %row, %last_chunk : index
          %permuted = arith.xori %chunk, %phase : index
          %lds_chunk = arith.select %SWIZZLE, %permuted, %chunk : index
          %lds_start = arith.muli %lds_chunk, %c8 : index
          %column = arith.addi %lds_start, %in_chunk : index
          %halves = vector.load %b_lds[%stage, %row, %column] : memref<?x?x?xf16, #gpu.address_space<workgroup>>, vector<4xf16>
          scf.yield %halves : vector<4xf16>
        } else {
          %unused = ub.poison : vector<4xf16>
          scf.yield %unused : vector<4xf16>
        }
        %b3 = scf.if %b_has_3 -> vector<4xf16> {
          %before = arith.muli %c3, %c16 : index
          %first_row = arith.addi %b_wave_start, %before : index
          %row = arith.addi %first_row, %lane_row : index
          %phase = arith.andi %row, %last_chunk : index
          %permuted = arith.xori %chunk, %phase : index
          %lds_chunk = arith.select %SWIZZLE, %permuted, %chunk : index
          %lds_start = arith.muli %lds_chunk, %c8 : index
          %column = arith.addi %lds_start, %in_chunk : index
          %halves = vector.load %b_lds[%stage, %row, %column] : memref<?x?x?xf16, #gpu.address_space<workgroup>>, vector<4xf16>
          scf.yield %halves : vector<4xf16>
        } else {
          %unused = ub.poison : vector<4xf16>
          scf.yield %unused : vector<4xf16>
        }

        // With B first, a lane gets four neighbours in a row of C.
        %n00 = scf.if %has_00 -> vector<4xf32> {
          %sum = amdgpu.mfma 16x16x16 %b0 * %a0 + %s00 blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
          scf.yield %sum : vector<4xf32>
        } else {
          scf.yield %s00 : vector<4xf32>
        }
        %n01 = scf.if %has_01 -> vector<4xf32> {
          %sum = amdgpu.mfma 16x16x16 %b1 * %a0 + %s01 blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
          scf.yield %sum : vector<4xf32>
        } else {
          scf.yield %s01 : vector<4xf32>
        }
        %n02 = scf.if %has_02 -> vector<4xf32> {
          %sum = amdgpu.mfma 16x16x16 %b2 * %a0 + %s02 blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
          scf.yield %sum : vector<4xf32>
        } else {
          scf.yield %s02 : vector<4xf32>
        }
        %n03 = scf.if %has_03 -> vector<4xf32> {
          %sum = amdgpu.mfma 16x16x16 %b3 * %a0 + %s03 blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
          scf.yield %sum : vector<4xf32>
        } else {
          scf.yield %s03 : vector<4xf32>
        }
        %n10 = scf.if %has_10 -> vector<4xf32> {
          %sum = amdgpu.mfma 16x16x16 %b0 * %a1 + %s10 blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
          scf.yield %sum : vector<4xf32>
        } else {
          scf.yield %s10 : vector<4xf32>
        }
        %n11 = scf.if %has_11 -> vector<4xf32> {
          %sum = amdgpu.mfma 16x16x16 %b1 * %a1 + %s11 blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
          scf.yield %sum : vector<4xf32>
        } else {
          scf.yield %s11 : vector<4xf32>
        }
        %n12 = scf.if %has_12 -> vector<4xf32> {
          %sum = amdgpu.mfma 16x16x16 %b2 * %a1 + %s12 blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
          scf.yield %sum : vector<4xf32>
        } else {
          scf.yield %s12 : vector<4xf32>
        }
        %n13 = scf.if %has_13 -> vector<4xf32> {
          %sum = amdgpu.mfma 16x16x16 %b3 * %a1 + %s13 blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
          scf.yield %sum : vector<4xf32>
        } else {
          scf.yield %s13 : vector<4xf32>
        }
        %n20 = scf.if %has_20 -> vector<4xf32> {
          %sum = amdgpu.mfma 16x16x16 %b0 * %a2 + %s20 blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
          scf.yield %sum : vector<4xf32>
        } else {
          scf.yield %s20 : vector<4xf32>
        }
        %n21 = scf.if %has_21 -> vector<4xf32> {
          %sum = amdgpu.mfma 16x16x16 %b1 * %a2 + %s21 blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
          scf.yield %sum : vector<4xf32>
        } else {
          scf.yield %s21 : vector<4xf32>
        }
        %n22 = scf.if %has_22 -> vector<4xf32> {
          %sum = amdgpu.mfma 16x16x16 %b2 * %a2 + %s22 blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
          scf.yield %sum : vector<4xf32>
        } else {
          scf.yield %s22 : vector<4xf32>
        }
        %n23 = scf.if %has_23 -> vector<4xf32> {
          %sum = amdgpu.mfma 16x16x16 %b3 * %a2 + %s23 blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
          scf.yield %sum : vector<4xf32>
        } else {
          scf.yield %s23 : vector<4xf32>
        }
        %n30 = scf.if %has_30 -> vector<4xf32> {
          %sum = amdgpu.mfma 16x16x16 %b0 * %a3 + %s30 blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
          scf.yield %sum : vector<4xf32>
        } else {
          scf.yield %s30 : vector<4xf32>
        }
        %n31 = scf.if %has_31 -> vector<4xf32> {
          %sum = amdgpu.mfma 16x16x16 %b1 * %a3 + %s31 blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
          scf.yield %sum : vector<4xf32>
        } else {
          scf.yield %s31 : vector<4xf32>
        }
        %n32 = scf.if %has_32 -> vector<4xf32> {
          %sum = amdgpu.mfma 16x16x16 %b2 * %a3 + %s32 blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
          scf.yield %sum : vector<4xf32>
        } else {
          scf.yield %s32 : vector<4xf32>
        }
        %n33 = scf.if %has_33 -> vector<4xf32> {
          %sum = amdgpu.mfma 16x16x16 %b3 * %a3 + %s33 blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
          scf.yield %sum : vector<4xf32>
        } else {
          scf.yield %s33 : vector<4xf32>
        }
        scf.yield %n00, %n01, %n02, %n03, %n10, %n11, %n12, %n13, %n20, %n21, %n22, %n23, %n30, %n31, %n32, %n33 : vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>
      }
      scf.yield %next#0, %next#1, %next#2, %next#3, %next#4, %next#5, %next#6, %next#7, %next#8, %next#9, %next#10, %next#11, %next#12, %next#13, %next#14, %next#15 : vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>
    }

    // Scale, add the bias, rectify and store.
    %alphas = vector.broadcast %ALPHA : f32 to vector<4xf32>
    %wave_row = arith.addi %a_origin, %a_wave_start : index
    %wave_column = arith.addi %b_origin, %b_wave_start : index
    %first_c_row = arith.addi %wave_row, %lane_row : index
    %first_c_column = arith.addi %wave_column, %lane_column : index
    scf.if %has_00 {
      %rows = arith.muli %c0, %c16 : index
      %columns = arith.muli %c0, %c16 : index
      %row = arith.addi %first_c_row, %rows : index
      %column = arith.addi %first_c_column, %columns : index
      %has_row = arith.cmpi ult, %row, %M : index
      %has_column = arith.cmpi ult, %column, %N : index
      %is_inside = arith.andi %has_row, %has_column : i1
      %is_stored = arith.ori %is_inside, %EVEN : i1
      scf.if %is_stored {
        %scaled = arith.mulf %sums#0, %alphas : vector<4xf32>
        %biased = scf.if %BIAS -> vector<4xf32> {
          %terms = vector.load %bias[%column] : memref<?xf32>, vector<4xf32>
          %sum = arith.addf %scaled, %terms : vector<4xf32>
          scf.yield %sum : vector<4xf32>
        } else {
          scf.yield %scaled : vector<4xf32>
        }
        %rectified = arith.maximumf %biased, %zeros : vector<4xf32>
        %result = arith.select %RELU, %rectified, %biased : vector<4xf32>
        vector.store %result, %c[%row, %column] : memref<?x?xf32>, vector<4xf32>
      }
    }
    scf.if %has_01 {
      %rows = arith.muli %c0, %c16 : index
      %columns = arith.muli %c1, %c16 : index
      %row = arith.addi %first_c_row, %rows : index
      %column = arith.addi %first_c_column, %columns : index
      %has_row = arith.cmpi ult, %row, %M : index
      %has_column = arith.cmpi ult, %column, %N : index
      %is_inside = arith.andi %has_row, %has_column : i1
      %is_stored = arith.ori %is_inside, %EVEN : i1
      scf.if %is_stored {
        %scaled = arith.mulf %sums#1, %alphas : vector<4xf32>
        %biased = scf.if %BIAS -> vector<4xf32> {
          %terms = vector.load %bias[%column] : memref<?xf32>, vector<4xf32>
          %sum = arith.addf %scaled, %terms : vector<4xf32>
          scf.yield %sum : vector<4xf32>
        } else {
          scf.yield %scaled : vector<4xf32>
        }
        %rectified = arith.maximumf %biased, %zeros : vector<4xf32>
        %result = arith.select %RELU, %rectified, %biased : vector<4xf32>
        vector.store %result, %c[%row, %column] : memref<?x?xf32>, vector<4xf32>
      }
    }
    scf.if %has_02 {
      %rows = arith.muli %c0, %c16 : index
      %columns = arith.muli %c2, %c16 : index
      %row = arith.addi %first_c_row, %rows : index
      %column = arith.addi %first_c_column, %columns : index
      %has_row = arith.cmpi ult, %row, %M : index
      %has_column = arith.cmpi ult, %column, %N : index
      %is_inside = arith.andi %has_row, %has_column : i1
      %is_stored = arith.ori %is_inside, %EVEN : i1
      scf.if %is_stored {
        %scaled = arith.mulf %sums#2, %alphas : vector<4xf32>
        %biased = scf.if %BIAS -> vector<4xf32> {
          %terms = vector.load %bias[%column] : memref<?xf32>, vector<4xf32>
          %sum = arith.addf %scaled, %terms : vector<4xf32>
          scf.yield %sum : vector<4xf32>
        } else {
          scf.yield %scaled : vector<4xf32>
        }
        %rectified = arith.maximumf %biased, %zeros : vector<4xf32>
        %result = arith.select %RELU, %rectified, %biased : vector<4xf32>
        vector.store %result, %c[%row, %column] : memref<?x?xf32>, vector<4xf32>
      }
    }
    scf.if %has_03 {
      %rows = arith.muli %c0, %c16 : index
      %columns = arith.muli %c3, %c16 : index
      %row = arith.addi %first_c_row, %rows : index
      %column = arith.addi %first_c_column, %columns : index
      %has_row = arith.cmpi ult, %row, %M : index
      %has_column = arith.cmpi ult, %column, %N : index
      %is_inside = arith.andi %has_row, %has_column : i1
      %is_stored = arith.ori %is_inside, %EVEN : i1
      scf.if %is_stored {
        %scaled = arith.mulf %sums#3, %alphas : vector<4xf32>
        %biased = scf.if %BIAS -> vector<4xf32> {
          %terms = vector.load %bias[%column] : memref<?xf32>, vector<4xf32>
          %sum = arith.addf %scaled, %terms : vector<4xf32>
          scf.yield %sum : vector<4xf32>
        } else {
          scf.yield %scaled : vector<4xf32>
        }
        %rectified = arith.maximumf %biased, %zeros : vector<4xf32>
        %result = arith.select %RELU, %rectified, %biased : vector<4xf32>
        vector.store %result, %c[%row, %column] : memref<?x?xf32>, vector<4xf32>
      }
    }
    scf.if %has_10 {
      %rows = arith.muli %c1, %c16 : index
      %columns = arith.muli %c0, %c16 : index
      %row = arith.addi %first_c_row, %rows : index
      %column = arith.addi %first_c_column, %columns : index
      %has_row = arith.cmpi ult, %row, %M : index
      %has_column = arith.cmpi ult, %column, %N : index
      %is_inside = arith.andi %has_row, %has_column : i1
      %is_stored = arith.ori %is_inside, %EVEN : i1
      scf.if %is_stored {
        %scaled = arith.mulf %sums#4, %alphas : vector<4xf32>
        %biased = scf.if %BIAS -> vector<4xf32> {
          %terms = vector.load %bias[%column] : memref<?xf32>, vector<4xf32>
          %sum = arith.addf %scaled, %terms : vector<4xf32>
          scf.yield %sum : vector<4xf32>
        } else {
          scf.yield %scaled : vector<4xf32>
        }
        %rectified = arith.maximumf %biased, %zeros : vector<4xf32>
        %result = arith.select %RELU, %rectified, %biased : vector<4xf32>
        vector.store %result, %c[%row, %column] : memref<?x?xf32>, vector<4xf32>
      }
    }
    scf.if %has_11 {
      %rows = arith.muli %c1, %c16 : index
      %columns = arith.muli %c1, %c16 : index
      %row = arith.addi %first_c_row, %rows : index
      %column = arith.addi %first_c_column, %columns : index
      %has_row = arith.cmpi ult, %row, %M : index
      %has_column = arith.cmpi ult, %column, %N : index
      %is_inside = arith.andi %has_row, %has_column : i1
      %is_stored = arith.ori %is_inside, %EVEN : i1
      scf.if %is_stored {
        %scaled = arith.mulf %sums#5, %alphas : vector<4xf32>
        %biased = scf.if %BIAS -> vector<4xf32> {
          %terms = vector.load %bias[%column] : memref<?xf32>, vector<4xf32>
          %sum = arith.addf %scaled, %terms : vector<4xf32>
          scf.yield %sum : vector<4xf32>
        } else {
          scf.yield %scaled : vector<4xf32>
        }
        %rectified = arith.maximumf %biased, %zeros : vector<4xf32>
        %result = arith.select %RELU, %rectified, %biased : vector<4xf32>
        vector.store %result, %c[%row, %column] : memref<?x?xf32>, vector<4xf32>
      }
    }
    scf.if %has_12 {
      %rows = arith.muli %c1, %c16 : index
      %columns = arith.muli %c2, %c16 : index
      %row = arith.addi %first_c_row, %rows : index
      %column = arith.addi %first_c_column, %columns : index
      %has_row = arith.cmpi ult, %row, %M : index
      %has_column = arith.cmpi ult, %column, %N : index
      %is_inside = arith.andi %has_row, %has_column : i1
      %is_stored = arith.ori %is_inside, %EVEN : i1
      scf.if %is_stored {
        %scaled = arith.mulf %sums#6, %alphas : vector<4xf32>
        %biased = scf.if %BIAS -> vector<4xf32> {
          %terms = vector.load %bias[%column] : memref<?xf32>, vector<4xf32>
          %sum = arith.addf %scaled, %terms : vector<4xf32>
          scf.yield %sum : vector<4xf32>
        } else {
          scf.yield %scaled : vector<4xf32>
        }
        %rectified = arith.maximumf %biased, %zeros : vector<4xf32>
        %result = arith.select %RELU, %rectified, %biased : vector<4xf32>
        vector.store %result, %c[%row, %column] : memref<?x?xf32>, vector<4xf32>
      }
    }
    scf.if %has_13 {
      %rows = arith.muli %c1, %c16 : index
      %columns = arith.muli %c3, %c16 : index
      %row = arith.addi %first_c_row, %rows : index
      %column = arith.addi %first_c_column, %columns : index
      %has_row = arith.cmpi ult, %row, %M : index
      %has_column = arith.cmpi ult, %column, %N : index
      %is_inside = arith.andi %has_row, %has_column : i1
      %is_stored = arith.ori %is_inside, %EVEN : i1
      scf.if %is_stored {
        %scaled = arith.mulf %sums#7, %alphas : vector<4xf32>
        %biased = scf.if %BIAS -> vector<4xf32> {
          %terms = vector.load %bias[%column] : memref<?xf32>, vector<4xf32>
          %sum = arith.addf %scaled, %terms : vector<4xf32>
          scf.yield %sum : vector<4xf32>
        } else {
          scf.yield %scaled : vector<4xf32>
        }
        %rectified = arith.maximumf %biased, %zeros : vector<4xf32>
        %result = arith.select %RELU, %rectified, %biased : vector<4xf32>
        vector.store %result, %c[%row, %column] : memref<?x?xf32>, vector<4xf32>
      }
    }
    scf.if %has_20 {
      %rows = arith.muli %c2, %c16 : index
      %columns = arith.muli %c0, %c16 : index
      %row = arith.addi %first_c_row, %rows : index
      %column = arith.addi %first_c_column, %columns : index
      %has_row = arith.cmpi ult, %row, %M : index
      %has_column = arith.cmpi ult, %column, %N : index
      %is_inside = arith.andi %has_row, %has_column : i1
      %is_stored = arith.ori %is_inside, %EVEN : i1
      scf.if %is_stored {
        %scaled = arith.mulf %sums#8, %alphas : vector<4xf32>
        %biased = scf.if %BIAS -> vector<4xf32> {
          %terms = vector.load %bias[%column] : memref<?xf32>, vector<4xf32>
          %sum = arith.addf %scaled, %terms : vector<4xf32>
          scf.yield %sum : vector<4xf32>
        } else {
          scf.yield %scaled : vector<4xf32>
        }
        %rectified = arith.maximumf %biased, %zeros : vector<4xf32>
        %result = arith.select %RELU, %rectified, %biased : vector<4xf32>
        vector.store %result, %c[%row, %column] : memref<?x?xf32>, vector<4xf32>
      }
    }
    scf.if %has_21 {
      %rows = arith.muli %c2, %c16 : index
      %columns = arith.muli %c1, %c16 : index
      %row = arith.addi %first_c_row, %rows : index
      %column = arith.addi %first_c_column, %columns : index
      %has_row = arith.cmpi ult, %row, %M : index
      %has_column = arith.cmpi ult, %column, %N : index
      %is_inside = arith.andi %has_row, %has_column : i1
      %is_stored = arith.ori %is_inside, %EVEN : i1
      scf.if %is_stored {
        %scaled = arith.mulf %sums#9, %alphas : vector<4xf32>
        %biased = scf.if %BIAS -> vector<4xf32> {
          %terms = vector.load %bias[%column] : memref<?xf32>, vector<4xf32>
          %sum = arith.addf %scaled, %terms : vector<4xf32>
          scf.yield %sum : vector<4xf32>
        } else {
          scf.yield %scaled : vector<4xf32>
        }
        %rectified = arith.maximumf %biased, %zeros : vector<4xf32>
        %result = arith.select %RELU, %rectified, %biased : vector<4xf32>
        vector.store %result, %c[%row, %column] : memref<?x?xf32>, vector<4xf32>
      }
    }
    scf.if %has_22 {
      %rows = arith.muli %c2, %c16 : index
      %columns = arith.muli %c2, %c16 : index
      %row = arith.addi %first_c_row, %rows : index
      %column = arith.addi %first_c_column, %columns : index
      %has_row = arith.cmpi ult, %row, %M : index
      %has_column = arith.cmpi ult, %column, %N : index
      %is_inside = arith.andi %has_row, %has_column : i1
      %is_stored = arith.ori %is_inside, %EVEN : i1
      scf.if %is_stored {
        %scaled = arith.mulf %sums#10, %alphas : vector<4xf32>
        %biased = scf.if %BIAS -> vector<4xf32> {
          %terms = vector.load %bias[%column] : memref<?xf32>, vector<4xf32>
          %sum = arith.addf %scaled, %terms : vector<4xf32>
          scf.yield %sum : vector<4xf32>
        } else {
          scf.yield %scaled : vector<4xf32>
        }
        %rectified = arith.maximumf %biased, %zeros : vector<4xf32>
        %result = arith.select %RELU, %rectified, %biased : vector<4xf32>
        vector.store %result, %c[%row, %column] : memref<?x?xf32>, vector<4xf32>
      }
    }
    scf.if %has_23 {
      %rows = arith.muli %c2, %c16 : index
      %columns = arith.muli %c3, %c16 : index
      %row = arith.addi %first_c_row, %rows : index
      %column = arith.addi %first_c_column, %columns : index
      %has_row = arith.cmpi ult, %row, %M : index
      %has_column = arith.cmpi ult, %column, %N : index
      %is_inside = arith.andi %has_row, %has_column : i1
      %is_stored = arith.ori %is_inside, %EVEN : i1
      scf.if %is_stored {
        %scaled = arith.mulf %sums#11, %alphas : vector<4xf32>
        %biased = scf.if %BIAS -> vector<4xf32> {
          %terms = vector.load %bias[%column] : memref<?xf32>, vector<4xf32>
          %sum = arith.addf %scaled, %terms : vector<4xf32>
          scf.yield %sum : vector<4xf32>
        } else {
          scf.yield %scaled : vector<4xf32>
        }
        %rectified = arith.maximumf %biased, %zeros : vector<4xf32>
        %result = arith.select %RELU, %rectified, %biased : vector<4xf32>
        vector.store %result, %c[%row, %column] : memref<?x?xf32>, vector<4xf32>
      }
    }
    scf.if %has_30 {
      %rows = arith.muli %c3, %c16 : index
      %columns = arith.muli %c0, %c16 : index
      %row = arith.addi %first_c_row, %rows : index
      %column = arith.addi %first_c_column, %columns : index
      %has_row = arith.cmpi ult, %row, %M : index
      %has_column = arith.cmpi ult, %column, %N : index
      %is_inside = arith.andi %has_row, %has_column : i1
      %is_stored = arith.ori %is_inside, %EVEN : i1
      scf.if %is_stored {
        %scaled = arith.mulf %sums#12, %alphas : vector<4xf32>
        %biased = scf.if %BIAS -> vector<4xf32> {
          %terms = vector.load %bias[%column] : memref<?xf32>, vector<4xf32>
          %sum = arith.addf %scaled, %terms : vector<4xf32>
          scf.yield %sum : vector<4xf32>
        } else {
          scf.yield %scaled : vector<4xf32>
        }
        %rectified = arith.maximumf %biased, %zeros : vector<4xf32>
        %result = arith.select %RELU, %rectified, %biased : vector<4xf32>
        vector.store %result, %c[%row, %column] : memref<?x?xf32>, vector<4xf32>
      }
    }
    scf.if %has_31 {
      %rows = arith.muli %c3, %c16 : index
      %columns = arith.muli %c1, %c16 : index
      %row = arith.addi %first_c_row, %rows : index
      %column = arith.addi %first_c_column, %columns : index
      %has_row = arith.cmpi ult, %row, %M : index
      %has_column = arith.cmpi ult, %column, %N : index
      %is_inside = arith.andi %has_row, %has_column : i1
      %is_stored = arith.ori %is_inside, %EVEN : i1
      scf.if %is_stored {
        %scaled = arith.mulf %sums#13, %alphas : vector<4xf32>
        %biased = scf.if %BIAS -> vector<4xf32> {
          %terms = vector.load %bias[%column] : memref<?xf32>, vector<4xf32>
          %sum = arith.addf %scaled, %terms : vector<4xf32>
          scf.yield %sum : vector<4xf32>
        } else {
          scf.yield %scaled : vector<4xf32>
        }
        %rectified = arith.maximumf %biased, %zeros : vector<4xf32>
        %result = arith.select %RELU, %rectified, %biased : vector<4xf32>
        vector.store %result, %c[%row, %column] : memref<?x?xf32>, vector<4xf32>
      }
    }
    scf.if %has_32 {
      %rows = arith.muli %c3, %c16 : index
      %columns = arith.muli %c2, %c16 : index
      %row = arith.addi %first_c_row, %rows : index
      %column = arith.addi %first_c_column, %columns : index
      %has_row = arith.cmpi ult, %row, %M : index
      %has_column = arith.cmpi ult, %column, %N : index
      %is_inside = arith.andi %has_row, %has_column : i1
      %is_stored = arith.ori %is_inside, %EVEN : i1
      scf.if %is_stored {
        %scaled = arith.mulf %sums#14, %alphas : vector<4xf32>
        %biased = scf.if %BIAS -> vector<4xf32> {
          %terms = vector.load %bias[%column] : memref<?xf32>, vector<4xf32>
          %sum = arith.addf %scaled, %terms : vector<4xf32>
          scf.yield %sum : vector<4xf32>
        } else {
          scf.yield %scaled : vector<4xf32>
        }
        %rectified = arith.maximumf %biased, %zeros : vector<4xf32>
        %result = arith.select %RELU, %rectified, %biased : vector<4xf32>
        vector.store %result, %c[%row, %column] : memref<?x?xf32>, vector<4xf32>
      }
    }
    scf.if %has_33 {
      %rows = arith.muli %c3, %c16 : index
      %columns = arith.muli %c3, %c16 : index
      %row = arith.addi %first_c_row, %rows : index
      %column = arith.addi %first_c_column, %columns : index
      %has_row = arith.cmpi ult, %row, %M : index
      %has_column = arith.cmpi ult, %column, %N : index
      %is_inside = arith.andi %has_row, %has_column : i1
      %is_stored = arith.ori %is_inside, %EVEN : i1
      scf.if %is_stored {
        %scaled = arith.mulf %sums#15, %alphas : vector<4xf32>
        %biased = scf.if %BIAS -> vector<4xf32> {
          %terms = vector.load %bias[%column] : memref<?xf32>, vector<4xf32>
          %sum = arith.addf %scaled, %terms : vector<4xf32>
          scf.yield %sum : vector<4xf32>
        } else {
          scf.yield %scaled : vector<4xf32>
        }
        %rectified = arith.maximumf %biased, %zeros : vector<4xf32>
        %result = arith.select %RELU, %rectified, %biased : vector<4xf32>
        vector.store %result, %c[%row, %column] : memref<?x?xf32>, vector<4xf32>
      }
    }
    gpu.return
  }
}

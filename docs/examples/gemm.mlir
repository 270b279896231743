// C = relu(ALPHA * A * transpose(B) + bias) for gfx942. K must be a multiple of BK, and N of 4.
// Launch ceil(M / BM) * ceil(N / BN) workgroups of 64 * WAVES_M * WAVES_N threads.
//
//   T                 The type of A and B: f16 or bf16.
//   MFMA              16 for matrix instructions of 16x16x16, or 32 for 32x32x8.
//   VEC               The elements that a thread copies at once: 4 or 8.
//   BM, BN, BK        The tile of a workgroup.
//   STAGES            The tiles of each operand that LDS holds at once.
//   WAVES_M, WAVES_N  How the waves divide the tile.
//   PAD               Elements between the rows in LDS, unless SWIZZLE permutes their chunks.
//   GROUP_M           Rows of tiles that consecutive workgroups go down, to share B in the L2 cache.
//   EVEN              M and N are multiples of the tile, so nothing is clamped or masked.
//   SCHEDULE          With several stages, keeps the compiler from mixing the copies and the products.
//   BIAS, RELU, ALPHA The epilogue.
//
// The parameters that types need are placeholders. The others are arguments, whose candidates share work.
// The features that need trip counts take K to be 4096.

!matrix = memref<?x?x${T}>
!a_tiles = memref<?x${BM}x?x${T}, #gpu.address_space<workgroup>>
!b_tiles = memref<?x${BN}x?x${T}, #gpu.address_space<workgroup>>
!chunk = vector<${VEC}x${T}>
!fragment = vector<4x${T}>
!fragments = vector<${ceildiv(BN, WAVES_N * MFMA)}x4x${T}>

// What a lane holds of one product, and of all those of its wave.
!sum = vector<${MFMA * MFMA / 64}xf32>
!quads = vector<${MFMA * MFMA / 256}x4xf32>
!sums = vector<${ceildiv(BM, WAVES_M * MFMA)}x${ceildiv(BN, WAVES_N * MFMA)}x${MFMA * MFMA / 64}xf32>

gpu.module @kernels {
  gpu.func @gemm(%a: !matrix {wavefold.typical = array<i64: 4096, 4096>},
                 %b: !matrix, %bias: memref<?xf32>, %c: memref<?x?xf32>,
                 %BK: index {wavefold.param = "BK"},
                 %STAGES: index {wavefold.param = "STAGES"},
                 %PAD: index {wavefold.param = "PAD"},
                 %GROUP_M: index {wavefold.param = "GROUP_M"},
                 %SWIZZLE: i1 {wavefold.param = "SWIZZLE"},
                 %EVEN: i1 {wavefold.param = "EVEN"},
                 %SCHEDULE: i1 {wavefold.param = "SCHEDULE"},
                 %BIAS: i1 {wavefold.param = "BIAS"},
                 %RELU: i1 {wavefold.param = "RELU"},
                 %ALPHA: f32 {wavefold.param = "ALPHA"}) kernel
      attributes {known_block_size = array<i32: ${64 * WAVES_M * WAVES_N}, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %c8 = arith.constant 8 : index
    %c64 = arith.constant 64 : index
    %BM = arith.constant ${BM} : index
    %BN = arith.constant ${BN} : index
    %VEC = arith.constant ${VEC} : index
    %MFMA = arith.constant ${MFMA} : index
    %WAVES_N = arith.constant ${WAVES_N} : index
    %threads = arith.constant ${64 * WAVES_M * WAVES_N} : index
    %wave_rows = arith.constant ${BM / WAVES_M} : index
    %wave_columns = arith.constant ${BN / WAVES_N} : index
    %a_fragments = arith.constant ${BM / WAVES_M / MFMA} : index
    %b_fragments = arith.constant ${BN / WAVES_N / MFMA} : index
    %depth = arith.constant ${256 / MFMA} : index
    %quads = arith.constant ${MFMA * MFMA / 256} : index

    // What the parameters must satisfy.
    %is_supported = arith.constant ${(MFMA == 16 or MFMA == 32) and (VEC == 4 or VEC == 8)}
    cf.assert %is_supported, "MFMA must be 16 or 32, and VEC 4 or 8"
    %waves_fit = arith.constant ${WAVES_M * WAVES_N <= 16}
    cf.assert %waves_fit, "a workgroup has at most 16 waves"
    %waves_divide = arith.constant ${BM % (WAVES_M * MFMA) == 0 and BN % (WAVES_N * MFMA) == 0}
    cf.assert %waves_divide, "each wave needs whole matrix instructions"
    %sums_fit = arith.constant ${BM <= 64 * WAVES_M and BN <= 64 * WAVES_N}
    cf.assert %sums_fit, "a wave holds at most 64 rows and 64 columns"
    %odd_depth = arith.remui %BK, %depth : index
    %has_whole_steps = arith.cmpi eq, %odd_depth, %c0 : index
    cf.assert %has_whole_steps, "BK must be a multiple of the instruction's depth"
    %row_chunks = arith.divui %BK, %VEC : index
    %last_chunk = arith.subi %row_chunks, %c1 : index
    %a_chunks = arith.muli %BM, %row_chunks : index
    %b_chunks = arith.muli %BN, %row_chunks : index
    %a_left = arith.remui %a_chunks, %threads : index
    %b_left = arith.remui %b_chunks, %threads : index
    %left = arith.ori %a_left, %b_left : index
    %is_shared = arith.cmpi eq, %left, %c0 : index
    cf.assert %is_shared, "the threads cannot share the tiles evenly"
    %most_chunks = arith.maxui %a_chunks, %b_chunks : index
    %copies = arith.divui %most_chunks, %threads : index
    %are_few = arith.cmpi ule, %copies, %c4 : index
    cf.assert %are_few, "a thread would copy more than 4 chunks of a tile"
    %has_stage = arith.cmpi uge, %STAGES, %c1 : index
    cf.assert %has_stage, "STAGES must be at least 1"
    scf.if %SWIZZLE {
      %shared_bits = arith.andi %row_chunks, %last_chunk : index
      %is_power = arith.cmpi eq, %shared_bits, %c0 : index
      cf.assert %is_power, "SWIZZLE needs BK to be a power of two"
    }

    // Chunk j of row i lies at j xor (i and mask).
    %mask = arith.select %SWIZZLE, %last_chunk, %c0 : index
    %padding = arith.select %SWIZZLE, %c0, %PAD : index
    %pitch = arith.addi %BK, %padding : index
    %a_lds = memref.alloca(%STAGES, %pitch) {alignment = 16 : i64} : !a_tiles
    %b_lds = memref.alloca(%STAGES, %pitch) {alignment = 16 : i64} : !b_tiles

    // The tile of this workgroup.
    %M = memref.dim %a, %c0 : !matrix
    %N = memref.dim %b, %c0 : !matrix
    %K = memref.dim %a, %c1 : !matrix
    %a_last = arith.subi %M, %c1 : index
    %b_last = arith.subi %N, %c1 : index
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
    %a_origin = arith.muli %a_tile, %BM : index
    %b_origin = arith.muli %b_tile, %BN : index

    // The part of this wave and lane.
    %thread = gpu.thread_id x
    %wave = arith.divui %thread, %c64 : index
    %a_wave = arith.divui %wave, %WAVES_N : index
    %b_wave = arith.remui %wave, %WAVES_N : index
    %a_wave_start = arith.muli %a_wave, %wave_rows : index
    %b_wave_start = arith.muli %b_wave, %wave_columns : index
    %lane = arith.remui %thread, %c64 : index
    %lane_row = arith.remui %lane, %MFMA : index
    %lane_group = arith.divui %lane, %MFMA : index
    %lane_column = arith.muli %lane_group, %c4 : index
    %a_first = arith.addi %a_wave_start, %lane_row : index
    %b_first = arith.addi %b_wave_start, %lane_row : index

    // Each trip copies one tile, and multiplies the one that came STAGES - 1 trips earlier.
    %lead = arith.subi %STAGES, %c1 : index
    %is_serial = arith.cmpi eq, %STAGES, %c1 : index
    %k_tiles = arith.divui %K, %BK : index
    %trips = arith.addi %k_tiles, %lead : index
    %zeros = arith.constant dense<0.0> : !sums
    %totals = scf.for %trip = %c0 to %trips step %c1 iter_args(%so_far = %zeros) -> !sums {
      amdgpu.lds_barrier
      %is_early = arith.cmpi ult, %trip, %k_tiles : index
      %copies_tile = arith.ori %is_early, %is_serial : i1
      scf.if %copies_tile {
        %stage = arith.remui %trip, %STAGES : index
        %k_start = arith.muli %trip, %BK : index
        scf.for %before = %c0 to %a_chunks step %threads {
          %number = arith.addi %thread, %before : index
          %row = arith.divui %number, %row_chunks : index
          %chunk = arith.remui %number, %row_chunks : index
          %wanted_row = arith.addi %a_origin, %row : index
          %clamped_row = arith.minui %wanted_row, %a_last : index
          %source_row = arith.select %EVEN, %wanted_row, %clamped_row : index
          %column = arith.muli %chunk, %VEC : index
          %source_column = arith.addi %k_start, %column : index
          %elements = vector.load %a[%source_row, %source_column] : !matrix, !chunk
          %phase = arith.andi %row, %mask : index
          %lds_chunk = arith.xori %chunk, %phase : index
          %lds_column = arith.muli %lds_chunk, %VEC : index
          vector.store %elements, %a_lds[%stage, %row, %lds_column] : !a_tiles, !chunk
        } {wavefold.unroll}
        scf.for %before = %c0 to %b_chunks step %threads {
          %number = arith.addi %thread, %before : index
          %row = arith.divui %number, %row_chunks : index
          %chunk = arith.remui %number, %row_chunks : index
          %wanted_row = arith.addi %b_origin, %row : index
          %clamped_row = arith.minui %wanted_row, %b_last : index
          %source_row = arith.select %EVEN, %wanted_row, %clamped_row : index
          %column = arith.muli %chunk, %VEC : index
          %source_column = arith.addi %k_start, %column : index
          %elements = vector.load %b[%source_row, %source_column] : !matrix, !chunk
          %phase = arith.andi %row, %mask : index
          %lds_chunk = arith.xori %chunk, %phase : index
          %lds_column = arith.muli %lds_chunk, %VEC : index
          vector.store %elements, %b_lds[%stage, %row, %lds_column] : !b_tiles, !chunk
        } {wavefold.unroll}
      }
      scf.if %is_serial {
        amdgpu.memory_counter_wait load(0) ds(0)
        amdgpu.lds_barrier
      } else {
        scf.if %SCHEDULE {
          amdgpu.sched_barrier allow = <none>
        }
      }

      %is_late = arith.cmpi uge, %trip, %lead : index
      %multiplies = arith.ori %is_late, %is_serial : i1
      %after_tile = scf.if %multiplies -> !sums {
        %tile = arith.subi %trip, %lead : index
        %stage = arith.remui %tile, %STAGES : index
        %after_steps = scf.for %step = %c0 to %BK step %depth iter_args(%step_sums = %so_far) -> !sums {
          %k = arith.addi %step, %lane_column : index
          %chunk = arith.divui %k, %VEC : index
          %in_chunk = arith.remui %k, %VEC : index
          %no_fragments = ub.poison : !fragments
          %b_parts = scf.for %j = %c0 to %b_fragments step %c1 iter_args(%parts = %no_fragments) -> !fragments {
            %before = arith.muli %j, %MFMA : index
            %row = arith.addi %b_first, %before : index
            %phase = arith.andi %row, %mask : index
            %lds_chunk = arith.xori %chunk, %phase : index
            %start = arith.muli %lds_chunk, %VEC : index
            %column = arith.addi %start, %in_chunk : index
            %part = vector.load %b_lds[%stage, %row, %column] : !b_tiles, !fragment
            %more = vector.insert %part, %parts[%j] : !fragment into !fragments
            scf.yield %more : !fragments
          } {wavefold.unroll}
          %after_rows = scf.for %i = %c0 to %a_fragments step %c1 iter_args(%row_sums = %step_sums) -> !sums {
            %before = arith.muli %i, %MFMA : index
            %row = arith.addi %a_first, %before : index
            %phase = arith.andi %row, %mask : index
            %lds_chunk = arith.xori %chunk, %phase : index
            %start = arith.muli %lds_chunk, %VEC : index
            %column = arith.addi %start, %in_chunk : index
            %a_part = vector.load %a_lds[%stage, %row, %column] : !a_tiles, !fragment
            %after_row = scf.for %j = %c0 to %b_fragments step %c1 iter_args(%sums = %row_sums) -> !sums {
              %b_part = vector.extract %b_parts[%j] : !fragment from !fragments
              %old = vector.extract %step_sums[%i, %j] : !sum from !sums
              // With B first, a lane gets fours of neighbours in a row of C.
              %new = amdgpu.mfma ${MFMA}x${MFMA}x${256 / MFMA} %b_part * %a_part + %old blgp = none : !fragment, !fragment, !sum
              %updated = vector.insert %new, %sums[%i, %j] : !sum into !sums
              scf.yield %updated : !sums
            } {wavefold.unroll}
            scf.yield %after_row : !sums
          } {wavefold.unroll}
          scf.yield %after_rows : !sums
        }
        scf.yield %after_steps : !sums
      } else {
        scf.yield %so_far : !sums
      }
      scf.yield %after_tile : !sums
    }

    // Scale, add the bias, rectify and store.
    %alphas = vector.broadcast %ALPHA : f32 to vector<4xf32>
    %floor = arith.constant dense<0.0> : vector<4xf32>
    %first_row = arith.addi %a_origin, %a_first : index
    %wave_column = arith.addi %b_origin, %b_wave_start : index
    %first_column = arith.addi %wave_column, %lane_column : index
    scf.for %i = %c0 to %a_fragments step %c1 {
      %rows = arith.muli %i, %MFMA : index
      %row = arith.addi %first_row, %rows : index
      %has_row = arith.cmpi ult, %row, %M : index
      scf.for %j = %c0 to %b_fragments step %c1 {
        %sum = vector.extract %totals[%i, %j] : !sum from !sums
        %sum_quads = vector.shape_cast %sum : !sum to !quads
        scf.for %q = %c0 to %quads step %c1 {
          %fragment_start = arith.muli %j, %MFMA : index
          %quad_start = arith.muli %q, %c8 : index
          %columns = arith.addi %fragment_start, %quad_start : index
          %column = arith.addi %first_column, %columns : index
          %has_column = arith.cmpi ult, %column, %N : index
          %is_inside = arith.andi %has_row, %has_column : i1
          %is_stored = arith.ori %is_inside, %EVEN : i1
          scf.if %is_stored {
            %quad = vector.extract %sum_quads[%q] : vector<4xf32> from !quads
            %scaled = arith.mulf %quad, %alphas : vector<4xf32>
            %biased = scf.if %BIAS -> vector<4xf32> {
              %terms = vector.load %bias[%column] : memref<?xf32>, vector<4xf32>
              %with_bias = arith.addf %scaled, %terms : vector<4xf32>
              scf.yield %with_bias : vector<4xf32>
            } else {
              scf.yield %scaled : vector<4xf32>
            }
            %rectified = arith.maximumf %biased, %floor : vector<4xf32>
            %result = arith.select %RELU, %rectified, %biased : vector<4xf32>
            vector.store %result, %c[%row, %column] : memref<?x?xf32>, vector<4xf32>
          }
        } {wavefold.unroll}
      } {wavefold.unroll}
    } {wavefold.unroll}
    gpu.return
  }
}

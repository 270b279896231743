// Attention with a running softmax, on matrix instructions of 16x16x16. perf/check-registers uses it.
// The values are stored transposed, and a lane holds four keys or features of one query.
//
//   T, HEAD   The type of the inputs, and the features of a head.
//   QUERIES   The blocks of 16 queries that a wave holds.
//   KEYS      The blocks of 16 keys that it takes in each trip.
//   WAVES     The waves of a workgroup.
//   CAUSAL    Hides the later keys, roughly: only its registers matter here.

!rows = memref<?x${HEAD}x${T}>
!values = memref<${HEAD}x4096x${T}>
!fragment = vector<4x${T}>
!sum = vector<4xf32>
!queries = vector<${QUERIES}x${HEAD / 16}x4x${T}>
!scores = vector<${KEYS}x4xf32>
!sums = vector<${QUERIES}x${HEAD / 16}x4xf32>
!statistics = vector<${QUERIES}xf32>

gpu.module @kernels {
  gpu.func @attention(%q: !rows, %k: !rows, %v: !values, %out: memref<?x${HEAD}xf32>,
                      %CAUSAL: i1 {wavefold.param = "CAUSAL"}) kernel
      attributes {known_block_size = array<i32: ${64 * WAVES}, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %c16 = arith.constant 16 : index
    %c64 = arith.constant 64 : index
    %length = arith.constant 4096 : index
    %QUERIES = arith.constant ${QUERIES} : index
    %KEYS = arith.constant ${KEYS} : index
    %WAVES = arith.constant ${WAVES} : index
    %parts = arith.constant ${HEAD / 16} : index
    %wave_rows = arith.constant ${16 * QUERIES} : index
    %trip_keys = arith.constant ${16 * KEYS} : index
    %near = arith.constant 16 : i32
    %far = arith.constant 32 : i32
    %lanes = arith.constant 64 : i32
    %thread = gpu.thread_id x
    %group = gpu.block_id x
    %own_wave = arith.divui %thread, %c64 : index
    %first_wave = arith.muli %group, %WAVES : index
    %wave = arith.addi %first_wave, %own_wave : index
    %lane = arith.remui %thread, %c64 : index
    %lane_row = arith.remui %lane, %c16 : index
    %lane_group = arith.divui %lane, %c16 : index
    %lane_column = arith.muli %lane_group, %c4 : index
    %wave_start = arith.muli %wave, %wave_rows : index
    %first_query = arith.addi %wave_start, %lane_row : index

    %no_queries = ub.poison : !queries
    %queries = scf.for %i = %c0 to %QUERIES step %c1 iter_args(%earlier = %no_queries) -> !queries {
      %down = arith.muli %i, %c16 : index
      %row = arith.addi %first_query, %down : index
      %with_row = scf.for %p = %c0 to %parts step %c1 iter_args(%some = %earlier) -> !queries {
        %across = arith.muli %p, %c16 : index
        %column = arith.addi %lane_column, %across : index
        %part = vector.load %q[%row, %column] : !rows, !fragment
        %more = vector.insert %part, %some[%i, %p] : !fragment into !queries
        scf.yield %more : !queries
      } {wavefold.unroll}
      scf.yield %with_row : !queries
    } {wavefold.unroll}

    %zeros = arith.constant dense<0.0> : !sums
    %zero = arith.constant dense<0.0> : !sum
    %hidden = arith.constant dense<-1.0e30> : !sum
    %no_weights = arith.constant dense<0.0> : !statistics
    %lowest = arith.constant dense<-1.0e30> : !statistics
    %last:3 = scf.for %start = %c0 to %length step %trip_keys
        iter_args(%trip_sums = %zeros, %trip_tops = %lowest, %trip_weights = %no_weights) -> (!sums, !statistics, !statistics) {
      %first_key = arith.addi %start, %lane_row : index
      %own_keys = arith.addi %start, %lane_column : index
      %next:3 = scf.for %i = %c0 to %QUERIES step %c1
          iter_args(%sums = %trip_sums, %tops = %trip_tops, %weights = %trip_weights) -> (!sums, !statistics, !statistics) {
        %old_top = vector.extract %tops[%i] : f32 from !statistics
        %no_scores = ub.poison : !scores
        %found:2 = scf.for %j = %c0 to %KEYS step %c1 iter_args(%scores = %no_scores, %top = %old_top) -> (!scores, f32) {
          %down = arith.muli %j, %c16 : index
          %key = arith.addi %first_key, %down : index
          %score = scf.for %p = %c0 to %parts step %c1 iter_args(%so_far = %zero) -> !sum {
            %across = arith.muli %p, %c16 : index
            %column = arith.addi %lane_column, %across : index
            %key_part = vector.load %k[%key, %column] : !rows, !fragment
            %query_part = vector.extract %queries[%i, %p] : !fragment from !queries
            %new = amdgpu.mfma 16x16x16 %key_part * %query_part + %so_far blgp = none : !fragment, !fragment, !sum
            scf.yield %new : !sum
          } {wavefold.unroll}
          %is_later = arith.cmpi ugt, %own_keys, %first_query : index
          %is_hidden = arith.andi %is_later, %CAUSAL : i1
          %seen = arith.select %is_hidden, %hidden, %score : !sum
          %more = vector.insert %seen, %scores[%j] : !sum into !scores
          %higher = vector.reduction <maxnumf>, %seen, %top : !sum into f32
          scf.yield %more, %higher : !scores, f32
        } {wavefold.unroll}
        %beside, %0 = gpu.shuffle xor %found#1, %near, %lanes : f32
        %half_top = arith.maxnumf %found#1, %beside : f32
        %opposite, %1 = gpu.shuffle xor %half_top, %far, %lanes : f32
        %top = arith.maxnumf %half_top, %opposite : f32
        %rise = arith.subf %old_top, %top : f32
        %decay = math.exp %rise fastmath<fast> : f32
        %top_quad = vector.broadcast %top : f32 to !sum
        %decay_quad = vector.broadcast %decay : f32 to !sum
        %old_weight = vector.extract %weights[%i] : f32 from !statistics
        %decayed_weight = arith.mulf %old_weight, %decay : f32
        %decayed = scf.for %p = %c0 to %parts step %c1 iter_args(%some = %sums) -> !sums {
          %old = vector.extract %some[%i, %p] : !sum from !sums
          %new = arith.mulf %old, %decay_quad : !sum
          %more = vector.insert %new, %some[%i, %p] : !sum into !sums
          scf.yield %more : !sums
        } {wavefold.unroll}
        %added:2 = scf.for %j = %c0 to %KEYS step %c1 iter_args(%earlier = %decayed, %weight = %decayed_weight) -> (!sums, f32) {
          %score = vector.extract %found#0[%j] : !sum from !scores
          %below = arith.subf %score, %top_quad : !sum
          %share = math.exp %below fastmath<fast> : !sum
          %heavier = vector.reduction <add>, %share, %weight : !sum into f32
          %narrow = arith.truncf %share : !sum to !fragment
          %across = arith.muli %j, %c16 : index
          %column = arith.addi %own_keys, %across : index
          %with_block = scf.for %p = %c0 to %parts step %c1 iter_args(%some = %earlier) -> !sums {
            %down = arith.muli %p, %c16 : index
            %feature = arith.addi %lane_row, %down : index
            %value_part = vector.load %v[%feature, %column] : !values, !fragment
            %old = vector.extract %some[%i, %p] : !sum from !sums
            %new = amdgpu.mfma 16x16x16 %value_part * %narrow + %old blgp = none : !fragment, !fragment, !sum
            %more = vector.insert %new, %some[%i, %p] : !sum into !sums
            scf.yield %more : !sums
          } {wavefold.unroll}
          scf.yield %with_block, %heavier : !sums, f32
        } {wavefold.unroll}
        %new_tops = vector.insert %top, %tops[%i] : f32 into !statistics
        %new_weights = vector.insert %added#1, %weights[%i] : f32 into !statistics
        scf.yield %added#0, %new_tops, %new_weights : !sums, !statistics, !statistics
      } {wavefold.unroll}
      scf.yield %next#0, %next#1, %next#2 : !sums, !statistics, !statistics
    }

    scf.for %i = %c0 to %QUERIES step %c1 {
      %down = arith.muli %i, %c16 : index
      %row = arith.addi %first_query, %down : index
      %own_weight = vector.extract %last#2[%i] : f32 from !statistics
      %beside, %0 = gpu.shuffle xor %own_weight, %near, %lanes : f32
      %half_weight = arith.addf %own_weight, %beside : f32
      %opposite, %1 = gpu.shuffle xor %half_weight, %far, %lanes : f32
      %weight = arith.addf %half_weight, %opposite : f32
      %weight_quad = vector.broadcast %weight : f32 to !sum
      scf.for %p = %c0 to %parts step %c1 {
        %across = arith.muli %p, %c16 : index
        %column = arith.addi %lane_column, %across : index
        %sum = vector.extract %last#0[%i, %p] : !sum from !sums
        %mean = arith.divf %sum, %weight_quad fastmath<fast> : !sum
        vector.store %mean, %out[%row, %column] : memref<?x${HEAD}xf32>, !sum
      } {wavefold.unroll}
    } {wavefold.unroll}
    gpu.return
  }
}

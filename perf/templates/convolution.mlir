// A direct convolution down the columns of an image, blocked in registers. perf/check-registers uses it.
//
//   T, VEC   A thread works on VEC neighbouring columns of type T.
//   ROWS     The rows of the result that a thread holds, for each of FILTERS filters.
//   TAPS     The height of a filter.
//   THREADS  The size of a workgroup.
//   STAGED   The weights of a channel go through LDS.

!line = vector<${VEC}x${T}>
!lines = vector<${ROWS + TAPS - 1}x${VEC}x${T}>
!sums = vector<${FILTERS}x${ROWS}x${VEC}x${T}>
!image = memref<?x1024x16384x${T}>
!weights = memref<?x${FILTERS * TAPS}x${T}>
!stage = memref<${FILTERS * TAPS}x${T}, #gpu.address_space<workgroup>>

gpu.module @kernels {
  gpu.func @convolution(%in: !image, %weights: !weights, %out: !image, %channels: index {wavefold.typical = 64},
                        %STAGED: i1 {wavefold.param = "STAGED"}) kernel
      attributes {known_block_size = array<i32: ${THREADS}, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %ROWS = arith.constant ${ROWS} : index
    %TAPS = arith.constant ${TAPS} : index
    %FILTERS = arith.constant ${FILTERS} : index
    %height = arith.constant ${ROWS + TAPS - 1} : index
    %weight_count = arith.constant ${FILTERS * TAPS} : index
    %stage = memref.alloca() : !stage
    %thread = gpu.thread_id x
    %group = gpu.block_id x
    %VEC = arith.constant ${VEC} : index
    %column = arith.muli %thread, %VEC : index
    %top = arith.muli %group, %ROWS : index
    %zeros = arith.constant dense<0.0> : !sums
    %totals = scf.for %channel = %c0 to %channels step %c1 iter_args(%so_far = %zeros) -> !sums {
      %nothing = ub.poison : !lines
      %lines = scf.for %i = %c0 to %height step %c1 iter_args(%some = %nothing) -> !lines {
        %row = arith.addi %top, %i : index
        %line = vector.load %in[%channel, %row, %column] : !image, !line
        %more = vector.insert %line, %some[%i] : !line into !lines
        scf.yield %more : !lines
      } {wavefold.unroll}
      scf.if %STAGED {
        gpu.barrier
        %copies = arith.cmpi ult, %thread, %weight_count : index
        scf.if %copies {
          %weight = memref.load %weights[%channel, %thread] : !weights
          memref.store %weight, %stage[%thread] : !stage
        }
        gpu.barrier
      }
      %after = scf.for %number = %c0 to %weight_count step %c1 iter_args(%before = %so_far) -> !sums {
        %filter = arith.divui %number, %TAPS : index
        %tap = arith.remui %number, %TAPS : index
        %weight = scf.if %STAGED -> ${T} {
          %near = memref.load %stage[%number] : !stage
          scf.yield %near : ${T}
        } else {
          %far = memref.load %weights[%channel, %number] : !weights
          scf.yield %far : ${T}
        }
        %factor = vector.broadcast %weight : ${T} to !line
        %after_tap = scf.for %i = %c0 to %ROWS step %c1 iter_args(%sums = %before) -> !sums {
          %source = arith.addi %i, %tap : index
          %line = vector.extract %lines[%source] : !line from !lines
          %old = vector.extract %sums[%filter, %i] : !line from !sums
          %new = vector.fma %line, %factor, %old : !line
          %updated = vector.insert %new, %sums[%filter, %i] : !line into !sums
          scf.yield %updated : !sums
        } {wavefold.unroll}
        scf.yield %after_tap : !sums
      } {wavefold.unroll}
      scf.yield %after : !sums
    }
    scf.for %filter = %c0 to %FILTERS step %c1 {
      scf.for %i = %c0 to %ROWS step %c1 {
        %row = arith.addi %top, %i : index
        %total = vector.extract %totals[%filter, %i] : !line from !sums
        vector.store %total, %out[%filter, %row, %column] : !image, !line
      } {wavefold.unroll}
    } {wavefold.unroll}
    gpu.return
  }
}

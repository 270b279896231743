// DEFINE: %{pass} = --amdgpu-optimize-shared-memory
// RUN: on-all-devices %{pass}=chipset=gfx942 %s 2>&1 >/dev/null | FileCheck %s
// RUN: wavefold-opt %{pass}='chipset=gfx942 draw-banks' %root/docs/examples/column-reads.mlir 2>&1 >/dev/null | FileCheck %s --check-prefix=DRAW --strict-whitespace
// RUN: for chipset in gfx950 gfx1100 gfx1201; do wavefold-opt %{pass}=chipset=$chipset %root/docs/examples/column-reads.mlir; done 2>&1 >/dev/null | FileCheck %s --check-prefix=OTHERS

// Eight phases of eight lanes each share four banks, so each loses seven cycles.
// DRAW: is swizzled by column xor ((row & 7) << 3); modelled conflict cycles on gfx942: 56 before, 0 after, in 2 of 2 accesses
// DRAW-NEXT: The slowest phase of 'vector.load', 128 bits for each lane
// DRAW-NEXT: Before, 8 cycles:
// DRAW-NEXT: bank  0  1  2  3  4  5
// DRAW-NEXT: lane  0=========  .  .
// DRAW: lane 23=========  .  .
// DRAW-NEXT: After, 1 cycle:
// DRAW-NEXT: bank  0  1  2  3  4  5
// DRAW-NEXT: lane  0=========  1=========  2=========  3========= 20========= 21========= 22========= 23=========
// OTHERS: ((row & 14) << 2); modelled conflict cycles on gfx950: 28 before, 0 after
// OTHERS: gfx1100: 28 before, 0 after
// OTHERS: gfx1201: 28 before, 0 after

!words = memref<64x32xf32, 3>

// The unit shrinks to the access, where the model finds that better.
// CHECK: @transpose, {{.*}} ((row & 31) << 0); {{.*}} 62 before, 0 after, in 1 of 2 accesses
func.func @transpose(%unknown: index) {
  %tile = memref.alloc() : !words
  %lane = gpu.lane_id
  %block = gpu.block_id x
  %0 = memref.load %tile[%lane, %block] : !words
  %1 = memref.load %tile[%unknown, %lane] : !words
  return
}

// Lanes that read one word do not conflict.
// CHECK: @no_conflicts, {{.*}} is left alone: no layout lowers its modelled conflicts; {{.*}} 0 before, 0 after, in 2 of 2
func.func @no_conflicts() {
  %tile = memref.alloc() : !words
  %c0 = arith.constant 0 : index
  %x = gpu.thread_id x upper_bound 32
  %y = gpu.thread_id y upper_bound 2
  %0 = memref.load %tile[%y, %x] : !words
  %1 = memref.load %tile[%c0, %c0] : !words
  return
}

// Of the 4x2 threads of a workgroup, those in two columns take part: two banks, each with two rows.
// CHECK: @idle_lanes, {{.*}} 1 before, 0 after
func.func @idle_lanes(%n: index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
      threads(%x, %y, %z) in (%sx = %c4, %sy = %c2, %sz = %c1) workgroup(%tile : !words) {
    %is_left = arith.cmpi ult, %x, %c2 : index
    scf.if %is_left {
    } else {
      %0 = memref.load %tile[%x, %y] : !words
    }
    gpu.terminator
  }
  return
}

// Rows of 34 words put lanes 0 and 16 in one bank. The 32 columns that are used can change places.
// CHECK: @padded, {{.*}} ((row & 16) >> 4); {{.*}} 2 before, 0 after, in 1 of 1
func.func @padded() {
  %tile = memref.alloc() : memref<64x34xf32, 3>
  %x = gpu.thread_id x
  affine.for %k = 0 to 32 {
    %0 = affine.load %tile[symbol(%x), %k] : memref<64x34xf32, 3>
  }
  return
}

// CHECK: @undefined_in_one_lane, {{.*}} ((row & 7) << 2); no access could be modelled
func.func @undefined_in_one_lane() {
  %tile = memref.alloc() : !words
  %x = gpu.thread_id x
  %c7 = arith.constant 7 : index
  %last = arith.subi %x, %c7 : index
  %row = arith.divui %c7, %last : index
  %0 = memref.load %tile[%row, %x] : !words
  return
}

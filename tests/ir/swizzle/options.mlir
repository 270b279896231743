// DEFINE: %{pass} = --amdgpu-optimize-shared-memory
// RUN: on-all-devices %{pass}='assume-aligned shared-memory-line-size-bytes=64 default-vector-size-bits=64' %s 2>&1 | FileCheck %s --check-prefix=SMALL
// RUN: wavefold-opt --pass-pipeline='builtin.module(func.func(amdgpu-optimize-shared-memory{assume-aligned}))' %s 2>&1 | FileCheck %s --check-prefix=USUAL
// RUN: wavefold-opt %{pass}='assume-aligned default-vector-size-bits=16' %s 2>&1 | FileCheck %s --check-prefix=RIGHT
// RUN: not wavefold-opt %{pass}=chipset=gfx90a %s 2>&1 | FileCheck %s --check-prefix=CHIPSET
// RUN: not wavefold-opt %{pass}=default-vector-size-bits=96 %s 2>&1 | FileCheck %s --check-prefix=SIZE
// RUN: not wavefold-opt %{pass}=draw-banks %s 2>&1 | FileCheck %s --check-prefix=DRAW

// CHIPSET: 'chipset' takes gfx942, gfx950, gfx1100 or gfx1201, not 'gfx90a'
// SIZE: 'default-vector-size-bits' takes a power of two
// DRAW: 'draw-banks' needs a chipset

// SMALL: @four_halves, {{.*}} ((row & 7) << 2)
// USUAL: @four_halves, {{.*}} ((row & 6) << 2)
func.func @four_halves(%row: index, %column: index) {
  %tile = memref.alloc() : memref<128x32xf16, 3>
  %vector = vector.load %tile[%row, %column] : memref<128x32xf16, 3>, vector<4xf16>
  return
}

// Units of four would split these.
// SMALL: @eight_halves, {{.*}} ((row & 3) << 3)
// USUAL: @eight_halves, {{.*}} ((row & 6) << 2)
func.func @eight_halves(%row: index, %column: index) {
  %tile = memref.alloc() : memref<128x32xf16, 3>
  %vector = vector.load %tile[%row, %column] : memref<128x32xf16, 3>, vector<8xf16>
  return
}

// Nobody can vouch for what is false.
// USUAL: @misaligned, {{.*}} is not aligned
func.func @misaligned(%row: index) {
  %tile = memref.alloc() : memref<128x32xf16, 3>
  %c4 = arith.constant 4 : index
  %vector = vector.load %tile[%row, %c4] : memref<128x32xf16, 3>, vector<8xf16>
  return
}

// RIGHT: @short_rows, {{.*}} ((row & 56) >> 3)
// RIGHT: func.func @short_rows
// RIGHT: arith.andi
// RIGHT-NEXT: arith.constant 3
// RIGHT-NEXT: arith.shrui
// RIGHT-NEXT: arith.xori
func.func @short_rows(%row: index, %column: index) {
  %tile = memref.alloc() : memref<128x8xf16, 3>
  %scalar = memref.load %tile[%row, %column] : memref<128x8xf16, 3>
  return
}

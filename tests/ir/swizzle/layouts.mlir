// DEFINE: %{pass} = --amdgpu-optimize-shared-memory
// RUN: on-all-devices %{pass}='chipset=gfx942 mode=best' %s 2>%t.notes > %t && FileCheck %s < %t
// RUN: FileCheck %s --check-prefix=NOTE < %t.notes && mlir-opt --allow-unregistered-dialect %t -o /dev/null
// RUN: wavefold-opt %{pass}='chipset=gfx942 mode=pad' %s 2>&1 | FileCheck %s --check-prefix=PAD
// RUN: wavefold-opt %{pass}='chipset=gfx942 mode=pad max-lds-bytes=8300' %s 2>&1 | FileCheck %s --check-prefix=TIGHT
// RUN: wavefold-opt %{pass}=mode=pad %s 2>/dev/null > %t && FileCheck %s --check-prefix=FORMULA < %t
// RUN: wavefold-opt %{pass}=mode=pad %t 2>/dev/null | diff - %t
// RUN: not wavefold-opt %{pass}=mode=fast %s 2>&1 | grep "'mode' takes xor, pad or best"

!tile = memref<64x64xf16, 3>
!bytes = memref<5120xi8, 3>
!padded = memref<64x20xf16, 3>

// Only 16 columns are used, which known bits cannot tell. The second view moves up.
// NOTE: buffer 0 of @views, {{.*}} gets a row pitch of 16, and 4 more after every 4 rows; {{.*}} 8 before, 0 after
// NOTE: buffer 1 of @views, {{.*}} 'other.op' lets it escape
// CHECK-LABEL: @views(
// CHECK: memref.alloc() : memref<4736xi8, 3>
// CHECK-NEXT: memref.view {{.*}} to memref<16x68xf16, 3>
// CHECK-NEXT: %[[OFFSET:.*]] = arith.constant 2176
// CHECK-NEXT: memref.view %{{.*}}[%[[OFFSET]]][] {{.*}} to memref<64x20xf16, 3>
func.func @views(%data: vector<8xf16>) {
  %c0 = arith.constant 0 : index
  %c2560 = arith.constant 2560 : index
  %bytes = memref.alloc() : !bytes
  %a = memref.view %bytes[%c0][] : !bytes to !padded
  %b = memref.view %bytes[%c2560][] : !bytes to !padded
  %x = gpu.thread_id x upper_bound 64
  %half = affine.apply affine_map<(x) -> (x floordiv 2)>(%x)
  %chunk = affine.apply affine_map<(x) -> (x * 8 - (x floordiv 2) * 16)>(%x)
  vector.store %data, %a[%half, %chunk] : !padded, vector<8xf16>
  %quad = affine.vector_load %a[symbol(%x) mod 16, (symbol(%x) floordiv 16) * 4] : !padded, vector<4xf16>
  "other.op"(%b) : (!padded) -> ()
  return
}

// NOTE-COUNT-2: @overlaps, {{.*}} 'memref.view' may reach the same bytes
// NOTE-NEXT: @overlaps, {{.*}} 'memref.load' may reach the same bytes
// NOTE-NEXT: @overlaps, {{.*}} 'memref.reinterpret_cast' may reach the same bytes
// NOTE-NEXT: @overlaps, {{.*}} 'memref.reinterpret_cast' makes an alias
func.func @overlaps() {
  %c0 = arith.constant 0 : index
  %c64 = arith.constant 64 : index
  %c2560 = arith.constant 2560 : index
  %shared = memref.alloc() : !bytes
  %a = memref.view %shared[%c0][] : !bytes to !padded
  %b = memref.view %shared[%c64][] : !bytes to !padded
  %raw = memref.alloc() : !bytes
  %c = memref.view %raw[%c0][] : !bytes to !padded
  %byte = memref.load %raw[%c0] : !bytes
  %stretched = memref.alloc() : !bytes
  %d = memref.view %stretched[%c2560][] : !bytes to !padded
  %e = memref.view %stretched[%c0][] : !bytes to !padded
  %both = memref.reinterpret_cast %e to offset: [0], sizes: [128, 20], strides: [20, 1] : !padded to memref<128x20xf16, 3>
  return
}

// The loop carries the first row of each stage in place of its window.
// NOTE-NEXT: @ring, {{.*}} ((row & 7) << 3); {{.*}} 56 before, 0 after
// CHECK-LABEL: @ring(
// CHECK-NOT: memref.subview
// CHECK: scf.for {{.*}} -> (index, index)
// CHECK: vector.load {{.*}} : memref<128x64xf16, 3>
!ring = memref<2x64x64xf16, 3>
!stage = memref<64x64xf16, strided<[64, 1], offset: ?>, 3>
func.func @ring(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %ring = memref.alloc() : !ring
  %first = memref.subview %ring[%c0, 0, 0] [1, 64, 64] [1, 1, 1] : !ring to !stage
  %second = memref.subview %ring[%c1, 0, 0] [1, 64, 64] [1, 1, 1] : !ring to !stage
  %x = gpu.thread_id x
  %last:2 = scf.for %k = %c0 to %n step %c1 iter_args(%read = %first, %written = %second) -> (!stage, !stage) {
    %column = arith.constant 56 : index
    %vector = vector.load %read[%x, %column] : !stage, vector<8xf16>
    scf.yield %written, %read : !stage, !stage
  }
  memref.dealloc %ring : !ring
  return
}

// A swizzle needs no memory, so it goes before padding. Attributions change their types too.
// NOTE-NEXT: @columns, {{.*}} is swizzled by column xor ((row & 7) << 3); {{.*}} 56 before, 0 after
// PAD: @columns, {{.*}} gets a row pitch of 72; {{.*}} 56 before, 0 after
// TIGHT: @columns, {{.*}} gets a row pitch of 64, and 8 more after every 16 rows; {{.*}} 56 before, 24 after
// FORMULA: gpu.func @columns() workgroup(%{{.*}} : memref<64x72xf16, 3>)
// FORMULA: vector.load {{.*}} {alignment = 16 : i64}
gpu.module @kernels {
  gpu.func @columns() workgroup(%tile : !tile) kernel {
    %c56 = arith.constant 56 : index
    %x = gpu.thread_id x
    %vector = vector.load %tile[%x, %c56] {alignment = 64} : !tile, vector<8xf16>
    gpu.return
  }
}

// PAD: @unpadded, {{.*}} 'vector.load' is not proved to stay in its row
// PAD-NEXT: @unpadded, {{.*}} 'vector.transfer_read' depends on the length of its rows
// PAD-NEXT: @unpadded, {{.*}} 'memref.dim' depends on the length of its rows
// PAD-NEXT: @unpadded, {{.*}} padding would exceed max-lds-bytes
func.func @unpadded(%i: index, %padding: f16) {
  %a = memref.alloc() : !tile
  %0 = vector.load %a[%i, %i] : !tile, vector<8xf16>
  %b = memref.alloc() : !tile
  %1 = vector.transfer_read %b[%i, %i], %padding : !tile, vector<8xf16>
  %c = memref.alloc() : !tile
  %2 = memref.load %c[%i, %i] : !tile
  %3 = memref.dim %c, %i : !tile
  %d = memref.alloc() : memref<320x64xf16, 3>
  %4 = memref.load %d[%i, %i] : memref<320x64xf16, 3>
  return
}

// A buffer of one dimension is cut into lines of banks.
// NOTE: @line, {{.*}} is swizzled {{.*}} 62 before, 0 after
func.func @line() {
  %words = memref.alloc() : memref<2048xf32, 3>
  %x = gpu.thread_id x upper_bound 64
  %0 = affine.load %words[symbol(%x) * 32] : memref<2048xf32, 3>
  return
}

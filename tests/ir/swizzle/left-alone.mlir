// RUN: on-all-devices --amdgpu-optimize-shared-memory %s 2>/dev/null | diff - <(wavefold-opt %s)
// RUN: wavefold-opt --amdgpu-optimize-shared-memory --report=%t.jsonl %s 2>&1 >/dev/null | FileCheck %s
// RUN: FileCheck %s --check-prefix=REPORT < %t.jsonl

!tile = memref<64x64xf16, 3>
memref.global "private" @global : !tile
func.func private @callee(!tile)

// CHECK: :[[@LINE+9]]:1: note: buffer 0 of @types, 'memref<64x?xf16, 3>', is left alone: its shape is dynamic
// CHECK-NEXT: the length of its rows is not a power of two
// CHECK-NEXT: it has fewer than two dimensions
// CHECK-NEXT: the size of its elements is not a power of two
// CHECK-NEXT: it has a layout of its own
// CHECK-NEXT: it is larger than any workgroup memory
// CHECK-NEXT: nothing reads or writes it
// CHECK-NEXT: 'memref.get_global' gives memory that others can reach too
// REPORT: "remarks": [{"buffer": 0, "function": "types", "pass": "amdgpu-optimize-shared-memory", "reason": "dynamic-shape", "swizzled": false, "type": "memref<64x?xf16, 3>"
func.func @types(%n: index) {
  %dynamic = memref.alloc(%n) : memref<64x?xf16, 3>
  %padded = memref.alloc() : memref<64x68xf16, 3>
  %x = memref.load %padded[%n, %n] : memref<64x68xf16, 3>
  %flat = memref.alloc() : memref<4096xf16, 3>
  %odd = memref.alloc() : memref<64x64xi24, 3>
  %strided = memref.alloc() : memref<64x64xf16, strided<[68, 1]>, 3>
  %huge = memref.alloc() : memref<4611686018427387904x4611686018427387904xf16, 3>
  %unused = memref.alloc() : !tile
  %shared = memref.get_global @global : !tile
  %elsewhere = memref.alloc() : memref<64x64xf16>
  return
}

// CHECK-NEXT: 'memref.cast' makes an alias of it
// CHECK-NEXT: 'func.call' lets it escape
// CHECK-NEXT: 'other.op' lets it escape
// CHECK-NEXT: 'memref.store' lets it escape
// CHECK-NEXT: 'scf.yield' lets it escape
// CHECK-NEXT: 'amdgpu.gather_to_lds' is an access that cannot be rewritten
// CHECK-NEXT: 'memref.atomic_rmw' is an access that cannot be rewritten
// CHECK-NEXT: 'func.return' lets it escape
// REPORT-SAME: "op": "amdgpu.gather_to_lds", "pass": "amdgpu-optimize-shared-memory", "reason": "unsupported-access"
func.func @uses(%i: index, %box: memref<!tile>, %source: memref<64xf16>, %given: !tile) -> !tile {
  %a = memref.alloc() : !tile
  %cast = memref.cast %a : !tile to memref<?x?xf16, 3>
  %b = memref.alloc() : !tile
  func.call @callee(%b) : (!tile) -> ()
  %c = memref.alloc() : !tile
  other.op %c
  %d = memref.alloc() : !tile
  memref.store %d, %box[] : memref<!tile>
  %e = memref.alloc() : !tile
  %last = scf.for %j = %i to %i step %i iter_args(%carried = %e) -> !tile {
    scf.yield %given : !tile
  }
  %f = memref.alloc() : !tile
  %read = memref.load %f[%i, %i] : !tile
  amdgpu.gather_to_lds %source[%i], %f[%i, %i] : vector<2xf16>, memref<64xf16>, !tile
  %g = memref.alloc() : !tile
  %x = memref.atomic_rmw addf %read, %g[%i, %i] : (f16, !tile) -> f16
  %h = memref.alloc() : !tile
  return %h : !tile
}

// CHECK-NEXT: 'vector.load' is not proved to be aligned to its width
// CHECK-NEXT: 'vector.load' is not proved to be aligned to its width
// CHECK-NEXT: 'vector.load' is not aligned to its width
// CHECK-NEXT: 'vector.load' does not stay in one row
// CHECK-NEXT: 'vector.load' does not stay in one row
// CHECK-NEXT: 'vector.transfer_read' does not stay in one row
// CHECK-NEXT: 'vector.load' is an access that cannot be rewritten
func.func @accesses(%i: index, %padding: f16) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %by_8 = arith.muli %i, %c8 : index
  %by_4 = arith.muli %i, %c4 : index
  %off_by_4 = arith.addi %by_8, %c4 : index
  %a = memref.alloc() : !tile
  %0 = vector.load %a[%i, %i] : !tile, vector<8xf16>
  %b = memref.alloc() : !tile
  %1 = vector.load %b[%i, %by_4] : !tile, vector<8xf16>
  %c = memref.alloc() : !tile
  %2 = vector.load %c[%i, %off_by_4] : !tile, vector<8xf16>
  %d = memref.alloc() : !tile
  %3 = vector.load %d[%i, %c0] : !tile, vector<2x8xf16>
  %e = memref.alloc() : !tile
  %4 = vector.load %e[%i, %c0] : !tile, vector<128xf16>
  %f = memref.alloc() : !tile
  %5 = vector.transfer_read %f[%i, %c0], %padding {permutation_map = affine_map<(r, c) -> (r)>} : !tile, vector<8xf16>
  %g = memref.alloc() : !tile
  %6 = vector.load %g[%i, %c0] : !tile, vector<[8]xf16>
  return
}

// CHECK-NEXT: a row is no wider than the unit
// CHECK-NEXT: all its rows fit in one line
func.func @nothing_to_move(%i: index) {
  %narrow = memref.alloc() : memref<64x8xf16, 3>
  %0 = memref.load %narrow[%i, %i] : memref<64x8xf16, 3>
  %small = memref.alloc() : memref<2x32xf16, 3>
  %1 = memref.load %small[%i, %i] : memref<2x32xf16, 3>
  return
}

// CHECK-NEXT: is not proved to be aligned
func.func @index_that_uses_itself() {
  %tile = memref.alloc() : !tile
  return
^unreachable:
  %column = arith.addi %column, %column : index
  %0 = vector.load %tile[%column, %column] : !tile, vector<8xf16>
  return
}

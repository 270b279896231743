// RUN: on-all-devices --amdgpu-optimize-shared-memory %s 2>/dev/null > %t && FileCheck %s < %t
// RUN: mlir-opt %t -o /dev/null
// RUN: wavefold-opt --amdgpu-optimize-shared-memory %t 2>/dev/null | diff - %t

!tile = memref<64x64xf16, 3>

// CHECK-LABEL: @six_accesses(
// CHECK-SAME: %[[ROW:.*]]: index, %{{.*}}: index, %{{.*}}: f16, %{{.*}}: vector<8xi1>)
// CHECK: %[[COLUMN:.*]] = arith.andi
// CHECK-NEXT: %[[MASK:.*]] = arith.constant 7 : index
// CHECK-NEXT: %[[BITS:.*]] = arith.andi %[[ROW]], %[[MASK]]
// CHECK-NEXT: %[[SHIFT:.*]] = arith.constant 3 : index
// CHECK-NEXT: %[[MOVED:.*]] = arith.shli %[[BITS]], %[[SHIFT]]
// CHECK-NEXT: %[[NEW:.*]] = arith.xori %[[COLUMN]], %[[MOVED]]
// CHECK-NEXT: memref.store %{{.*}}[%[[ROW]], %[[NEW]]]
// CHECK: %[[NEW:.*]] = arith.xori
// CHECK-NEXT: memref.load %{{.*}}[%[[ROW]], %[[NEW]]]
// CHECK: %[[NEW:.*]] = arith.xori
// CHECK-NEXT: vector.load %{{.*}}[%[[ROW]], %[[NEW]]] {alignment = 16 : i64}
// CHECK: %[[NEW:.*]] = arith.xori
// CHECK-NEXT: vector.store %{{.*}}[%[[ROW]], %[[NEW]]] {alignment = 8 : i64}
// CHECK: %[[NEW:.*]] = arith.xori
// CHECK-NEXT: vector.transfer_read %{{.*}}[%[[ROW]], %[[NEW]]]
// CHECK: %[[NEW:.*]] = arith.xori
// CHECK-NEXT: vector.mask {{.*}} vector.transfer_write %{{.*}}[%[[ROW]], %[[NEW]]]
// CHECK-NEXT: memref.dealloc
func.func @six_accesses(%row: index, %any: index, %x: f16, %mask: vector<8xi1>) {
  %tile = memref.alloc() : !tile
  %c56 = arith.constant 56 : index
  %column = arith.andi %any, %c56 : index
  memref.store %x, %tile[%row, %column] : !tile
  %scalar = memref.load %tile[%row, %any] : !tile
  %vector = vector.load %tile[%row, %column] {alignment = 64} : !tile, vector<8xf16>
  vector.store %vector, %tile[%row, %column] {alignment = 8} : !tile, vector<8xf16>
  %matrix = vector.transfer_read %tile[%row, %column], %x : !tile, vector<1x8xf16>
  vector.mask %mask { vector.transfer_write %vector, %tile[%row, %column] : vector<8xf16>, !tile } : vector<8xi1>
  memref.dealloc %tile : !tile
  return
}

// A column that may lie past the end of its row is swizzled by the row that it lands in.
// CHECK-LABEL: @unbounded_column(
// CHECK-SAME: %[[ROW:.*]]: index, %{{.*}}: index)
// CHECK: %[[COLUMN:.*]] = affine.apply
// CHECK-NEXT: %[[SIX:.*]] = arith.constant 6
// CHECK-NEXT: %[[CARRY:.*]] = arith.shrsi %[[COLUMN]], %[[SIX]]
// CHECK-NEXT: %[[SUM:.*]] = arith.addi %[[ROW]], %[[CARRY]]
// CHECK: arith.andi %[[SUM]]
// CHECK: vector.load %{{.*}}[%[[ROW]],
func.func @unbounded_column(%row: index, %any: index) {
  %tile = memref.alloca() : !tile
  %column = affine.apply affine_map<(x) -> (x * 24 + 8)>(%any)
  %vector = vector.load %tile[%row, %column] : !tile, vector<8xf16>
  return
}

// CHECK-LABEL: @proofs(
// CHECK-NOT: arith.shrsi
// CHECK-COUNT-6: arith.xori
// CHECK-NOT: arith.shrsi
// CHECK: return
func.func @proofs(%row: index, %any: index, %narrow: i32, %choice: i1) {
  %tile = memref.alloca() : !tile
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c64 = arith.constant 64 : index
  scf.for %column = %c0 to %c64 step %c8 {
    %vector = vector.load %tile[%row, %column] : !tile, vector<8xf16>
  }
  affine.for %column = 16 to 64 step 16 {
    %vector = vector.load %tile[%row, %column] : !tile, vector<8xf16>
  }
  scf.parallel (%i, %column) = (%any, %c8) to (%any, %c64) step (%c64, %c8) {
    %vector = vector.load %tile[%i, %column] : !tile, vector<8xf16>
  }
  %parts:2 = affine.delinearize_index %any into (8) : index, index
  %linear = affine.linearize_index [%parts#1, %c0] by (8, 8) : index
  %a = vector.load %tile[%parts#0, %linear] : !tile, vector<8xf16>
  %three = arith.constant 3 : i32
  %shifted = arith.shli %narrow, %three : i32
  %wide = arith.index_cast %shifted : i32 to index
  %wrapped = index.remu %wide, %c64
  %b = vector.load %tile[%row, %wrapped] : !tile, vector<8xf16>
  %either = arith.select %choice, %wrapped, %c8 : index
  %c = vector.load %tile[%row, %either] : !tile, vector<7xf16>
  return
}

// The unit grows to the widest access: 256 bits leave four units in a row.
// CHECK-LABEL: @wide_access(
// CHECK: %[[MASK:.*]] = arith.constant 3 : index
// CHECK-NEXT: arith.andi %{{.*}}, %[[MASK]]
// CHECK-NEXT: arith.constant 4 : index
func.func @wide_access(%row: index) {
  %tile = memref.alloca() : !tile
  %c16 = arith.constant 16 : index
  %vector = vector.load %tile[%row, %c16] : !tile, vector<16xf16>
  return
}

// CHECK-LABEL: @each_on_its_own(
// CHECK: memref.extract_aligned_pointer
// CHECK-NEXT: memref.load
// CHECK: arith.xori
// CHECK-NEXT: memref.load
func.func @each_on_its_own(%i: index) {
  %escaping = memref.alloc() : !tile
  %planes = memref.alloc() : memref<2x48x32xf32, #gpu.address_space<workgroup>>
  %address = memref.extract_aligned_pointer_as_index %escaping : !tile -> index
  %a = memref.load %escaping[%i, %i] : !tile
  %b = memref.load %planes[%i, %i, %i] : memref<2x48x32xf32, #gpu.address_space<workgroup>>
  return
}

// CHECK-LABEL: @launch(
// CHECK: arith.xori
// CHECK-NEXT: memref.load
// CHECK-NEXT: memref.load
func.func @launch(%n: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%x, %y, %z) in (%sx = %n, %sy = %n, %sz = %n)
      workgroup(%tile : !tile) private(%own : memref<64x64xf16, 5>) {
    %a = memref.load %tile[%x, %y] : !tile
    %b = memref.load %own[%x, %y] : memref<64x64xf16, 5>
    gpu.terminator
  }
  return
}

// The caller decides the layout of an argument.
// CHECK-LABEL: @kernel(
// CHECK-NEXT: memref.load
// CHECK: arith.xori
// CHECK-NEXT: memref.load
gpu.module @kernels {
  gpu.func @kernel(%given: !tile, %i: index) workgroup(%tile : !tile) kernel {
    %a = memref.load %given[%i, %i] : !tile
    %b = memref.load %tile[%i, %i] : !tile
    gpu.return
  }
}

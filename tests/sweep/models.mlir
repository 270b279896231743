// DEFINE: %{sweep} = %s --chipset=gfx942 --quiet --report=-
// RUN: sweep-on-all-devices %{sweep} --param K=0,256 --param WIDTH=4,256 --param THREADS=1024 --param LOOP=0 | FileCheck %s
// RUN: wavefold-sweep %{sweep} --param K=64 --param WIDTH=4 --param THREADS=64 --param LOOP=1..3 | FileCheck %s --check-prefix=LOOPS
// RUN: wavefold-sweep %s --param K=64 --param WIDTH=4 --param THREADS=64 --param LOOP=0 --report=- | not grep 'vgprs\|weighted'

// The heavier branch counts. The tile's loop has 4 trips in each of 256 / 64 tiles, and 62 conflict cycles in each.
// CHECK:      "bank_conflicts": 62, "weighted_matrix_ops": 0, "weighted_global_bytes": 16, "weighted_lds_bytes": 0, "weighted_bank_conflicts": 0
// CHECK-NEXT: "weighted_global_bytes": 1024,
// CHECK-NEXT: "weighted_matrix_ops": 16, "weighted_global_bytes": 80, "weighted_lds_bytes": 64, "weighted_bank_conflicts": 992, "vgprs": {{[23].}}, "spilled_vgprs": 0, "occupancy": 8
// CHECK-NEXT: "vgprs": 128, "spilled_vgprs": {{[1-9]..}}, "occupancy": 4

// An unknown bound, one that grows with the outer loop, and a typical one. Eight workgroups fill the LDS.
// LOOPS:      "weighted_matrix_ops": 4, "weighted_global_bytes": null, "weighted_lds_bytes": 16, {{.*}} "occupancy": 2
// LOOPS-NEXT: "weighted_matrix_ops": 4, "weighted_global_bytes": null
// LOOPS-NEXT: "weighted_matrix_ops": 4, "weighted_global_bytes": 432
!row = vector<${WIDTH}xf32>
gpu.module @kernels {
  gpu.func @kernel(%data: memref<?xf32> {wavefold.typical = array<i64: 100>}, %k: index {wavefold.typical = ${K}}, %n: index,
                   %a: vector<4xf16>, %flag: i1) workgroup(%tile : memref<64x32xf32, 3>) kernel
      attributes {known_block_size = array<i32: ${THREADS}, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c16 = arith.constant 16 : index
    %c1 = arith.constant 1 : index
    %c64 = arith.constant 64 : index
    %x = gpu.thread_id x
    %zeros = arith.constant dense<0.0> : !row
    %zero = arith.constant dense<0.0> : vector<4xf32>
    %sums:2 = scf.for %start = %c0 to %k step %c64 iter_args(%outer = %zeros, %products = %zero) -> (!row, vector<4xf32>) {
      %end = arith.addi %start, %c64 : index
      %inner:2 = scf.for %i = %start to %end step %c16 iter_args(%sum = %outer, %product = %products) -> (!row, vector<4xf32>) {
        %word = memref.load %tile[%x, %c0] : memref<64x32xf32, 3>
        %words = vector.broadcast %word : f32 to !row
        %more = arith.addf %sum, %words : !row
        %next = amdgpu.mfma 16x16x16 %a * %a + %product blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
        scf.yield %more, %next : !row, vector<4xf32>
      }
      scf.if %flag {
        vector.store %inner#1, %data[%x] : memref<?xf32>, vector<4xf32>
      } else {
        %first = vector.extract %inner#1[0] : f32 from vector<4xf32>
        memref.store %first, %data[%x] : memref<?xf32>
      }
      %size = memref.dim %data, %c0 : memref<?xf32>
      %is_unknown = arith.constant ${LOOP == 1}
      %grows = arith.constant ${LOOP == 2}
      %is_typical = arith.constant ${LOOP == 3}
      %third = arith.select %is_typical, %size, %c0 : index
      %second = arith.select %grows, %start, %third : index
      %bound = arith.select %is_unknown, %n, %second : index
      scf.for %i = %c0 to %bound step %c1 {
        %one = arith.constant 1.0 : f32
        memref.store %one, %data[%i] : memref<?xf32>
      }
      scf.yield %inner#0, %inner#1 : !row, vector<4xf32>
    }
    vector.store %sums#0, %data[%x] : memref<?xf32>, !row
    gpu.return
  }
}

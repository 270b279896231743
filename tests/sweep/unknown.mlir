// What cannot be counted is null. It passes no limit and wins no ranking, and the funnel counts it.
// DEFINE: %{sweep} = %s --param SIZED=0,1 --param PAD=0,8 --param GATHERS=0,1 --chipset=gfx942
// RUN: sweep-on-all-devices %{sweep} --max-lds-bytes=65536 --top=1 --by=bank_conflicts --report=- | FileCheck %s
// CHECK:      "rejected_by": "unknown", "reason": "lds_bytes is unknown", {{.*}} "lds_bytes": null,
// CHECK:      "candidate": 4, {{.*}} "rejected_by": "top", {{.*}} "bank_conflicts": 112
// CHECK-NEXT: "rejected_by": "unknown", "reason": "bank_conflicts is unknown", {{.*}} "bank_conflicts": null
// CHECK-NEXT: "status": "kept", {{.*}} "bank_conflicts": 0
// RUN: wavefold-sweep %{sweep} --top=8 --by=lds_bytes:max 2>&1 | grep ' 4 rejected since a feature is unknown, leaving 4'

func.func @ring(%data: memref<64xvector<8xf16>>, %rows: memref<64xindex>, %n: index, %sized: i1 {wavefold.param = "SIZED"},
                %pad: index {wavefold.param = "PAD"}, %gathers: i1 {wavefold.param = "GATHERS"}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c64 = arith.constant 64 : index
  %pitch = arith.addi %c64, %pad : index
  %slots = arith.select %sized, %c2, %n : index
  %tile = memref.alloc(%slots, %pitch) : memref<?x64x?xf16, 3>
  %thread = gpu.thread_id x upper_bound 64
  %loaded = memref.load %rows[%thread] : memref<64xindex>
  %row = arith.select %gathers, %loaded, %thread : index
  scf.for %k = %c0 to %n step %c1 iter_args(%slot = %c0) -> index {
    %in = memref.load %data[%thread] : memref<64xvector<8xf16>>
    %next = arith.xori %slot, %c1 : index
    vector.store %in, %tile[%next, %thread, %c0] : memref<?x64x?xf16, 3>, vector<8xf16>
    gpu.barrier
    %out = vector.load %tile[%slot, %row, %c0] : memref<?x64x?xf16, 3>, vector<8xf16>
    memref.store %out, %data[%thread] : memref<64xvector<8xf16>>
    scf.yield %next : index
  }
  return
}

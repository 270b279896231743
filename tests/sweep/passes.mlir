// DEFINE: %{sweep} = %s --param ROWS=64,128 --param UNUSED=0,1 --chipset=gfx942 --quiet
// DEFINE: %{pad} = --passes='amdgpu-optimize-shared-memory{mode=pad}'
// RUN: sweep-on-all-devices %{sweep} %{pad} --max-lds-bytes=16384 --report=- | FileCheck %s
// RUN: wavefold-sweep %{sweep} --passes=amdgpu-optimize-shared-memory -o - | FileCheck %s --check-prefix=XOR
// RUN: not wavefold-sweep %{sweep} --passes='func.func(cse)' 2>&1 | grep 'cannot be nested'
// RUN: not wavefold-sweep %{sweep} --passes=inline 2>&1 | grep 'whole modules'
// RUN: not wavefold-sweep %{sweep} --passes=swizzle 2>&1 | grep "unknown pass 'swizzle'"

// Shards that ran other passes do not merge.
// RUN: wavefold-sweep %{sweep} %{pad} --shard=0/2 --report=%t.0 && wavefold-sweep %{sweep} --shard=1/2 --report=%t.1
// RUN: not wavefold-sweep --merge-reports %t.0 %t.1 --report=- 2>&1 | grep 'another sweep'

// The pass has the sweep's chipset and limit, which leaves the larger tile no room.
// CHECK:      "kept", {{.*}} "lds_bytes": 9216, {{.*}} "bank_conflicts": 0,
// CHECK-NEXT: "duplicate"
// CHECK-NEXT: "kept", {{.*}} "lds_bytes": 16384, {{.*}} "bank_conflicts": 112,

// The two accesses share their new index.
// XOR:      %[[COLUMN:.*]] = arith.xori
// XOR-NEXT: vector.store {{.*}}, %[[COLUMN]]]
// XOR-NEXT: gpu.barrier
// XOR-NEXT: vector.load {{.*}}, %[[COLUMN]]]
func.func @kernel(%data: vector<8xf16>, %rows: index {wavefold.param = "ROWS"}, %unused: i1 {wavefold.param = "UNUSED"}) -> vector<8xf16> {
  %tile = memref.alloc(%rows) : memref<?x64xf16, 3>
  %c56 = arith.constant 56 : index
  %x = gpu.thread_id x upper_bound 64
  vector.store %data, %tile[%x, %c56] : memref<?x64xf16, 3>, vector<8xf16>
  gpu.barrier
  %read = vector.load %tile[%x, %c56] : memref<?x64xf16, 3>, vector<8xf16>
  return %read : vector<8xf16>
}

// RUN: mlir-opt %s -o %t.custom && mlir-opt --mlir-print-op-generic %s -o %t.generic
// RUN: wavefold-opt %s | diff %t.custom - && wavefold-opt --mlir-version=22 %t.generic | diff %t.custom -
// RUN: wavefold-opt --mlir-print-op-generic %s | mlir-opt | diff %t.custom -

module attributes {gpu.container_module} {
  gpu.module @kernels <#gpu.select_object<1 : i64>> [#rocdl.target] attributes {note} {
    gpu.func @kernel(%x: f32 {a.b}) workgroup(%u: memref<4xf32, 3> {a.c}, %v: memref<2xf32, 3>)
        private(%w: memref<4xf32, 5>) kernel attributes {known_block_size = array<i32: 64, 2, 1>} {
      %0 = gpu.thread_id x upper_bound 64
      %1 = gpu.block_id y
      %2 = gpu.block_dim z
      %3 = gpu.grid_dim x
      %4 = gpu.global_id y
      %5 = gpu.cluster_id z
      %6 = gpu.cluster_dim x
      %7 = gpu.cluster_block_id y
      %8 = gpu.cluster_dim_blocks z
      %9 = gpu.lane_id upper_bound 64
      %10 = gpu.subgroup_id upper_bound 2 : index
      %11 = gpu.subgroup_size : index
      %12 = gpu.num_subgroups : index
      %13 = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
      gpu.barrier
      gpu.printf "%f\n", %x : f32
      gpu.return
    }
    gpu.func @lanes(%x: f32, %n: i32, %lane: index) -> f32 {
      %0:2 = gpu.shuffle xor %x, %n, %n : f32
      %1:2 = gpu.rotate %x, 1, 4 : f32
      %2 = gpu.subgroup_broadcast %x, specific_lane %n : f32
      %3 = gpu.subgroup_broadcast %x, first_active_lane : f32
      %4 = gpu.all_reduce add %x uniform {} : (f32) -> f32
      %5 = gpu.all_reduce %x {
      ^bb0(%a: f32, %b: f32):
        gpu.yield %a : f32
      } : (f32) -> f32
      %6 = gpu.subgroup_reduce maximumf %x uniform cluster(size = 4, stride = 2) : (f32) -> f32
      %7 = gpu.subgroup_reduce mul %x cluster(size = 4) : (f32) -> f32
      %8 = gpu.warp_execute_on_lane_0(%lane)[32] args(%x : f32) -> (f32) {
      ^bb0(%a: f32):
        gpu.yield %a : f32
      }
      gpu.return %8 : f32
    }
  }

  func.func @host(%i: index, %l: i64, %n: i32, %x: f32, %stream: !llvm.ptr) {
    %t = gpu.wait async
    %m, %u = gpu.alloc async [%t] (%i) : memref<?xf32>
    %shared = gpu.alloc host_shared () : memref<4xf32>
    gpu.memcpy %m, %shared : memref<?xf32>, memref<4xf32>
    %v = gpu.memset async [%t, %u] %m, %x : memref<?xf32>, f32
    %w = gpu.launch async [%v] clusters(%cx, %cy, %cz) in (%csx = %i, %csy = %i, %csz = %i)
        blocks(%bx, %by, %bz) in (%gx = %i, %gy = %i, %gz = %i) threads(%tx, %ty, %tz) in (%sx = %i, %sy = %i, %sz = %i)
        dynamic_shared_memory_size %n module(@a) function(@b) workgroup(%lds: memref<4xf32, 3>) private(%own: memref<f32, 5>) {
      %0 = memref.load %lds[%csy] : memref<4xf32, 3>
      gpu.terminator
    } {note}
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %i, %gy = %i, %gz = %i) threads(%tx, %ty, %tz) in (%sx = %i, %sy = %i, %sz = %i) {
      gpu.terminator
    }
    gpu.launch_func @kernels::@kernel blocks in (%i, %i, %i) threads in (%i, %i, %i) args(%x : f32)
    %y = gpu.launch_func async [%w] @kernels::@kernel clusters in (%l, %l, %l) blocks in (%l, %l, %l)
        threads in (%l, %l, %l) : i64 dynamic_shared_memory_size %n args(%x : f32)
    gpu.launch_func <%stream : !llvm.ptr> @kernels::@kernel blocks in (%i, %i, %i) threads in (%i, %i, %i) args(%x : f32)
    gpu.wait [%y]
    gpu.dealloc %m : memref<?xf32>
    return
  }
}

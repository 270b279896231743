// RUN: on-all-devices --canonicalize --cse %s | FileCheck %s

#a = #ttg.blocked<{sizePerThread = [1, 1], threadsPerWarp = [4, 8], warpsPerCTA = [4, 1], order = [1, 0]}>
#b = #ttg.blocked<{sizePerThread = [1, 1], threadsPerWarp = [8, 4], warpsPerCTA = [1, 4], order = [0, 1]}>
#c = #ttg.blocked<{sizePerThread = [1, 2], threadsPerWarp = [4, 8], warpsPerCTA = [4, 1], order = [1, 0]}>
#row = #ttg.blocked<{sizePerThread = [1], threadsPerWarp = [32], warpsPerCTA = [4], order = [0]}>
#pairs = #ttg.blocked<{sizePerThread = [2], threadsPerWarp = [32], warpsPerCTA = [4], order = [0]}>
#mma = #ttg.nvidia_mma<{versionMajor = 2, versionMinor = 0, warpsPerCTA = [4, 1], instrShape = [16, 8]}>
#operand = #ttg.dot_op<{opIdx = 0, parent = #mma, kWidth = 2}>
#hopper = #ttg.nvidia_mma<{versionMajor = 3, versionMinor = 0, warpsPerCTA = [4, 1], instrShape = [16, 64, 16]}>
#rows = #ttg.swizzled_shared<{vec = 1, perPhase = 1, maxPhase = 1, order = [1, 0]}>
#columns = #ttg.swizzled_shared<{vec = 1, perPhase = 1, maxPhase = 1, order = [0, 1]}>
#swizzled = #ttg.nvmma_shared<{swizzlingByteWidth = 128, transposed = false, elementBitWidth = 16}>
#smem = #ttg.shared_memory
!A = tensor<64x64xf16, #a>
!B = tensor<64x64xf16, #b>
!C = tensor<64x64xf16, #c>
!Fixed = !ttg.memdesc<64x64xf16, #rows, #smem>
!Mutable = !ttg.memdesc<64x64xf16, #rows, #smem, mutable>
!Tile = !ttg.memdesc<64x64xf16, #swizzled, #smem>

module attributes {"ttg.num-ctas" = 1 : i32, "ttg.num-warps" = 4 : i32, "ttg.threads-per-warp" = 32 : i32, ttg.target = "cuda:90"} {

// CHECK-LABEL: @conversions
// CHECK-NEXT: %[[C:.*]] = ttg.convert_layout %arg0 : tensor<64x64xf16, #a> -> tensor<64x64xf16, #c>
// CHECK-NEXT: tt.return %arg0, %[[C]]
tt.func @conversions(%x: !A) -> (!A, !C) {
  %b = ttg.convert_layout %x : !A -> !B
  %back = ttg.convert_layout %b : !B -> !A
  %c = ttg.convert_layout %b : !B -> !C
  tt.return %back, %c : !A, !C
}

// CHECK-LABEL: @conversions_that_stay
// CHECK-COUNT-4: ttg.convert_layout
tt.func @conversions_that_stay(%x: !A) -> (tensor<64x64xf16, #operand>, !C) {
  %sum = ttg.convert_layout %x : !A -> tensor<64x64xf16, #mma>
  %next = ttg.convert_layout %sum : tensor<64x64xf16, #mma> -> tensor<64x64xf16, #operand>
  %b = ttg.convert_layout %x {allocation.offset = 0 : i32} : !A -> !B
  %c = ttg.convert_layout %b {allocation.offset = 0 : i32} : !B -> !C
  tt.return %next, %c : tensor<64x64xf16, #operand>, !C
}

// CHECK-LABEL: @sources_in_any_layout
// CHECK-NEXT: arith.constant dense<1.000000e+00> : tensor<64x64xf16, #b>
// CHECK-NEXT: tt.splat %arg0 : f16 -> tensor<64x64xf16, #b>
// CHECK-NEXT: tt.make_range {end = 256 : i32, start = 0 : i32} : tensor<256xi32, #pairs>
// CHECK-NEXT: tt.histogram %arg1 : tensor<256xi32, #pairs> -> tensor<256xi32, #pairs>
// CHECK-NEXT: tt.return
tt.func @sources_in_any_layout(%s: f16, %data: tensor<256xi32, #pairs>) -> (!B, !B, tensor<256xi32, #pairs>, tensor<256xi32, #pairs>) {
  %ones = arith.constant dense<1.0> : !A
  %a = ttg.convert_layout %ones : !A -> !B
  %same = tt.splat %s : f16 -> !A
  %b = ttg.convert_layout %same : !A -> !B
  %range = tt.make_range {start = 0 : i32, end = 256 : i32} : tensor<256xi32, #row>
  %c = ttg.convert_layout %range : tensor<256xi32, #row> -> tensor<256xi32, #pairs>
  %values = ttg.convert_layout %data : tensor<256xi32, #pairs> -> tensor<256xi32, #row>
  %counts = tt.histogram %values : tensor<256xi32, #row> -> tensor<256xi32, #row>
  %d = ttg.convert_layout %counts : tensor<256xi32, #row> -> tensor<256xi32, #pairs>
  tt.return %a, %b, %c, %d : !B, !B, tensor<256xi32, #pairs>, tensor<256xi32, #pairs>
}

// CHECK-LABEL: @load_stays_before_store
// CHECK-NEXT: %[[OLD:.*]] = ttg.local_load %arg0 {{.*}} -> tensor<64x64xf16, #b>
// CHECK-NEXT: ttg.local_store %arg1, %arg0 : tensor<64x64xf16, #c>
// CHECK-NEXT: tt.return %[[OLD]]
tt.func @load_stays_before_store(%m: !Mutable, %x: !C) -> !B {
  %old = ttg.local_load %m : !Mutable -> !A
  %new = ttg.convert_layout %x : !C -> !A
  ttg.local_store %new, %m : !A -> !Mutable
  %b = ttg.convert_layout %old : !A -> !B
  tt.return %b : !B
}

// CHECK-LABEL: @gather
// CHECK-NEXT: tt.gather %arg0[%arg1]
tt.func @gather(%x: !A, %at: tensor<64x64xi32, #b>) -> !B {
  %b = ttg.convert_layout %x : !A -> !B
  %picked = tt.gather %b[%at] {axis = 0 : i32} : (!B, tensor<64x64xi32, #b>) -> !B
  tt.return %picked : !B
}

// The two layouts are spelled differently, and mean the same.
// CHECK-LABEL: @transposed_in_name_only
// CHECK-NEXT: ttg.convert_layout %arg0
tt.func @transposed_in_name_only(%x: tensor<128xf16, #row>) -> tensor<128xf16, #ttg.linear<{register = [], lane = [[1], [2], [4], [8], [16]], warp = [[32], [64]], block = []}>> {
  %y = tt.trans %x {order = array<i32: 0>} : tensor<128xf16, #row> -> tensor<128xf16, #ttg.linear<{register = [], lane = [[1], [2], [4], [8], [16]], warp = [[32], [64]], block = []}>>
  tt.return %y : tensor<128xf16, #ttg.linear<{register = [], lane = [[1], [2], [4], [8], [16]], warp = [[32], [64]], block = []}>>
}

// Only immutable buffers without an address are merged.
// CHECK-LABEL: @buffers
// CHECK-COUNT-4: ttg.local_alloc %arg0
// CHECK-NEXT: tt.return %0, %0, %0, %1, %2, %3
tt.func @buffers(%x: !A) -> (!Fixed, !Fixed, !Fixed, !Fixed, !Mutable, !Mutable) {
  %b = ttg.convert_layout %x : !A -> !B
  %first = ttg.local_alloc %b : (!B) -> !Fixed
  %second = ttg.local_alloc %x : (!A) -> !Fixed
  %contents = ttg.local_load %first : !Fixed -> !C
  %copy = ttg.local_alloc %contents : (!C) -> !Fixed
  %placed = ttg.local_alloc %x {allocation.offset = 0 : i32} : (!A) -> !Fixed
  %one = ttg.local_alloc %x : (!A) -> !Mutable
  %other = ttg.local_alloc %x : (!A) -> !Mutable
  %unused = ttg.local_alloc : () -> !Mutable
  tt.return %first, %second, %copy, %placed, %one, %other : !Fixed, !Fixed, !Fixed, !Fixed, !Mutable, !Mutable
}

// CHECK-LABEL: @copy_of_mutable_buffer
// CHECK-NEXT: ttg.local_load
// CHECK-NEXT: ttg.local_alloc
tt.func @copy_of_mutable_buffer(%m: !Mutable) -> !Mutable {
  %contents = ttg.local_load %m : !Mutable -> !A
  %copy = ttg.local_alloc %contents : (!A) -> !Mutable
  tt.return %copy : !Mutable
}

// CHECK-LABEL: @unused_tensor_memory
// CHECK-NEXT: tt.return
tt.func @unused_tensor_memory() {
  %unused = ttng.tmem_alloc : () -> !ttg.memdesc<128x128xf32, #ttng.tensor_memory_encoding<blockM = 128, blockN = 128, colStride = 1>, #ttng.tensor_memory, mutable>
  tt.return
}

// CHECK-LABEL: @views
// CHECK-NEXT: ttg.memdesc_subslice %arg0[48, 0] :
// CHECK-NEXT: tt.return
tt.func @views(%m: !Fixed) -> !ttg.memdesc<16x64xf16, #rows, #smem, 64x64> {
  %turned = ttg.memdesc_trans %m {order = array<i32: 1, 0>} : !Fixed -> !ttg.memdesc<64x64xf16, #columns, #smem>
  %back = ttg.memdesc_trans %turned {order = array<i32: 1, 0>} : !ttg.memdesc<64x64xf16, #columns, #smem> -> !Fixed
  %same = ttg.memdesc_reinterpret %back : !Fixed -> !Fixed
  %half = ttg.memdesc_subslice %same[32, 0] : !Fixed -> !ttg.memdesc<32x64xf16, #rows, #smem, 64x64>
  %quarter = ttg.memdesc_subslice %half[16, 0] : !ttg.memdesc<32x64xf16, #rows, #smem, 64x64> -> !ttg.memdesc<16x64xf16, #rows, #smem, 64x64>
  tt.return %quarter : !ttg.memdesc<16x64xf16, #rows, #smem, 64x64>
}

// CHECK-LABEL: @unused_products
// CHECK-NEXT: ttng.warp_group_dot {{.*}} {isAsync = true}
// CHECK-NEXT: tt.return
tt.func @unused_products(%m: !Tile, %sum: tensor<64x64xf32, #hopper>) {
  %goes = ttng.warp_group_dot %m, %m, %sum : !Tile * !Tile -> tensor<64x64xf32, #hopper>
  %stays = ttng.warp_group_dot %m, %m, %sum {isAsync = true} : !Tile * !Tile -> tensor<64x64xf32, #hopper>
  tt.return
}

// CHECK-LABEL: @partitions_are_isolated
// CHECK: partition0
// CHECK-NEXT: %[[ONE:.*]] = arith.constant 1 : i32
// CHECK-NEXT: tt.store %{{.*}}, %[[ONE]]
tt.func @partitions_are_isolated(%p: !tt.ptr<i32>) {
  %one = arith.constant 1 : i32
  tt.store %p, %one : !tt.ptr<i32>
  ttg.warp_specialize(%p)
  default {
    ttg.warp_yield
  }
  partition0(%q: !tt.ptr<i32>) num_warps(4) {
    %own = arith.constant 1 : i32
    tt.store %q, %own : !tt.ptr<i32>
    ttg.warp_return
  } : (!tt.ptr<i32>) -> ()
  tt.return
}
}

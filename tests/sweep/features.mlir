// RUN: wavefold-opt --split-input-file %s --report=%t.cpu -o /dev/null
// RUN: wavefold-opt --split-input-file %s --report=%t.emulated -o /dev/null --device=emulate64 && cmp %t.cpu %t.emulated
// RUN: python3 %root/tests/cli/Inputs/fields.py %t.cpu lds_bytes memory_ops matrix_ops wait_ops barrier_ops | FileCheck %s --match-full-lines

// A size that only the caller knows is not 0.
// CHECK: null 0 0 0 0
func.func @dynamic(%n: index) {
  %tile = memref.alloc(%n) : memref<?xf32, 3>
  return
}

// -----
// A callee has the sizes that it is passed, and its buffers once. A global counts once, and a dead helper never.
// CHECK-NEXT: 1640 0 0 0 0
memref.global "private" @table : memref<10xf32, 3>
func.func private @inner(%n: index) {
  %c2 = arith.constant 2 : index
  %twice = arith.muli %n, %c2 : index
  %tile = memref.alloc(%twice) : memref<?x4xf16, 3>
  %table = memref.get_global @table : memref<10xf32, 3>
  return
}
func.func @outer(%n: index) {
  call @inner(%n) : (index) -> ()
  return
}
func.func private @dead(%n: index) {
  %tile = memref.alloc(%n) : memref<?xf32, 3>
  return
}
func.func @kernel() {
  %c10 = arith.constant 10 : index
  %c100 = arith.constant 100 : index
  %table = memref.get_global @table : memref<10xf32, 3>
  call @outer(%c100) : (index) -> ()
  call @inner(%c10) : (index) -> ()
  return
}

// -----
// Each kernel has its own, and a launch adds the dynamic shared memory.
// CHECK-NEXT: 1400 0 0 0 0
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @a() workgroup(%tile: memref<100xf32, 3>) kernel {
      %raw = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
      %first = memref.cast %raw : memref<?xi8, #gpu.address_space<workgroup>> to memref<8xi8, #gpu.address_space<workgroup>>
      gpu.return
    }
    gpu.func @b() workgroup(%tile: memref<300xf32, 3>) kernel {
      gpu.return
    }
  }
  func.func @main(%n: index) {
    %bytes = arith.constant 1000 : i32
    gpu.launch_func @kernels::@a blocks in (%n, %n, %n) threads in (%n, %n, %n) dynamic_shared_memory_size %bytes
    gpu.launch_func @kernels::@b blocks in (%n, %n, %n) threads in (%n, %n, %n)
    gpu.launch blocks(%x, %y, %z) in (%a = %n, %b = %n, %c = %n) threads(%i, %j, %k) in (%d = %n, %e = %n, %f = %n)
        workgroup(%tile: memref<320xf32, #gpu.address_space<workgroup>>) {
      gpu.terminator
    }
    return
  }
}

// -----
// Without a launch, the dynamic shared memory reaches to the end of its last view.
// CHECK-NEXT: 320 0 0 0 0
gpu.module @kernels {
  gpu.func @a() kernel {
    %c64 = arith.constant 64 : index
    %raw = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
    %tile = memref.view %raw[%c64][%c64] : memref<?xi8, #gpu.address_space<workgroup>> to memref<?xf32, #gpu.address_space<workgroup>>
    gpu.return
  }
}

// -----
// A recursion with ever new sizes ends.
// CHECK-NEXT: null 0 0 0 0
func.func private @grow(%n: index) {
  %tile = memref.alloc(%n) : memref<?xi8, 3>
  %more = arith.addi %n, %n : index
  call @grow(%more) : (index) -> ()
  return
}
func.func @kernel() {
  %c1 = arith.constant 1 : index
  call @grow(%c1) : (index) -> ()
  return
}

// -----
// Triton's compiler decides the LDS later.
// CHECK-NEXT: null 0 1 2 0
#shared = #ttg.nvmma_shared<{swizzlingByteWidth = 128, transposed = false, elementBitWidth = 16}>
tt.func @triton(%a: !ttg.memdesc<64x64xf16, #shared, #ttg.shared_memory>, %c: tensor<64x64xf32>) {
  %token = ttg.async_wait {num = 0 : i32}
  %d = ttng.warp_group_dot %a, %a, %c : !ttg.memdesc<64x64xf16, #shared, #ttg.shared_memory> * !ttg.memdesc<64x64xf16, #shared, #ttg.shared_memory> -> tensor<64x64xf32>
  %e = ttng.warp_group_dot_wait %d {pendings = 0 : i32} : tensor<64x64xf32>
  tt.return
}

// -----
// Assembly may be a product, even if it has no effect.
// CHECK-NEXT: null null null null null
tt.func @triton_assembly(%x: f32) -> f32 {
  %y = tt.elementwise_inline_asm "mov.b32 $0, $1;" {constraints = "=r,r", packed_element = 1 : i32, pure = true} %x : f32 -> f32
  tt.return %y : f32
}

// -----
// An op of an unknown dialect may be of any kind, and may call what it names.
// CHECK-NEXT: 64 null null null null
func.func private @helper() {
  %tile = memref.alloc() : memref<16xf32, 3>
  return
}
func.func @kernel() {
  toy.spawn @helper
  return
}

// -----
// CHECK-NEXT: null null null null null
func.func @kernel() {
  %tile = "toy.buffer"() : () -> memref<16xf32, 3>
  return
}

// -----
// The name of an intrinsic says what it is.
// CHECK-NEXT: 0 1 1 0 1
llvm.func @intrinsics(%p: !llvm.ptr<3>, %x: i32, %sum: vector<4xf32>) {
  %0 = llvm.call_intrinsic "llvm.amdgcn.ds.load.tr16.b128"(%p) : (!llvm.ptr<3>) -> vector<8xf16>
  llvm.call_intrinsic "llvm.amdgcn.sched.barrier"(%x) : (i32) -> ()
  llvm.call_intrinsic "llvm.amdgcn.s.barrier"() : () -> ()
  %1 = llvm.call_intrinsic "llvm.amdgcn.mfma.f32.16x16x32.f16"(%0, %0, %sum, %x, %x, %x) : (vector<8xf16>, vector<8xf16>, vector<4xf32>, i32, i32, i32) -> vector<4xf32>
  llvm.return
}

// -----
// CHECK-NEXT: 0 null null null null
llvm.func @unlisted_intrinsic(%x: i32) {
  llvm.call_intrinsic "llvm.amdgcn.ds.gws.barrier"(%x, %x) : (i32, i32) -> ()
  llvm.return
}

// Ops that upstream declares harmless, or that have more in them than their rows know.
// RUN: on-all-devices --canonicalize --cse %s | FileCheck %s

// CHECK-LABEL: func.func @unknown_properties
// CHECK: "gpu.barrier"() <{address_spaces = [#gpu.address_space<workgroup>]}> : () -> ()
// CHECK: "gpu.barrier"() <{address_spaces = [#gpu.address_space<global>]}> : () -> ()
// CHECK: "arith.addf"(%{{.*}}) <{fastmath = #arith.fastmath<none>, roundingmode = 2 : i32}> : (f32, f32) -> f32
// CHECK: "llvm.fadd"(%{{.*}}) <{traps}> : (f32, f32) -> f32
func.func @unknown_properties() -> f32 {
  "gpu.barrier"() <{address_spaces = [#gpu.address_space<workgroup>]}> : () -> ()
  "gpu.barrier"() <{address_spaces = [#gpu.address_space<global>]}> : () -> ()
  %a = arith.constant 1.0 : f32
  %b = arith.constant 1.0e-20 : f32
  %r = "arith.addf"(%a, %b) <{fastmath = #arith.fastmath<none>, roundingmode = 2 : i32}> : (f32, f32) -> f32
  %unused = "llvm.fadd"(%a, %b) <{traps}> : (f32, f32) -> f32
  return %r : f32
}

// CHECK-LABEL: func.func @without_results
// CHECK-NEXT: linalg.pack %arg0
// CHECK-NEXT: rocdl.global.prefetch
// CHECK-NEXT: memref.assume_alignment %arg0, 16
// CHECK-NEXT: return
func.func @without_results(%s: memref<16xf32>, %d: memref<2x8xf32>, %t: tensor<16xf32>, %u: tensor<2x8xf32>, %p: !llvm.ptr<1>) {
  linalg.pack %s inner_dims_pos = [0] inner_tiles = [8] into %d : memref<16xf32> -> memref<2x8xf32>
  %unused = linalg.pack %t inner_dims_pos = [0] inner_tiles = [8] into %u : tensor<16xf32> -> tensor<2x8xf32>
  rocdl.global.prefetch %p, scope 0 : !llvm.ptr<1>
  memref.assume_alignment %s, 16 : memref<16xf32>
  return
}

// CHECK-LABEL: func.func @active_lanes
// CHECK: amdgpu.dpp
// CHECK-NEXT: gpu.shuffle
// CHECK-NEXT: scf.if
// CHECK-NEXT: amdgpu.dpp
// CHECK-NEXT: gpu.shuffle
func.func @active_lanes(%x: i32, %odd: i1) {
  %a = amdgpu.dpp %x %x row_shr(1 : i32) : i32
  %again = amdgpu.dpp %x %x row_shr(1 : i32) : i32
  %b, %valid = gpu.shuffle xor %x, %x, %x : i32
  scf.if %odd {
    %c = amdgpu.dpp %x %x row_shr(1 : i32) : i32
    %d, %also = gpu.shuffle xor %x, %x, %x : i32
    "test.use"(%a, %again, %b, %c, %d) : (i32, i32, i32, i32, i32) -> ()
  }
  return
}

// CHECK-LABEL: func.func @region_reads
// CHECK-COUNT-2: tensor.pad
func.func @region_reads(%cell: memref<i32>, %t: tensor<2xi32>, %x: i32) -> (tensor<3xi32>, tensor<3xi32>) {
  %a = tensor.pad %t low[0] high[1] {
  ^bb0(%i: index):
    %v = memref.load %cell[] : memref<i32>
    tensor.yield %v : i32
  } : tensor<2xi32> to tensor<3xi32>
  memref.store %x, %cell[] : memref<i32>
  %b = tensor.pad %t low[0] high[1] {
  ^bb0(%i: index):
    %v = memref.load %cell[] : memref<i32>
    tensor.yield %v : i32
  } : tensor<2xi32> to tensor<3xi32>
  return %a, %b : tensor<3xi32>, tensor<3xi32>
}

// The plain load goes. The last one is of some other version, so it may be volatile too.
// CHECK-LABEL: func.func @unused_but_needed
// CHECK-NEXT: mpi.comm_split
// CHECK-NEXT: rocdl.raw.ptr.buffer.load
// CHECK-NEXT: llvm.intr.experimental.constrained.fpext
// CHECK-NEXT: llvm.load volatile
// CHECK-NEXT: llvm.load %arg2 atomic syncscope("agent") acquire
// CHECK-NEXT: llvm.load %arg2 fresh
// CHECK-NEXT: return
func.func @unused_but_needed(%world: !mpi.comm, %buffer: !llvm.ptr<8>, %p: !llvm.ptr, %x: i32, %f: f32) {
  %0 = mpi.comm_split(%world, %x, %x) : !mpi.comm
  %1 = rocdl.raw.ptr.buffer.load %buffer, %x, %x, %x : i32
  %2 = llvm.intr.experimental.constrained.fpext %f strict : f32 to f64
  %3 = llvm.load %p : !llvm.ptr -> i32
  %4 = llvm.load volatile %p : !llvm.ptr -> i32
  %5 = llvm.load %p atomic syncscope("agent") acquire {alignment = 4 : i64} : !llvm.ptr -> i32
  %6 = llvm.load %p fresh : !llvm.ptr -> i32
  return
}

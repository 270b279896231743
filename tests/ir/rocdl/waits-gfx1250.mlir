// RUN: wavefold-opt --canonicalize --cse --rocdl-fuse-waits %s | mlir-translate --mlir-to-llvmir -o %t.ll
// RUN: FileCheck %s < %t.ll
// RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1250 %t.ll -o - | FileCheck %s --check-prefix=ASSEMBLY

// CHECK: define amdgpu_kernel void @waits
// CHECK-NEXT: call void @llvm.amdgcn.s.wait.asynccnt(i16 0)
// CHECK-NEXT: call void @llvm.amdgcn.s.wait.tensorcnt(i16 0)
// CHECK-NEXT: call void @llvm.amdgcn.s.barrier()
// CHECK-NEXT: call void @llvm.amdgcn.s.wait.tensorcnt(i16 3)
// CHECK-NEXT: ret void
// ASSEMBLY: s_wait_asynccnt 0x0
// ASSEMBLY-NEXT: s_wait_tensorcnt 0x0
// ASSEMBLY: s_barrier_signal
// ASSEMBLY: s_wait_tensorcnt 0x3
llvm.func @waits() attributes {rocdl.kernel} {
  rocdl.s.wait.asynccnt 2
  rocdl.s.wait.tensorcnt 0
  rocdl.s.wait.asynccnt 0
  rocdl.s.barrier
  rocdl.s.wait.tensorcnt 3
  llvm.return
}

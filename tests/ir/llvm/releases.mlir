// Text of LLVM 19, or that only mlir-opt's parser knows, is kept.
// RUN: wavefold-opt %s | FileCheck %s

// CHECK: llvm.func @ranged() vscale_range(1, 2)
llvm.func @ranged() vscale_range(1, 2)

// CHECK-LABEL: @old
// CHECK-NEXT: %0 = llvm.icmp "eq" %arg0, %arg0 : !llvm.vec<2 x ptr>
// CHECK-NEXT: %1 = "llvm.icmp"(%arg0, %arg0) <{predicate = 0 : i64}>
// CHECK-NEXT: %2 = llvm.and %0, %1 : vector<2xi1>
// CHECK-NEXT: %3 = llvm.shufflevector %arg0, %arg0 [0] : !llvm.vec<2 x ptr>
// CHECK-NEXT: %4 = nvvm.ldmatrix %arg1 {layout = #nvvm.mma_layout<row>, num = 1 : i32}
// CHECK-NEXT: "llvm.call"() <{callee = @ranged}>
// CHECK-NEXT: llvm.call @ranged() ["cold"()]
llvm.func @old(%pointers: !llvm.vec<2 x ptr>, %shared: !llvm.ptr<3>) {
  %0 = llvm.icmp "eq" %pointers, %pointers : !llvm.vec<2 x ptr>
  %1 = "llvm.icmp"(%pointers, %pointers) <{predicate = 0 : i64}> : (!llvm.vec<2 x ptr>, !llvm.vec<2 x ptr>) -> vector<2xi1>
  %2 = llvm.and %0, %1 : vector<2xi1>
  %3 = llvm.shufflevector %pointers, %pointers [0] : !llvm.vec<2 x ptr>
  %4 = nvvm.ldmatrix %shared {layout = #nvvm.mma_layout<row>, num = 1 : i32} : (!llvm.ptr<3>) -> i32
  "llvm.call"() <{callee = @ranged}> : () -> ()
  llvm.call @ranged() ["cold"()] : () -> ()
  llvm.return
}

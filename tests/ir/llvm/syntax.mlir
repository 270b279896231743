// What mlir-opt prints is printed back, and generic syntax means the same to it.
// RUN: mlir-opt %s -o %t
// RUN: wavefold-opt %t | diff - %t
// RUN: wavefold-opt --mlir-print-op-generic %s 2>%t.warnings | mlir-opt | diff - %t
// RUN: not grep . %t.warnings
// RUN: mlir-opt --mlir-print-op-generic %s | wavefold-opt | mlir-opt | diff - %t

llvm.comdat @group { llvm.comdat_selector @any any }
llvm.mlir.global internal constant @text("a\00")
llvm.mlir.global weak_odr hidden thread_local unnamed_addr @number(42 : i64) comdat(@group::@any) {alignment = 8 : i64} : i64
llvm.mlir.global external @built() : !llvm.struct<(i8)> {
  %0 = llvm.mlir.zero : !llvm.struct<(i8)>
  llvm.return %0 : !llvm.struct<(i8)>
}
llvm.func fastcc @variadic(i32 {llvm.noundef}, ...) -> i32
llvm.func @personality(...) -> i32
llvm.func internal hidden unnamed_addr @calls(%x: i32, %p: !llvm.ptr) -> (i32 {llvm.noundef}) comdat(@group::@any) attributes {no_unwind, personality = @personality} {
  %0 = llvm.call fastcc tail @variadic(%x, %x) vararg(!llvm.func<i32 (i32, ...)>) {convergent} : (i32 {llvm.noundef}, i32) -> (i32 {llvm.noundef})
  llvm.call %p(%x) : !llvm.ptr, (i32) -> ()
  %1 = llvm.call_intrinsic "llvm.abs"(%x) : (i32) -> i32
  %null = llvm.mlir.zero : !llvm.ptr
  %2 = llvm.invoke %p(%x) to ^a(%0 : i32) unwind ^b : !llvm.ptr, (i32) -> i32
^a(%y: i32):
  llvm.switch %y : i32, ^c [-1: ^a(%x : i32), 7: ^c]
^b:
  %3 = llvm.landingpad cleanup (catch %null : !llvm.ptr) : !llvm.struct<(ptr, i32)>
  llvm.resume %3 : !llvm.struct<(ptr, i32)>
^c:
  llvm.return %x : i32
}
llvm.func @instructions(%x: i32, %f: f32, %p: !llvm.ptr, %v: vector<2xf16>, %s: !llvm.struct<"a,b", packed (vector<2x!llvm.ptr>, array<2 x struct<(i1, f32)>>)>) {
  %0 = llvm.alloca inalloca %x x !llvm.array<2 x i32> {alignment = 8 : i64} : (i32) -> !llvm.ptr
  %1 = llvm.getelementptr inbounds %0[%x, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<2 x i32>
  %2 = llvm.getelementptr nusw|nuw %0[1] : (!llvm.ptr) -> !llvm.ptr, i8
  %3 = llvm.cmpxchg weak %p, %x, %x syncscope("agent") acq_rel monotonic : !llvm.ptr, i32
  %4 = llvm.extractvalue %3[1] : !llvm.struct<(i32, i1)>
  llvm.intr.assume %4 : i1
  %5 = llvm.fcmp "_true" %v, %v {fastmathFlags = #llvm.fastmath<fast>} : vector<2xf16>
  %6 = llvm.shufflevector %v, %v [0, 3, -1] : vector<2xf16>
  %7 = llvm.extractvalue %s[0] : !llvm.struct<"a,b", packed (vector<2x!llvm.ptr>, array<2 x struct<(i1, f32)>>)>
  %8 = llvm.icmp "ult" %7, %7 : vector<2x!llvm.ptr>
  %9 = llvm.insertvalue %f, %s[1, 0, 1] : !llvm.struct<"a,b", packed (vector<2x!llvm.ptr>, array<2 x struct<(i1, f32)>>)>
  %10 = nvvm.mma.sync A[%v, %v] B[%v] C[%f, %f, %f, %f] {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 16, n = 8, k = 8>} : (vector<2xf16>, vector<2xf16>, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  llvm.return
}

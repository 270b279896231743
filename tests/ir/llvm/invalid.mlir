// mlir-opt refuses each of these modules too.
// RUN: not wavefold-opt --split-input-file %s 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: not mlir-opt --split-input-file %s 2>/dev/null | not grep module

llvm.func @f(%x: i32, %f: f32, %p: !llvm.ptr, %v: vector<2xf16>, %s: !llvm.struct<(i32, f32)>) {
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}out of bounds
  %0 = llvm.extractvalue %s[2] : !llvm.struct<(i32, f32)>
  llvm.return
}

// -----

llvm.func @f(%x: i32, %f: f32, %p: !llvm.ptr, %v: vector<2xf16>, %s: !llvm.struct<(i32, f32)>) {
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}no struct or array
  %0 = llvm.extractvalue %s[0, 0] : !llvm.struct<(i32, f32)>
  llvm.return
}

// -----

llvm.func @f(%x: i32, %f: f32, %p: !llvm.ptr, %v: vector<2xf16>, %s: !llvm.struct<(i32, f32)>) {
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}another type than the member
  %0 = "llvm.insertvalue"(%s, %f) <{position = array<i64: 0>}> : (!llvm.struct<(i32, f32)>, f32) -> !llvm.struct<(i32, f32)>
  llvm.return
}

// -----

llvm.func @f(%x: i32, %f: f32, %p: !llvm.ptr, %v: vector<2xf16>, %s: !llvm.struct<(i32, f32)>) {
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}needs a constant index
  %0 = llvm.getelementptr %p[0, %x] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32)>
  llvm.return
}

// -----

llvm.func @f(%x: i32, %f: f32, %p: !llvm.ptr, %v: vector<2xf16>, %s: !llvm.struct<(i32, f32)>) {
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}'predicate' is missing
  %0 = llvm.icmp "less" %x, %x : i32
  llvm.return
}

// -----

llvm.func @f(%x: i32, %f: f32, %p: !llvm.ptr, %v: vector<2xf16>, %s: !llvm.struct<(i32, f32)>) {
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}needs numbers
  %0 = llvm.add %p, %p : !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%x: i32, %f: f32, %p: !llvm.ptr, %v: vector<2xf16>, %s: !llvm.struct<(i32, f32)>) {
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}wider
  %0 = llvm.zext %x : i32 to i16
  llvm.return
}

// -----

llvm.func @f(%x: i32, %f: f32, %p: !llvm.ptr, %v: vector<2xf16>, %s: !llvm.struct<(i32, f32)>) {
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}address space
  %0 = llvm.bitcast %p : !llvm.ptr to !llvm.ptr<1>
  llvm.return
}

// -----

llvm.func @f(%x: i32, %f: f32, %p: !llvm.ptr, %v: vector<2xf16>, %s: !llvm.struct<(i32, f32)>) {
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}ordering
  %0 = llvm.load %p atomic release {alignment = 4 : i64} : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%x: i32, %f: f32, %p: !llvm.ptr, %v: vector<2xf16>, %s: !llvm.struct<(i32, f32)>) {
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}does not suit its operation
  %0 = llvm.atomicrmw fadd %p, %x monotonic : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%x: i32, %f: f32, %p: !llvm.ptr, %v: vector<2xf16>, %s: !llvm.struct<(i32, f32)>) {
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}cannot release
  %0 = llvm.cmpxchg %p, %x, %x acquire release : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%x: i32, %f: f32, %p: !llvm.ptr, %v: vector<2xf16>, %s: !llvm.struct<(i32, f32)>) {
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}for each member
  %0 = llvm.mlir.constant([1 : i32]) : !llvm.struct<(i32, i32)>
  llvm.return
}

// -----

llvm.func @f(%x: i32, %f: f32, %p: !llvm.ptr, %v: vector<2xf16>, %s: !llvm.struct<(i32, f32)>) {
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}not defined
  %0 = llvm.call @missing() : () -> i32
  llvm.return
}

// -----

llvm.func @f(%x: i32, %f: f32, %p: !llvm.ptr, %v: vector<2xf16>, %s: !llvm.struct<(i32, f32)>) {
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}another type
  %0 = llvm.call @f() : () -> i32
  llvm.return
}

// -----

llvm.func @f(%x: i32, %f: f32, %p: !llvm.ptr, %v: vector<2xf16>, %s: !llvm.struct<(i32, f32)>) {
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}variadic function type
  %0 = llvm.call %p(%x) vararg(!llvm.func<i32 (i64, ...)>) : !llvm.ptr, (i32) -> i32
  llvm.return
}

// -----

llvm.func @f(%x: i32, %f: f32, %p: !llvm.ptr, %v: vector<2xf16>, %s: !llvm.struct<(i32, f32)>) {
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}an i1
  %0 = nvvm.shfl.sync bfly %x, %x, %x, %x {return_value_and_is_valid} : i32 -> i32
  llvm.return
}

// -----

llvm.func @f(%x: i32, %f: f32, %p: !llvm.ptr, %v: vector<2xf16>, %s: !llvm.struct<(i32, f32)>) {
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}number of registers
  %0 = nvvm.mma.sync A[%v] B[%v] C[%v, %v] {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 16, n = 8, k = 8>} : (vector<2xf16>, vector<2xf16>, vector<2xf16>) -> !llvm.struct<(vector<2xf16>, vector<2xf16>)>
  llvm.return
}

// -----

// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}do not match its result type
llvm.func @f() -> i32 { llvm.return }

// -----

// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}a type that LLVM lacks
llvm.func @f(index)

// -----

// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}must be zero
llvm.mlir.global common @g(1 : i32) : i32

// -----

// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}for each byte
llvm.mlir.global internal @g("ab") : !llvm.array<3 x i8>

// -----

// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}do not match its result type
llvm.func @f(%x: i64) -> i32 { llvm.return %x : i64 }

// -----

// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}arguments do not match its type
llvm.func @f(i32) { llvm.return }

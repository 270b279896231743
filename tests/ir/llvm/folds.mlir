// RUN: on-all-devices --canonicalize %s | FileCheck %s
// RUN: wavefold-opt --canonicalize %s | mlir-opt --allow-unregistered-dialect -o /dev/null

!pair = !llvm.struct<(i32, f32)>
!nest = !llvm.struct<"nest", (i32, !pair, array<2 x !llvm.ptr>)>

// CHECK-LABEL: @constants
// CHECK-DAG: %[[SHIFTED:.*]] = llvm.mlir.constant(24 : i64)
// CHECK-DAG: %[[JOINED:.*]] = llvm.mlir.constant(67 : i64)
// CHECK-DAG: %[[WIDE:.*]] = llvm.mlir.constant(255 : i64)
// CHECK: %[[TOO_FAR:.*]] = llvm.shl
// CHECK-NEXT: "t.use"(%[[SHIFTED]], %[[JOINED]], %[[WIDE]], %[[TOO_FAR]])
llvm.func @constants() {
  %three = llvm.mlir.constant(3 : index) : i64
  %width = llvm.mlir.constant(64 : i64) : i64
  %ones = llvm.mlir.constant(-1 : index) : i8
  %0 = llvm.shl %three, %three : i64
  %1 = llvm.or %three, %width : i64
  %2 = llvm.zext %ones : i8 to i64
  %3 = llvm.shl %three, %width : i64
  "t.use"(%0, %1, %2, %3) : (i64, i64, i64, i64) -> ()
  llvm.return
}

// CHECK-LABEL: @comparisons
// CHECK-DAG: %[[TRUE:.*]] = llvm.mlir.constant(true)
// CHECK-DAG: %[[FALSE:.*]] = llvm.mlir.constant(false)
// CHECK-DAG: %[[LANES:.*]] = llvm.mlir.constant(dense<false> : vector<2xi1>)
// CHECK: %[[PRIVATE:.*]] = llvm.icmp "eq" {{.*}} : !llvm.ptr<5>
// CHECK-NEXT: "t.use"(%[[TRUE]], %[[LANES]], %[[FALSE]], %[[TRUE]], %[[PRIVATE]])
llvm.func @comparisons(%n: i32, %v: vector<2xi32>) {
  %null = llvm.mlir.zero : !llvm.ptr
  %first = llvm.mlir.zero : !llvm.ptr<5>
  %slot = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  %private = llvm.alloca %n x i32 : (i32) -> !llvm.ptr<5>
  %0 = llvm.icmp "eq" %n, %n : i32
  %1 = llvm.icmp "ne" %v, %v : vector<2xi32>
  %2 = llvm.icmp "eq" %slot, %null : !llvm.ptr
  %3 = llvm.icmp "ne" %null, %slot : !llvm.ptr
  %4 = llvm.icmp "eq" %private, %first : !llvm.ptr<5>
  "t.use"(%0, %1, %2, %3, %4) : (i1, vector<2xi1>, i1, i1, i1) -> ()
  llvm.return
}

// CHECK-LABEL: @casts
// CHECK-NEXT: %0 = llvm.bitcast %arg0 : i32 to vector<2xi16>
// CHECK-NEXT: %1 = llvm.shufflevector %arg2, %arg2 [1]
// CHECK-NEXT: "t.use"(%0, %arg0, %arg1, %arg2, %1)
llvm.func @casts(%x: i32, %p: !llvm.ptr<1>, %v: vector<1xi32>) {
  %float = llvm.bitcast %x : i32 to f32
  %0 = llvm.bitcast %float : f32 to vector<2xi16>
  %1 = llvm.bitcast %float : f32 to i32
  %flat = llvm.addrspacecast %p : !llvm.ptr<1> to !llvm.ptr
  %2 = llvm.addrspacecast %flat : !llvm.ptr to !llvm.ptr<1>
  %3 = llvm.shufflevector %v, %v [0] : vector<1xi32>
  %4 = llvm.shufflevector %v, %v [1] : vector<1xi32>
  "t.use"(%0, %1, %2, %3, %4) : (vector<2xi16>, i32, !llvm.ptr<1>, vector<1xi32>, vector<1xi32>) -> ()
  llvm.return
}

// CHECK-LABEL: @addresses
// CHECK-NEXT: %0 = llvm.mlir.constant(268435456 : i64)
// CHECK-NEXT: %1 = llvm.getelementptr inbounds|nuw %arg0[0, %0] {kept}
// CHECK-NEXT: %2 = llvm.getelementptr %arg0[-1]
// CHECK-NEXT: "t.use"(%arg0, %1, %2)
llvm.func @addresses(%p: !llvm.ptr) {
  %zero = llvm.mlir.constant(0 : index) : i64
  %large = llvm.mlir.constant(268435456 : i64) : i64
  %wrapped = llvm.mlir.constant(255 : index) : i8
  %0 = llvm.getelementptr %p[%zero] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %1 = llvm.getelementptr inbounds|nuw %p[%zero, %large] {kept} : (!llvm.ptr, i64, i64) -> !llvm.ptr, !llvm.array<0 x f32>
  %2 = llvm.getelementptr %p[%wrapped] : (!llvm.ptr, i8) -> !llvm.ptr, f32
  "t.use"(%0, %1, %2) : (!llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}

// CHECK-LABEL: @members
// CHECK: %[[WHOLE:.*]] = llvm.insertvalue %arg3, %{{.*}}[2, 1]
// CHECK-NEXT: %[[PAST:.*]] = llvm.extractvalue %arg0[2, 0]
// CHECK-NEXT: %[[OVERLAPPED:.*]] = llvm.extractvalue %[[WHOLE]][2]
// CHECK-NEXT: %[[JOINED:.*]] = llvm.extractvalue %arg0[1, 1]
// CHECK-NEXT: "t.use"(%arg2, %arg3, %[[PAST]], %[[OVERLAPPED]], %[[JOINED]])
llvm.func @members(%s: !nest, %pair: !pair, %x: i32, %p: !llvm.ptr) {
  %inner = llvm.insertvalue %x, %pair[0] : !pair
  %a = llvm.insertvalue %inner, %s[1] : !nest
  %b = llvm.insertvalue %p, %a[2, 1] : !nest
  %0 = llvm.extractvalue %b[1, 0] : !nest
  %1 = llvm.extractvalue %b[2, 1] : !nest
  %2 = llvm.extractvalue %b[2, 0] : !nest
  %3 = llvm.extractvalue %b[2] : !nest
  %old = llvm.extractvalue %s[1] : !nest
  %4 = llvm.extractvalue %old[1] : !pair
  "t.use"(%0, %1, %2, %3, %4) : (i32, !llvm.ptr, !llvm.ptr, !llvm.array<2 x ptr>, f32) -> ()
  llvm.return
}

// CHECK-LABEL: @constant_members
// CHECK-DAG: %[[ZERO:.*]] = llvm.mlir.zero : i32
// CHECK-DAG: %[[UNDEF:.*]] = llvm.mlir.undef : i32
// CHECK-DAG: %[[LISTED:.*]] = llvm.mlir.constant(2.000000e+00 : f32)
// CHECK-DAG: %[[IMAGINARY:.*]] = llvm.mlir.constant(4 : i32)
// CHECK: %[[ROW:.*]] = llvm.extractvalue %{{.*}}[1] : !llvm.array<2 x vector<3xi16>>
// CHECK-NEXT: "t.use"(%[[ZERO]], %[[UNDEF]], %[[LISTED]], %[[IMAGINARY]], %[[ROW]])
llvm.func @constant_members() {
  %zero = llvm.mlir.zero : !pair
  %undef = llvm.mlir.undef : !nest
  %listed = llvm.mlir.constant([1 : i32, 2.0 : f32]) : !pair
  %complex = llvm.mlir.constant(dense<[(1, 2), (3, 4)]> : tensor<2xcomplex<i32>>) : !llvm.array<2 x struct<(i32, i32)>>
  %rows = llvm.mlir.constant(dense<5> : vector<2x3xi16>) : !llvm.array<2 x vector<3xi16>>
  %filled = llvm.insertvalue %zero, %undef[1] : !nest
  %0 = llvm.extractvalue %filled[1, 0] : !nest
  %1 = llvm.extractvalue %undef[0] : !nest
  %2 = llvm.extractvalue %listed[1] : !pair
  %3 = llvm.extractvalue %complex[1, 1] : !llvm.array<2 x struct<(i32, i32)>>
  %4 = llvm.extractvalue %rows[1] : !llvm.array<2 x vector<3xi16>>
  "t.use"(%0, %1, %2, %3, %4) : (i32, i32, f32, i32, vector<3xi16>) -> ()
  llvm.return
}

// CHECK-LABEL: @assembly
// CHECK-NEXT: llvm.inline_asm has_side_effects
// CHECK-NEXT: llvm.inline_asm "clobbers"
// CHECK-NEXT: llvm.inline_asm "addresses"
// CHECK-NEXT: llvm.inline_asm "gives nothing"
// CHECK-NEXT: llvm.return
llvm.func @assembly(%x: i32, %p: !llvm.ptr) {
  %0 = llvm.inline_asm "computes", "=r,r" %x : (i32) -> i32
  %1 = llvm.inline_asm has_side_effects "says so", "=r,r" %x : (i32) -> i32
  %2 = llvm.inline_asm "clobbers", "=r,r,~{memory}" %x : (i32) -> i32
  %3 = llvm.inline_asm "addresses", "=r,l" %p : (!llvm.ptr) -> i32
  llvm.inline_asm "gives nothing", "r" %x : (i32) -> ()
  llvm.return
}

// CHECK-LABEL: @buffer_loads
// CHECK-NEXT: %0 = llvm.mlir.constant(-2147483648 : i32)
// CHECK-NEXT: rocdl.raw.ptr.buffer.load %arg0, %arg1, %arg1, %0
// CHECK-NEXT: llvm.return
llvm.func @buffer_loads(%buffer: !llvm.ptr<8>, %at: i32) {
  %plain = llvm.mlir.constant(1 : i32) : i32
  %volatile = llvm.mlir.constant(0x80000000 : i32) : i32
  %0 = rocdl.raw.ptr.buffer.load %buffer, %at, %at, %plain : f32
  %1 = rocdl.raw.ptr.buffer.load %buffer, %at, %at, %volatile : f32
  llvm.return
}

// RUN: on-all-devices --canonicalize --cse %s | FileCheck %s

// CHECK-LABEL: @constants
// CHECK-NEXT: %[[C:.*]] = arith.constant dense<2.000000e+00> : tensor<4x8xf32>
// CHECK-NEXT: tt.return %[[C]]
tt.func @constants() -> tensor<4x8xf32> {
  %two = arith.constant 2.0 : f32
  %row = tt.splat %two : f32 -> tensor<4xf32>
  %column = tt.expand_dims %row {axis = 1 : i32} : tensor<4xf32> -> tensor<4x1xf32>
  %all = tt.broadcast %column : tensor<4x1xf32> -> tensor<4x8xf32>
  tt.return %all : tensor<4x8xf32>
}

// CHECK-LABEL: @varied_constant
// CHECK: tt.broadcast
tt.func @varied_constant() -> tensor<2x2xi32> {
  %row = arith.constant dense<[[1, 2]]> : tensor<1x2xi32>
  %all = tt.broadcast %row : tensor<1x2xi32> -> tensor<2x2xi32>
  tt.return %all : tensor<2x2xi32>
}

// CHECK-LABEL: @splats
// CHECK-NEXT: %[[S:.*]] = tt.splat %arg0 : !tt.ptr<f16> -> tensor<4x8x!tt.ptr<f16>>
// CHECK-NEXT: tt.return %[[S]]
tt.func @splats(%pointer: !tt.ptr<f16>) -> tensor<4x8x!tt.ptr<f16>> {
  %zeros = arith.constant dense<0> : tensor<4x8xi32>
  %row = tt.splat %pointer : !tt.ptr<f16> -> tensor<4x!tt.ptr<f16>>
  %column = tt.expand_dims %row {axis = 1 : i32} : tensor<4x!tt.ptr<f16>> -> tensor<4x1x!tt.ptr<f16>>
  %all = tt.broadcast %column : tensor<4x1x!tt.ptr<f16>> -> tensor<4x8x!tt.ptr<f16>>
  %same = tt.addptr %all, %zeros : tensor<4x8x!tt.ptr<f16>>, tensor<4x8xi32>
  tt.return %same : tensor<4x8x!tt.ptr<f16>>
}

// CHECK-LABEL: @broadcasts
// CHECK-NEXT: %[[E:.*]] = tt.expand_dims %arg0 {axis = 0 : i32} : tensor<1x2xi32> -> tensor<1x1x2xi32>
// CHECK-NEXT: %[[B:.*]] = tt.broadcast %[[E]] : tensor<1x1x2xi32> -> tensor<8x4x2xi32>
// CHECK-NEXT: tt.return %[[B]]
tt.func @broadcasts(%x: tensor<1x2xi32>) -> tensor<8x4x2xi32> {
  %same = tt.broadcast %x : tensor<1x2xi32> -> tensor<1x2xi32>
  %rows = tt.broadcast %same : tensor<1x2xi32> -> tensor<4x2xi32>
  %plane = tt.expand_dims %rows {axis = 0 : i32} : tensor<4x2xi32> -> tensor<1x4x2xi32>
  %all = tt.broadcast %plane : tensor<1x4x2xi32> -> tensor<8x4x2xi32>
  tt.return %all : tensor<8x4x2xi32>
}

// CHECK-LABEL: @layouts
// CHECK-NEXT: tt.expand_dims %arg0 {{.*}} -> tensor<1x1xi32, #blocked>
// CHECK-NEXT: tt.broadcast
#blocked = #ttg.blocked<{order = [1, 0]}>
#sliced = #ttg.slice<{dim = 0, parent = #blocked}>
tt.func @layouts(%x: tensor<1xi32, #sliced>) -> tensor<1x4xi32, #blocked> {
  %row = tt.broadcast %x : tensor<1xi32, #sliced> -> tensor<4xi32, #sliced>
  %plane = tt.expand_dims %row {axis = 0 : i32} : tensor<4xi32, #sliced> -> tensor<1x4xi32, #blocked>
  tt.return %plane : tensor<1x4xi32, #blocked>
}

// An older release's syntax and generic syntax stay as they are, and the manifest still applies.
// CHECK-LABEL: @other_syntax
// CHECK-NEXT: %0 = tt.splat %arg0 : (i32) -> tensor<4xi32>
// CHECK-NEXT: %1 = "tt.splat"(%arg0) : (i32) -> tensor<4xi32>
// CHECK-NEXT: tt.return %0, %0, %1
tt.func @other_syntax(%x: i32) -> (tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) {
  %a = tt.splat %x : (i32) -> tensor<4xi32>
  %b = tt.splat %x : (i32) -> tensor<4xi32>
  %c = "tt.splat"(%x) : (i32) -> tensor<4xi32>
  tt.return %a, %b, %c : tensor<4xi32>, tensor<4xi32>, tensor<4xi32>
}

// CHECK-LABEL: @identities
// CHECK-NEXT: tt.return %arg0, %arg1
tt.func @identities(%x: tensor<2x4xf32>, %p: !tt.ptr<f32>) -> (tensor<2x4xf32>, !tt.ptr<f32>) {
  %a = tt.bitcast %x : tensor<2x4xf32> -> tensor<2x4xf32>
  %b = tt.fp_to_fp %a : tensor<2x4xf32> -> tensor<2x4xf32>
  %c = tt.reshape %b : tensor<2x4xf32> -> tensor<2x4xf32>
  %d = tt.trans %c {order = array<i32: 0, 1>} : tensor<2x4xf32> -> tensor<2x4xf32>
  %address = tt.ptr_to_int %p : !tt.ptr<f32> -> i64
  %q = tt.int_to_ptr %address : i64 -> !tt.ptr<f32>
  tt.return %d, %q : tensor<2x4xf32>, !tt.ptr<f32>
}

// CHECK-LABEL: @transposed_twice
// CHECK-NEXT: tt.trans %arg0 {order = array<i32: 1, 2, 0>} : tensor<2x4x8xf32> -> tensor<4x8x2xf32>
tt.func @transposed_twice(%x: tensor<2x4x8xf32>) -> tensor<4x8x2xf32> {
  %a = tt.trans %x {order = array<i32: 1, 0, 2>} : tensor<2x4x8xf32> -> tensor<4x2x8xf32>
  %b = tt.trans %a {order = array<i32: 0, 2, 1>} : tensor<4x2x8xf32> -> tensor<4x8x2xf32>
  tt.return %b : tensor<4x8x2xf32>
}

// CHECK-LABEL: @reshapes
// CHECK-NEXT: tt.reshape %arg0 : tensor<2x4xf32> -> tensor<4x2xf32>
// CHECK-NEXT: %[[ROW:.*]] = tt.reshape %arg0 allow_reorder : tensor<2x4xf32> -> tensor<8xf32>
// CHECK-NEXT: tt.reshape %arg0 allow_reorder : tensor<2x4xf32> -> tensor<4x2xf32>
// CHECK-NEXT: tt.reshape %[[ROW]] allow_reorder efficient_layout
// CHECK-NEXT: tt.splat %arg1 : f32 -> tensor<4x2xf32>
// CHECK-NEXT: tt.return
tt.func @reshapes(%x: tensor<2x4xf32>, %s: f32) -> (tensor<4x2xf32>, tensor<4x2xf32>, tensor<4x2xf32>, tensor<4x2xf32>) {
  %row = tt.reshape %x : tensor<2x4xf32> -> tensor<8xf32>
  %a = tt.reshape %row : tensor<8xf32> -> tensor<4x2xf32>
  %mixed = tt.reshape %x allow_reorder : tensor<2x4xf32> -> tensor<8xf32>
  %b = tt.reshape %mixed : tensor<8xf32> -> tensor<4x2xf32>
  %c = tt.reshape %mixed allow_reorder efficient_layout : tensor<8xf32> -> tensor<4x2xf32>
  %same = tt.splat %s : f32 -> tensor<8xf32>
  %d = tt.reshape %same : tensor<8xf32> -> tensor<4x2xf32>
  tt.return %a, %b, %c, %d : tensor<4x2xf32>, tensor<4x2xf32>, tensor<4x2xf32>, tensor<4x2xf32>
}

// CHECK-LABEL: @new_constants
// CHECK-DAG: arith.constant dense<3> : tensor<1xi32>
// CHECK-DAG: arith.constant dense<-0.000000e+00> : tensor<4x2xf8E5M2>
// CHECK-NOT: tt.
// CHECK: tt.return
tt.func @new_constants() -> (tensor<1xi32>, tensor<4x2xf8E5M2>) {
  %three = tt.make_range {start = 3 : i32, end = 4 : i32} : tensor<1xi32>
  %zero = arith.constant dense<-0.0> : tensor<8xf32>
  %wide = tt.reshape %zero : tensor<8xf32> -> tensor<2x4xf32>
  %tall = tt.trans %wide {order = array<i32: 1, 0>} : tensor<2x4xf32> -> tensor<4x2xf32>
  %small = tt.fp_to_fp %tall, rounding = rtne : tensor<4x2xf32> -> tensor<4x2xf8E5M2>
  tt.return %three, %small : tensor<1xi32>, tensor<4x2xf8E5M2>
}

// CHECK-LABEL: @masks
// CHECK: %[[A:.*]] = tt.load %arg0 cacheModifier = cg evictionPolicy = evict_last : tensor<4x!tt.ptr<f32>>
// CHECK-NEXT: tt.store %arg0, %[[A]] cacheModifier = wt : tensor<4x!tt.ptr<f32>>
// CHECK-NEXT: tt.store %arg0, %arg1, %arg2 :
// CHECK-NEXT: tt.return
tt.func @masks(%p: tensor<4x!tt.ptr<f32>>, %other: tensor<4xf32>, %mask: tensor<4xi1>) {
  %all = arith.constant dense<true> : tensor<4xi1>
  %none = arith.constant dense<false> : tensor<4xi1>
  %a = tt.load %p, %all, %other cacheModifier = cg evictionPolicy = evict_last : tensor<4x!tt.ptr<f32>>
  %b = tt.load %p, %none, %other : tensor<4x!tt.ptr<f32>>
  tt.store %p, %a, %all cacheModifier = wt : tensor<4x!tt.ptr<f32>>
  tt.store %p, %a, %none : tensor<4x!tt.ptr<f32>>
  tt.store %p, %b, %mask : tensor<4x!tt.ptr<f32>>
  tt.return
}

// CHECK-LABEL: @kinds_of_pointers
// CHECK-NEXT: %[[Q:.*]] = tt.load %arg0 : !tt.ptr<!tt.ptr<i8, 3>>
// CHECK-NEXT: tt.load %[[Q]] {isVolatile = true} : !tt.ptr<i8, 3>
// CHECK-NEXT: %[[T:.*]] = tt.load %arg1 {boundaryCheck = array<i32: 0>, padding = 1 : i32} : !tt.ptr<tensor<4x8xf16>>
// CHECK-NEXT: tt.store %arg1, %[[T]] {boundaryCheck = array<i32: 0>}
tt.func @kinds_of_pointers(%p: !tt.ptr<!tt.ptr<i8, 3>>, %block: !tt.ptr<tensor<4x8xf16>>) {
  %zero = arith.constant 0 : i32
  %q = tt.load %p : !tt.ptr<!tt.ptr<i8, 3>>
  %stays = tt.load %q {isVolatile = true} : !tt.ptr<i8, 3>
  %goes = tt.load %q : !tt.ptr<i8, 3>
  %same = tt.advance %block, [%zero, %zero] : <tensor<4x8xf16>>
  %tile = tt.load %same {boundaryCheck = array<i32: 0>, padding = 1 : i32} : !tt.ptr<tensor<4x8xf16>>
  tt.store %block, %tile {boundaryCheck = array<i32: 0>} : !tt.ptr<tensor<4x8xf16>>
  tt.return
}

// CHECK-LABEL: @offsets_stay_apart
// CHECK-COUNT-2: tt.addptr
tt.func @offsets_stay_apart(%p: !tt.ptr<i8>) -> !tt.ptr<i8> {
  %far = arith.constant 2000000000 : i32
  %a = tt.addptr %p, %far : !tt.ptr<i8>, i32
  %b = tt.addptr %a, %far : !tt.ptr<i8>, i32
  tt.return %b : !tt.ptr<i8>
}

// CHECK-LABEL: @foreign_code
// CHECK-NEXT: symbol = "impure"
// CHECK-NEXT: "impure"
// CHECK-NEXT: tt.return
tt.func @foreign_code(%x: f32) {
  %a = tt.extern_elementwise %x {libname = "", libpath = "", pure = true, symbol = "pure"} : (f32) -> f32
  %b = tt.extern_elementwise %x {libname = "", libpath = "", pure = false, symbol = "impure"} : (f32) -> f32
  %c = tt.elementwise_inline_asm "pure" {constraints = "=r,r", packed_element = 1 : i32, pure = true} %x : f32 -> f32
  %d = tt.elementwise_inline_asm "impure" {constraints = "=r,r", packed_element = 1 : i32, pure = false} %x : f32 -> f32
  tt.return
}

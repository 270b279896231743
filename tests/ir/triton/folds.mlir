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
// CHECK-NEXT: tt.broadcast
// CHECK-NEXT: tt.expand_dims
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

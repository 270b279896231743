// Each op is written as mlir-opt prints it, so the output is the input.
// RUN: grep -v '^//' %s > %t.mlir && wavefold-opt %t.mlir | diff -B %t.mlir -
// RUN: wavefold-opt --mlir-print-op-generic %t.mlir 2> %t.warning | wavefold-opt | FileCheck %s --check-prefix=GENERIC
// RUN: FileCheck %s < %t.warning
// CHECK: warning: {{.*}}linalg.map
// GENERIC: "linalg.generic"{{.*}} iterator_types = [#linalg.iterator_type<parallel>]
// GENERIC: = linalg.matmul indexing_maps
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0, d1, d2) -> (d2, d0)>
#map2 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map3 = affine_map<(d0, d1, d2) -> (d0, d1)>
module {
  func.func @with_bodies(%arg0: tensor<4xf32>, %arg1: tensor<f32>) {
    %0:2 = linalg.generic {doc = "swap", indexing_maps = [#map, #map], iterator_types = ["parallel"], library_call = "swap"} outs(%arg0, %arg0 : tensor<4xf32>, tensor<4xf32>) attrs =  {tag} {
    ^bb0(%out: f32, %out_0: f32):
      linalg.yield %out_0, %out : f32, f32
    } -> (tensor<4xf32>, tensor<4xf32>)
    %mapped = linalg.map { arith.addf {fastmath = #arith.fastmath<fast>} } ins(%arg0, %arg0 : tensor<4xf32>, tensor<4xf32>) outs(%arg0 : tensor<4xf32>)
    %reduced = linalg.reduce ins(%arg0 : tensor<4xf32>) outs(%arg1 : tensor<f32>) dimensions = [0] 
      (%in: f32, %init: f32) {
        %1 = arith.subf %in, %init : f32
        linalg.yield %1 : f32
      }
    return
  }
  func.func @named(%arg0: tensor<4x4xf32>, %arg1: memref<1x4x1xf32>, %arg2: memref<1x1x1xf32>, %arg3: tensor<4xf32>) {
    %0 = linalg.matmul indexing_maps = [#map1, #map2, #map3] ins(%arg0, %arg0 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %1 = linalg.contract indexing_maps = [#map1, #map2, #map3] ins(%arg0, %arg0 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %2 = linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%arg0 : tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    linalg.conv_1d_nwc_wcf {dilations = dense<1> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>} ins(%arg1, %arg2 : memref<1x4x1xf32>, memref<1x1x1xf32>) outs(%arg1 : memref<1x4x1xf32>)
    %broadcasted = linalg.broadcast ins(%arg3 : tensor<4xf32>) outs(%arg0 : tensor<4x4xf32>) dimensions = [1] 
    return
  }
}

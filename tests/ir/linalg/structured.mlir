// RUN: on-all-devices --canonicalize --cse %s | FileCheck %s

// CHECK: = affine_map<(d0, d1) -> (d0, d1)>
// CHECK: = affine_map<()[s0, s1] -> (s0 + s1 + 1)>
// CHECK: = affine_map<()[s0] -> (s0 + 1)>
// CHECK: = affine_map<(d0) -> (d0)>
// CHECK: = affine_map<()[s0, s1] -> (s0 + s1)>

// CHECK-LABEL: @pure_on_tensors(
// CHECK-NEXT: %mapped = linalg.map { arith.addf } ins(%arg0, %arg0 : tensor<4xf32>, tensor<4xf32>) outs(%arg0 : tensor<4xf32>)
// CHECK-NEXT: linalg.fill ins(%arg2 : f32) outs(%arg1 : memref<4xf32>)
// CHECK-NEXT: %mapped_0 = linalg.map outs(%arg0 : tensor<4xf32>)
// CHECK-NEXT: (%init: f32) {
// CHECK-NEXT: %0 = linalg.index 0 : index
// CHECK-NEXT: memref.store %arg2, %arg1[%0] : memref<4xf32>
// CHECK-NEXT: linalg.yield %arg2 : f32
// CHECK-NEXT: }
// CHECK-NEXT: return %mapped, %mapped
func.func @pure_on_tensors(%t: tensor<4xf32>, %m: memref<4xf32>, %x: f32) -> (tensor<4xf32>, tensor<4xf32>) {
  %dead = linalg.exp ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %0 = linalg.map { arith.addf } ins(%t, %t : tensor<4xf32>, tensor<4xf32>) outs(%t : tensor<4xf32>)
  %1 = linalg.map { arith.addf } ins(%t, %t : tensor<4xf32>, tensor<4xf32>) outs(%t : tensor<4xf32>)
  linalg.fill ins(%x : f32) outs(%m : memref<4xf32>)
  %storing = linalg.map outs(%t : tensor<4xf32>) (%old: f32) {
    %i = linalg.index 0 : index
    memref.store %x, %m[%i] : memref<4xf32>
    linalg.yield %x : f32
  }
  return %0, %1 : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: @static_sizes(
// CHECK-NEXT: %cast = tensor.cast %arg0 : tensor<2x?xf32> to tensor<2x3xf32>
// CHECK-NEXT: %cast_0 = tensor.cast %arg2 : tensor<?x?xf32> to tensor<2x?xf32>
// CHECK-NEXT: %0 = linalg.matmul ins(%cast, %arg1 : tensor<2x3xf32>, tensor<3x?xf32>) outs(%cast_0 : tensor<2x?xf32>) -> tensor<2x?xf32>
// CHECK-NEXT: %cast_1 = tensor.cast %0 : tensor<2x?xf32> to tensor<?x?xf32>
// CHECK-NEXT: %cast_2 = tensor.cast %arg3 : tensor<?x?xf32> to tensor<5x6xf32>
// CHECK-NEXT: %cast_3 = tensor.cast %arg2 : tensor<?x?xf32> to tensor<5x6xf32>
// CHECK-NEXT: %1 = linalg.add ins(%cast_3, %cast_2 : tensor<5x6xf32>, tensor<5x6xf32>) outs(%cast_2 : tensor<5x6xf32>) -> tensor<5x6xf32>
// CHECK-NEXT: %2 = linalg.softmax dimension(1) ins(%arg0 : tensor<2x?xf32>) outs(%arg0 : tensor<2x?xf32>) -> tensor<2x?xf32>
// CHECK-NEXT: %cast_4 = tensor.cast %2 : tensor<2x?xf32> to tensor<?x?xf32>
// CHECK-NEXT: return %cast_1, %1, %cast_4
func.func @static_sizes(%a: tensor<2x?xf32>, %b: tensor<3x?xf32>, %c: tensor<?x?xf32>, %d: tensor<?x?xf32>) -> (tensor<?x?xf32>, tensor<5x6xf32>, tensor<?x?xf32>) {
  %0 = linalg.matmul ins(%a, %b : tensor<2x?xf32>, tensor<3x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  %sum = linalg.add ins(%c, %d : tensor<?x?xf32>, tensor<?x?xf32>) outs(%d : tensor<?x?xf32>) -> tensor<?x?xf32>
  %1 = tensor.cast %sum : tensor<?x?xf32> to tensor<5x6xf32>
  %vague = tensor.cast %a : tensor<2x?xf32> to tensor<?x?xf32>
  %2 = linalg.softmax dimension(1) ins(%vague : tensor<?x?xf32>) outs(%vague : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0, %1, %2 : tensor<?x?xf32>, tensor<5x6xf32>, tensor<?x?xf32>
}

// CHECK-LABEL: @on_memrefs(
// CHECK-NEXT: %cast = memref.cast %arg0 : memref<4xf32> to memref<?xf32>
// CHECK-NEXT: linalg.copy ins(%arg0 : memref<4xf32>) outs(%arg1 : memref<?xf32>)
// CHECK-NEXT: linalg.softmax dimension(0) ins(%arg0 : memref<4xf32>) outs(%arg1 : memref<?xf32>)
// CHECK-NEXT: linalg.transpose ins(%cast : memref<?xf32>) outs(%arg1 : memref<?xf32>) permutation = [0]
// CHECK-NEXT: return
func.func @on_memrefs(%m: memref<4xf32>, %n: memref<?xf32>, %none: memref<0xf32>, %x: f32) {
  %vague = memref.cast %m : memref<4xf32> to memref<?xf32>
  linalg.copy ins(%vague : memref<?xf32>) outs(%n : memref<?xf32>)
  linalg.softmax dimension(0) ins(%vague : memref<?xf32>) outs(%n : memref<?xf32>)
  linalg.transpose ins(%vague : memref<?xf32>) outs(%n : memref<?xf32>) permutation = [0]
  linalg.copy ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  linalg.fill ins(%x : f32) outs(%none : memref<0xf32>)
  return
}

// CHECK-LABEL: @generic(
// CHECK-NEXT: %cast = tensor.cast %arg0 : tensor<1x4xindex> to tensor<?x?xindex>
// CHECK-NEXT: %0 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel", "parallel"]} outs(%arg0 : tensor<1x4xindex>) {
// CHECK-NEXT: ^bb0(%out: index):
// CHECK-NEXT: %1 = linalg.index 1 : index
// CHECK-NEXT: linalg.yield %1 : index
// CHECK-NEXT: } -> tensor<1x4xindex>
// CHECK-NEXT: return %cast, %0
func.func @generic(%t: tensor<1x4xindex>, %u: tensor<?x?xindex>) -> (tensor<?x?xindex>, tensor<1x4xindex>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%t : tensor<1x4xindex>) outs(%u : tensor<?x?xindex>) {
  ^bb0(%x: index, %old: index):
    linalg.yield %x : index
  } -> tensor<?x?xindex>
  %1 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%t : tensor<1x4xindex>) {
  ^bb0(%old: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %sum = arith.addi %i, %j : index
    linalg.yield %sum : index
  } -> tensor<1x4xindex>
  return %0, %1 : tensor<?x?xindex>, tensor<1x4xindex>
}

// CHECK-LABEL: @relayouts(
// CHECK-DAG: %c1 = arith.constant 1 : index
// CHECK: %transposed = linalg.transpose ins(%arg0 : tensor<2x3x4xi8>) outs(%arg2 : tensor<4x2x3xi8>) permutation = [2, 0, 1]
// CHECK-NEXT: %dim = tensor.dim %arg3, %c1 : tensor<2x?xi8>
// CHECK-NEXT: %0 = tensor.empty(%dim) : tensor<?x2xi8>
// CHECK-NEXT: %transposed_0 = linalg.transpose ins(%arg3 : tensor<2x?xi8>) outs(%0 : tensor<?x2xi8>) permutation = [1, 0]
// CHECK-NEXT: %broadcasted = linalg.broadcast ins(%transposed_0 : tensor<?x2xi8>) outs(%arg5 : tensor<?x3x2xi8>) dimensions = [1]
// CHECK-NEXT: %broadcasted_1 = linalg.broadcast ins(%arg3 : tensor<2x?xi8>) outs(%arg6 : tensor<5x2x3x?xi8>) dimensions = [0, 2]
// CHECK-NEXT: return %arg0, %transposed, %broadcasted, %arg3, %broadcasted_1
func.func @relayouts(%t: tensor<2x3x4xi8>, %a: tensor<3x4x2xi8>, %b: tensor<4x2x3xi8>, %m: tensor<2x?xi8>, %c: tensor<2x3x?xi8>, %d: tensor<?x3x2xi8>, %e: tensor<5x2x3x?xi8>) -> (tensor<2x3x4xi8>, tensor<4x2x3xi8>, tensor<?x3x2xi8>, tensor<2x?xi8>, tensor<5x2x3x?xi8>) {
  %0 = linalg.transpose ins(%t : tensor<2x3x4xi8>) outs(%t : tensor<2x3x4xi8>) permutation = [0, 1, 2]
  %turned = linalg.transpose ins(%t : tensor<2x3x4xi8>) outs(%a : tensor<3x4x2xi8>) permutation = [1, 2, 0]
  %1 = linalg.transpose ins(%turned : tensor<3x4x2xi8>) outs(%b : tensor<4x2x3xi8>) permutation = [1, 2, 0]
  %wide = linalg.broadcast ins(%m : tensor<2x?xi8>) outs(%c : tensor<2x3x?xi8>) dimensions = [1]
  %2 = linalg.transpose ins(%wide : tensor<2x3x?xi8>) outs(%d : tensor<?x3x2xi8>) permutation = [2, 1, 0]
  %3 = linalg.broadcast ins(%m : tensor<2x?xi8>) outs(%m : tensor<2x?xi8>) dimensions = []
  %again = linalg.broadcast ins(%3 : tensor<2x?xi8>) outs(%c : tensor<2x3x?xi8>) dimensions = [1]
  %4 = linalg.broadcast ins(%again : tensor<2x3x?xi8>) outs(%e : tensor<5x2x3x?xi8>) dimensions = [0]
  return %0, %1, %2, %3, %4 : tensor<2x3x4xi8>, tensor<4x2x3xi8>, tensor<?x3x2xi8>, tensor<2x?xi8>, tensor<5x2x3x?xi8>
}

// CHECK-LABEL: @fills(
// CHECK-NEXT: %collapsed = tensor.collapse_shape %arg1 {{\[}}[0, 1]] : tensor<2x2xi8> into tensor<4xi8>
// CHECK-NEXT: %0 = linalg.fill ins(%arg0 : i8) outs(%collapsed : tensor<4xi8>) -> tensor<4xi8>
// CHECK-NEXT: %expanded = tensor.expand_shape %arg1 {{\[}}[0, 1], [2]] output_shape [2, 1, 2] : tensor<2x2xi8> into tensor<2x1x2xi8>
// CHECK-NEXT: %1 = linalg.fill ins(%arg0 : i8) outs(%expanded : tensor<2x1x2xi8>) -> tensor<2x1x2xi8>
// CHECK-NEXT: %concat = tensor.concat dim(0) %arg1, %arg1 : (tensor<2x2xi8>, tensor<2x2xi8>) -> tensor<4x2xi8>
// CHECK-NEXT: %2 = linalg.fill ins(%arg0 : i8) outs(%concat : tensor<4x2xi8>) -> tensor<4x2xi8>
// CHECK-NEXT: %3 = linalg.fill ins(%arg0 : i8) outs(%arg2 : tensor<2x2xi8>) -> tensor<2x2xi8>
// CHECK-NEXT: %4 = linalg.copy ins(%arg2 : tensor<2x2xi8>) outs(%arg1 : tensor<2x2xi8>) -> tensor<2x2xi8>
// CHECK-NEXT: %5 = linalg.fill ins(%arg0 : i8) outs(%4 : tensor<2x2xi8>) -> tensor<2x2xi8>
// CHECK-NEXT: return %arg0, %0, %1, %2, %3, %4, %5
func.func @fills(%x: i8, %t: tensor<2x2xi8>, %u: tensor<2x2xi8>, %i: index) -> (i8, tensor<4xi8>, tensor<2x1x2xi8>, tensor<4x2xi8>, tensor<2x2xi8>, tensor<2x2xi8>, tensor<2x2xi8>) {
  %fill = linalg.fill ins(%x : i8) outs(%t : tensor<2x2xi8>) -> tensor<2x2xi8>
  %0 = tensor.extract %fill[%i, %i] : tensor<2x2xi8>
  %1 = tensor.collapse_shape %fill [[0, 1]] : tensor<2x2xi8> into tensor<4xi8>
  %2 = tensor.expand_shape %fill [[0, 1], [2]] output_shape [2, 1, 2] : tensor<2x2xi8> into tensor<2x1x2xi8>
  %3 = tensor.concat dim(0) %fill, %fill : (tensor<2x2xi8>, tensor<2x2xi8>) -> tensor<4x2xi8>
  %4 = linalg.copy ins(%fill : tensor<2x2xi8>) outs(%u : tensor<2x2xi8>) -> tensor<2x2xi8>
  %5 = linalg.copy ins(%u : tensor<2x2xi8>) outs(%fill : tensor<2x2xi8>) -> tensor<2x2xi8>
  %6 = linalg.transpose ins(%fill : tensor<2x2xi8>) outs(%5 : tensor<2x2xi8>) permutation = [1, 0]
  return %0, %1, %2, %3, %4, %5, %6 : i8, tensor<4xi8>, tensor<2x1x2xi8>, tensor<4x2xi8>, tensor<2x2xi8>, tensor<2x2xi8>, tensor<2x2xi8>
}

// CHECK-LABEL: @fills_and_pads(
// CHECK-DAG: %c0 = arith.constant 0 : index
// CHECK: %0 = linalg.fill ins(%arg0 : i8) outs(%arg1 : tensor<?xi8>) -> tensor<?xi8>
// CHECK-NEXT: %dim = tensor.dim %arg1, %c0 : tensor<?xi8>
// CHECK-NEXT: %1 = affine.apply #map1()[%dim, %arg3]
// CHECK-NEXT: %2 = tensor.empty(%1) : tensor<?xi8>
// CHECK-NEXT: %3 = linalg.fill ins(%arg0 : i8) outs(%2 : tensor<?xi8>) -> tensor<?xi8>
// CHECK-NEXT: %4 = affine.apply #map2()[%arg3]
// CHECK-NEXT: %inserted_slice = tensor.insert_slice %arg2 into %0[%4] [2] [1] : tensor<2xi8> into tensor<?xi8>
// CHECK-NEXT: return %3, %inserted_slice
func.func @fills_and_pads(%x: i8, %t: tensor<?xi8>, %u: tensor<2xi8>, %n: index) -> (tensor<?xi8>, tensor<?xi8>) {
  %fill = linalg.fill ins(%x : i8) outs(%t : tensor<?xi8>) -> tensor<?xi8>
  %0 = tensor.pad %fill low[1] high[%n] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<?xi8> to tensor<?xi8>
  %padded = tensor.pad %u low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<2xi8> to tensor<4xi8>
  %1 = tensor.insert_slice %padded into %fill[%n] [4] [1] : tensor<4xi8> into tensor<?xi8>
  return %0, %1 : tensor<?xi8>, tensor<?xi8>
}

// CHECK-LABEL: @sizes_as_symbols(
// CHECK-NEXT: %0 = linalg.generic {indexing_maps = [#map3], iterator_types = ["parallel"]} outs(%arg0 : tensor<?xindex>) {
// CHECK-NEXT: ^bb0(%out: index):
// CHECK-NEXT: %1 = linalg.index 0 : index
// CHECK-NEXT: %dim = tensor.dim %arg0, %arg1 : tensor<?xindex>
// CHECK-NEXT: %2 = affine.apply #map4()[%1, %dim]
// CHECK-NEXT: linalg.yield %2 : index
// CHECK-NEXT: } -> tensor<?xindex>
// CHECK-NEXT: return %0
func.func @sizes_as_symbols(%t: tensor<?xindex>, %axis: index) -> tensor<?xindex> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%t : tensor<?xindex>) {
  ^bb0(%old: index):
    %i = linalg.index 0 : index
    %size = tensor.dim %t, %axis : tensor<?xindex>
    %sum = affine.apply affine_map<(a, b) -> (a + b)>(%i, %size)
    linalg.yield %sum : index
  } -> tensor<?xindex>
  return %0 : tensor<?xindex>
}

// RUN: not wavefold-opt --split-input-file %s 2>&1 | FileCheck %s

// CHECK: error: 'linalg.copy' op {{.*}}result of the same type
func.func @f(%t: tensor<4xi8>) {
  %0 = linalg.copy ins(%t : tensor<4xi8>) outs(%t : tensor<4xi8>) -> tensor<?xi8>
  return
}

// -----

// CHECK: error: 'linalg.matmul' op {{.*}}differ along one loop
func.func @f(%t: tensor<2x3xi8>) {
  %0 = linalg.matmul ins(%t, %t : tensor<2x3xi8>, tensor<2x3xi8>) outs(%t : tensor<2x3xi8>) -> tensor<2x3xi8>
  return
}

// -----

// CHECK: error: 'linalg.matvec' op {{.*}}rank does not match
func.func @f(%t: tensor<2x2xi8>) {
  %0 = linalg.matvec ins(%t, %t : tensor<2x2xi8>, tensor<2x2xi8>) outs(%t : tensor<2x2xi8>) -> tensor<2x2xi8>
  return
}

// -----

// CHECK: error: 'linalg.transpose' op {{.*}}a dimension twice
func.func @f(%t: tensor<2x2xi8>) {
  %0 = linalg.transpose ins(%t : tensor<2x2xi8>) outs(%t : tensor<2x2xi8>) permutation = [1, 1]
  return
}

// -----

// CHECK: error: 'linalg.generic' op {{.*}}needs an indexing map
func.func @f(%t: tensor<i8>) {
  %0 = linalg.generic {indexing_maps = [], iterator_types = []} outs(%t : tensor<i8>) { ^bb0(%x: i8): linalg.yield %x : i8 } -> tensor<i8>
  return
}

// -----

// CHECK: error: 'linalg.generic' op {{.*}}must yield an element
func.func @f(%t: tensor<i8>) {
  %0 = linalg.generic {indexing_maps = [affine_map<() -> ()>], iterator_types = []} outs(%t : tensor<i8>) { ^bb0(%x: i8): linalg.yield } -> tensor<i8>
  return
}

// -----

// CHECK: error: 'linalg.pack' op {{.*}}one tile size for each
func.func @f(%t: tensor<8xi8>, %p: tensor<2x4xi8>) {
  %0 = linalg.pack %t inner_dims_pos = [1] inner_tiles = [4] into %p : tensor<8xi8> -> tensor<2x4xi8>
  return
}

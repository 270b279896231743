// RUN: on-all-devices --canonicalize --cse %s | FileCheck %s

// CHECK-LABEL: @known_elements(
// CHECK-DAG: %cst = arith.constant dense<2> : tensor<8xi8>
// CHECK-DAG: %cst_0 = arith.constant dense<1> : tensor<2x4xi8>
// CHECK: %0 = linalg.fill ins(%arg0 : i8) outs(%arg3 : tensor<2x4xi8>) -> tensor<2x4xi8>
// CHECK-NEXT: return %cst_0, %cst, %0
func.func @known_elements(%x: i8, %t: tensor<8xi8>, %p: tensor<2x4xi8>, %q: tensor<2x4xi8>) -> (tensor<2x4xi8>, tensor<8xi8>, tensor<2x4xi8>) {
  %ones = arith.constant dense<1> : tensor<8xi8>
  %0 = linalg.pack %ones inner_dims_pos = [0] inner_tiles = [4] into %p : tensor<8xi8> -> tensor<2x4xi8>
  %twos = arith.constant dense<2> : tensor<2x4xi8>
  %1 = linalg.unpack %twos inner_dims_pos = [0] inner_tiles = [4] into %t : tensor<2x4xi8> -> tensor<8xi8>
  %fill = linalg.fill ins(%x : i8) outs(%t : tensor<8xi8>) -> tensor<8xi8>
  %2 = linalg.pack %fill inner_dims_pos = [0] inner_tiles = [4] into %q : tensor<8xi8> -> tensor<2x4xi8>
  return %0, %1, %2 : tensor<2x4xi8>, tensor<8xi8>, tensor<2x4xi8>
}

// CHECK-LABEL: @round_trips(
// CHECK-NEXT: %pack = linalg.pack %arg1 inner_dims_pos = [0] inner_tiles = [4] into %arg3 : tensor<8xi8> -> tensor<2x4xi8>
// CHECK-NEXT: return %arg0, %arg2, %pack
func.func @round_trips(%t: tensor<8xi8>, %u: tensor<8xi8>, %p: tensor<2x4xi8>, %q: tensor<2x4xi8>, %x: i8) -> (tensor<8xi8>, tensor<2x4xi8>, tensor<2x4xi8>) {
  %packed = linalg.pack %t inner_dims_pos = [0] inner_tiles = [4] into %p : tensor<8xi8> -> tensor<2x4xi8>
  %0 = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [4] into %u : tensor<2x4xi8> -> tensor<8xi8>
  %plain = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [4] into %u : tensor<2x4xi8> -> tensor<8xi8>
  %1 = linalg.pack %plain inner_dims_pos = [0] inner_tiles = [4] into %q : tensor<8xi8> -> tensor<2x4xi8>
  %2 = linalg.pack %u padding_value(%x : i8) inner_dims_pos = [0] inner_tiles = [4] into %q : tensor<8xi8> -> tensor<2x4xi8>
  return %0, %1, %2 : tensor<8xi8>, tensor<2x4xi8>, tensor<2x4xi8>
}

// CHECK-LABEL: @unit_tile(
// CHECK-NEXT: %pack = linalg.pack %arg0 padding_value(%arg2 : i8) inner_dims_pos = [0, 1] inner_tiles = [1, 4] into %arg1 : tensor<?x8xi8> -> tensor<?x2x1x4xi8>
// CHECK-NEXT: return %pack
func.func @unit_tile(%t: tensor<?x8xi8>, %p: tensor<?x2x1x4xi8>, %x: i8) -> tensor<?x2x1x4xi8> {
  %0 = linalg.pack %t padding_value(%x : i8) inner_dims_pos = [0, 1] inner_tiles = [1, 4] into %p : tensor<?x8xi8> -> tensor<?x2x1x4xi8>
  return %0 : tensor<?x2x1x4xi8>
}

// CHECK-LABEL: @destinations(
// CHECK-NEXT: %unpack = linalg.unpack %arg0 inner_dims_pos = [0] inner_tiles = [4] into %arg1 : tensor<2x4xi8> -> tensor<8xi8>
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg1[0] [6] [1] : tensor<8xi8> to tensor<6xi8>
// CHECK-NEXT: %unpack_0 = linalg.unpack %arg0 inner_dims_pos = [0] inner_tiles = [4] into %extracted_slice : tensor<2x4xi8> -> tensor<6xi8>
// CHECK-NEXT: %extracted_slice_1 = tensor.extract_slice %unpack[0] [4] [1] : tensor<8xi8> to tensor<4xi8>
// CHECK-NEXT: return %unpack, %unpack_0, %extracted_slice_1
func.func @destinations(%p: tensor<2x4xi8>, %t: tensor<8xi8>, %x: i8) -> (tensor<8xi8>, tensor<6xi8>, tensor<4xi8>) {
  %fill = linalg.fill ins(%x : i8) outs(%t : tensor<8xi8>) -> tensor<8xi8>
  %0 = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [4] into %fill : tensor<2x4xi8> -> tensor<8xi8>
  %a = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [4] into %t : tensor<2x4xi8> -> tensor<8xi8>
  %1 = tensor.extract_slice %a[0] [6] [1] : tensor<8xi8> to tensor<6xi8>
  %b = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [4] into %t : tensor<2x4xi8> -> tensor<8xi8>
  %2 = tensor.extract_slice %b[0] [4] [1] : tensor<8xi8> to tensor<4xi8>
  return %0, %1, %2 : tensor<8xi8>, tensor<6xi8>, tensor<4xi8>
}

// CHECK-LABEL: @sizes(
// CHECK-NEXT: %cast = tensor.cast %arg1 : tensor<?x?x4xi8> to tensor<?x8x4xi8>
// CHECK-NEXT: %pack = linalg.pack %arg0 outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [4] into %cast : tensor<8x?xi8> -> tensor<?x8x4xi8>
// CHECK-NEXT: %cast_0 = tensor.cast %pack : tensor<?x8x4xi8> to tensor<?x?x4xi8>
// CHECK-NEXT: %cast_1 = tensor.cast %arg2 : tensor<?x?x4xi8> to tensor<8x?x4xi8>
// CHECK-NEXT: %unpack = linalg.unpack %cast_1 inner_dims_pos = [1] inner_tiles = [4] into %arg0 : tensor<8x?x4xi8> -> tensor<8x?xi8>
// CHECK-NEXT: %pack_2 = linalg.pack %arg0 inner_dims_pos = [0] inner_tiles = [4] into %arg1 : tensor<8x?xi8> -> tensor<?x?x4xi8>
// CHECK-NEXT: %cast_3 = tensor.cast %pack_2 : tensor<?x?x4xi8> to tensor<?x?x?xi8>
// CHECK-NEXT: %unpack_4 = linalg.unpack %arg1 inner_dims_pos = [0] inner_tiles = [4] into %arg0 : tensor<?x?x4xi8> -> tensor<8x?xi8>
// CHECK-NEXT: return %cast_0, %unpack, %cast_3, %unpack_4
func.func @sizes(%t: tensor<8x?xi8>, %p: tensor<?x?x4xi8>, %q: tensor<?x?x4xi8>, %n: index) -> (tensor<?x?x4xi8>, tensor<8x?xi8>, tensor<?x?x?xi8>, tensor<8x?xi8>) {
  %0 = linalg.pack %t outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [4] into %p : tensor<8x?xi8> -> tensor<?x?x4xi8>
  %1 = linalg.unpack %q inner_dims_pos = [1] inner_tiles = [4] into %t : tensor<?x?x4xi8> -> tensor<8x?xi8>
  %vague = tensor.cast %p : tensor<?x?x4xi8> to tensor<?x?x?xi8>
  %2 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [%n] into %vague : tensor<8x?xi8> -> tensor<?x?x?xi8>
  %3 = linalg.unpack %vague inner_dims_pos = [0] inner_tiles = [%n] into %t : tensor<?x?x?xi8> -> tensor<8x?xi8>
  return %0, %1, %2, %3 : tensor<?x?x4xi8>, tensor<8x?xi8>, tensor<?x?x?xi8>, tensor<8x?xi8>
}

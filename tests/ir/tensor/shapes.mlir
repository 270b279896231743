// RUN: on-all-devices --canonicalize --cse %s | FileCheck %s

// CHECK-LABEL: @casts(
// CHECK-DAG: %c2 = arith.constant 2 : index
// CHECK: %cast = tensor.cast %arg0 : tensor<4x?xi32> to tensor<?x8xi32>
// CHECK-NEXT: %cast_0 = tensor.cast %arg1 : tensor<?x?xi32> to tensor<4x?xi32>
// CHECK-NEXT: %cast_1 = tensor.cast %cast_0 : tensor<4x?xi32> to tensor<?x8xi32>
// CHECK-NEXT: %0 = tensor.bitcast %arg0 : tensor<4x?xi32> to tensor<4x?xui32>
// CHECK-NEXT: return %cast, %cast_1, %arg0, %0, %c2
func.func @casts(%t: tensor<4x?xi32>, %u: tensor<?x?xi32>) -> (tensor<?x8xi32>, tensor<?x8xi32>, tensor<4x?xi32>, tensor<4x?xui32>, index) {
  %0 = tensor.cast %t : tensor<4x?xi32> to tensor<?x?xi32>
  %1 = tensor.cast %0 : tensor<?x?xi32> to tensor<?x8xi32>
  %2 = tensor.cast %u : tensor<?x?xi32> to tensor<4x?xi32>
  %3 = tensor.cast %2 : tensor<4x?xi32> to tensor<?x8xi32>
  %4 = tensor.cast %t : tensor<4x?xi32> to tensor<4x?xi32>
  %5 = tensor.bitcast %4 : tensor<4x?xi32> to tensor<4x?xi32>
  %6 = tensor.bitcast %5 : tensor<4x?xi32> to tensor<4x?xf32>
  %7 = tensor.bitcast %6 : tensor<4x?xf32> to tensor<4x?xui32>
  %8 = tensor.rank %u : tensor<?x?xi32>
  return %1, %3, %5, %7, %8 : tensor<?x8xi32>, tensor<?x8xi32>, tensor<4x?xi32>, tensor<4x?xui32>, index
}

// CHECK-LABEL: @dims(
// CHECK-DAG: %c4 = arith.constant 4 : index
// CHECK-DAG: %c2 = arith.constant 2 : index
// CHECK-DAG: %c0 = arith.constant 0 : index
// CHECK-DAG: %c1 = arith.constant 1 : index
// CHECK: %dim = tensor.dim %arg1, %c0 : tensor<*xf32>
// CHECK-NEXT: %extracted = tensor.extract %arg2[%arg3] : tensor<2xi32>
// CHECK-NEXT: %0 = arith.index_cast %extracted : i32 to index
// CHECK-NEXT: %dim_0 = tensor.dim %arg0, %c1 : tensor<4x?xf32>
// CHECK-NEXT: %dim_1 = tensor.dim %arg0, %c2 : tensor<4x?xf32>
// CHECK-NEXT: return %c4, %arg3, %arg3, %dim, %0, %dim_0, %dim_1
func.func @dims(%t: tensor<4x?xf32>, %any: tensor<*xf32>, %shape: tensor<2xi32>, %n: index, %x: f32) -> (index, index, index, index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = tensor.dim %t, %c0 : tensor<4x?xf32>
  %empty = tensor.empty(%n) : tensor<4x?xf32>
  %1 = tensor.dim %empty, %c1 : tensor<4x?xf32>
  %slice = tensor.extract_slice %t[0, 0] [2, %n] [1, 1] : tensor<4x?xf32> to tensor<2x?xf32>
  %2 = tensor.dim %slice, %c1 : tensor<2x?xf32>
  %ranked = tensor.cast %any : tensor<*xf32> to tensor<?xf32>
  %3 = tensor.dim %ranked, %c0 : tensor<?xf32>
  %reshaped = tensor.reshape %any(%shape) : (tensor<*xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %4 = tensor.dim %reshaped, %n : tensor<?x?xf32>
  %inserted = tensor.insert %x into %t[%n, %n] : tensor<4x?xf32>
  %5 = tensor.dim %inserted, %c1 : tensor<4x?xf32>
  %c2 = arith.constant 2 : index
  %6 = tensor.dim %t, %c2 : tensor<4x?xf32>
  return %0, %1, %2, %3, %4, %5, %6 : index, index, index, index, index, index, index
}

// CHECK-LABEL: @constant_sizes(
// CHECK-DAG: %c-1 = arith.constant -1 : index
// CHECK: %0 = tensor.empty(%arg0) : tensor<4x?xf32>
// CHECK-NEXT: %cast = tensor.cast %0 : tensor<4x?xf32> to tensor<?x?xf32>
// CHECK-NEXT: %1 = tensor.empty(%arg0) : tensor<8x?xf32>
// CHECK-NEXT: %generated = tensor.generate  {
// CHECK-NEXT: ^bb0(%arg1: index):
// CHECK-NEXT: tensor.yield %arg1 : index
// CHECK-NEXT: } : tensor<4xindex>
// CHECK-NEXT: %cast_0 = tensor.cast %generated : tensor<4xindex> to tensor<?xindex>
// CHECK-NEXT: %2 = tensor.empty(%c-1) : tensor<?xf32>
// CHECK-NEXT: return %cast, %1, %cast_0, %2
func.func @constant_sizes(%n: index) -> (tensor<?x?xf32>, tensor<8x?xf32>, tensor<?xindex>, tensor<?xf32>) {
  %c4 = arith.constant 4 : index
  %negative = arith.constant -1 : index
  %0 = tensor.empty(%c4, %n) : tensor<?x?xf32>
  %vague = tensor.empty(%n, %n) : tensor<?x?xf32>
  %1 = tensor.cast %vague : tensor<?x?xf32> to tensor<8x?xf32>
  %2 = tensor.generate %c4 {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<?xindex>
  %3 = tensor.empty(%negative) : tensor<?xf32>
  return %0, %1, %2, %3 : tensor<?x?xf32>, tensor<8x?xf32>, tensor<?xindex>, tensor<?xf32>
}

// CHECK-LABEL: @concat(
// CHECK-NEXT: %cast = tensor.cast %arg0 : tensor<?x4xi8> to tensor<?x?xi8>
// CHECK-NEXT: %cast_0 = tensor.cast %arg1 : tensor<?x?xi8> to tensor<?x4xi8>
// CHECK-NEXT: %concat = tensor.concat dim(0) %arg0, %cast_0 : (tensor<?x4xi8>, tensor<?x4xi8>) -> tensor<?x4xi8>
// CHECK-NEXT: %cast_1 = tensor.cast %concat : tensor<?x4xi8> to tensor<?x?xi8>
// CHECK-NEXT: return %arg0, %cast, %cast_1
func.func @concat(%a: tensor<?x4xi8>, %b: tensor<?x?xi8>) -> (tensor<?x4xi8>, tensor<?x?xi8>, tensor<?x?xi8>) {
  %0 = tensor.concat dim(0) %a : (tensor<?x4xi8>) -> tensor<?x4xi8>
  %1 = tensor.concat dim(0) %a : (tensor<?x4xi8>) -> tensor<?x?xi8>
  %2 = tensor.concat dim(0) %a, %b : (tensor<?x4xi8>, tensor<?x?xi8>) -> tensor<?x?xi8>
  return %0, %1, %2 : tensor<?x4xi8>, tensor<?x?xi8>, tensor<?x?xi8>
}

// CHECK-LABEL: @elements(
// CHECK-DAG: %cst = arith.constant dense<7> : tensor<2xi32>
// CHECK-DAG: %cst_0 = arith.constant dense<[7, 4]> : tensor<2xi32>
// CHECK-DAG: %c4_i32 = arith.constant 4 : i32
// CHECK-DAG: %c1 = arith.constant 1 : index
// CHECK: %inserted = tensor.insert %arg0 into %arg2[%c1] : tensor<4xi32>
// CHECK-NEXT: %extracted = tensor.extract %inserted[%arg3] : tensor<4xi32>
// CHECK-NEXT: %extracted_1 = tensor.extract %arg2[%arg3] : tensor<4xi32>
// CHECK-NEXT: %0 = arith.index_cast %extracted_1 : i32 to index
// CHECK-NEXT: %1 = arith.muli %0, %0 : index
// CHECK-NEXT: return %c4_i32, %arg1, %arg0, %extracted, %0, %1, %cst_0, %cst
func.func @elements(%x: i32, %y: i32, %t: tensor<4xi32>, %i: index) -> (i32, i32, i32, i32, index, index, tensor<2xi32>, tensor<2xi32>) {
  %c1 = arith.constant 1 : index
  %seven = arith.constant 7 : i32
  %table = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %0 = tensor.extract %table[%c1, %c1] : tensor<2x2xi32>
  %pair = tensor.from_elements %x, %y : tensor<2xi32>
  %1 = tensor.extract %pair[%c1] : tensor<2xi32>
  %vague = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %inserted = tensor.insert %x into %vague[%c1] : tensor<?xi32>
  %2 = tensor.extract %inserted[%c1] : tensor<?xi32>
  %3 = tensor.extract %inserted[%i] : tensor<?xi32>
  %indices = arith.index_cast %t : tensor<4xi32> to tensor<4xindex>
  %4 = tensor.extract %indices[%i] : tensor<4xindex>
  %squares = tensor.generate %i {
  ^bb0(%j: index):
    %square = arith.muli %j, %j : index
    tensor.yield %square : index
  } : tensor<?xindex>
  %5 = tensor.extract %squares[%4] : tensor<?xindex>
  %6 = tensor.from_elements %seven, %0 : tensor<2xi32>
  %splat = tensor.splat %seven : tensor<2xi32>
  %7 = tensor.insert %seven into %splat[%i] : tensor<2xi32>
  return %0, %1, %2, %3, %4, %5, %6, %7 : i32, i32, i32, i32, index, index, tensor<2xi32>, tensor<2xi32>
}

// CHECK-LABEL: @reshaped_values(
// CHECK-DAG: %cst = arith.constant dense<{{\[}}[5, 6, 7, 8]]> : tensor<1x4xi8>
// CHECK-DAG: %cst_0 = arith.constant dense<1> : tensor<4xi8>
// CHECK-DAG: %cst_1 = arith.constant dense<1> : tensor<3x2xi8>
// CHECK-DAG: %cst_2 = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi8>
// CHECK: %from_elements = tensor.from_elements %arg0, %arg1 : tensor<1x2xi8>
// CHECK-NEXT: %from_elements_3 = tensor.from_elements %arg1, %arg0 : tensor<2xi8>
// CHECK-NEXT: %splat = tensor.splat %arg0 : tensor<2x2xi8>
// CHECK-NEXT: %splat_4 = tensor.splat %arg1 : tensor<4xi8>
// CHECK-NEXT: return %cst_2, %from_elements, %from_elements_3, %splat, %splat_4, %cst_1, %cst_0, %cst
func.func @reshaped_values(%x: i8, %y: i8, %at: tensor<3x1xindex>, %shape: tensor<1xindex>) -> (tensor<4xi8>, tensor<1x2xi8>, tensor<2xi8>, tensor<2x2xi8>, tensor<4xi8>, tensor<3x2xi8>, tensor<4xi8>, tensor<1x4xi8>) {
  %table = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
  %0 = tensor.collapse_shape %table [[0, 1]] : tensor<2x2xi8> into tensor<4xi8>
  %pair = tensor.from_elements %x, %y : tensor<2xi8>
  %1 = tensor.expand_shape %pair [[0, 1]] output_shape [1, 2] : tensor<2xi8> into tensor<1x2xi8>
  %column = tensor.from_elements %y, %x : tensor<2x1xi8>
  %2 = tensor.collapse_shape %column [[0, 1]] : tensor<2x1xi8> into tensor<2xi8>
  %splat = tensor.splat %x : tensor<4xi8>
  %3 = tensor.expand_shape %splat [[0, 1]] output_shape [2, 2] : tensor<4xi8> into tensor<2x2xi8>
  %square = tensor.splat %y : tensor<2x2xi8>
  %4 = tensor.collapse_shape %square [[0, 1]] : tensor<2x2xi8> into tensor<4xi8>
  %ones = arith.constant dense<1> : tensor<2x2xi8>
  %5 = tensor.gather %ones[%at] gather_dims([0]) : (tensor<2x2xi8>, tensor<3x1xindex>) -> tensor<3x2xi8>
  %6 = tensor.reshape %ones(%shape) : (tensor<2x2xi8>, tensor<1xindex>) -> tensor<4xi8>
  %row = arith.constant dense<[5, 6, 7, 8]> : tensor<4xi8>
  %7 = tensor.expand_shape %row [[0, 1]] output_shape [1, 4] : tensor<4xi8> into tensor<1x4xi8>
  return %0, %1, %2, %3, %4, %5, %6, %7 : tensor<4xi8>, tensor<1x2xi8>, tensor<2xi8>, tensor<2x2xi8>, tensor<4xi8>, tensor<3x2xi8>, tensor<4xi8>, tensor<1x4xi8>
}

// CHECK-LABEL: @reshape_chains(
// CHECK-NEXT: %reshape = tensor.reshape %arg0(%arg2) : (tensor<?x4xi8>, tensor<2xindex>) -> tensor<?x?xi8>
// CHECK-NEXT: return %reshape, %arg0
func.func @reshape_chains(%t: tensor<?x4xi8>, %one: tensor<1xindex>, %two: tensor<2xindex>) -> (tensor<?x?xi8>, tensor<?x4xi8>) {
  %0 = tensor.reshape %t(%one) : (tensor<?x4xi8>, tensor<1xindex>) -> tensor<?xi8>
  %1 = tensor.reshape %0(%two) : (tensor<?xi8>, tensor<2xindex>) -> tensor<?x?xi8>
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %rows = tensor.dim %t, %c0 : tensor<?x4xi8>
  %own = tensor.from_elements %rows, %c4 : tensor<2xindex>
  %2 = tensor.reshape %t(%own) : (tensor<?x4xi8>, tensor<2xindex>) -> tensor<?x4xi8>
  return %1, %2 : tensor<?x?xi8>, tensor<?x4xi8>
}

// CHECK-LABEL: @reassociations(
// CHECK-NEXT: %collapsed = tensor.collapse_shape %arg0 {{\[}}[0, 1, 2]] : tensor<2x3x4xi8> into tensor<24xi8>
// CHECK-NEXT: %collapsed_0 = tensor.collapse_shape %arg0 {{\[}}[0], [1, 2]] : tensor<2x3x4xi8> into tensor<2x12xi8>
// CHECK-NEXT: %expanded = tensor.expand_shape %arg0 {{\[}}[0], [1, 2], [3, 4]] output_shape [2, 3, 1, 2, 2] : tensor<2x3x4xi8> into tensor<2x3x1x2x2xi8>
// CHECK-NEXT: %collapsed_1 = tensor.collapse_shape %arg0 {{\[}}[0, 1], [2]] : tensor<2x3x4xi8> into tensor<6x4xi8>
// CHECK-NEXT: return %collapsed, %arg0, %collapsed_0, %expanded, %collapsed_1, %arg0
func.func @reassociations(%t: tensor<2x3x4xi8>) -> (tensor<24xi8>, tensor<2x3x4xi8>, tensor<2x12xi8>, tensor<2x3x1x2x2xi8>, tensor<6x4xi8>, tensor<2x3x4xi8>) {
  %rows = tensor.collapse_shape %t [[0, 1], [2]] : tensor<2x3x4xi8> into tensor<6x4xi8>
  %0 = tensor.collapse_shape %rows [[0, 1]] : tensor<6x4xi8> into tensor<24xi8>
  %1 = tensor.expand_shape %rows [[0, 1], [2]] output_shape [2, 3, 4] : tensor<6x4xi8> into tensor<2x3x4xi8>
  %2 = tensor.expand_shape %0 [[0, 1]] output_shape [2, 12] : tensor<24xi8> into tensor<2x12xi8>
  %split = tensor.expand_shape %t [[0], [1], [2, 3]] output_shape [2, 3, 2, 2] : tensor<2x3x4xi8> into tensor<2x3x2x2xi8>
  %3 = tensor.expand_shape %split [[0], [1, 2], [3], [4]] output_shape [2, 3, 1, 2, 2] : tensor<2x3x2x2xi8> into tensor<2x3x1x2x2xi8>
  %4 = tensor.collapse_shape %split [[0, 1], [2, 3]] : tensor<2x3x2x2xi8> into tensor<6x4xi8>
  %5 = tensor.collapse_shape %split [[0], [1], [2, 3]] : tensor<2x3x2x2xi8> into tensor<2x3x4xi8>
  return %0, %1, %2, %3, %4, %5 : tensor<24xi8>, tensor<2x3x4xi8>, tensor<2x12xi8>, tensor<2x3x1x2x2xi8>, tensor<6x4xi8>, tensor<2x3x4xi8>
}

// CHECK-LABEL: @reshaped_casts(
// CHECK-NEXT: %collapsed = tensor.collapse_shape %arg0 {{\[}}[0, 1]] : tensor<6x4xi8> into tensor<24xi8>
// CHECK-NEXT: %cast = tensor.cast %collapsed : tensor<24xi8> to tensor<?xi8>
// CHECK-NEXT: %cast_0 = tensor.cast %arg0 : tensor<6x4xi8> to tensor<6x?xi8>
// CHECK-NEXT: %expanded = tensor.expand_shape %cast_0 {{\[}}[0, 1], [2]] output_shape [3, 2, %arg1] : tensor<6x?xi8> into tensor<3x2x?xi8>
// CHECK-NEXT: %cast_1 = tensor.cast %expanded : tensor<3x2x?xi8> to tensor<?x2x?xi8>
// CHECK-NEXT: return %cast, %cast_1
func.func @reshaped_casts(%t: tensor<6x4xi8>, %n: index) -> (tensor<?xi8>, tensor<?x2x?xi8>) {
  %c3 = arith.constant 3 : index
  %vague = tensor.cast %t : tensor<6x4xi8> to tensor<?x?xi8>
  %0 = tensor.collapse_shape %vague [[0, 1]] : tensor<?x?xi8> into tensor<?xi8>
  %1 = tensor.expand_shape %vague [[0, 1], [2]] output_shape [%c3, 2, %n] : tensor<?x?xi8> into tensor<?x2x?xi8>
  return %0, %1 : tensor<?xi8>, tensor<?x2x?xi8>
}

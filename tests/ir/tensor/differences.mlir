// What mlir-opt 22 gets wrong on tensors, as docs/tensors.md lists it.
// RUN: on-all-devices --canonicalize --cse %s | FileCheck %s

// CHECK-LABEL: @unit_dimension_keeps_its_place
// CHECK: tensor.cast %arg0 : tensor<1x?x?xi8> to tensor<1x3x5xi8>
func.func @unit_dimension_keeps_its_place(%x: tensor<1x?x?xi8>, %t: tensor<1x8x1x8xi8>) -> tensor<1x8x1x8xi8> {
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %0 = tensor.insert_slice %x into %t[0, 0, 0, 0] [1, %c3, 1, %c5] [1, 1, 1, 1] : tensor<1x?x?xi8> into tensor<1x8x1x8xi8>
  return %0 : tensor<1x8x1x8xi8>
}

// CHECK-LABEL: @generated_from_memory
// CHECK: tensor.generate
// CHECK: memref.store
// CHECK-NEXT: tensor.extract
func.func @generated_from_memory(%m: memref<4xi8>, %x: i8, %i: index) -> i8 {
  %0 = tensor.generate {
  ^bb0(%j: index):
    %old = memref.load %m[%j] : memref<4xi8>
    tensor.yield %old : i8
  } : tensor<4xi8>
  memref.store %x, %m[%i] : memref<4xi8>
  %1 = tensor.extract %0[%i] : tensor<4xi8>
  return %1 : i8
}

// CHECK-LABEL: @written_buffer
// CHECK: memref.store
// CHECK-NEXT: memref.load
func.func @written_buffer(%t: tensor<4xi8>, %x: i8, %i: index) -> i8 {
  %m = bufferization.to_buffer %t : tensor<4xi8> to memref<4xi8>
  memref.store %x, %m[%i] : memref<4xi8>
  %0 = memref.load %m[%i] : memref<4xi8>
  return %0 : i8
}

// CHECK-LABEL: @growing_loop
// CHECK: scf.for {{.*}} -> (tensor<?xi8>)
func.func @growing_loop(%t: tensor<4xi8>, %from: index, %to: index) -> tensor<?xi8> {
  %vague = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %0 = scf.for %i = %from to %to step %from iter_args(%carried = %vague) -> tensor<?xi8> {
    %twice = tensor.concat dim(0) %carried, %carried : (tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>
    scf.yield %twice : tensor<?xi8>
  }
  return %0 : tensor<?xi8>
}

// CHECK-LABEL: @two_insertions_in_one_trip
// CHECK-NEXT: %[[FIRST:.*]] = tensor.insert_slice %arg1 into %arg0[0]
// CHECK-NEXT: %[[BOTH:.*]] = tensor.insert_slice %arg1 into %[[FIRST]][4]
// CHECK-NEXT: return %[[BOTH]]
func.func @two_insertions_in_one_trip(%t: tensor<8xi8>, %x: tensor<2xi8>) -> tensor<8xi8> {
  %0 = scf.forall (%i) in (1) shared_outs(%out = %t) -> tensor<8xi8> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %out[%i] [2] [1] : tensor<2xi8> into tensor<8xi8>
      tensor.parallel_insert_slice %x into %out[4] [2] [1] : tensor<2xi8> into tensor<8xi8>
    }
  }
  return %0 : tensor<8xi8>
}

// CHECK-LABEL: @strided_insertion_of_pad
// CHECK: tensor.insert_slice %padded
func.func @strided_insertion_of_pad(%t: tensor<9xi8>, %u: tensor<2xi8>, %x: i8) -> tensor<9xi8> {
  %fill = linalg.fill ins(%x : i8) outs(%t : tensor<9xi8>) -> tensor<9xi8>
  %padded = tensor.pad %u low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<2xi8> to tensor<3xi8>
  %0 = tensor.insert_slice %padded into %fill[0] [3] [2] : tensor<3xi8> into tensor<9xi8>
  return %0 : tensor<9xi8>
}

// CHECK-LABEL: @diagonal
// CHECK-NEXT: linalg.generic
func.func @diagonal(%from: tensor<2x2xi8>, %to: tensor<2x2xi8>) -> tensor<2x2xi8> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%from : tensor<2x2xi8>) outs(%to : tensor<2x2xi8>) {
  ^bb0(%x: i8, %old: i8):
    linalg.yield %x : i8
  } -> tensor<2x2xi8>
  return %0 : tensor<2x2xi8>
}

// CHECK-LABEL: @unsigned_copy
// CHECK-NEXT: linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%arg0 : tensor<4xi8>) outs(%arg1 :
func.func @unsigned_copy(%from: tensor<4xi8>, %to: tensor<4xi32>, %x: i32) -> tensor<4xi32> {
  %fill = linalg.fill ins(%x : i32) outs(%to : tensor<4xi32>) -> tensor<4xi32>
  %0 = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%from : tensor<4xi8>) outs(%fill : tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: @splat_with_unknown_padding
// CHECK: linalg.pack
func.func @splat_with_unknown_padding(%p: tensor<2x4xi8>, %x: i8) -> tensor<2x4xi8> {
  %ones = arith.constant dense<1> : tensor<7xi8>
  %0 = linalg.pack %ones padding_value(%x : i8) inner_dims_pos = [0] inner_tiles = [4] into %p : tensor<7xi8> -> tensor<2x4xi8>
  return %0 : tensor<2x4xi8>
}

// CHECK-LABEL: @unpacked_into_less
// CHECK: linalg.unpack
func.func @unpacked_into_less(%t: tensor<?xi8>, %p: tensor<?x4xi8>, %less: tensor<?xi8>) -> tensor<?xi8> {
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [4] into %p : tensor<?xi8> -> tensor<?x4xi8>
  %1 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [4] into %less : tensor<?x4xi8> -> tensor<?xi8>
  return %1 : tensor<?xi8>
}

// CHECK-LABEL: @slice_of_untiled_dimension
// CHECK: tensor.extract_slice %unpack
func.func @slice_of_untiled_dimension(%p: tensor<3x2x4xi8>, %t: tensor<3x8xi8>) -> tensor<2x7xi8> {
  %0 = linalg.unpack %p inner_dims_pos = [1] inner_tiles = [4] into %t : tensor<3x2x4xi8> -> tensor<3x8xi8>
  %1 = tensor.extract_slice %0[0, 0] [2, 7] [1, 1] : tensor<3x8xi8> to tensor<2x7xi8>
  return %1 : tensor<2x7xi8>
}

// The lanes that the mask turns off keep the accumulator, unless nothing can see them.
// CHECK-LABEL: @masked_unit_reduction
// CHECK: %[[SOURCE:.*]] = vector.shape_cast %arg0
// CHECK: arith.select %{{.*}}, %{{.*}}, %[[SOURCE]]
// CHECK: arith.select %{{.*}}, %{{.*}}, %arg1
func.func @masked_unit_reduction(%v: vector<4x1xi8>, %acc: vector<4xi8>, %m: memref<?xi8>, %n: index, %k: index) {
  %c1 = arith.constant 1 : index
  %rows = vector.create_mask %n, %c1 : vector<4x1xi1>
  %same = vector.create_mask %n : vector<4xi1>
  %other = vector.create_mask %k : vector<4xi1>
  %0 = vector.mask %rows { vector.multi_reduction <add>, %v, %acc [1] : vector<4x1xi8> to vector<4xi8> } : vector<4x1xi1> -> vector<4xi8>
  vector.mask %same { vector.transfer_write %0, %m[%c1] : vector<4xi8>, memref<?xi8> } : vector<4xi1>
  %1 = vector.mask %rows { vector.multi_reduction <add>, %v, %acc [1] : vector<4x1xi8> to vector<4xi8> } : vector<4x1xi1> -> vector<4xi8>
  vector.mask %other { vector.transfer_write %1, %m[%c1] : vector<4xi8>, memref<?xi8> } : vector<4xi1>
  return
}

// CHECK-LABEL: @casts_that_contradict
// CHECK: tensor.cast
// CHECK: linalg.exp
func.func @casts_that_contradict(%a: tensor<4xf32>, %b: tensor<5xf32>) -> tensor<?xf32> {
  %0 = tensor.cast %a : tensor<4xf32> to tensor<?xf32>
  %1 = tensor.cast %b : tensor<5xf32> to tensor<?xf32>
  %2 = linalg.exp ins(%0 : tensor<?xf32>) outs(%1 : tensor<?xf32>) -> tensor<?xf32>
  return %2 : tensor<?xf32>
}

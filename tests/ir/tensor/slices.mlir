// RUN: on-all-devices --canonicalize --cse %s | FileCheck %s

// CHECK: = affine_map<()[s0, s1] -> (s0 + s1)>
// CHECK: = affine_map<()[s0] -> (s0 + 2)>

// CHECK-LABEL: @extract(
// CHECK-DAG: %cst = arith.constant dense<1> : tensor<2xi8>
// CHECK: %extracted_slice = tensor.extract_slice %arg0[4, 1] [1, 4] [1, 1] : tensor<8x8xi8> to tensor<4xi8>
// CHECK-NEXT: %cast = tensor.cast %extracted_slice : tensor<4xi8> to tensor<?xi8>
// CHECK-NEXT: %extracted_slice_0 = tensor.extract_slice %arg0[0, 0] [%arg2, 2] [1, 1] : tensor<8x8xi8> to tensor<?x2xi8>
// CHECK-NEXT: %extracted_slice_1 = tensor.extract_slice %arg0[1, 1] [4, %arg2] [1, 1] : tensor<8x8xi8> to tensor<4x?xi8>
// CHECK-NEXT: return %arg0, %arg1, %cst, %cast, %extracted_slice_0, %extracted_slice_1
func.func @extract(%t: tensor<8x8xi8>, %x: tensor<2x2xi8>, %n: index) -> (tensor<8x8xi8>, tensor<2x2xi8>, tensor<2xi8>, tensor<?xi8>, tensor<?x2xi8>, tensor<4x?xi8>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %0 = tensor.extract_slice %t[0, 0] [8, 8] [1, 1] : tensor<8x8xi8> to tensor<8x8xi8>
  %with = tensor.insert_slice %x into %t[%n, 0] [2, 2] [1, 1] : tensor<2x2xi8> into tensor<8x8xi8>
  %1 = tensor.extract_slice %with[%n, 0] [2, 2] [1, 1] : tensor<8x8xi8> to tensor<2x2xi8>
  %ones = arith.constant dense<1> : tensor<8xi8>
  %2 = tensor.extract_slice %ones[%n] [2] [1] : tensor<8xi8> to tensor<2xi8>
  %3 = tensor.extract_slice %t[%c4, %c1] [1, %c4] [%c1, 1] : tensor<8x8xi8> to tensor<?xi8>
  %vague = tensor.cast %t : tensor<8x8xi8> to tensor<?x?xi8>
  %4 = tensor.extract_slice %vague[0, 0] [%n, 2] [1, 1] : tensor<?x?xi8> to tensor<?x2xi8>
  %part = tensor.extract_slice %t[1, 1] [%n, %n] [1, 1] : tensor<8x8xi8> to tensor<?x?xi8>
  %5 = tensor.cast %part : tensor<?x?xi8> to tensor<4x?xi8>
  return %0, %1, %2, %3, %4, %5 : tensor<8x8xi8>, tensor<2x2xi8>, tensor<2xi8>, tensor<?xi8>, tensor<?x2xi8>, tensor<4x?xi8>
}

// CHECK-LABEL: @constant_outside(
// CHECK-DAG: %c7 = arith.constant 7 : index
// CHECK: %extracted_slice = tensor.extract_slice %arg0[%c7] [2] [1] : tensor<8xi8> to tensor<2xi8>
// CHECK-NEXT: return %extracted_slice
func.func @constant_outside(%t: tensor<8xi8>) -> tensor<2xi8> {
  %c7 = arith.constant 7 : index
  %0 = tensor.extract_slice %t[%c7] [2] [1] : tensor<8xi8> to tensor<2xi8>
  return %0 : tensor<2xi8>
}

// CHECK-LABEL: @insert(
// CHECK-NEXT: %inserted_slice = tensor.insert_slice %arg2 into %arg1[%arg4] [2] [1] : tensor<2xi8> into tensor<8xi8>
// CHECK-NEXT: %cast = tensor.cast %arg3 : tensor<?xi8> to tensor<2xi8>
// CHECK-NEXT: %inserted_slice_0 = tensor.insert_slice %cast into %arg0[2] [2] [1] : tensor<2xi8> into tensor<8xi8>
// CHECK-NEXT: %inserted_slice_1 = tensor.insert_slice %arg2 into %arg0[1] [2] [1] : tensor<2xi8> into tensor<8xi8>
// CHECK-NEXT: %cast_2 = tensor.cast %inserted_slice_1 : tensor<8xi8> to tensor<?xi8>
// CHECK-NEXT: return %arg1, %arg0, %inserted_slice, %arg0, %inserted_slice_0, %cast_2
func.func @insert(%t: tensor<8xi8>, %u: tensor<8xi8>, %x: tensor<2xi8>, %y: tensor<?xi8>, %n: index) -> (tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<?xi8>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %0 = tensor.insert_slice %u into %t[0] [8] [1] : tensor<8xi8> into tensor<8xi8>
  %old = tensor.extract_slice %t[%n] [2] [1] : tensor<8xi8> to tensor<2xi8>
  %1 = tensor.insert_slice %old into %t[%n] [2] [1] : tensor<2xi8> into tensor<8xi8>
  %first = tensor.insert_slice %old into %u[%n] [2] [1] : tensor<2xi8> into tensor<8xi8>
  %2 = tensor.insert_slice %x into %first[%n] [2] [1] : tensor<2xi8> into tensor<8xi8>
  %3 = tensor.insert_slice %y into %t[1] [%c0] [1] : tensor<?xi8> into tensor<8xi8>
  %4 = tensor.insert_slice %y into %t[%c2] [%c2] [1] : tensor<?xi8> into tensor<8xi8>
  %part = tensor.cast %x : tensor<2xi8> to tensor<?xi8>
  %whole = tensor.cast %t : tensor<8xi8> to tensor<?xi8>
  %5 = tensor.insert_slice %part into %whole[1] [%n] [1] : tensor<?xi8> into tensor<?xi8>
  return %0, %1, %2, %3, %4, %5 : tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<?xi8>
}

// CHECK-LABEL: @transfers(
// CHECK-DAG: %c0 = arith.constant 0 : index
// CHECK: %extracted_slice = tensor.extract_slice %arg2[2] [%arg3] [1] : tensor<9xi8> to tensor<?xi8>
// CHECK-NEXT: %0 = vector.transfer_write %arg0, %extracted_slice[%c0] : vector<4xi8>, tensor<?xi8>
// CHECK-NEXT: %inserted_slice = tensor.insert_slice %0 into %arg2[2] [%arg3] [1] : tensor<?xi8> into tensor<9xi8>
// CHECK-NEXT: %1 = vector.transfer_read %arg2[%arg3], %arg4 : tensor<9xi8>, vector<4xi8>
// CHECK-NEXT: %2 = vector.transfer_write %arg0, %arg2[%arg3] : vector<4xi8>, tensor<9xi8>
// CHECK-NEXT: %cast = tensor.cast %2 : tensor<9xi8> to tensor<?xi8>
// CHECK-NEXT: return %inserted_slice, %1, %cast
func.func @transfers(%v: vector<4xi8>, %s: tensor<4xi8>, %t: tensor<9xi8>, %n: index, %pad: i8) -> (tensor<9xi8>, vector<4xi8>, tensor<?xi8>) {
  %c0 = arith.constant 0 : index
  %full = vector.transfer_write %v, %s[%c0] {in_bounds = [true]} : vector<4xi8>, tensor<4xi8>
  %part = tensor.extract_slice %full[0] [%n] [1] : tensor<4xi8> to tensor<?xi8>
  %0 = tensor.insert_slice %part into %t[2] [%n] [1] : tensor<?xi8> into tensor<9xi8>
  %vague = tensor.cast %t : tensor<9xi8> to tensor<?xi8>
  %1 = vector.transfer_read %vague[%n], %pad : tensor<?xi8>, vector<4xi8>
  %2 = vector.transfer_write %v, %vague[%n] : vector<4xi8>, tensor<?xi8>
  return %0, %1, %2 : tensor<9xi8>, vector<4xi8>, tensor<?xi8>
}

// CHECK-LABEL: @idle_pads(
// CHECK-NEXT: %cast = tensor.cast %arg1 : tensor<?xi8> to tensor<4xi8>
// CHECK-NEXT: %padded = tensor.pad %arg0 nofold low[0] high[0] {
// CHECK-NEXT: ^bb0(%arg4: index):
// CHECK-NEXT: tensor.yield %arg2 : i8
// CHECK-NEXT: } : tensor<4xi8> to tensor<4xi8>
// CHECK-NEXT: return %arg0, %cast, %padded
func.func @idle_pads(%t: tensor<4xi8>, %u: tensor<?xi8>, %x: i8, %n: index) -> (tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) {
  %0 = tensor.pad %t low[%n] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<4xi8> to tensor<4xi8>
  %1 = tensor.pad %u low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<?xi8> to tensor<4xi8>
  %2 = tensor.pad %t nofold low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<4xi8> to tensor<4xi8>
  return %0, %1, %2 : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>
}

// CHECK-LABEL: @pad_sizes(
// CHECK-NEXT: %padded = tensor.pad %arg0 low[1] high[1] {
// CHECK-NEXT: ^bb0(%arg4: index):
// CHECK-NEXT: tensor.yield %arg2 : i8
// CHECK-NEXT: } : tensor<4xi8> to tensor<6xi8>
// CHECK-NEXT: %cast = tensor.cast %padded : tensor<6xi8> to tensor<?xi8>
// CHECK-NEXT: %padded_0 = tensor.pad %arg1 low[%arg3] high[1] {
// CHECK-NEXT: ^bb0(%arg4: index):
// CHECK-NEXT: tensor.yield %arg2 : i8
// CHECK-NEXT: } : tensor<?xi8> to tensor<9xi8>
// CHECK-NEXT: %padded_1 = tensor.pad %arg0 low[3] high[0] {
// CHECK-NEXT: ^bb0(%arg4: index):
// CHECK-NEXT: tensor.yield %arg2 : i8
// CHECK-NEXT: } : tensor<4xi8> to tensor<7xi8>
// CHECK-NEXT: %cast_2 = tensor.cast %padded_1 : tensor<7xi8> to tensor<?xi8>
// CHECK-NEXT: return %cast, %padded_0, %cast_2
func.func @pad_sizes(%t: tensor<4xi8>, %u: tensor<?xi8>, %x: i8, %n: index) -> (tensor<?xi8>, tensor<9xi8>, tensor<?xi8>) {
  %c3 = arith.constant 3 : index
  %vague = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %0 = tensor.pad %vague low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<?xi8> to tensor<?xi8>
  %padded = tensor.pad %u low[%n] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<?xi8> to tensor<?xi8>
  %1 = tensor.cast %padded : tensor<?xi8> to tensor<9xi8>
  %2 = tensor.pad %t low[%c3] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<4xi8> to tensor<?xi8>
  return %0, %1, %2 : tensor<?xi8>, tensor<9xi8>, tensor<?xi8>
}

// CHECK-LABEL: @consecutive_pads(
// CHECK-NEXT: %0 = affine.apply #map()[%arg2, %arg3]
// CHECK-NEXT: %1 = affine.apply #map1()[%arg2]
// CHECK-NEXT: %padded = tensor.pad %arg0 low[%1] high[%0] {
// CHECK-NEXT: ^bb0(%arg4: index):
// CHECK-NEXT: tensor.yield %arg1 : i8
// CHECK-NEXT: } : tensor<?xi8> to tensor<?xi8>
// CHECK-NEXT: return %padded
func.func @consecutive_pads(%t: tensor<?xi8>, %x: i8, %n: index, %m: index) -> tensor<?xi8> {
  %0 = tensor.pad %t low[%n] high[%m] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<?xi8> to tensor<?xi8>
  %1 = tensor.pad %0 low[2] high[%n] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<?xi8> to tensor<?xi8>
  return %1 : tensor<?xi8>
}

// CHECK-LABEL: @orthogonal_pads(
// CHECK-DAG: %c0_i8 = arith.constant 0 : i8
// CHECK: %extracted_slice = tensor.extract_slice %arg0[5, 7] [%arg1, %arg2] [1, 1] : tensor<20x20xi8> to tensor<?x?xi8>
// CHECK-NEXT: %padded = tensor.pad %extracted_slice low[0, 0] high[%arg3, %arg4] {
// CHECK-NEXT: ^bb0(%arg5: index, %arg6: index):
// CHECK-NEXT: tensor.yield %c0_i8 : i8
// CHECK-NEXT: } : tensor<?x?xi8> to tensor<6x3xi8>
// CHECK-NEXT: return %padded
func.func @orthogonal_pads(%t: tensor<20x20xi8>, %rows: index, %columns: index, %below: index, %right: index) -> tensor<6x3xi8> {
  %zero = arith.constant 0 : i8
  %0 = tensor.extract_slice %t[5, 0] [%rows, 20] [1, 1] : tensor<20x20xi8> to tensor<?x20xi8>
  %1 = tensor.pad %0 low[0, 0] high[%below, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : i8
  } : tensor<?x20xi8> to tensor<6x20xi8>
  %2 = tensor.extract_slice %1[0, 7] [6, %columns] [1, 1] : tensor<6x20xi8> to tensor<6x?xi8>
  %3 = tensor.pad %2 low[0, 0] high[0, %right] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : i8
  } : tensor<6x?xi8> to tensor<6x3xi8>
  return %3 : tensor<6x3xi8>
}

// CHECK-LABEL: @carried_cast(
// CHECK-DAG: %c0 = arith.constant 0 : index
// CHECK-DAG: %c1 = arith.constant 1 : index
// CHECK: %0 = scf.for %arg3 = %c0 to %arg2 step %c1 iter_args(%arg4 = %arg0) -> (tensor<4xi8>) {
// CHECK-NEXT: %inserted = tensor.insert %arg1 into %arg4[%arg3] : tensor<4xi8>
// CHECK-NEXT: scf.yield %inserted : tensor<4xi8>
// CHECK-NEXT: }
// CHECK-NEXT: %cast = tensor.cast %0 : tensor<4xi8> to tensor<?xi8>
// CHECK-NEXT: return %cast
func.func @carried_cast(%t: tensor<4xi8>, %x: i8, %n: index) -> tensor<?xi8> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %vague = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %0 = scf.for %i = %c0 to %n step %c1 iter_args(%carried = %vague) -> tensor<?xi8> {
    %next = tensor.insert %x into %carried[%i] : tensor<?xi8>
    scf.yield %next : tensor<?xi8>
  }
  return %0 : tensor<?xi8>
}

// CHECK-LABEL: @shared_cast(
// CHECK-DAG: %c8 = arith.constant 8 : index
// CHECK: %0 = scf.forall (%arg4) in (4) shared_outs(%arg5 = %arg0) -> (tensor<8xi8>) {
// CHECK-NEXT: %cast_0 = tensor.cast %arg2 : tensor<?xi8> to tensor<2xi8>
// CHECK-NEXT: scf.forall.in_parallel {
// CHECK-NEXT: tensor.parallel_insert_slice %arg1 into %arg5[%arg4] [2] [1] : tensor<2xi8> into tensor<8xi8>
// CHECK-NEXT: tensor.parallel_insert_slice %cast_0 into %arg5[%arg4] [2] [1] : tensor<2xi8> into tensor<8xi8>
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: %cast = tensor.cast %0 : tensor<8xi8> to tensor<?xi8>
// CHECK-NEXT: return %cast, %c8
func.func @shared_cast(%t: tensor<8xi8>, %x: tensor<2xi8>, %y: tensor<?xi8>, %n: index) -> (tensor<?xi8>, index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %vague = tensor.cast %t : tensor<8xi8> to tensor<?xi8>
  %part = tensor.cast %x : tensor<2xi8> to tensor<?xi8>
  %0 = scf.forall (%i) in (4) shared_outs(%out = %vague) -> tensor<?xi8> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [%n] [1] : tensor<?xi8> into tensor<?xi8>
      tensor.parallel_insert_slice %y into %out[%i] [%c2] [1] : tensor<?xi8> into tensor<?xi8>
    }
  }
  %1 = tensor.dim %0, %c0 : tensor<?xi8>
  return %0, %1 : tensor<?xi8>, index
}

// CHECK-LABEL: @sole_tile(
// CHECK-NEXT: %inserted_slice = tensor.insert_slice %arg1 into %arg0[3] [2] [1] : tensor<2xi8> into tensor<8xi8>
// CHECK-NEXT: return %inserted_slice
func.func @sole_tile(%t: tensor<8xi8>, %x: tensor<2xi8>) -> tensor<8xi8> {
  %0 = scf.forall (%i) = (3) to (5) step (2) shared_outs(%out = %t) -> tensor<8xi8> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %out[%i] [2] [1] : tensor<2xi8> into tensor<8xi8>
    }
  }
  return %0 : tensor<8xi8>
}

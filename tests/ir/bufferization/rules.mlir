// RUN: on-all-devices --canonicalize --cse %s | FileCheck %s

// CHECK-LABEL: @reads(
// CHECK-NEXT: %extracted = tensor.extract %arg0[%arg2] : tensor<?xi8>
// CHECK-NEXT: %dim = tensor.dim %arg0, %arg2 : tensor<?xi8>
// CHECK-NEXT: %dim_0 = memref.dim %arg1, %arg2 : memref<?xi8>
// CHECK-NEXT: return %extracted, %dim, %dim_0
func.func @reads(%t: tensor<?xi8>, %m: memref<?xi8>, %i: index) -> (i8, index, index) {
  %buffer = bufferization.to_buffer %t : tensor<?xi8> to memref<?xi8>
  %0 = memref.load %buffer[%i] : memref<?xi8>
  %1 = memref.dim %buffer, %i : memref<?xi8>
  %tensor = bufferization.to_tensor %m : memref<?xi8> to tensor<?xi8>
  %2 = tensor.dim %tensor, %i : tensor<?xi8>
  return %0, %1, %2 : i8, index, index
}

// CHECK-LABEL: @round_trips(
// CHECK-DAG: %c0 = arith.constant 0 : index
// CHECK: %cast = memref.cast %arg1 : memref<?xi8> to memref<?xi8, strided<[?], offset: ?>>
// CHECK-NEXT: %dim = memref.dim %arg2, %c0 : memref<?xi8, strided<[?], offset: ?>>
// CHECK-NEXT: %alloc = memref.alloc(%dim) : memref<?xi8>
// CHECK-NEXT: memref.copy %arg2, %alloc : memref<?xi8, strided<[?], offset: ?>> to memref<?xi8>
// CHECK-NEXT: %0 = bufferization.to_buffer %arg0 read_only : tensor<4xi8> to memref<4xi8>
// CHECK-NEXT: %cast_0 = memref.cast %0 : memref<4xi8> to memref<?xi8>
// CHECK-NEXT: return %arg0, %arg1, %cast, %alloc, %cast_0
func.func @round_trips(%t: tensor<4xi8>, %m: memref<?xi8>, %view: memref<?xi8, strided<[?], offset: ?>>) -> (tensor<4xi8>, memref<?xi8>, memref<?xi8, strided<[?], offset: ?>>, memref<?xi8>, memref<?xi8>) {
  %buffer = bufferization.to_buffer %t : tensor<4xi8> to memref<4xi8>
  %0 = bufferization.to_tensor %buffer : memref<4xi8> to tensor<4xi8>
  %tensor = bufferization.to_tensor %m : memref<?xi8> to tensor<?xi8>
  %1 = bufferization.to_buffer %tensor : tensor<?xi8> to memref<?xi8>
  %2 = bufferization.to_buffer %tensor : tensor<?xi8> to memref<?xi8, strided<[?], offset: ?>>
  %scattered = bufferization.to_tensor %view : memref<?xi8, strided<[?], offset: ?>> to tensor<?xi8>
  %3 = bufferization.to_buffer %scattered : tensor<?xi8> to memref<?xi8>
  %vague = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %4 = bufferization.to_buffer %vague read_only : tensor<?xi8> to memref<?xi8>
  return %0, %1, %2, %3, %4 : tensor<4xi8>, memref<?xi8>, memref<?xi8, strided<[?], offset: ?>>, memref<?xi8>, memref<?xi8>
}

// CHECK-LABEL: @allocated_tensors(
// CHECK-DAG: %c0 = arith.constant 0 : index
// CHECK: %0 = bufferization.alloc_tensor(%arg2) : tensor<?x4xi8>
// CHECK-NEXT: %cast = tensor.cast %0 : tensor<?x4xi8> to tensor<?x?xi8>
// CHECK-NEXT: %1 = bufferization.alloc_tensor() copy(%arg1) : tensor<?xi8>
// CHECK-NEXT: %dim = tensor.dim %arg1, %c0 : tensor<?xi8>
// CHECK-NEXT: %2 = bufferization.materialize_in_destination %arg1 in %arg0 : (tensor<?xi8>, tensor<4xi8>) -> tensor<4xi8>
// CHECK-NEXT: %cast_0 = tensor.cast %2 : tensor<4xi8> to tensor<?xi8>
// CHECK-NEXT: return %cast, %arg2, %dim, %cast_0
func.func @allocated_tensors(%t: tensor<4xi8>, %u: tensor<?xi8>, %n: index) -> (tensor<?x?xi8>, index, index, tensor<?xi8>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %0 = bufferization.alloc_tensor(%n, %c4) : tensor<?x?xi8>
  %1 = tensor.dim %0, %c0 : tensor<?x?xi8>
  %copy = bufferization.alloc_tensor() copy(%u) : tensor<?xi8>
  %2 = tensor.dim %copy, %c0 : tensor<?xi8>
  %vague = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %3 = bufferization.materialize_in_destination %u in %vague : (tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>
  return %0, %1, %2, %3 : tensor<?x?xi8>, index, index, tensor<?xi8>
}

// CHECK-LABEL: @clones(
// CHECK-NEXT: %0 = bufferization.clone %arg0 : memref<4xi8> to memref<?xi8>
// CHECK-NEXT: return %0, %arg1
func.func @clones(%m: memref<4xi8>, %n: memref<4xi8>) -> (memref<?xi8>, memref<4xi8>) {
  %unused = bufferization.clone %m : memref<4xi8> to memref<4xi8>
  %vague = memref.cast %m : memref<4xi8> to memref<?xi8>
  %0 = bufferization.clone %vague : memref<?xi8> to memref<?xi8>
  %1 = bufferization.clone %n : memref<4xi8> to memref<4xi8>
  memref.dealloc %n : memref<4xi8>
  return %0, %1 : memref<?xi8>, memref<4xi8>
}

// CHECK-LABEL: @deallocations(
// CHECK-DAG: %false = arith.constant false
// CHECK: %0 = arith.ori %arg2, %arg3 : i1
// CHECK-NEXT: %1 = bufferization.dealloc (%arg0 : memref<4xi8>) if (%0) retain (%arg1 : memref<4xi8>)
// CHECK-NEXT: return %1, %1, %false
func.func @deallocations(%m: memref<4xi8>, %n: memref<4xi8>, %a: i1, %b: i1) -> (i1, i1, i1) {
  %false = arith.constant false
  %0:2 = bufferization.dealloc (%m, %m, %n : memref<4xi8>, memref<4xi8>, memref<4xi8>) if (%a, %b, %false) retain (%n, %n : memref<4xi8>, memref<4xi8>)
  %unused = memref.alloc() : memref<4xi8>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %unused : memref<4xi8> -> memref<i8>, index, index, index
  %1 = bufferization.dealloc (%base : memref<i8>) if (%a) retain (%n : memref<4xi8>)
  return %0#0, %0#1, %1 : i1, i1, i1
}

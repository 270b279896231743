// What the shipped manifests allow, and that mlir-opt accepts the result.
// RUN: on-all-devices --canonicalize --cse %s | FileCheck --match-full-lines %s
// RUN: wavefold-opt --canonicalize --cse %s | mlir-opt | FileCheck --match-full-lines %s

// CHECK-LABEL: llvm.func @pure(%arg0: i32, %arg1: i32, %arg2: !llvm.ptr) -> i32 {
// CHECK-NEXT: %0 = llvm.add %arg0, %arg1 : i32
// CHECK-NEXT: %1 = llvm.load volatile %arg2 : !llvm.ptr -> i32
// CHECK-NEXT: %2 = llvm.sub %0, %0 : i32
// CHECK-NEXT: llvm.return %2 : i32
llvm.func @pure(%a: i32, %b: i32, %pointer: !llvm.ptr) -> i32 {
  %dead = llvm.mul %a, %b : i32
  llvm.mul %a, %a : i32
  %first = llvm.add %a, %b : i32
  %second = llvm.add %b, %a : i32
  %unused = llvm.load volatile %pointer : !llvm.ptr -> i32
  %difference = llvm.sub %first, %second : i32
  llvm.return %difference : i32
}

// CHECK-LABEL: func.func @hoists(%arg0: index) -> tensor<?xi32> {
// CHECK-NEXT: %c7_i32 = arith.constant 7 : i32
// CHECK-NEXT: %{{.*}} = tensor.generate %arg0 {
// CHECK-NEXT: ^bb0(%arg1: index):
// CHECK-NEXT: tensor.yield %c7_i32 : i32
// CHECK-NEXT: } : tensor<?xi32>
// CHECK-NEXT: return %{{.*}} : tensor<?xi32>
func.func @hoists(%n: index) -> tensor<?xi32> {
  %kept = tensor.generate %n {
  ^bb0(%i: index):
    %seven = arith.constant 7 : i32
    tensor.yield %seven : i32
  } : tensor<?xi32>
  %dead = tensor.generate %n {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<?xindex>
  return %kept : tensor<?xi32>
}

// The operands' types differ, so they keep their places.
// CHECK-LABEL: func.func @not_swapped(%arg0: tensor<?xindex>) -> !shape.witness {
// CHECK: %{{.*}} = shape.cstr_broadcastable %0, %arg0 : !shape.shape, tensor<?xindex>
func.func @not_swapped(%shape: tensor<?xindex>) -> !shape.witness {
  %fixed = shape.const_shape [2] : !shape.shape
  %witness = shape.cstr_broadcastable %fixed, %shape : !shape.shape, tensor<?xindex>
  return %witness : !shape.witness
}

// Each index belongs to its own op.
// CHECK-LABEL: func.func @nested_index(%arg0: memref<4xindex>) {
// CHECK-COUNT-2: %{{.*}} = linalg.index 0 : index
#each = {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
func.func @nested_index(%out: memref<4xindex>) {
  linalg.generic #each outs(%out : memref<4xindex>) {
  ^bb0(%a: index):
    %outer = linalg.index 0 : index
    linalg.generic #each outs(%out : memref<4xindex>) {
    ^bb0(%b: index):
      %inner = linalg.index 0 : index
      linalg.yield %inner : index
    }
    linalg.yield %outer : index
  }
  return
}

// The header repeats the arguments that the label names.
// CHECK-LABEL: func.func @named_twice(%arg0: tensor<i1>, %arg1: tensor<f32>, %arg2: tensor<i8>) -> tensor<f32> {
// CHECK-NEXT: %0 = tosa.cond_if %arg0 (%arg3 = %arg2, %arg4 = %arg1) : tensor<i1> (tensor<i8>, tensor<f32>) -> tensor<f32> {
// CHECK-NEXT: ^bb0(%arg3: tensor<i8>, %arg4: tensor<f32>):
// CHECK-NEXT: tosa.yield %arg4 : tensor<f32>
func.func @named_twice(%c: tensor<i1>, %x: tensor<f32>, %y: tensor<i8>) -> tensor<f32> {
  %chosen = tosa.cond_if %c (%q = %y, %r = %x) : tensor<i1> (tensor<i8>, tensor<f32>) -> tensor<f32> {
  ^bb0(%q: tensor<i8>, %r: tensor<f32>):
    %unused = tosa.abs %r : (tensor<f32>) -> tensor<f32>
    tosa.yield %r : tensor<f32>
  } else {
  ^bb0(%s: tensor<i8>, %t: tensor<f32>):
    %negated = tosa.abs %t : (tensor<f32>) -> tensor<f32>
    tosa.yield %negated : tensor<f32>
  }
  return %chosen : tensor<f32>
}

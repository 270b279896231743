// RUN: not wavefold-opt --split-input-file %s 2>&1 | FileCheck %s

// CHECK: error: 'tensor.cast' op {{.*}}cast incompatible
func.func @f(%t: tensor<4xi8>) {
  %0 = tensor.cast %t : tensor<4xi8> to tensor<5xi8>
  return
}

// -----

// CHECK: error: 'tensor.bitcast' op {{.*}}width of elements
func.func @f(%t: tensor<4xi8>) {
  %0 = tensor.bitcast %t : tensor<4xi8> to tensor<4xf32>
  return
}

// -----

// CHECK: error: 'tensor.empty' op {{.*}}each dynamic size
func.func @f() {
  %0 = tensor.empty() : tensor<?xi8>
  return
}

// -----

// CHECK: error: 'tensor.from_elements' op {{.*}}each element
func.func @f(%x: i8) {
  %0 = tensor.from_elements %x : tensor<2xi8>
  return
}

// -----

// CHECK: error: 'tensor.extract' op {{.*}}an index for each
func.func @f(%t: tensor<4xi8>) {
  %0 = tensor.extract %t[] : tensor<4xi8>
  return
}

// -----

// CHECK: error: 'tensor.extract_slice' op {{.*}}slice with its sizes
func.func @f(%t: tensor<4xi8>) {
  %0 = tensor.extract_slice %t[0] [2] [1] : tensor<4xi8> to tensor<?xi8>
  return
}

// -----

// CHECK: error: 'tensor.insert_slice' op {{.*}}wrong number of offsets
func.func @f(%t: tensor<4xi8>) {
  %0 = tensor.insert_slice %t into %t[0, 0] [4] [1] : tensor<4xi8> into tensor<4xi8>
  return
}

// -----

// CHECK: error: 'tensor.collapse_shape' op {{.*}}groups that do not take
func.func @f(%t: tensor<4x2xi8>) {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<4x2xi8> into tensor<6xi8>
  return
}

// -----

// CHECK: error: 'tensor.concat' op {{.*}}do not make those
func.func @f(%t: tensor<4xi8>) {
  %0 = tensor.concat dim(0) %t, %t : (tensor<4xi8>, tensor<4xi8>) -> tensor<9xi8>
  return
}

// -----

// CHECK: error: 'tensor.pad' op {{.*}}source and padding
func.func @f(%t: tensor<4xi8>, %x: i8) {
  %0 = tensor.pad %t low[1] high[0] { ^bb0(%i: index): tensor.yield %x : i8 } : tensor<4xi8> to tensor<4xi8>
  return
}

// -----

// CHECK: error: 'tensor.generate' op {{.*}}index argument for each
func.func @f(%x: i8) {
  %0 = tensor.generate { tensor.yield %x : i8 } : tensor<4xi8>
  return
}

// -----

// CHECK: error: 'bufferization.alloc_tensor' op {{.*}}no sizes for a copy
func.func @f(%t: tensor<4xi8>, %n: index) {
  %0 = bufferization.alloc_tensor(%n) copy(%t) : tensor<4xi8>
  return
}

// RUN: not wavefold-opt --split-input-file %s 2>&1 >/dev/null | FileCheck %s

// CHECK: error: 'vector.extract' op has an index that is neither
func.func @f(%v: vector<4xf32>) {
  %0 = vector.extract %v[4] : f32 from vector<4xf32>
  return
}

// -----

// CHECK: error: 'vector.extract' op has more indices than
func.func @f(%v: vector<4xf32>) {
  %0 = vector.extract %v[0, 0] : f32 from vector<4xf32>
  return
}

// -----

// CHECK: error: 'vector.extract' op has a position that does not match
func.func @f(%v: vector<4xf32>) {
  %0 = "vector.extract"(%v) <{static_position = array<i64: -9223372036854775808>}> : (vector<4xf32>) -> f32
  return
}

// -----

// CHECK: error: 'vector.extract' op has a result of the wrong shape
func.func @f(%v: vector<2x4xf32>) {
  %0 = vector.extract %v[0] : vector<2xf32> from vector<2x4xf32>
  return
}

// -----

// CHECK: error: 'vector.insert' op needs one index for each
func.func @f(%v: vector<2x4xf32>, %x: f32) {
  %0 = vector.insert %x, %v[0] : f32 into vector<2x4xf32>
  return
}

// -----

// CHECK: error: 'vector.broadcast' op cannot broadcast
func.func @f(%v: vector<[1]xf32>) {
  %0 = vector.broadcast %v : vector<[1]xf32> to vector<[4]xf32>
  return
}

// -----

// CHECK: error: 'vector.shape_cast' op changes the number of elements
func.func @f(%v: vector<4xf32>) {
  %0 = vector.shape_cast %v : vector<4xf32> to vector<2x3xf32>
  return
}

// -----

// CHECK: error: 'vector.bitcast' op changes the number of bits
func.func @f(%v: vector<4xf32>) {
  %0 = vector.bitcast %v : vector<4xf32> to vector<4xi8>
  return
}

// -----

// CHECK: error: 'vector.transpose' op needs a permutation
func.func @f(%v: vector<2x2xf32>) {
  %0 = vector.transpose %v, [1, 1] : vector<2x2xf32> to vector<2x2xf32>
  return
}

// -----

// CHECK: error: 'vector.shuffle' op has a mask index that is out of range
func.func @f(%v: vector<4xf32>) {
  %0 = vector.shuffle %v, %v [8] : vector<4xf32>, vector<4xf32>
  return
}

// -----

// CHECK: error: 'vector.interleave' op has a result of the wrong shape
func.func @f(%v: vector<4xf32>) {
  %0 = vector.interleave %v, %v : vector<4xf32> -> vector<4xf32>
  return
}

// -----

// CHECK: error: 'vector.from_elements' op needs one operand for each element
func.func @f(%x: f32) {
  %0 = vector.from_elements %x : vector<2xf32>
  return
}

// -----

// CHECK: error: 'vector.extract_strided_slice' op has a slice that does not fit
func.func @f(%v: vector<4xf32>) {
  %0 = vector.extract_strided_slice %v {offsets = [3], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

// CHECK: error: 'vector.insert_strided_slice' op needs arrays of i64
func.func @f(%v: vector<4xf32>) {
  %0 = vector.insert_strided_slice %v, %v {offsets = ["0"], strides = [1]} : vector<4xf32> into vector<4xf32>
  return
}

// -----

// CHECK: error: 'vector.reduction' op has a kind that does not suit
func.func @f(%v: vector<4xf32>) {
  %0 = vector.reduction <xor>, %v : vector<4xf32> into f32
  return
}

// -----

// CHECK: error: 'vector.multi_reduction' op has a result of the wrong shape
func.func @f(%v: vector<2x4xf32>, %x: f32) {
  %0 = vector.multi_reduction <add>, %v, %x [0] : vector<2x4xf32> to f32
  return
}

// -----

// CHECK: error: 'vector.contract' op needs an indexing map for each
func.func @f(%v: vector<4xf32>, %x: f32) {
  %0 = vector.contract {indexing_maps = [], iterator_types = ["reduction"]} %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

// CHECK: error: 'vector.constant_mask' op has a bound outside its dimension
func.func @f() {
  %0 = vector.constant_mask [5] : vector<4xi1>
  return
}

// -----

// CHECK: error: 'vector.create_mask' op needs one bound for each dimension
func.func @f(%i: index) {
  %0 = vector.create_mask %i : vector<4x4xi1>
  return
}

// -----

// CHECK: error: 'vector.mask' op must hold one maskable operation
func.func @f(%m: vector<4xi1>, %v: vector<4xf32>) {
  %0 = vector.mask %m { vector.shuffle %v, %v [0, 1, 2, 4] : vector<4xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

// -----

// CHECK: error: 'vector.mask' op needs a mask in the shape
func.func @f(%m: vector<2xi1>, %v: vector<4xf32>) {
  %0 = vector.mask %m { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<2xi1> -> f32
  return
}

// -----

// CHECK: error: 'vector.load' op needs one index for each dimension
func.func @f(%b: memref<4xf32>) {
  %0 = vector.load %b[] : memref<4xf32>, vector<4xf32>
  return
}

// -----

// CHECK: error: 'vector.transfer_read' op needs distinct dimensions, or 0
func.func @f(%b: memref<4xf32>, %i: index, %x: f32) {
  %0 = vector.transfer_read %b[%i], %x {permutation_map = affine_map<(d) -> (d + 1)>} : memref<4xf32>, vector<4xf32>
  return
}

// -----

// CHECK: error: 'vector.transfer_read' op needs a flag in 'in_bounds'
func.func @f(%b: memref<4xf32>, %i: index, %x: f32) {
  %0 = vector.transfer_read %b[%i], %x {in_bounds = []} : memref<4xf32>, vector<4xf32>
  return
}

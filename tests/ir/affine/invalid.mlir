// RUN: not wavefold-opt --split-input-file %s 2>&1 | FileCheck %s

// CHECK: error: {{.*}}use of an undeclared dimension or symbol
func.func @f(%i: index, %m: memref<4xf32>, %x: f32) {
  %0 = affine.apply affine_map<(d0) -> (d1)>(%i)
  return
}

// -----

// CHECK: error: {{.*}}redefinition of a dimension or symbol
func.func @f(%i: index, %m: memref<4xf32>, %x: f32) {
  %0 = affine.apply affine_map<(a)[a] -> (a)>(%i)[%i]
  return
}

// -----

// CHECK: error: {{.*}}one operand of a product must be constant or symbolic
func.func @f(%i: index, %m: memref<4xf32>, %x: f32) {
  %0 = affine.apply affine_map<(d0) -> (d0 * d0)>(%i)
  return
}

// -----

// CHECK: error: {{.*}}a divisor must be constant or symbolic
func.func @f(%i: index, %m: memref<4xf32>, %x: f32) {
  %0 = affine.apply affine_map<(d0) -> (4 mod d0)>(%i)
  return
}

// -----

// CHECK: error: {{.*}}the integer does not fit 64 bits
func.func @f(%i: index, %m: memref<4xf32>, %x: f32) {
  %0 = affine.apply affine_map<() -> (9223372036854775808)>()
  return
}

// -----

// CHECK: error: {{.*}}in an affine constraint
func.func @f(%i: index, %m: memref<4xf32>, %x: f32) {
  affine.if affine_set<(d0) : (d0 > 0)>(%i) {}
  return
}

// -----

// CHECK: error: {{.*}}needs one operand in parentheses for each dimension
func.func @f(%i: index, %m: memref<4xf32>, %x: f32) {
  %0 = affine.apply affine_map<(d0) -> (d0)>()[%i]
  return
}

// -----

// CHECK: error: {{.*}}needs one operand for each input of its map
func.func @f(%i: index, %m: memref<4xf32>, %x: f32) {
  %0 = affine.min affine_map<()[s0] -> (s0)>()
  return
}

// -----

// CHECK: error: {{.*}}needs a map with one result
func.func @f(%i: index, %m: memref<4xf32>, %x: f32) {
  %0 = affine.apply affine_map<() -> (1, 2)>()
  return
}

// -----

// CHECK: error: {{.*}}needs a map with at least one result
func.func @f(%i: index, %m: memref<4xf32>, %x: f32) {
  %0 = affine.max affine_map<() -> ()>()
  return
}

// -----

// CHECK: error: {{.*}}needs an affine map
func.func @f(%i: index, %m: memref<4xf32>, %x: f32) {
  %0 = "affine.apply"() <{map = 1}> : () -> index
  return
}

// -----

// CHECK: error: {{.*}}needs one index for each dimension of its memref
func.func @f(%i: index, %m: memref<4xf32>, %x: f32) {
  %0 = affine.load %m[%i, %i] : memref<4xf32>
  return
}

// -----

// CHECK: error: {{.*}}needs a memref and a vector with the same type of element
func.func @f(%i: index, %m: memref<4xf32>, %x: f32) {
  %0 = affine.vector_load %m[0] : memref<4xf32>, vector<2xi32>
  return
}

// -----

// CHECK: error: {{.*}}needs a locality from 0 to 3
func.func @f(%i: index, %m: memref<4xf32>, %x: f32) {
  affine.prefetch %m[0], read, locality<4>, data : memref<4xf32>
  return
}

// -----

// CHECK: error: {{.*}}has the wrong number of operands
func.func @f(%i: index, %m: memref<4xf32>, %x: f32) {
  affine.dma_wait %m[0], %i, %i : memref<4xf32>
  return
}

// -----

// CHECK: error: {{.*}}needs a positive step
func.func @f(%i: index, %m: memref<4xf32>, %x: f32) {
  affine.for %j = 0 to 4 step 0 {}
  return
}

// -----

// CHECK: error: {{.*}}needs 'max' or 'min' before a bound with several results
func.func @f(%i: index, %m: memref<4xf32>, %x: f32) {
  affine.for %j = 0 to affine_map<() -> (1, 2)>() {}
  return
}

// -----

// CHECK: error: {{.*}}yields values that do not match its results
func.func @f(%i: index, %m: memref<4xf32>, %x: f32) {
  affine.for %j = 0 to 4 { affine.yield %x : f32 }
  return
}

// -----

// CHECK: error: {{.*}}needs as many lower bounds, upper bounds and steps
func.func @f(%i: index, %m: memref<4xf32>, %x: f32) {
  affine.parallel (%j) = (0) to (4, 4) {}
  return
}

// -----

// CHECK: error: {{.*}}has an unknown kind of reduction
func.func @f(%i: index, %m: memref<4xf32>, %x: f32) {
  %0 = affine.parallel (%j) = (0) to (4) reduce ("sum") -> f32 { affine.yield %x : f32 }
  return
}

// -----

// CHECK: error: {{.*}}needs an integer set
func.func @f(%i: index, %m: memref<4xf32>, %x: f32) {
  affine.if affine_map<() -> (0)>() {}
  return
}

// -----

// CHECK: error: {{.*}}needs a positive basis
func.func @f(%i: index, %m: memref<4xf32>, %x: f32) {
  %0:2 = affine.delinearize_index %i into (0) : index, index
  return
}

// -----

// CHECK: error: {{.*}}needs an element of its basis for each index
func.func @f(%i: index, %m: memref<4xf32>, %x: f32) {
  %0 = affine.linearize_index [%i, %i, %i] by (4) : index
  return
}

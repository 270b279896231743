// RUN: on-all-devices --canonicalize %s | mlir-opt --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @folds
// CHECK-DAG: %[[C:.*]] = arith.constant -1 : index
// CHECK-DAG: %[[P:.*]] = ub.poison
// CHECK: return %arg1, %[[C]], %[[P]]
func.func @folds(%a: index, %b: index) -> (index, index, index) {
  %c = arith.constant -7 : index
  %z = arith.constant 0 : index
  %0 = affine.apply affine_map<(d0)[s0] -> (s0)>(%a)[%b]
  %1 = affine.apply affine_map<(d0, d1) -> (d0 floordiv 2 + d0 mod 4 - d0 ceildiv 3)>(%c, %a)
  %2 = affine.apply affine_map<(d0)[s0] -> (d0 floordiv s0)>(%c)[%z]
  return %0, %1, %2 : index, index, index
}

// CHECK-LABEL: @composes
// CHECK-NEXT: affine.apply affine_map<()[s0, s1] -> (s0 * 9 + s1 * 2 + 10)>()[%arg0, %arg1]
// CHECK-NEXT: return
func.func @composes(%a: index, %b: index, %unused: index) -> index {
  %c = arith.constant 5 : index
  %0 = affine.apply affine_map<(d0, d1, d2) -> (d0 * 4 + d1 + d2)>(%a, %b, %c)
  %1 = affine.apply affine_map<(d0, d1, d2) -> (d0 * 2 + d1)>(%0, %a, %unused)
  return %1 : index
}

// The same maps give other results where their operands repeat, or are of another kind.
// CHECK-LABEL: @same_map
// CHECK: affine_map<()[s0, s1] -> (s0 + s1 * 3)>()[%arg0, %arg1]
// CHECK: affine_map<()[s0] -> (s0 * 4)>()[%arg1]
// CHECK: affine_map<()[s0, s1] -> (s0 + s1 * 3)>()[%arg1, %arg0]
// CHECK: affine_map<(d0)[s0] -> (d0 * 3 + s0)>(%arg2)[%arg0]
#sum = affine_map<(d0, d1) -> (d0 + d1 * 3)>
func.func @same_map(%a: index, %b: index) {
  scf.for %i = %a to %b step %b {
    %0 = affine.apply #sum(%a, %b)
    %1 = affine.apply #sum(%b, %b)
    %2 = affine.apply #sum(%b, %a)
    %3 = affine.apply #sum(%a, %i)
    "test.use"(%0, %1, %2, %3) : (index, index, index, index) -> ()
  }
  return
}

// CHECK-LABEL: @symbols
// CHECK: %[[PURE:.*]] = arith.muli
// CHECK: %[[TRAPS:.*]] = arith.divui
// CHECK: %[[VARIES:.*]] = arith.addi
// CHECK: %[[SIZE:.*]] = memref.dim
// CHECK: affine.apply {{.*}}(%[[TRAPS]], %[[VARIES]])[%[[PURE]], %[[SIZE]]]
func.func @symbols(%a: index, %b: index, %m: memref<?x?xf32>) {
  scf.for %i = %a to %b step %b {
    %pure = arith.muli %a, %b : index
    %traps = arith.divui %a, %b : index
    %varies = arith.addi %i, %a : index
    %size = memref.dim %m, %i : memref<?x?xf32>
    %0 = affine.apply affine_map<(d0, d1, d2, d3) -> (d0 + d1 + d2 + d3)>(%pure, %traps, %varies, %size)
    "test.use"(%0) : (index) -> ()
  }
  return
}

// CHECK-LABEL: @flattens
// CHECK-NEXT: -> (s0 + s0 floordiv 2)
// CHECK-NEXT: -> ((s0 + s1 * 3) ceildiv 2)
// CHECK-NEXT: -> ((s0 mod 8) floordiv 2)
// CHECK-NEXT: return
func.func @flattens(%a: index, %b: index) -> (index, index, index) {
  %0 = affine.apply affine_map<()[s0] -> ((s0 floordiv 2) * 3 + s0 mod 2)>()[%a]
  %1 = affine.apply affine_map<()[s0, s1] -> ((s0 * 2 + s1 * 6) ceildiv 4)>()[%a, %b]
  %2 = affine.apply affine_map<()[s0] -> ((s0 mod 8) floordiv 2 + (s0 mod 8) floordiv 8)>()[%a]
  return %0, %1, %2 : index, index, index
}

// CHECK-LABEL: @divides_by_a_symbol
// CHECK-NEXT: %[[ZERO:.*]] = arith.constant 0
// CHECK-NEXT: %[[Q:.*]] = affine.apply affine_map<()[s0] -> (s0 + 2)>()[%arg0]
// CHECK-NEXT: return %[[Q]], %[[ZERO]], %[[ZERO]]
func.func @divides_by_a_symbol(%a: index, %b: index) -> (index, index, index) {
  %0 = affine.apply affine_map<()[s0, s1] -> ((s0 * s1 + s1 * 2) floordiv s1)>()[%a, %b]
  %1 = affine.apply affine_map<()[s0, s1] -> ((s0 * s1) mod s1)>()[%a, %b]
  %2 = affine.apply affine_map<()[s0, s1] -> ((s0 - s0 mod s1) mod s1)>()[%a, %b]
  return %0, %1, %2 : index, index, index
}

// CHECK-LABEL: @uses_loop_bounds
// CHECK-DAG: %[[ZERO:.*]] = arith.constant 0
// CHECK: affine.for %[[I:.*]] = 0 to 64 step 4
// CHECK-NEXT: affine.for %[[J:.*]] = 0 to 4
// CHECK-NEXT: %[[Q:.*]] = affine.apply affine_map<(d0) -> (d0 floordiv 8)>(%[[I]])
// CHECK-NEXT: "test.use"(%[[ZERO]], %[[J]], %[[ZERO]], %[[Q]])
func.func @uses_loop_bounds() {
  affine.for %i = 0 to 64 step 4 {
    affine.for %j = 0 to 4 {
      %0 = affine.apply affine_map<(d0) -> (d0 floordiv 4)>(%j)
      %1 = affine.apply affine_map<(d0, d1) -> ((d0 + d1) mod 4)>(%i, %j)
      %2 = affine.apply affine_map<(d0) -> (d0 mod 2)>(%i)
      %3 = affine.apply affine_map<(d0, d1) -> ((d0 + d1) floordiv 8)>(%i, %j)
      "test.use"(%0, %1, %2, %3) : (index, index, index, index) -> ()
    }
  }
  return
}

// CHECK-LABEL: @extremes
// CHECK-NEXT: %[[C:.*]] = arith.constant 6
// CHECK-NEXT: %[[ONE:.*]] = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%arg0]
// CHECK-NEXT: %[[MIN:.*]] = affine.min affine_map<()[s0, s1] -> (3, s1, s0 + 16)>()[%arg1, %arg0]
// CHECK-NEXT: %[[MAX:.*]] = affine.max affine_map<()[s0] -> (0, s0)>()[%[[MIN]]]
// CHECK-NEXT: return %[[C]], %arg1, %[[ONE]], %[[MAX]]
func.func @extremes(%a: index, %b: index) -> (index, index, index, index) {
  %c = arith.constant 3 : index
  %0 = affine.max affine_map<(d0) -> (d0 * 2, 4)>(%c)
  %1 = affine.min affine_map<(d0)[s0] -> (s0)>(%a)[%b]
  %2 = affine.min affine_map<(d0) -> (d0 + 1, d0 + 1)>(%a)
  %inner = affine.min affine_map<(d0, d1) -> (d0 + 16, d1)>(%b, %c)
  %outer = affine.min affine_map<(d0, d1) -> (d0, d1)>(%a, %inner)
  %3 = affine.max affine_map<(d0) -> (d0, 0)>(%outer)
  return %0, %1, %2, %3 : index, index, index, index
}

// CHECK-LABEL: @accesses
// CHECK-NEXT: affine.load %arg0[symbol(%arg1) * 2 + 1] : memref<8xf32>
// CHECK-NEXT: affine.store {{.*}} %arg0[symbol(%arg1) * 2] : memref<8xf32>
// CHECK-NEXT: affine.prefetch %arg0[symbol(%arg1) * 2], read, locality<1>, data : memref<8xf32>
// CHECK-NEXT: affine.vector_load %arg0[symbol(%arg1) * 2]
// CHECK-NEXT: affine.vector_store {{.*}} %arg0[symbol(%arg1) * 4]
// CHECK-NEXT: affine.dma_start {{.*}} : memref<8xf32>, memref<8xf32>, memref<8xf32>
// CHECK-NEXT: affine.dma_wait %arg0[0], %arg1 : memref<8xf32>
func.func @accesses(%m: memref<8xf32>, %a: index) {
  %cast = memref.cast %m : memref<8xf32> to memref<?xf32>
  %i = affine.apply affine_map<(d0) -> (d0 * 2)>(%a)
  %x = affine.load %cast[%i + 1] : memref<?xf32>
  affine.store %x, %cast[%i] : memref<?xf32>
  affine.prefetch %cast[%i], read, locality<1>, data : memref<?xf32>
  %v = affine.vector_load %m[%i] : memref<8xf32>, vector<2xf32>
  affine.vector_store %v, %m[%i * 2] : memref<8xf32>, vector<2xf32>
  affine.dma_start %cast[0], %cast[4], %cast[0], %a : memref<?xf32>, memref<?xf32>, memref<?xf32>
  affine.dma_wait %cast[0], %a : memref<?xf32>
  return
}

memref.global "private" constant @table : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>
memref.global "private" constant @sevens : memref<4xi32> = dense<7>

// CHECK-LABEL: @loads_a_constant
// CHECK-DAG: %[[THREE:.*]] = arith.constant 3 : i32
// CHECK-DAG: %[[SEVEN:.*]] = arith.constant 7 : i32
// CHECK: %[[UNKNOWN:.*]] = affine.load
// CHECK: return %[[THREE]], %[[SEVEN]], %[[UNKNOWN]]
func.func @loads_a_constant(%i: index) -> (i32, i32, i32) {
  %table = memref.get_global @table : memref<2x2xi32>
  %sevens = memref.get_global @sevens : memref<4xi32>
  %0 = affine.load %table[1, 0] : memref<2x2xi32>
  %1 = affine.load %sevens[%i] : memref<4xi32>
  %2 = affine.load %table[1, %i] : memref<2x2xi32>
  return %0, %1, %2 : i32, i32, i32
}

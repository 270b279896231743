// RUN: mlir-opt %s -o %t.custom && mlir-opt --mlir-print-op-generic %s -o %t.generic
// RUN: wavefold-opt %s | diff %t.custom - && wavefold-opt %t.generic | diff %t.custom -
// RUN: wavefold-opt --mlir-print-op-generic %s | mlir-opt | diff %t.custom -

memref.global "private" constant @table : memref<2xf32> = dense<[1.0, 2.0]> {alignment = 4}
memref.global @blank : memref<2xf32> = uninitialized
memref.global @elsewhere : memref<2xf32>
memref.global constant @blob : memref<2xf32> = dense_resource<__elided__>

func.func @accesses(%m: memref<?xf32>, %tag: memref<1xi32>, %i: index, %x: f32) {
  %0 = memref.load %m[%i] {alignment = 8, nontemporal = true} : memref<?xf32>
  memref.store %x, %m[%i] : memref<?xf32>
  memref.prefetch %m[%i], write, locality<3>, instr : memref<?xf32>
  %1 = memref.atomic_rmw maxnumf %x, %m[%i] : (f32, memref<?xf32>) -> f32
  %2 = memref.generic_atomic_rmw %m[%i] : memref<?xf32> {
  ^bb0(%old: f32):
    memref.atomic_yield %old : f32
  } {note}
  memref.copy %m, %m : memref<?xf32> to memref<?xf32>
  memref.dma_start %m[%i], %m[%i], %i, %tag[%i] : memref<?xf32>, memref<?xf32>, memref<1xi32>
  memref.dma_start %m[%i], %m[%i], %i, %tag[%i], %i, %i : memref<?xf32>, memref<?xf32>, memref<1xi32>
  memref.dma_wait %tag[%i], %i : memref<1xi32>
  return
}

func.func @allocations(%i: index, %x: f32) {
  %0 = memref.alloc(%i) {alignment = 64} : memref<?xf32>
  %1 = memref.alloca()[%i] : memref<4xf32, strided<[1], offset: ?>>
  %2 = memref.realloc %0(%i) : memref<?xf32> to memref<?xf32>
  memref.dealloc %2 : memref<?xf32>
  %3 = memref.alloca_scope -> f32 {
    memref.alloca_scope.return %x : f32
  } {note}
  memref.alloca_scope {}
  %4 = memref.get_global @table : memref<2xf32>
  return
}

func.func @views(%m: memref<?x?xf32>, %bytes: memref<?xi8>, %shape: memref<1xi32>, %i: index) {
  %0 = memref.dim %m, %i : memref<?x?xf32>
  %1 = memref.rank %m : memref<?x?xf32>
  %2:6 = memref.extract_strided_metadata %m : memref<?x?xf32> -> memref<f32>, index, index, index, index, index
  %3 = memref.extract_aligned_pointer_as_index %m : memref<?x?xf32> -> index
  %4 = memref.cast %m : memref<?x?xf32> to memref<*xf32>
  %5 = memref.memory_space_cast %m : memref<?x?xf32> to memref<?x?xf32, 1>
  %6 = memref.assume_alignment %m, 16 : memref<?x?xf32>
  %7:2 = memref.distinct_objects %m, %bytes : memref<?x?xf32>, memref<?xi8>
  %8 = memref.subview %m[%i, 2] [1, %i] [1, 2] : memref<?x?xf32> to memref<?xf32, strided<[2], offset: ?>>
  %9 = memref.reinterpret_cast %4 to offset: [0], sizes: [%i], strides: [1] : memref<*xf32> to memref<?xf32>
  %10 = memref.view %bytes[%i][%i] : memref<?xi8> to memref<4x?xf32>
  %11 = memref.reshape %m(%shape) : (memref<?x?xf32>, memref<1xi32>) -> memref<?xf32>
  %12 = memref.transpose %m (i, j) -> (j, i) : memref<?x?xf32> to memref<?x?xf32, strided<[1, ?]>>
  %13 = memref.expand_shape %9 [[0, 1]] output_shape [%i, 2] : memref<?xf32> into memref<?x2xf32>
  %14 = memref.collapse_shape %m [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  return
}

// RUN: wavefold-opt %s | diff - <(mlir-opt %s)
// RUN: wavefold-opt --mlir-print-op-generic %s | mlir-opt | diff - <(mlir-opt %s)
// RUN: mlir-opt --mlir-print-op-generic %s | wavefold-opt | diff - <(mlir-opt %s)

func.func private @simplified_as_built() attributes {
  sums = affine_map<(i, j)[n] -> (4 + i, n + i, j + i, i + 2 + j + 3, i * 2 + i * 3, i - i, i - (j + n) * 2, i - (j + n))>,
  products = affine_map<(i)[n, m] -> (2 * i * 3, n * i, m * n, i * 2 * n, i * 1, i * 0, -(-i), -(i + n), i * 0x10)>,
  quotients = affine_map<(i, j)[n] -> ((i * 8) floordiv 4, (i * 8 + j) floordiv 4, (i * 8 + j) ceildiv 4, i floordiv 1,
                                       -7 floordiv 2, -7 ceildiv 2, i floordiv 0, (i * 8) floordiv -2, n floordiv n)>,
  remainders = affine_map<(i, j)[n] -> ((i * 8) mod 4, (i * 8 + j) mod 4, i mod 8 mod 4, -7 mod 2, 7 mod -2,
                                        i - (i floordiv 4) * 4, i - (i floordiv n) * n, j * 64 + i - (i floordiv 4) * 4)>,
  wide = affine_map<(i) -> (i * 268435456 - 268435456, i + 9223372036854775807, -268435455)>,
  keywords = affine_map<(mod, i32)[] -> (mod mod 2)>,
  everything = affine_set<(i) : ()>,
  relations = affine_set<(i)[n] : (i <= n, i == 3, 4 >= n)>
}

#set = affine_set<(d0)[s0] : (d0 - s0 >= 0)>
func.func @loops(%m: memref<8x?xf32>, %n: index, %x: f32) -> f32 {
  %r = affine.for %i = 0 to %n step 2 iter_args(%a = %x) -> (f32) {
    affine.for %j = max affine_map<(d0) -> (d0, -3)>(%i) to min affine_map<(d0)[s0] -> (d0 + 4, s0)>(%i)[%n] {
      affine.store %a, %m[%j + 1, symbol(%n) - %i floordiv 2] {tag} : memref<8x?xf32>
    } {unroll = 2}
    affine.for %j = -5 to affine_map<(d0) -> (d0)>(%i) {
    }
    %v = affine.if #set(%i)[%n] -> f32 {
      %l = affine.load %m[%i, %i] : memref<8x?xf32>
      affine.yield %l : f32
    } else {
      affine.yield %a : f32
    }
    affine.if #set(%i)[%n] {
      affine.prefetch %m[%i, 3], write, locality<2>, instr : memref<8x?xf32>
      affine.prefetch %m[%i, 3], read, locality<0>, data : memref<8x?xf32>
    }
    affine.yield %v : f32
  }
  return %r : f32
}
func.func @parallel(%m: memref<8x8xf32>, %n: index, %k: index) -> f32 {
  affine.parallel (%i, %j) = (0, max(%k, symbol(%n) + 1)) to (min(%n, 8, %k + %n), symbol(%n)) step (2, 1) {
    %v = affine.vector_load %m[%i, %j] : memref<8x8xf32>, vector<4xf32>
    affine.vector_store %v, %m[%j, %i] : memref<8x8xf32>, vector<4xf32>
  }
  affine.parallel () = () to () {
  }
  %sum:2 = affine.parallel (%i) = (0) to (8) reduce ("addf", "maximumf") -> (f32, f32) {
    %l = affine.load %m[%i, 0] : memref<8x8xf32>
    affine.yield %l, %l : f32, f32
  }
  return %sum#1 : f32
}
func.func @transfers(%a: memref<8xf32>, %b: memref<4x4xf32, 1>, %tag: memref<i32>, %i: index, %n: index) {
  affine.dma_start %a[%i + 1], %b[%i, symbol(%n)], %tag[], %n : memref<8xf32>, memref<4x4xf32, 1>, memref<i32>
  affine.dma_start %a[0], %b[1, %i], %tag[], %n, %i, %n : memref<8xf32>, memref<4x4xf32, 1>, memref<i32>
  affine.dma_wait %tag[], %n : memref<i32>
  return
}
func.func @indices(%i: index, %n: index) -> (index, index) {
  %p:3 = affine.delinearize_index %i into (%n, 4) : index, index, index
  %a = affine.linearize_index disjoint [%p#0, %p#2] by (2, %n) : index
  %b = affine.linearize_index [%p#1, %i] by (3) {tag} : index
  return %a, %b : index, index
}

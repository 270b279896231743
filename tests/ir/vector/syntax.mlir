// RUN: mlir-opt %s -o %t.custom && mlir-opt --mlir-print-op-generic %s -o %t.generic
// RUN: wavefold-opt %s | diff %t.custom - && wavefold-opt %t.generic | diff %t.custom -
// RUN: wavefold-opt --mlir-print-op-generic %s | mlir-opt --mlir-print-op-generic | diff %t.generic -

#product = {
  indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
  iterator_types = ["parallel", "reduction"]
}

func.func @shapes(%x: f32, %z: vector<f32>, %v: vector<4xf32>, %w: vector<4x4xf32>, %s: vector<[4]xf32>, %i: index) {
  %0 = vector.extract %w[%i, -1] {tag} : f32 from vector<4x4xf32>
  %1 = vector.extract %z[] : f32 from vector<f32>
  %2 = vector.insert %v, %w[%i] : vector<4xf32> into vector<4x4xf32>
  %3 = vector.broadcast %x : f32 to vector<2x[4]xf32>
  %4 = vector.shape_cast %w : vector<4x4xf32> to vector<16xf32>
  %5 = vector.bitcast %v : vector<4xf32> to vector<16xi8>
  %6 = vector.transpose %3, [1, 0] : vector<2x[4]xf32> to vector<[4]x2xf32>
  %7 = vector.shuffle %z, %z[0, 1, -1] : vector<f32>, vector<f32>
  %8 = vector.interleave %s, %s : vector<[4]xf32> -> vector<[8]xf32>
  %9:2 = vector.deinterleave %w : vector<4x4xf32> -> vector<4x2xf32>
  %a:4 = vector.to_elements %v : vector<4xf32>
  %b = vector.from_elements %a#3, %x : vector<1x2xf32>
  %c = vector.extract_strided_slice %w {offsets = [1], sizes = [2], strides = [1]} : vector<4x4xf32> to vector<2x4xf32>
  %d = vector.insert_strided_slice %v, %w {offsets = [3, 0], strides = [1]} : vector<4xf32> into vector<4x4xf32>
  %e = vector.scalable.extract %8[4] : vector<4xf32> from vector<[8]xf32>
  %f = vector.scalable.insert %s, %8[0] : vector<[4]xf32> into vector<[8]xf32>
  %g = vector.step : vector<[2]xindex>
  %h = vector.vscale
  %j = vector.vscale
  return
}

func.func @arithmetic(%x: f32, %z: vector<f32>, %v: vector<4xf32>, %w: vector<4x4xf32>) {
  %0 = vector.fma %v, %v, %v : vector<4xf32>
  %1 = vector.reduction <minimumf>, %v : vector<4xf32> into f32
  %2 = vector.reduction #vector.kind<add>, %v, %x fastmath<reassoc,nsz> : vector<4xf32> into f32
  %3 = vector.multi_reduction <mul>, %w, %v {tag} [1] : vector<4x4xf32> to vector<4xf32>
  %4:2 = vector.scan <add>, %v, %z {inclusive = false, reduction_dim = 0 : i64} : vector<4xf32>, vector<f32>
  %5 = vector.contract #product %w, %v, %v {tag} : vector<4x4xf32>, vector<4xf32> into vector<4xf32>
  %6 = vector.outerproduct %v, %x : vector<4xf32>, f32
  %7 = vector.outerproduct %v, %v, %w {kind = #vector.kind<maxnumf>} : vector<4xf32>, vector<4xf32>
  vector.print %v : vector<4xf32>
  vector.print %x : f32 punctuation <comma>
  vector.print punctuation <open>
  vector.print str "done\n"
  vector.print
  return
}

func.func @memory(%b: memref<?xf32>, %t: tensor<?x?xf32>, %cell: memref<f32>, %rows: memref<2xvector<4xf32>>,
                  %i: index, %at: vector<4xi32>, %x: f32, %v: vector<4xf32>, %w: vector<2x4xf32>) {
  %m = vector.constant_mask [3] : vector<4xi1>
  %n = vector.create_mask %i, %i : vector<4x2xi1>
  %0 = vector.load %b[%i] {alignment = 16, nontemporal = true} : memref<?xf32>, vector<4xf32>
  vector.store %v, %rows[%i] : memref<2xvector<4xf32>>, vector<4xf32>
  %1 = vector.maskedload %b[%i], %m, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %b[%i], %m, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>
  %2 = vector.expandload %b[%i], %m, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %b[%i], %m, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>
  %3 = vector.gather %b[%i][%at], %m, %v : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %b[%i][%at], %m, %v : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  %4 = vector.scatter %t[%i, %i][%at], %m, %v : tensor<?x?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<?x?xf32>
  %5 = vector.transfer_read %b[%i], %x {in_bounds = [false]} : memref<?xf32>, vector<4xf32>
  %6 = vector.transfer_read %b[%i], %x, %m {permutation_map = affine_map<(d) -> (0, d)>} : memref<?xf32>, vector<2x4xf32>
  %7 = vector.transfer_read %cell[], %x : memref<f32>, vector<f32>
  %8 = vector.transfer_read %rows[%i], %v {in_bounds = [true]} : memref<2xvector<4xf32>>, vector<2x4xf32>
  %9 = vector.transfer_write %w, %t[%i, %i], %n {permutation_map = affine_map<(a, b) -> (b, a)>} : vector<2x4xf32>, tensor<?x?xf32>
  %c = vector.type_cast %rows : memref<2xvector<4xf32>> to memref<vector<2x4xf32>>
  %d = vector.mask %m, %v { vector.transfer_read %b[%i], %x : memref<?xf32>, vector<4xf32> } {tag} : vector<4xi1> -> vector<4xf32>
  vector.mask %m { vector.transfer_write %d, %b[%i] : vector<4xf32>, memref<?xf32> } : vector<4xi1>
  %e = vector.mask %m {
    %sum = vector.reduction <add>, %v : vector<4xf32> into f32
    vector.yield %sum : f32
  } : vector<4xi1> -> f32
  vector.mask %m { } : vector<4xi1>
  return
}

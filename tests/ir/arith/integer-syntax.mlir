// RUN: mlir-opt %s -o %t.custom && mlir-opt --mlir-print-op-generic %s -o %t.generic
// RUN: wavefold-opt %s | diff %t.custom - && wavefold-opt %t.generic | diff %t.custom -
// RUN: wavefold-opt --mlir-print-op-generic %s | diff %t.generic -

func.func @ops(%x: i32, %v: vector<[4]xi8>, %p: i1, %mask: vector<[4]xi1>, %t: tensor<?xindex>, %m: memref<4xi32>) {
  %0 = arith.constant -3 : i130
  %1 = arith.addi %x, %x overflow<nsw, nuw> {note} : i32
  %2 = arith.divsi %v, %v exact : vector<[4]xi8>
  %3 = arith.minui %t, %t : tensor<?xindex>
  %4 = arith.trunci %x overflow<nuw> : i32 to i8
  %5 = arith.extsi %v : vector<[4]xi8> to vector<[4]xi16>
  %6 = arith.index_cast %m : memref<4xi32> to memref<4xindex>
  %7 = arith.index_castui %t : tensor<?xindex> to tensor<?xi8>
  %8 = arith.bitcast %x : i32 to f32
  %9 = arith.cmpi uge, %v, %v : vector<[4]xi8>
  %10 = arith.select %p, %m, %m : memref<4xi32>
  %11 = arith.select %mask, %v, %v : vector<[4]xi1>, vector<[4]xi8>
  %12:2 = arith.addui_extended %v, %v : vector<[4]xi8>, vector<[4]xi1>
  %13:2 = arith.mulsi_extended %x, %x : i32
  %14:2 = arith.mului_extended %x, %x : i32
  %15 = ub.poison : vector<2xf32>
  ub.unreachable
}

func.func @kernel(%x: f32, %i: index, %n: index {wavefold.param = "N"}) -> f32 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c16 = arith.constant 16 : index
  %is_positive = arith.cmpi ugt, %n, %c0 : index
  cf.assert %is_positive, "N must be positive"
  %pairs = arith.ceildivui %n, %c2 : index
  %size = arith.muli %pairs, %c16 : index
  %buffer = memref.alloc(%size) : memref<?xf32, 3>
  memref.store %x, %buffer[%i] : memref<?xf32, 3>
  %y = memref.load %buffer[%c0] : memref<?xf32, 3>
  return %y : f32
}

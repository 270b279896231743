// PAD matters only without SWIZZLE, and HINT never does.
func.func @tile(%in: memref<?xf32>, %BM: index {wavefold.param = "BM"}, %out: memref<?xf32> {test.kept},
                %PAD: index {wavefold.param = "PAD"}, %SWIZZLE: i1 {wavefold.param = "SWIZZLE"},
                %HINT: i8 {wavefold.param = "HINT"}, %SCALE: f16 {wavefold.param = "SCALE"}) {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %rest = arith.remui %BM, %c16 : index
  %divides = arith.cmpi eq, %rest, %c0 : index
  cf.assert %divides, "BM must be a \"multiple\" of 16"
  %pad = arith.select %SWIZZLE, %c0, %PAD : index
  %pitch = arith.addi %c16, %pad : index
  %lds = memref.alloc(%BM, %pitch) : memref<?x?xf32, 3>
  %thread = gpu.thread_id x
  %swizzled = arith.andi %thread, %c16 : index
  %column = arith.select %SWIZZLE, %swizzled, %c0 : index
  %x = memref.load %in[%thread] : memref<?xf32>
  memref.store %x, %lds[%thread, %column] : memref<?x?xf32, 3>
  gpu.barrier
  %y = memref.load %lds[%c0, %thread] : memref<?x?xf32, 3>
  %scale = arith.extf %SCALE : f16 to f32
  %z = arith.mulf %y, %scale : f32
  memref.store %z, %out[%thread] : memref<?xf32>
  return
}

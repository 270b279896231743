// A small template for wavefold-sweep: stages BM rows at a time through a ring of STAGES buffers in workgroup memory.
#lds = #gpu.address_space<workgroup>
func.func @stage_rows(%in: memref<1024x64xf16>, %out: memref<1024x64xf16>,
                      %bm: index {wavefold.param = "BM"}, %stages: index {wavefold.param = "STAGES"}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c1024 = arith.constant 1024 : index
  %rest = arith.remui %c1024, %bm : index
  %divides = arith.cmpi eq, %rest, %c0 : index
  cf.assert %divides, "BM must divide the 1024 rows"

  %ring = memref.alloc(%stages, %bm) : memref<?x?x64xf16, #lds>
  %tiles = arith.divui %c1024, %bm : index
  scf.for %tile = %c0 to %tiles step %c1 {
    %stage = arith.remui %tile, %stages : index
    %first = arith.muli %tile, %bm : index
    scf.for %row = %c0 to %bm step %c1 {
      %place = arith.addi %first, %row : index
      %loaded = vector.load %in[%place, %c0] : memref<1024x64xf16>, vector<64xf16>
      vector.store %loaded, %ring[%stage, %row, %c0] : memref<?x?x64xf16, #lds>, vector<64xf16>
      gpu.barrier
      %staged = vector.load %ring[%stage, %row, %c0] : memref<?x?x64xf16, #lds>, vector<64xf16>
      vector.store %staged, %out[%place, %c0] : memref<1024x64xf16>, vector<64xf16>
    }
  }
  return
}

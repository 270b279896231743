// Each thread writes eight halves along a row of the tile, and then reads eight from a row of its own.
func.func @column_reads(%data: vector<8xf16>) -> vector<8xf16> {
  %c0 = arith.constant 0 : index
  %thread = gpu.thread_id x upper_bound 64
  %tile = memref.alloc() : memref<64x64xf16, #gpu.address_space<workgroup>>
  %row = affine.apply affine_map<(t) -> (t floordiv 8)>(%thread)
  %column = affine.apply affine_map<(t) -> (t mod 8 * 8)>(%thread)
  vector.store %data, %tile[%row, %column] : memref<64x64xf16, #gpu.address_space<workgroup>>, vector<8xf16>
  gpu.barrier
  %read = vector.load %tile[%thread, %c0] : memref<64x64xf16, #gpu.address_space<workgroup>>, vector<8xf16>
  return %read : vector<8xf16>
}

// A tile copy as a code generator leaves it: index arithmetic spelled out, a loop of one trip, and two waits.
func.func @copy_tile(%source: memref<4096x64xf16>, %tile: memref<64x64xf16, #gpu.address_space<workgroup>>) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %eight = arith.constant 8 : index
  %block = gpu.block_id x
  %thread = gpu.thread_id x
  scf.for %pass = %zero to %one step %one {
    %rows = arith.muli %eight, %eight : index
    %skipped = arith.muli %pass, %rows : index
    %lane = arith.addi %skipped, %thread : index
    %row = arith.divui %lane, %eight : index
    %chunk = arith.remui %lane, %eight : index
    %column = arith.muli %eight, %chunk : index
    %top = affine.apply affine_map<(d0) -> (d0 * 64)>(%block)
    %from = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%top, %row)
    %data = vector.load %source[%from, %column] : memref<4096x64xf16>, vector<8xf16>
    %row_again = arith.divui %thread, %eight : index
    vector.store %data, %tile[%row_again, %column] : memref<64x64xf16, #gpu.address_space<workgroup>>, vector<8xf16>
  }
  amdgpu.memory_counter_wait load(0)
  amdgpu.memory_counter_wait load(4) ds(0)
  return
}

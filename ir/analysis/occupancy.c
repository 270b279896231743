#include "ir/analysis/registers.h"

enum { SIMDS_PER_GROUP = 4, LARGEST_WORKGROUP = 1024, MOST_ORDINARY_REGISTERS = 256 };

// The scheduler moves loads up, and some values live only within the instructions of one op. These two were
// fitted to llc 22, on docs/examples/gemm.mlir and perf/templates/convolution.mlir.
enum { SCHEDULED_PERCENT = 130, SPARE_REGISTERS = 12 };

// A workgroup runs on the four SIMDs of a compute unit, or of a workgroup processor, which share the LDS.
IR_TABLE struct {
  uint16_t registers, addressable, granule, most_waves, lds_kibibytes;
} simd_rows[CHIPSET_COUNT] = {
    {0, 0, 1, 0, 0},          {512, 512, 8, 8, 64}, // gfx942
    {512, 512, 8, 8, 160},                          // gfx950
    {1536, 256, 24, 16, 128},                       // gfx1100
    {1536, 256, 24, 16, 128},                       // gfx1201
};

IR_LOCAL uint64_t parts_of(uint64_t whole, uint64_t part) { return (whole + part - 1) / part; }

IR_LOCAL uint32_t register_limit(Chipset chipset, uint32_t threads) {
  uint64_t waves = parts_of(threads ? threads : (uint32_t)LARGEST_WORKGROUP,
                            (uint64_t)chipset_wave_size(chipset) * SIMDS_PER_GROUP);
  uint32_t share = (uint32_t)(simd_rows[chipset].registers / waves);
  return MINIMUM(share - share % simd_rows[chipset].granule, (uint32_t)simd_rows[chipset].addressable);
}

// Where there are accumulation registers, LLVM sets half of the limit aside for them, and keeps a copy of
// each sum of a matrix instruction there. Without such sums, other values overflow into them, and may be
// spilled from then on.
IR_FUNCTION RegisterUse modelled_registers(Chipset chipset, uint32_t threads, RegisterPressure pressure) {
  bool is_split = simd_rows[chipset].addressable > MOST_ORDINARY_REGISTERS;
  uint64_t limit = register_limit(chipset, threads), room = is_split ? limit / 2 : limit;
  uint64_t ordinary = pressure.live * SCHEDULED_PERCENT / 100 + SPARE_REGISTERS,
           copies = is_split ? pressure.accumulators : 0;
  uint64_t needed = is_split && !copies ? pressure.live + SPARE_REGISTERS / 2 : ordinary;
  RegisterUse use = {MINIMUM(ordinary + copies, limit), needed - MINIMUM(needed, room)};
  return use;
}

IR_FUNCTION uint32_t modelled_occupancy(Chipset chipset, uint32_t threads, uint64_t registers,
                                        uint64_t lds_bytes) {
  uint64_t granule = simd_rows[chipset].granule,
           taken = MAXIMUM(parts_of(registers, granule), (uint64_t)1) * granule;
  uint64_t waves = MINIMUM(simd_rows[chipset].registers / taken, (uint64_t)simd_rows[chipset].most_waves);
  if (!lds_bytes) return (uint32_t)waves;
  uint64_t groups = simd_rows[chipset].lds_kibibytes * 1024ULL / lds_bytes;
  return (uint32_t)MINIMUM(waves,
                           parts_of(groups * parts_of(threads, chipset_wave_size(chipset)), SIMDS_PER_GROUP));
}

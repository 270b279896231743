#include "ir/analysis/lds/banks.h"

// The hardware serves an instruction in phases, each a set of lanes. These are the phases of lanes 0 to 31,
// and lanes 32 to 63 repeat them.
typedef enum { ALL_64_LANES, RUNS_OF_32, RUNS_OF_16, RUNS_OF_8, PAIRED_FOURS, SCATTERED_16 } PhasePattern;

enum { HALF_WAVE = 32, MOST_HALF_PHASES = 4, WIDEST_INSTRUCTION = 128 };

IR_TABLE uint32_t half_wave_phases[][MOST_HALF_PHASES] = {
    {0xFFFFFFFF, 0, 0, 0},
    {0xFFFFFFFF, 0, 0, 0},
    {0x0000FFFF, 0xFFFF0000, 0, 0},
    {0x000000FF, 0x0000FF00, 0x00FF0000, 0xFF000000},
    {0x00F0000F, 0x000F00F0, 0xF0000F00, 0x0F00F000},
    {0x0FF0F00F, 0xF00F0FF0, 0, 0},
};

// As AMD measured them. Where there is no figure for a write, it is taken to be like a read.
IR_TABLE struct {
  char name[8];
  uint8_t banks, wave_size;
  uint8_t of_32_bits, of_64_bits, of_128_bit_read, of_128_bit_write;
} chipset_rows[CHIPSET_COUNT] = {
    {"", 0, 64, 0, 0, 0, 0},
    {"gfx942", 32, 64, RUNS_OF_32, RUNS_OF_16, PAIRED_FOURS, RUNS_OF_8},
    {"gfx950", 64, 64, ALL_64_LANES, RUNS_OF_32, SCATTERED_16, SCATTERED_16},
    {"gfx1100", 32, 32, RUNS_OF_32, RUNS_OF_16, PAIRED_FOURS, PAIRED_FOURS},
    {"gfx1201", 32, 32, RUNS_OF_32, RUNS_OF_16, RUNS_OF_8, RUNS_OF_8},
};

IR_FUNCTION const char *chipset_name(Chipset chipset) { return chipset_rows[chipset].name; }
IR_FUNCTION uint32_t chipset_banks(Chipset chipset) { return chipset_rows[chipset].banks; }
IR_FUNCTION uint32_t chipset_wave_size(Chipset chipset) { return chipset_rows[chipset].wave_size; }

IR_FUNCTION Chipset chipset_named(Text name) {
  for (uint32_t chipset = 0; chipset < CHIPSET_COUNT; chipset++)
    if (text_is(name, chipset_rows[chipset].name)) return (Chipset)chipset;
  return NO_CHIPSET;
}

// The part of an access that starts so many bits in.
typedef struct {
  const LdsUse *access;
  TileLayout layout;
  uint32_t banks, start, bits;
} LdsInstruction;

IR_LOCAL LdsInstruction lds_instruction(Chipset chipset, const LdsUse *access, TileLayout layout,
                                        uint32_t start) {
  LdsInstruction instruction = {
      access, layout, chipset_banks(chipset), start,
      MINIMUM(access->width * access->element_bits - start, (uint32_t)WIDEST_INSTRUCTION)};
  return instruction;
}

// The lanes of a phase; 0 past the last.
IR_LOCAL uint64_t phase_lanes(Chipset chipset, const LdsInstruction *instruction, uint32_t phase) {
  uint32_t pattern = instruction->bits <= BANK_BITS       ? chipset_rows[chipset].of_32_bits
                     : instruction->bits <= 2 * BANK_BITS ? chipset_rows[chipset].of_64_bits
                     : instruction->access->writes        ? chipset_rows[chipset].of_128_bit_write
                                                          : chipset_rows[chipset].of_128_bit_read;
  if (pattern == ALL_64_LANES) return phase ? 0 : ~0ULL;
  uint32_t halves = chipset_wave_size(chipset) / HALF_WAVE;
  if (phase / halves >= MOST_HALF_PHASES) return 0;
  return (uint64_t)half_wave_phases[pattern][phase / halves] << (phase % halves * HALF_WAVE);
}

IR_LOCAL uint32_t laid_out_position(TileLayout layout, const LdsUse *access, uint32_t lane) {
  uint32_t position = access->positions[lane];
  if (!layout.columns) return position;
  uint32_t column = access->columns && access->columns[lane] <= position ? access->columns[lane]
                                                                         : position % layout.columns;
  uint32_t row = (position - column) / layout.columns;
  return row * layout.pitch + (row >> layout.group_bits) * layout.group_padding +
         (column ^ shifted_by(row % layout.row_count & layout.mask, layout.shift));
}

// A bank gives one word in a cycle, to any number of lanes. No phase asks for more words than there are
// banks.
IR_LOCAL uint32_t phase_cycles(const LdsInstruction *instruction, uint64_t phase, uint8_t *lanes) {
  uint32_t words[MOST_BANKS + 1], count = 0, cycles = 0;
  uint8_t latest[MOST_BANKS] = ZEROED, earlier[MOST_BANKS + 1]; // A list of the words of each bank.
  for (; phase; phase &= phase - 1) {
    uint32_t lane = (uint32_t)__builtin_ctzll(phase);
    if (instruction->access->positions[lane] == IDLE_LANE) continue;
    uint64_t first_bit = (uint64_t)laid_out_position(instruction->layout, instruction->access, lane) *
                             instruction->access->element_bits +
                         instruction->start;
    for (uint32_t bit = 0; bit < instruction->bits; bit += BANK_BITS) {
      uint32_t word = (uint32_t)((first_bit + bit) / BANK_BITS), bank = word & (instruction->banks - 1);
      uint32_t cycle = 0, entry = latest[bank];
      for (; entry && words[entry] != word; entry = earlier[entry]) cycle++;
      if (entry) continue;
      words[++count] = word;
      earlier[count] = latest[bank];
      latest[bank] = (uint8_t)count;
      cycles = MAXIMUM(cycles, cycle + 1);
      if (lanes) lanes[cycle * MOST_BANKS + bank] = (uint8_t)(lane + 1);
    }
  }
  return cycles;
}

IR_LOCAL uint64_t instruction_conflicts(Chipset chipset, LdsInstruction instruction) {
  uint64_t lost = 0, lanes = 0;
  for (uint32_t phase = 0; (lanes = phase_lanes(chipset, &instruction, phase)); phase++) {
    uint32_t cycles = phase_cycles(&instruction, lanes, NULL);
    lost += cycles - (cycles > 0);
  }
  return lost;
}

// Instructions of one size move all lanes alike, so they lose the same, and so do the pieces.
IR_FUNCTION uint64_t access_conflicts(Chipset chipset, const LdsUse *access, TileLayout layout) {
  uint32_t bits = access->width * access->element_bits, whole = bits / WIDEST_INSTRUCTION;
  uint64_t lost =
      whole ? whole * instruction_conflicts(chipset, lds_instruction(chipset, access, layout, 0)) : 0;
  if (bits % WIDEST_INSTRUCTION)
    lost +=
        instruction_conflicts(chipset, lds_instruction(chipset, access, layout, whole * WIDEST_INSTRUCTION));
  return lost * access->pieces;
}

IR_FUNCTION uint64_t worst_phase(Chipset chipset, const LdsUse *access) {
  TileLayout none = ZEROED;
  LdsInstruction instruction = lds_instruction(chipset, access, none, 0);
  uint64_t worst = 0, lanes = 0;
  for (uint32_t phase = 0, most = 0; (lanes = phase_lanes(chipset, &instruction, phase)); phase++) {
    uint32_t cycles = phase_cycles(&instruction, lanes, NULL);
    if (cycles > most) worst = lanes;
    most = MAXIMUM(most, cycles);
  }
  return worst;
}

IR_FUNCTION uint32_t schedule_phase(Chipset chipset, const LdsUse *access, TileLayout layout, uint64_t phase,
                                    uint8_t *lanes) {
  LdsInstruction instruction = lds_instruction(chipset, access, layout, 0);
  clear_bytes(lanes, (size_t)MOST_BANKS * MOST_BANKS);
  return phase_cycles(&instruction, phase, lanes);
}

// Any bytes after the magic number are read or refused, and what is read can be printed.
#include "tests/fuzz/fuzz.h"

void fuzz(Text input, uint32_t choices) {
  static const char magic[] = {'M', 'L', '\xEF', 'R'};
  if (input.length < sizeof magic) return;
  Text bytecode = keep(input);
  memcpy((char *)bytecode.at, magic, sizeof magic);
  WavefoldBatch *batch =
      create_batch((WavefoldOptions){.print_generic = choices & 1, .keep_locations = choices & 2});
  if (read_text(batch, bytecode)) print_text_of(batch, 0);
}

// Any bytes are read or refused, and what is read can be printed.
#include "tests/fuzz/fuzz.h"

void fuzz(Text input, uint32_t choices) {
  WavefoldBatch *batch =
      create_batch((WavefoldOptions){.print_generic = choices & 1, .keep_locations = choices & 2});
  // The parser reads each kind of line the first time, and the cache of lines the second.
  bool is_valid = read_text(batch, input);
  if (read_text(batch, input) != is_valid) found("only one of the parser and the cache accepts the text", "");
  if (!is_valid) return;
  Text parsed = print_text_of(batch, 0);
  expect_same("the parser and the cache disagree", parsed, print_text_of(batch, 1));
}

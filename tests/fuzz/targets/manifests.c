// Any bytes are loaded as a manifest or refused, and no traits make the engine fail.
#include "host/engine/entry.h"
#include "tests/fuzz/fuzz.h"

static const char module[] = "func.func @f(%a: i32, %b: i32) -> i32 {\n"
                             "  %0 = toy.constant 1 : i32\n"
                             "  %1 = \"toy.add\"(%0, %a) : (i32, i32) -> i32\n"
                             "  %2 = toy.add %b, %1 : i32\n"
                             "  %3 = toy.add %b, %1 : i32\n"
                             "  %4 = \"toy.load\"(%3) : (i32) -> i32\n"
                             "  \"toy.store\"(%4) : (i32) -> ()\n"
                             "  %5 = \"toy.scope\"() ({\n"
                             "    %6 = arith.constant 2 : i32\n"
                             "    %7 = arith.addi %6, %6 : i32\n"
                             "    \"toy.yield\"(%7) : (i32) -> ()\n"
                             "  }) : () -> i32\n"
                             "  toy.kernel @k {\n"
                             "    %8 = \"toy.constant\"() {value = 3 : i32} : () -> i32\n"
                             "    toy.yield %8 : i32\n"
                             "  }\n"
                             "  return %2 : i32\n"
                             "}\n";

static WavefoldDialects dialects;

static void load(void *text) { add_user_rows(&dialects, *(Text *)text); }

void fuzz(Text input, uint32_t choices) {
  destroy_rows(dialects.rows);
  dialects.rows = NULL;
  Text text = keep(input);
  WavefoldError error;
  if (!accepted(guard(load, &text, NULL, &error), &error)) return;
  WavefoldOptions options = {.dialects = &dialects, .print_generic = choices & 1};
  WavefoldBatch *batch = create_batch(options);
  if (!read_text(batch, text_of(module))) return;
  rewrite(batch, "canonicalize,cse");
  expect_stable(options, print_text_of(batch, 0));
}

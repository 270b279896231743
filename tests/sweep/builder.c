#include <string.h>
#include <wavefold.h>

#include "tests/check.h"

static WavefoldError error;
static WavefoldBuilder *builder;

#define VALUES(...) \
  (const WavefoldValue[]){__VA_ARGS__}, sizeof((WavefoldValue[]){__VA_ARGS__}) / sizeof(WavefoldValue)
#define NO_VALUES NULL, 0
#define TYPES(...) ((const char *const[]){__VA_ARGS__})

// Gives the result, or 0 if there is none or the op fails.
static WavefoldValue fold(const char *name, const WavefoldValue *operands, size_t count, const char *type,
                          const char *attributes) {
  WavefoldValue result = 0;
  wavefold_builder_create_or_fold(
      builder, &(WavefoldOp){name, operands, count, {&type, &result, !!type}, attributes}, &error);
  return result;
}

static WavefoldValue integer(int value) {
  char attribute[32];
  snprintf(attribute, sizeof attribute, "value = %d : i32", value);
  return fold("arith.constant", NO_VALUES, "i32", attribute);
}

static bool failed_with(const char *message) {
  return error.code == WAVEFOLD_ERROR_INPUT && strstr(error.message, message);
}

static void begin(WavefoldValue arguments[static 2]) {
  builder =
      wavefold_builder_create(NULL, "f", (WavefoldDefinitions){TYPES("i32", "i1"), arguments, 2}, &error);
  CHECK(builder);
}

static void finish(WavefoldValue value, const char *expected) {
  fold("func.return", VALUES(value), NULL, NULL);
  CHECK(!error.code);
  const char *text = wavefold_builder_print(builder, NULL, &error);
  if (!text || !strstr(text, expected)) fputs(text ? text : error.message, stderr);
  CHECK(text && strstr(text, expected));
  text = wavefold_builder_print(builder, NULL, &error); // Printing leaves the function as it was.
  CHECK(text && strstr(text, expected));
  CHECK(!integer(1) && failed_with("nothing can follow a terminator"));
  wavefold_builder_destroy(builder);
}

static void test_folds_to_a_fixed_point(void) {
  WavefoldValue arguments[2], unfolded = 0;
  begin(arguments);
  WavefoldValue y = arguments[0];
  CHECK(fold("arith.addi", VALUES(integer(0), y), "i32", NULL) == y);
  CHECK(fold("arith.muli", VALUES(integer(1), y), "i32", "overflowFlags = #arith.overflow<nsw>") == y);
  CHECK(fold("arith.muli", VALUES(integer(6), integer(7)), "i32", NULL) == integer(42));
  WavefoldValue sum = fold("arith.addi", VALUES(integer(5), y), "i32", NULL);
  CHECK(fold("arith.subi", VALUES(sum, integer(5)), "i32", NULL) == y);

  WavefoldValue parts[2] = {0};
  CHECK(wavefold_builder_create_or_fold(
      builder, &(WavefoldOp){"arith.addui_extended", VALUES(integer(0), y), {TYPES("i32", "i1"), parts, 2}},
      &error));
  CHECK(parts[0] == y && parts[1] == fold("arith.constant", NO_VALUES, "i1", "value = false"));

  CHECK(wavefold_builder_create_op(
      builder, &(WavefoldOp){"arith.addi", VALUES(integer(0), sum), {TYPES("i32"), &unfolded, 1}}, &error));
  finish(unfolded, "module {\n"
                   "  func.func @f(%arg0: i32, %arg1: i1) -> i32 {\n"
                   "    %c5_i32 = arith.constant 5 : i32\n"
                   "    %c0_i32 = arith.constant 0 : i32\n"
                   "    %0 = arith.addi %arg0, %c5_i32 : i32\n"
                   "    %1 = arith.addi %c0_i32, %0 : i32\n"
                   "    return %1 : i32\n");
}

static void test_regions(void) {
  WavefoldValue arguments[2], inner[2];
  begin(arguments);
  CHECK(wavefold_builder_begin_region(builder, "scf.for",
                                      (WavefoldDefinitions){TYPES("i32", "i32"), inner, 2}, &error));
  WavefoldValue sum =
      fold("arith.addi", VALUES(fold("arith.addi", VALUES(integer(0), inner[0]), "i32", NULL), inner[1]),
           "i32", NULL);
  CHECK(wavefold_builder_begin_region(builder, "scf.if", (WavefoldDefinitions){0}, &error));
  fold("toy.show", VALUES(sum), NULL, "radix = 16");
  fold("scf.yield", NO_VALUES, NULL, NULL);
  CHECK(wavefold_builder_end_region(builder, &error));
  CHECK(!wavefold_builder_end_region(builder, &error) && failed_with("waiting for its 'scf.if'"));
  CHECK(wavefold_builder_begin_region(builder, "scf.if", (WavefoldDefinitions){0}, &error));
  CHECK(wavefold_builder_end_region(builder, &error));
  fold("scf.if", VALUES(arguments[1]), NULL, NULL);
  CHECK(!error.code);
  WavefoldValue zero = integer(0), one = integer(1);
  fold("scf.yield", VALUES(sum), NULL, NULL);
  CHECK(wavefold_builder_end_region(builder, &error));
  CHECK(!integer(2) && failed_with("are for 'scf.for'"));
  CHECK(!fold("scf.for", VALUES(zero, arguments[0], one, arguments[1]), "i1", NULL) &&
        failed_with("scf.for"));
  WavefoldValue total = fold("scf.for", VALUES(zero, arguments[0], one, zero), "i32", NULL);
  CHECK(!fold("arith.addi", VALUES(total, sum), "i32", NULL) &&
        failed_with("operand #1 of 'arith.addi' is not a value that is in scope"));
  finish(total,
         "%0 = scf.for %arg2 = %c0_i32 to %arg0 step %c1_i32 iter_args(%arg3 = %c0_i32) -> (i32)  : i32 {\n"
         "      %1 = arith.addi %arg2, %arg3 : i32\n"
         "      scf.if %arg1 {\n"
         "        \"toy.show\"(%1) {radix = 16 : i64} : (i32) -> ()\n"
         "      }\n"
         "      scf.yield %1 : i32\n");
}

static void test_errors_change_nothing(void) {
  WavefoldValue arguments[2];
  CHECK(!wavefold_builder_create(NULL, "f", (WavefoldDefinitions){TYPES("i32x"), arguments, 1}, &error));
  begin(arguments);
  CHECK(!fold("arith.addi", VALUES(arguments[0], arguments[1]), "i32", NULL) &&
        error.code == WAVEFOLD_ERROR_INPUT);
  CHECK(!fold("arith.addi", VALUES(arguments[0], 999), "i32", NULL) && failed_with("operand #1"));
  CHECK(!fold("arith.addi", VALUES(0, arguments[0]), "i32", NULL) && failed_with("operand #0"));
  CHECK(!fold("arith.cmpi", VALUES(arguments[0], arguments[0]), "i1", NULL) && failed_with("predicate"));
  CHECK(!fold("toy.pair", NO_VALUES, "i32, i32", NULL) && failed_with("must be one type"));
  CHECK(!wavefold_builder_end_region(builder, &error) && failed_with("no region"));
  CHECK(!wavefold_builder_print(builder, NULL, &error) && failed_with("func.return"));
  finish(arguments[0], "-> i32 {\n    return %arg0 : i32\n");
}

// Values keep their numbers while the function outgrows its room, inside a region too.
static void test_growth(void) {
  enum { COUNT = 5000 };
  WavefoldValue arguments[2];
  begin(arguments);
  WavefoldValue value = arguments[0], zero = integer(0);
  CHECK(wavefold_builder_begin_region(builder, "scf.execute_region", (WavefoldDefinitions){0}, &error));
  for (int i = 0; i < COUNT; i++) {
    value = fold("arith.muli", VALUES(value, integer(i + 2)), "i32", NULL);
    CHECK(value && fold("arith.addi", VALUES(zero, value), "i32", NULL) == value);
  }
  CHECK(integer(0) == zero);
  fold("scf.yield", VALUES(value), NULL, NULL);
  CHECK(wavefold_builder_end_region(builder, &error));
  finish(fold("scf.execute_region", NO_VALUES, "i32", NULL),
         "%5000 = arith.muli %4999, %c5001_i32 : i32\n      scf.yield %5000");
}

int main(void) {
  test_folds_to_a_fixed_point();
  test_regions();
  test_errors_change_nothing();
  test_growth();
  return 0;
}

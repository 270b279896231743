// Users' rules through the C API. It runs in Inputs/.
#include <string.h>
#include <wavefold.h>

#include "tests/check.h"

static WavefoldError error;
static WavefoldDialects *dialects;

static void test_loading(void) {
  size_t shipped = wavefold_rule_count();
  WavefoldRule rule;
  CHECK((dialects = wavefold_dialects_create(&error)));
  CHECK(!wavefold_dialects_load_rules(dialects, "faults.txt", &error) && error.line == 1 &&
        error.column == 1);
  CHECK(wavefold_dialects_rule_count(dialects) == shipped);
  CHECK(wavefold_dialects_load_rules(dialects, "folds.rules", &error));
  CHECK(wavefold_dialects_rule_count(dialects) == shipped + 4 && wavefold_rule_count() == shipped);
  CHECK(wavefold_dialects_rule(dialects, shipped, &rule) && rule.is_fold);
  CHECK(!strcmp(rule.name, "arith.andi/absorb"));
  CHECK(!wavefold_dialects_load(dialects, "toy.rows", &error) && strstr(error.message, "before any rules"));
}

static void test_batch(void) {
  static const char module[] = "func.func @f(%x: i8, %y: i8) -> i8 {\n"
                               "  %0 = arith.andi %x, %y : i8\n"
                               "  %1 = arith.ori %0, %x : i8\n"
                               "  return %1 : i8\n"
                               "}\n";
  WavefoldBatch *batch = wavefold_batch_create(&(WavefoldOptions){.dialects = dialects}, &error);
  CHECK(batch && wavefold_batch_read(batch, module, strlen(module), &error));
  for (int is_enabled = 0; is_enabled < 2; is_enabled++) {
    WavefoldPipeline *pipeline = wavefold_pipeline_create_for(
        dialects, is_enabled ? "canonicalize" : "canonicalize{disable-patterns=absorb}", &error);
    CHECK(pipeline && wavefold_batch_run(batch, pipeline, &error));
    bool is_gone = !strstr(wavefold_batch_print(batch, 0, NULL, &error), "arith.ori");
    CHECK(is_gone == is_enabled);
    wavefold_pipeline_destroy(pipeline);
  }
  wavefold_batch_destroy(batch);
}

// Gives 0 if it fails.
static WavefoldValue fold(WavefoldBuilder *builder, const char *name, WavefoldValue a, WavefoldValue b) {
  WavefoldValue result = 0;
  WavefoldOp op = {name, (WavefoldValue[]){a, b}, 2, {(const char *[]){"i8"}, &result, 1}};
  return wavefold_builder_create_or_fold(builder, &op, &error) ? result : 0;
}

static void test_builder(void) {
  WavefoldValue arguments[2];
  WavefoldBuilder *builder =
      wavefold_builder_create(&(WavefoldOptions){.dialects = dialects}, "f",
                              (WavefoldDefinitions){(const char *[]){"i8", "i8"}, arguments, 2}, &error);
  CHECK(builder);
  WavefoldValue x = arguments[0], y = arguments[1];
  CHECK(fold(builder, "arith.andi", fold(builder, "arith.ori", y, x), x) == x);
  WavefoldValue kept = fold(builder, "arith.ori", fold(builder, "arith.andi", y, x), x);
  CHECK(kept && kept != x); // A pattern does not run here.
  CHECK(!fold(builder, "arith.remui", x, y) && strstr(error.message, "arith.remsi/back"));
  wavefold_builder_destroy(builder);
}

static void count_verdict(void *counts, const WavefoldRuleCheck *check) {
  ((int *)counts)[check->verdict]++;
  bool is_wrong = check->verdict == WAVEFOLD_RULE_WRONG;
  CHECK(is_wrong == (check->line > 2) && is_wrong == !!check->reason && is_wrong == !!check->counterexample);
}

static void test_checking(void) {
  int counts[WAVEFOLD_RULE_WRONG + 1] = {0};
  CHECK(wavefold_check_rules(dialects, "folds.rules", count_verdict, counts, &error));
  CHECK(counts[WAVEFOLD_RULE_HOLDS] == 2 && counts[WAVEFOLD_RULE_WRONG] == 2);
  CHECK(!wavefold_check_rules(NULL, "faults.txt", count_verdict, counts, &error) && error.line == 1);
}

int main(void) {
  test_loading();
  test_batch();
  test_builder();
  test_checking();
  wavefold_dialects_destroy(dialects);
  return 0;
}

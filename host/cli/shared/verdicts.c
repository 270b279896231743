// What --check-rules prints.
#include <inttypes.h>
#include <stdio.h>

#include "command.h"

typedef struct {
  const char *path;
  uint64_t counts[WAVEFOLD_RULE_WRONG + 1];
} Tally;

static void print_verdict(void *user, const WavefoldRuleCheck *check) {
  Tally *tally = user;
  tally->counts[check->verdict]++;
  printf("%s:%u:%u: ", tally->path, check->line, check->column);
  switch (check->verdict) {
  case WAVEFOLD_RULE_HOLDS:
    printf("%s holds on all inputs of up to %u bit%s\n", check->name, check->width,
           check->width == 1 ? "" : "s");
    break;
  case WAVEFOLD_RULE_SAMPLED:
    printf("%s holds on %" PRIu64 " sampled inputs\n", check->name, check->inputs);
    break;
  case WAVEFOLD_RULE_UNCHECKED: printf("warning: %s is not checked: %s\n", check->name, check->reason); break;
  case WAVEFOLD_RULE_WRONG:
    printf("error: %s is wrong: %s\n%s", check->name, check->reason, check->counterexample);
  }
  flush_output();
}

int check_rule_files(const char *const *paths, size_t count) {
  Tally tally = {0};
  for (size_t i = 0; i < count; i++) {
    WavefoldError error;
    if (!wavefold_check_rules(settings.options.dialects, tally.path = paths[i], print_verdict, &tally,
                              &error))
      exit_with_error_in(paths[i], &error);
  }
  printf("%" PRIu64 " checked exhaustively, %" PRIu64 " sampled, %" PRIu64 " not checked, %" PRIu64
         " wrong\n",
         tally.counts[WAVEFOLD_RULE_HOLDS], tally.counts[WAVEFOLD_RULE_SAMPLED],
         tally.counts[WAVEFOLD_RULE_UNCHECKED], tally.counts[WAVEFOLD_RULE_WRONG]);
  flush_output();
  return tally.counts[WAVEFOLD_RULE_WRONG] ? STATUS_FAILED : 0;
}

#include "tests/mpfr/trial.h"

#include <err.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { BATCH_SIZE = 20000, LINE_SIZE = 512, MOST_REPORTS = 20 };

typedef struct {
  char body[LINE_SIZE];
  const Format *format;
  bool folds;
  mpfr_t expected;
} Trial;

static Trial trials[BATCH_SIZE];
static int trial_count;
static const char *tool_path;
static FILE *input;
static Tally tally;

void start_trials(const char *tool) {
  tool_path = tool;
  for (int i = 0; i < BATCH_SIZE; i++) mpfr_init2(trials[i].expected, EXACT_BITS);
}

static FILE *temporary_file(void) {
  FILE *file = tmpfile();
  if (!file) err(2, "cannot create a temporary file");
  return file;
}

static void restart_file(FILE *file) {
  if (fseek(file, 0, SEEK_SET)) err(2, "cannot use a temporary file");
}

static FILE *run_tool(void) {
  FILE *output = temporary_file();
  restart_file(input);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
  char *arguments[] = {(char *)tool_path, "--canonicalize", NULL};
  pid_t child;
  int status;
  if (posix_spawn(&child, tool_path, &actions, NULL, arguments, environ) || waitpid(child, &status, 0) < 0 ||
      status)
    errx(2, "%s failed", tool_path);
  posix_spawn_file_actions_destroy(&actions);
  restart_file(output);
  return output;
}

static void read_constant(mpfr_t value, const Format *format, const char *text) {
  if (format && !strncmp(text, "0x", 2)) {
    mpz_t bits;
    mpz_init(bits);
    gmp_sscanf(text + 2, "%Zx", bits);
    value_of_bits(value, format, bits);
    mpz_clear(bits);
  } else if (*text == 't' || *text == 'f') {
    mpfr_set_si(value, -(*text == 't'), MPFR_RNDN);
  } else {
    int ternary = mpfr_strtofr(value, text, NULL, 10, MPFR_RNDN);
    if (format) fit_to_format(value, ternary, format);
  }
}

static bool is_same_value(mpfr_srcptr a, mpfr_srcptr b) {
  return mpfr_nan_p(a) ? mpfr_nan_p(b) : mpfr_equal_p(a, b) && !mpfr_signbit(a) == !mpfr_signbit(b);
}

// A function that has folded is a constant and a return.
static void judge(const Trial *trial, FILE *output) {
  char first[LINE_SIZE] = "", second[LINE_SIZE];
  while (!strstr(first, "func.func"))
    if (!fgets(first, LINE_SIZE, output)) errx(2, "the output lacks a function");
  if (!fgets(first, LINE_SIZE, output) || !fgets(second, LINE_SIZE, output))
    errx(2, "the output is cut short");
  const char *constant = strstr(first, "arith.constant ");
  bool folded = constant && strstr(second, "return"), is_right = folded == trial->folds;
  if (folded && is_right) {
    mpfr_t value;
    mpfr_init2(value, trial->format ? trial->format->precision : EXACT_BITS);
    read_constant(value, trial->format, constant + strlen("arith.constant "));
    is_right = is_same_value(value, trial->expected);
    mpfr_clear(value);
  }
  tally.cases++;
  tally.folds += folded;
  if (is_right || tally.failures++ >= MOST_REPORTS) return;
  mpfr_printf(trial->folds ? "%s\n  should be %Ra" : "%s\n  should stay", trial->body, trial->expected);
  printf(", and gave %s", folded ? constant : "no constant\n");
}

static void run_batch(void) {
  FILE *output = run_tool();
  for (int i = 0; i < trial_count; i++) judge(&trials[i], output);
  fclose(output);
  fclose(input);
  trial_count = 0;
}

void add_trial(const char *body, const char *type, const Format *format, mpfr_srcptr expected) {
  if (!trial_count) input = temporary_file();
  fprintf(input, "func.func @f%d() -> %s {\n%s\nreturn %%r : %s\n}\n", trial_count, type, body, type);
  Trial *trial = &trials[trial_count++];
  snprintf(trial->body, LINE_SIZE, "%s", body);
  trial->format = format;
  trial->folds = expected;
  if (expected) mpfr_set(trial->expected, expected, MPFR_RNDN);
  if (trial_count == BATCH_SIZE) run_batch();
}

Tally finish_trials(void) {
  if (trial_count) run_batch();
  Tally finished = tally;
  tally = (Tally){0};
  return finished;
}

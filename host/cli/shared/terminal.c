#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command.h"

#define SECONDS_BEFORE_BAR 0.5
#define SECONDS_BEFORE_SUMMARY 2.0

enum { BAR_WIDTH = 24, SECONDS_TO_STOP = 2 };

const char *command_name;

static bool bar_is_shown, bar_was_shown, output_is_terminal;
static volatile int caught_signal;

static void remove_bar(void) {
  if (bar_is_shown) fputs("\r\033[K", stderr);
  bar_is_shown = false;
}

void exit_with(int status, const char *format, ...) {
  char message[1024];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  for (char *at = message; *at; at++)
    if ((unsigned char)*at < ' ' || *at == 0x7F) *at = '?';
  remove_bar();
  fprintf(stderr, "%s: error: %s\n", command_name, message);
  exit(settings.is_diff ? STATUS_USAGE : status);
}

void exit_with_error_in(const char *path, const WavefoldError *error) {
  if (!error->line) exit_with(STATUS_FAILED, "%s", error->message);
  fprintf(stderr, "%s:%u:%u: error: %s\n", path, error->line, error->column, error->message);
  exit(settings.is_diff ? STATUS_USAGE : STATUS_FAILED);
}

void flush_output(void) {
  if (fflush(stdout) || ferror(stdout))
    exit_with(STATUS_FAILED, "cannot write the output: %s", strerror(errno));
}

int write_output(void *user, const char *text, size_t length) {
  if (output_is_terminal) remove_bar();
  return fwrite(text, 1, length, stdout) == length ? 0 : errno;
}

int write_explanation(void *user, const char *text, size_t length) {
  remove_bar();
  return fwrite(text, 1, length, stderr) == length ? 0 : errno;
}

static void write_diagnostic(void *user, const WavefoldDiagnostic *diagnostic) {
  remove_bar();
  fprintf(stderr, "%s%s%s", diagnostic->path ? "" : command_name, diagnostic->path ? "" : ": ",
          diagnostic->text);
}

static void draw_bar(void *user, const WavefoldSummary *so_far) {
  if (so_far->seconds < SECONDS_BEFORE_BAR) return;
  char bar[BAR_WIDTH + 1] = {0};
  for (int i = 0; i < BAR_WIDTH; i++) bar[i] = i < so_far->done * BAR_WIDTH ? '#' : '.';
  fprintf(stderr, "\r[%s] %3.0f%%  %llu done, %llu failed, %.0f s\033[K", bar, so_far->done * 100,
          (unsigned long long)so_far->modules, (unsigned long long)so_far->failures, so_far->seconds);
  bar_is_shown = bar_was_shown = true;
}

static bool write_in_handler(const char *text) { return write(STDERR_FILENO, text, strlen(text)) >= 0; }

static void die_of_signal(int unused) {
  write_in_handler(bar_is_shown ? "\n" : "");
  write_in_handler(command_name);
  write_in_handler(caught_signal == SIGINT    ? ": error: interrupted by SIGINT"
                   : caught_signal == SIGTERM ? ": error: interrupted by SIGTERM"
                                              : ": error: interrupted by SIGHUP");
  write_in_handler("; no file is left partly written\n");
  signal(caught_signal, SIG_DFL);
  raise(caught_signal);
}

// The work gets a moment to finish the files that it is writing, unless the signal comes again.
static void cancel_work(int number) {
  if (caught_signal) {
    die_of_signal(number);
    return;
  }
  caught_signal = number;
  signal(SIGALRM, die_of_signal);
  alarm(SECONDS_TO_STOP);
}

WavefoldCallbacks begin_work(void) {
  static const int cancelling[] = {SIGINT, SIGTERM, SIGHUP};
  for (size_t i = 0; i < sizeof cancelling / sizeof *cancelling; i++)
    if (signal(cancelling[i], cancel_work) == SIG_IGN) signal(cancelling[i], SIG_IGN);
  // A write that fails can then say why.
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  bool shows_progress = !settings.quiet && isatty(STDERR_FILENO);
  output_is_terminal = shows_progress && isatty(STDOUT_FILENO);
  return (WavefoldCallbacks){write_output, write_diagnostic, shows_progress ? draw_bar : NULL, NULL,
                             &caught_signal};
}

void end_work(bool finished, const WavefoldError *error) {
  remove_bar();
  if (caught_signal) die_of_signal(caught_signal);
  if (!finished) exit_with(STATUS_FAILED, "%s", error->message);
  flush_output();
}

bool wants_summary(const WavefoldSummary *summary) {
  return settings.summary ||
         (!settings.quiet &&
          (bar_was_shown || (summary->seconds > SECONDS_BEFORE_SUMMARY && summary->modules > 1)));
}

void print_timing(const WavefoldSummary *summary) {
  const struct {
    const char *name;
    double seconds;
  } phases[] = {{"read", summary->read_seconds},
                {"transfer", summary->transfer_seconds},
                {"rewrite", summary->rewrite_seconds},
                {"print", summary->print_seconds}};
  double total = 1e-12;
  for (size_t i = 0; i < sizeof phases / sizeof *phases; i++) total += phases[i].seconds;
  fprintf(stderr, "Seconds, summed over the threads:\n");
  for (size_t i = 0; i < sizeof phases / sizeof *phases; i++)
    fprintf(stderr, "  %-9s %9.4f %5.1f%%\n", phases[i].name, phases[i].seconds,
            phases[i].seconds / total * 100);
  if (summary->chunks)
    fprintf(stderr, "Large modules were done in %llu chunks.\n", (unsigned long long)summary->chunks);
  fprintf(stderr, "Elapsed:    %9.4f\n", summary->seconds);
  const WavefoldDeviceUse *use = &summary->device_use;
  if (*use->device)
    fprintf(stderr,
            "The device took %.4f s in kernels, received %" PRIu64 " bytes and returned %" PRIu64 "\n",
            use->kernel_seconds, use->bytes_to_device, use->bytes_from_device);
}

void print_device_use(const WavefoldDeviceUse *use) {
  static const char *const causes[WAVEFOLD_FALLBACK_COUNT] = {
      "too large for one wavefront", "out of room on the device", "failed on the device", "the GPU failed"};
  if (*use->device)
    fprintf(stderr, "Functions run: %" PRIu64 " on %s, %" PRIu64 " on the CPU\n", use->on_device, use->device,
            use->on_cpu);
  else if (use->on_cpu)
    fprintf(stderr, "Functions run: %" PRIu64 " on the CPU\n", use->on_cpu);
  if (use->restarts) fprintf(stderr, "Started again with more room: %" PRIu64 "\n", use->restarts);
  for (size_t i = 0; i < WAVEFOLD_FALLBACK_COUNT; i++)
    if (use->fallbacks[i])
      fprintf(stderr, "Fell back to the CPU: %" PRIu64 ", %s\n", use->fallbacks[i], causes[i]);
  if (*use->problem) fprintf(stderr, "Could not use the GPU: %s\n", use->problem);
}

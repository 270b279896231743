// What the commands share: options from a table, messages, the progress bar and signals.
#pragma once

#include <wavefold.h>

enum { STATUS_FAILED = 1, STATUS_USAGE = 2 };

// Options take effect stage by stage, since rules name the ops of dialects, and passes name rules.
enum { STAGE_MODE = -3, STAGE_DIALECTS, STAGE_RULES, STAGE_OTHERS };

// One of `flag`, `text` and `handle` says what the option does.
typedef struct Option {
  const char *name;
  const char *argument; // Its name in the help, in brackets if it is optional; NULL if there is none.
  const char *help;     // NULL hides the option.
  bool *flag;           // Takes `=true` and `=false` too.
  const char **text;
  void (*handle)(const struct Option *option, const char *value);
  int stage;
} Option;

// What every command's options set.
typedef struct {
  WavefoldOptions options;
  WavefoldShard shard;
  bool quiet, summary, timing;
  bool is_diff; // Status 1 then means a difference, so every failure has status 2.
} Settings;

extern Settings settings;
extern const char *command_name;

typedef struct {
  const char *name, *usage;
  const Option *options; // Ends with a row without a name. The shared options follow.
} Command;

// Exits on a bad option, `--help` or `--version`. Gives the index of the first argument that is no option.
int parse_options(const Command *command, int argc, char **argv);

// Exits unless all of the value is a number in the range.
uint64_t parse_count(const Option *option, const char *value, uint64_t least, uint64_t most);

_Noreturn void exit_with(int status, const char *format, ...) __attribute__((format(printf, 2, 3)));

_Noreturn void exit_with_error_in(const char *path, const WavefoldError *error);

// Prints a verdict for each rule of the files, and gives the exit status.
int check_rule_files(const char *const *paths, size_t count);

// Callbacks that write to the standard streams, and that a signal cancels.
WavefoldCallbacks begin_work(void);

// The first writes to standard output, and the second to standard error. Each gives 0, or an errno.
int write_output(void *user, const char *text, size_t length);
int write_explanation(void *user, const char *text, size_t length);

// Removes the progress bar, and ends the process as it should if the work failed or was interrupted.
void end_work(bool finished, const WavefoldError *error);

// Whether the run was long enough for a summary, or one was asked for.
bool wants_summary(const WavefoldSummary *summary);
void print_timing(const WavefoldSummary *summary);

// Says where the functions ran, and why any fell back to the CPU.
void print_device_use(const WavefoldDeviceUse *use);

// Exits with a message if what stdio holds for standard output cannot be written.
void flush_output(void);

// Tunes malloc, if the inputs look large. Call it before any work.
void prepare_heap(const char *const *inputs, size_t count);

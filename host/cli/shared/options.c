#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"

enum { MAX_OPTIONS = 96, FIRST_OPTION_CODE = 256, HELP_COLUMN = 34 };

Settings settings;

static const Command *current_command;

// Gives NULL unless the text starts with a number.
static const char *scan_count(const char *text, uint64_t *count) {
  char *end = NULL;
  errno = 0;
  *count = strtoull(text, &end, 10);
  return *text >= '0' && *text <= '9' && !errno ? end : NULL;
}

uint64_t parse_count(const Option *option, const char *value, uint64_t least, uint64_t most) {
  uint64_t count = 0;
  const char *end = scan_count(value, &count);
  if (!end || *end || count < least || count > most)
    exit_with(STATUS_USAGE, "--%s takes a number from %llu to %llu, not '%s'", option->name,
              (unsigned long long)least, (unsigned long long)most, value);
  return count;
}

static void set_device(const Option *option, const char *value) {
  static const char *const names[] = {"auto", "cpu", "gpu", "emulate32", "emulate64"};
  uint64_t gpu = 0;
  const char *end = strncmp(value, "gpu:", strlen("gpu:")) ? NULL : scan_count(value + strlen("gpu:"), &gpu);
  if (end && !*end && gpu <= UINT32_MAX) value = "gpu";
  settings.options.gpu = (uint32_t)gpu;
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    settings.options.device = (WavefoldDevice)i;
    if (!strcmp(value, names[i])) return;
  }
  exit_with(STATUS_USAGE, "--device takes auto, cpu, gpu, gpu:N, emulate32 or emulate64, not '%s'", value);
}

static void set_threads(const Option *option, const char *value) {
  settings.options.threads = (uint32_t)parse_count(option, value, 0, WAVEFOLD_MAX_THREADS);
}

static void set_mlir_version(const Option *option, const char *value) {
  settings.options.mlir_version = (uint32_t)parse_count(option, value, 19, 99);
}

static bool disables_threading;

// One element is never left out, so 0 and 1 are the same limit.
static void set_elision(const Option *option, const char *value) {
  uint64_t limit = parse_count(option, value, 0, INT64_MAX);
  settings.options.elide_elements_above = limit ? limit : 1;
}

static void set_shard(const Option *option, const char *value) {
  uint64_t index = 0, count = 0;
  const char *end = scan_count(value, &index);
  end = end && *end == '/' ? scan_count(end + 1, &count) : NULL;
  if (!end || *end || !count || count > UINT32_MAX || index > count)
    exit_with(STATUS_USAGE, "--shard takes I/N, with I from 0 to N-1 or from 1 to N, not '%s'", value);
  settings.shard = (WavefoldShard){(uint32_t)index, (uint32_t)count};
}

static void load_file(bool (*load)(WavefoldDialects *, const char *, WavefoldError *), const char *path) {
  static WavefoldDialects *dialects;
  WavefoldError error;
  if (!dialects) settings.options.dialects = dialects = wavefold_dialects_create(&error);
  if (!dialects || !load(dialects, path, &error)) exit_with_error_in(path, &error);
}

static void load_dialect(const Option *option, const char *path) { load_file(wavefold_dialects_load, path); }
static void load_rules(const Option *option, const char *path) {
  load_file(wavefold_dialects_load_rules, path);
}

static void show_version(const Option *option, const char *value) {
  printf("%s %s\n", command_name, wavefold_version());
  flush_output();
  exit(0);
}

static void show_help(const Option *option, const char *value);

static const Option shared_options[] = {
    {"device", "NAME", "auto (the default), cpu, gpu, gpu:N, emulate32 or emulate64", .handle = set_device},
    {"threads", "N", "Use at most N threads; the default is one on each core", .handle = set_threads},
    {"shard", "I/N", "Do only part I of N of the job", .handle = set_shard},
    {"dialect", "FILE", "Load a dialect manifest; may be repeated", .handle = load_dialect,
     .stage = STAGE_DIALECTS},
    {"rules", "FILE", "Load rewrite rules; may be repeated", .handle = load_rules, .stage = STAGE_RULES},
    {"strict", NULL, "Refuse an op that its dialect lacks, such as arith.adi", &settings.options.strict},
    {"mlir-version", "N", "The release of LLVM, where the text does not tell", .handle = set_mlir_version},
    {"keep-unreadable-ops", NULL, "Treat an op that fits none of its rows as unknown",
     &settings.options.keep_unreadable_ops},
    {"ignore-names", NULL, "Leave kernels' own names out of fingerprints", &settings.options.ignore_names},
    {"ignore-order", NULL, "Compare without the order of independent pure ops",
     &settings.options.ignore_order},
    {"mlir-print-op-generic", NULL, "Print in generic syntax", &settings.options.print_generic},
    {"mlir-print-debuginfo", NULL, "Keep and print locations", &settings.options.keep_locations},
    {"mlir-print-local-scope", NULL, "Write aliases out", &settings.options.print_local_scope},
    {"mlir-elide-elementsattrs-if-larger", "N", "Leave out constants of more than N elements",
     .handle = set_elision},
    {"summary", NULL, "End with a summary, however short the run", &settings.summary},
    {"quiet", NULL, "Show no progress bar, and no summary unless asked", &settings.quiet},
    {"timing", NULL, "Split the time into read, transfer, rewrite and print", &settings.timing},
    {"mlir-timing", .flag = &settings.timing},
    {"mlir-disable-threading", .flag = &disables_threading},
    {"version", NULL, "Print the version", .handle = show_version},
    {"help", NULL, "Print this help", .handle = show_help},
    {"h", .handle = show_help},
    {NULL},
};

static void list_options(const Option *options) {
  for (const Option *option = options; option->name; option++) {
    if (!option->help) continue;
    bool is_short = !option->name[1], is_optional = option->argument && *option->argument == '[';
    int width = printf("  -%s%s", is_short ? "" : "-", option->name);
    if (option->argument)
      width += printf("%s%s", is_short ? " " : is_optional ? "[=" : "=", option->argument + is_optional);
    if (width >= HELP_COLUMN) width = printf("\n") - 1;
    printf("%*s%s\n", HELP_COLUMN - width, "", option->help);
  }
}

static void show_help(const Option *option, const char *value) {
  printf("%s\nOptions take one dash or two.\n", current_command->usage);
  list_options(current_command->options);
  list_options(shared_options);
  flush_output();
  exit(0);
}

static void apply_option(const Option *option, const char *value) {
  if (option->handle) option->handle(option, value);
  if (option->text) *option->text = value;
  if (!option->flag) return;
  *option->flag = !value || !strcasecmp(value, "true") || !strcmp(value, "1");
  if (!*option->flag && strcasecmp(value, "false") != 0 && strcmp(value, "0") != 0)
    exit_with(STATUS_USAGE, "--%s takes true or false, not '%s'", option->name, value);
}

// getopt would take a prefix for the option, and so run another pass than one that we lack.
static void require_whole_name(const Option *option, const char *argument) {
  const char *name = argument + (argument[1] == '-' ? 2 : 1);
  size_t length = strcspn(name, "=");
  if (!option || strlen(option->name) != length)
    exit_with(STATUS_USAGE, "'%.*s' is not supported; --help lists the passes and options that are",
              (int)(name + length - argument), argument);
}

int parse_options(const Command *command, int argc, char **argv) {
  const Option *tables[] = {command->options, shared_options}, *rows[MAX_OPTIONS];
  struct option options[MAX_OPTIONS + 1] = {0};
  int count = 0;
  current_command = command;
  command_name = command->name;
  for (size_t i = 0; i < sizeof tables / sizeof *tables; i++)
    for (const Option *row = tables[i]; row->name && count < MAX_OPTIONS; rows[count++] = row++) {
      bool is_optional = row->flag || (row->argument && *row->argument == '[');
      options[count] = (struct option){row->name, is_optional ? optional_argument : !!row->argument, NULL,
                                       FIRST_OPTION_CODE + count};
    }
  struct {
    const Option *option;
    const char *value;
  } *given = calloc((size_t)argc, sizeof *given), *end = given;
  if (!given) exit_with(STATUS_FAILED, "out of memory");
  for (int code = 0; (code = getopt_long_only(argc, argv, ":", options, NULL)) != -1; end++) {
    int row = (code < FIRST_OPTION_CODE ? optopt : code) - FIRST_OPTION_CODE;
    bool has_separate_value = code >= FIRST_OPTION_CODE && optarg == argv[optind - 1];
    require_whole_name(row >= 0 ? rows[row] : NULL, argv[optind - 1 - has_separate_value]);
    if (code < FIRST_OPTION_CODE)
      exit_with(STATUS_USAGE, code == ':' ? "%s needs a value" : "%s: the option takes no value",
                argv[optind - 1]);
    end->option = rows[row];
    end->value = optarg;
  }
  for (int stage = STAGE_MODE; stage <= STAGE_OTHERS; stage++)
    for (ptrdiff_t i = 0; i < end - given; i++)
      if (given[i].option->stage == stage) apply_option(given[i].option, given[i].value);
  free(given);
  if (disables_threading) settings.options.threads = 1;
  return optind;
}

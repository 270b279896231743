// wavefold-opt, the stand-in for mlir-opt. docs/commands.md describes it.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shared/command.h"

enum { MAX_LISTS = 64, MAX_CHECKED_FILES = 1024, MAX_OWN_OPTIONS = 64 };

static WavefoldJob job;
static WavefoldPipeline *pipeline;
static const char *lists[MAX_LISTS], *checked_files[MAX_CHECKED_FILES];
static size_t checked_count;
static const char *ignored_value;
static bool has_pipeline_option, statistics, merge, ignored;

static void create_pipeline(const char *text, bool is_pipeline_option) {
  WavefoldError error;
  if (pipeline && (is_pipeline_option || has_pipeline_option))
    exit_with(STATUS_USAGE, "--pass-pipeline can be given only once, and not with single passes");
  has_pipeline_option = is_pipeline_option;
  if (!pipeline && !(pipeline = wavefold_pipeline_create_for(settings.options.dialects, text, &error)))
    exit_with(STATUS_USAGE, "%s", error.message);
}

static void set_pipeline(const Option *option, const char *text) { create_pipeline(text, true); }

static void add_pass(const Option *option, const char *options) {
  WavefoldError error;
  create_pipeline("", false);
  if (!wavefold_pipeline_add(pipeline, option->name, options, &error))
    exit_with(STATUS_USAGE, "%s", error.message);
}

static void set_split_marker(const Option *option, const char *marker) {
  job.split_marker = marker && *marker ? marker : "// -----";
}

static void add_list(const Option *option, const char *path) {
  if (job.list_count == MAX_LISTS)
    exit_with(STATUS_USAGE, "at most %d lists of files can be given", MAX_LISTS);
  lists[job.list_count++] = path;
}

static void add_checked_file(const Option *option, const char *path) {
  if (checked_count == MAX_CHECKED_FILES)
    exit_with(STATUS_USAGE, "at most %d files of rules can be checked at once", MAX_CHECKED_FILES);
  checked_files[checked_count++] = path;
}

static void list_rules(const Option *option, const char *value) {
  WavefoldRule rule;
  for (size_t i = 0; wavefold_dialects_rule(settings.options.dialects, i, &rule); i++)
    printf("%-7s %s\n", rule.is_fold ? "fold" : "pattern", rule.name);
  flush_output();
  exit(0);
}

static const Option other_options[] = {
    {"pass-pipeline", "TEXT", "Passes as in 'builtin.module(func.func(canonicalize,cse))'",
     .handle = set_pipeline},
    {"p", "TEXT", .handle = set_pipeline},
    {"o", "FILE", "Write to a file in place of standard output", .text = &job.output_file},
    {"output-dir", "FOLDER", "Write one file for each input, mirroring folders", .text = &job.output_dir},
    {"skip-unchanged", NULL, "With --output-dir, reuse the results of unchanged files", &job.skip_unchanged},
    {"in-place", NULL, "Replace each file that changes and has no failure", &job.in_place},
    {"check", NULL, "Write nothing, and exit 1 if a file would change", &job.check},
    {"files-from", "FILE", "Also read the inputs named in FILE, one on each line", .handle = add_list},
    {"split-input-file", "[MARKER]", "Treat the parts between '// -----' as separate modules",
     .handle = set_split_marker},
    {"output-split-marker", "MARKER", "What separates the modules of an output", .text = &job.output_marker},
    {"dedup", NULL, "Write only the first of each class of equal modules", &job.dedup},
    {"report", "FILE", "Write a line of JSON for each module", .text = &job.report},
    {"merge-reports", NULL, "The inputs are shards' reports, to join into --report", &merge},
    {"diff", NULL, "Show how two inputs differ after the passes, and exit as diff does", &settings.is_diff,
     .stage = STAGE_MODE},
    {"trace", NULL, "Print each rewrite with its line and its rule", &job.explain.trace},
    {"mlir-print-ir-before-all", NULL, "Print the module before each pass", &job.explain.print_before_all},
    {"mlir-print-ir-after-all", NULL, "Print the module after each pass", &job.explain.print_after_all},
    {"list-rules", NULL, "Print the rules", .handle = list_rules},
    {"check-rules", "FILE", "Try rules on integers, and exit 1 if one is wrong; may be repeated",
     .handle = add_checked_file},
    {"statistics", NULL, "Count how often each rule fires", &statistics},
    {"mlir-pass-statistics", .flag = &statistics},
    {"allow-unregistered-dialect", NULL, "Accepted; unknown ops are always allowed", &ignored},
    {"verify-each", .flag = &ignored},
    {"mlir-print-assume-verified", .flag = &ignored},
    {"verify-roundtrip", .flag = &ignored},
    {"mlir-very-unsafe-disable-verifier-on-parsing", .flag = &ignored},
    {"mlir-print-ir-module-scope", .flag = &ignored},
    {"mlir-print-op-on-diagnostic", .flag = &ignored},
    {"mlir-print-stacktrace-on-diagnostic", .flag = &ignored},
    {"mlir-pass-pipeline-local-reproducer", .flag = &ignored},
    {"color", .flag = &ignored},
    {"mlir-timing-display", "STYLE", .text = &ignored_value},
    {"mlir-pass-statistics-display", "STYLE", .text = &ignored_value},
    {NULL},
};

static int parse_command_line(int argc, char **argv) {
  static Option options[MAX_OWN_OPTIONS];
  static const Command command = {
      "wavefold-opt",
      "Usage: wavefold-opt [PASS | OPTION]... [FILE | FOLDER]...\n"
      "Rewrites MLIR as mlir-opt does. Passes run in the order given. With no input,\n"
      "or '-', it reads standard input.\n",
      options};
  size_t count = 0, most = MAX_OWN_OPTIONS - sizeof other_options / sizeof *other_options;
  for (const WavefoldPass *pass = NULL; count < most && (pass = wavefold_pass(count)); count++)
    options[count] = (Option){pass->name, "[OPTIONS]", pass->summary, .handle = add_pass};
  memcpy(options + count, other_options, sizeof other_options);
  return parse_options(&command, argc, argv);
}

static const char *plural(uint64_t count) { return count == 1 ? "" : "s"; }

static void print_summary(const WavefoldSummary *summary) {
  fprintf(stderr, "%" PRIu64 " module%s in %" PRIu64 " file%s, %" PRIu64 " failure%s", summary->modules,
          plural(summary->modules), summary->files, plural(summary->files), summary->failures,
          plural(summary->failures));
  if (job.dedup || summary->duplicates)
    fprintf(stderr, ", %" PRIu64 " duplicate%s", summary->duplicates, plural(summary->duplicates));
  if (job.skip_unchanged)
    fprintf(stderr, ", %" PRIu64 " file%s skipped", summary->skipped_files, plural(summary->skipped_files));
  if (job.in_place || job.check)
    fprintf(stderr, ", %" PRIu64 " file%s %s", summary->changed_files, plural(summary->changed_files),
            job.check ? "would change" : "changed");
  fprintf(stderr, "\n%" PRIu64 " ops before, %" PRIu64 " after, in %.2f s\n", summary->ops_before,
          summary->ops_after, summary->seconds);
  for (size_t i = 0; i < WAVEFOLD_UNKNOWN_OPS && summary->unknown_ops[i].count; i++)
    fprintf(stderr, "%s%s (%" PRIu64 ")", i ? ", " : "Commonest unknown ops: ", summary->unknown_ops[i].name,
            summary->unknown_ops[i].count);
  if (summary->unknown_ops[0].count) fputc('\n', stderr);
}

// The commonest first. Uses up the counts.
static void print_statistics(uint64_t *counts) {
  fprintf(stderr, "Rules that fired:\n");
  for (;;) {
    size_t most = 0;
    WavefoldRule rule;
    for (size_t i = 0; i < wavefold_dialects_rule_count(settings.options.dialects); i++)
      if (counts[i] > counts[most]) most = i;
    if (!counts[most] || !wavefold_dialects_rule(settings.options.dialects, most, &rule)) return;
    fprintf(stderr, "%10" PRIu64 " %s\n", counts[most], rule.name);
    counts[most] = 0;
  }
}

static int compare_files(char *const *paths, int count) {
  if (count != 2 || job.list_count || (!strcmp(paths[0], "-") && !strcmp(paths[1], "-")))
    exit_with(STATUS_USAGE, "--diff takes two files, of which one may be '-'");
  if (job.output_file || job.output_dir || job.in_place || job.check || job.report || job.dedup ||
      job.split_marker || merge || statistics || job.explain.trace || job.explain.print_before_all ||
      job.explain.print_after_all)
    exit_with(STATUS_USAGE, "--diff compares two whole modules and writes nothing else, so it takes no "
                            "options for outputs, reports, traces or split files");
  WavefoldInquiry inquiry = {settings.options, pipeline, write_output};
  WavefoldError error;
  bool differ = false;
  size_t failed = 0;
  if (!wavefold_diff(&inquiry, (WavefoldSource[]){{paths[0]}, {paths[1]}}, &differ, &failed, &error))
    exit_with_error_in(failed ? paths[1] : paths[0], &error);
  flush_output();
  return differ;
}

int main(int argc, char **argv) {
  static const char *const standard_input[] = {"-"};
  int first = parse_command_line(argc, argv);
  bool has_inputs = first < argc || job.list_count;
  if (checked_count && (has_inputs || pipeline))
    exit_with(STATUS_USAGE,
              "--check-rules takes no inputs and no passes; give it once for each file of rules");
  if (checked_count) return check_rule_files(checked_files, checked_count);
  if (settings.is_diff) return compare_files(argv + first, argc - first);
  job.explanation = write_explanation;
  job.inputs = has_inputs ? (const char *const *)argv + first : standard_input;
  job.input_count = has_inputs ? (size_t)(argc - first) : 1;
  job.lists = lists;
  job.pipeline = pipeline;
  job.options = settings.options;
  job.shard = settings.shard;
  if (job.output_file && !strcmp(job.output_file, "-")) job.output_file = NULL;
  if (job.report && !strcmp(job.report, "-")) job.report = "/dev/stdout";
  if (statistics && !(job.rule_counts = calloc(wavefold_dialects_rule_count(settings.options.dialects),
                                               sizeof *job.rule_counts)))
    exit_with(STATUS_FAILED, "out of memory");

  WavefoldSummary summary;
  WavefoldError error;
  prepare_heap(job.inputs, job.input_count);
  job.callbacks = begin_work();
  end_work((merge ? wavefold_merge_reports : wavefold_run_job)(&job, &summary, &error), &error);
  if (statistics) print_statistics(job.rule_counts);
  if (settings.timing) print_timing(&summary);
  if (wants_summary(&summary)) print_summary(&summary);
  if (settings.timing || wants_summary(&summary)) print_device_use(&summary.device_use);
  return (summary.failures && !merge) || (job.check && summary.changed_files) ? STATUS_FAILED : 0;
}

// wavefold-opt
#include <getopt.h>
#include <stdio.h>
#include <sys/stat.h>

#include "host/driver/batch.h"
#include "host/driver/rules.h"
#include "host/print/printer.h"
#include "host/read/reader.h"

static Pass passes[MAX_PASSES];
static Pipeline pipeline = {passes, 0, 0, 0};
static BatchTotals totals;
static BatchOptions batch = {.pipeline = &pipeline, .threads = 1, .totals = &totals};
static ReadOptions reading;
static PrintOptions printing;
static Context *context;
static Module module;
static Buffer input, output;
static Text chunk;
static bool split, failed;

static void add_pass(PassKind kind) {
  bool enabled[MAX_RULES];
  for (uint32_t i = 1; i < rule_limit(); i++) enabled[i] = kind == PASS_CANONICALIZE || rule_row(i)->is_fold;
  Pass *pass = &passes[pipeline.pass_count++];
  pass->kind = kind;
  pass->region_simplify = SIMPLIFY_NORMAL;
  schedule_rules(&pass->schedule, enabled);
}

static void process_chunk(void *unused) {
  read_module(context, chunk, &reading, &module);
  if (pipeline.pass_count) rewrite_modules(context, (Module *[]){&module}, 1, &batch);
  static Buffer message;
  message.length = 0;
  for (uint32_t i = 0; i < module.unit_count; i++)
    if (describe_unit_failure(&context->pool, &module.units[i].report, &message))
      fail(FAILURE_FAULT, chunk.at + module.units[i].position, "%s", message.at);
  print_module(context, &module, &printing, &output);
}

static void process_file(const char *path) {
  FILE *file = strcmp(path, "-") ? fopen(path, "rb") : stdin;
  if (!file) exit((perror(path), 1));
  input.length = 0;
  for (size_t got = 1; got; input.length += got)
    got = fread(buffer_reserve(&input, 1 << 20), 1, 1 << 20, file);
  fclose(file);
  input.at[input.length] = 0;
  for (char *at = input.at, *end = NULL; at; at = end ? end + 8 : NULL) {
    end = split ? strstr(at, "// -----") : NULL;
    if (end) *end = 0;
    chunk = text_span(at, (size_t)((end ? end : input.at + input.length) - at));
    size_t start = output.length;
    Failure failure;
    if (!attempt(process_chunk, NULL, &failure)) {
      const char *where = failure.at ? failure.at : at, *line = input.at;
      int number = 1;
      for (const char *c = input.at; c < where; c++)
        if (*c == '\n') number++, line = c + 1;
      fprintf(stderr, "%s:%d:%d: error: %s\n%.*s\n", path, number, (int)(where - line + 1), failure.message,
              (int)strcspn(line, "\n"), line);
      failed = true;
      output.length = start;
    }
    if (end) buffer_append_string(&output, "// -----\n");
  }
}

int main(int argc, char **argv) {
  static const struct option options[] = {{"canonicalize", 0, 0, 'c'},
                                          {"cse", 0, 0, 'e'},
                                          {"single-fold", 0, 0, 'f'},
                                          {"split-input-file", 0, 0, 's'},
                                          {"allow-unregistered-dialect", 0, 0, 'a'},
                                          {"mlir-print-op-generic", 0, 0, 'g'},
                                          {"mlir-print-debuginfo", 0, 0, 'l'},
                                          {"rocdl-fuse-waits", 0, 0, 'w'},
                                          {"device", 1, 0, 'd'},
                                          {0}};
  for (int option = 0; (option = getopt_long_only(argc, argv, "", options, NULL)) != -1;) switch (option) {
    case 'c': add_pass(PASS_CANONICALIZE); break;
    case 'e': add_pass(PASS_CSE); break;
    case 'f': add_pass(PASS_SINGLE_FOLD); break;
    case 'w': add_pass(PASS_FUSE_WAITS); break;
    case 's': split = true; break;
    case 'g': printing.generic = true; break;
    case 'l': reading.keep_locations = printing.locations = true; break;
    case 'd':
      batch.device = !strcmp(optarg, "emulate32")   ? DEVICE_EMULATE32
                     : !strcmp(optarg, "emulate64") ? DEVICE_EMULATE64
                                                    : DEVICE_CPU;
      break;
    case 'a': break;
    default: return 2;
    }
  context = create_context();
  do {
    output.length = 0;
    process_file(optind < argc ? argv[optind] : "-");
    fwrite(output.at, 1, output.length, stdout);
  } while (++optind < argc);
  return failed;
}

// Runs jobs in which the first allocation fails, then the second, and so on, and the same for writes. Each
// must name the cause, and leave every file either as it was or whole. The sanitizers add that nothing leaks.
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <jansson.h>
#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wavefold.h>

#include "tests/check.h"

// The call of this number fails. Zero or less for none.
static volatile long allocations_left, writes_left;
static volatile bool lacks_unnamed_files;

static bool is_due(volatile long *left, int error) {
  if (*left <= 0 || --*left) return false;
  errno = error;
  return true;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap gives these names.
#define WRAP_ALLOCATOR(name, parameters, arguments) \
  void *__real_##name parameters; \
  __attribute__((used)) void *__wrap_##name parameters { \
    return is_due(&allocations_left, ENOMEM) ? NULL : __real_##name arguments; \
  }
WRAP_ALLOCATOR(malloc, (size_t size), (size))
WRAP_ALLOCATOR(calloc, (size_t count, size_t size), (count, size))
WRAP_ALLOCATOR(realloc, (void *block, size_t size), (block, size))
WRAP_ALLOCATOR(aligned_alloc, (size_t alignment, size_t size), (alignment, size))

// Writes are short, as on a disk that is nearly full.
ssize_t __real_write(int descriptor, const void *bytes, size_t size);
__attribute__((used)) ssize_t __wrap_write(int descriptor, const void *bytes, size_t size) {
  return is_due(&writes_left, ENOSPC) ? -1 : __real_write(descriptor, bytes, size < 100 ? size : 100);
}

int __real_open(const char *path, int flags, ...);
__attribute__((used)) int __wrap_open(const char *path, int flags, ...) {
  if (!lacks_unnamed_files || (flags & O_TMPFILE) != O_TMPFILE) return __real_open(path, flags, 0666);
  errno = EOPNOTSUPP;
  return -1;
}

static void allocate_json_likewise(void) { json_set_alloc_funcs(__wrap_malloc, free); }
// NOLINTEND(bugprone-reserved-identifier)

#define EMPTY(name) "func.func @" #name "() {\n  return\n}\n"
#define EMPTY_AFTER(name) "  func.func @" #name "() {\n    return\n  }\n"

static const char before[] = EMPTY(a) EMPTY(b) EMPTY(c) EMPTY(d)
    EMPTY(e) "func.func @f(%x: i8) -> i8 {\n  %0 = arith.constant 0 : i8\n  \"my.op\"() : () -> ()\n"
             "  %1 = arith.addi %x, %0 : i8\n  return %1 : i8\n}\n";
static const char after[] = "module {\n" EMPTY_AFTER(a) EMPTY_AFTER(b) EMPTY_AFTER(c) EMPTY_AFTER(d)
    EMPTY_AFTER(e) "  func.func @f(%arg0: i8) -> i8 {\n    \"my.op\"() : () -> ()\n"
                   "    return %arg0 : i8\n  }\n}\n\n";

static int check_and_remove(const char *path, const struct stat *status, int kind, struct FTW *place) {
  char text[4096] = {0};
  FILE *file = kind == FTW_F ? fopen(path, "r") : NULL;
  if (!file) return place->level ? rmdir(path) : 0;
  size_t length = fread(text, 1, sizeof text - 1, file);
  fclose(file);
  if (!strcmp(path, "./report")) {
    const char *last = strstr(text, "in/b.mlir");
    CHECK(last && strchr(last, '\n') == text + length - 1);
  } else {
    CHECK(strstr(path, ".mlir") && (!strcmp(text, after) || (!strcmp(text, before) && strstr(path, "in/"))));
  }
  return unlink(path);
}

static void write_inputs(void) {
  CHECK(!mkdir("in", 0777));
  for (int i = 0; i < 2; i++) {
    FILE *file = fopen(i ? "in/b.mlir" : "in/a.mlir", "w");
    CHECK(file && fputs(before, file) >= 0 && !fclose(file));
  }
}

typedef struct {
  const char *cause;
  bool is_named;
} Expectation;

static void look_for_cause(void *user, const WavefoldDiagnostic *diagnostic) {
  Expectation *expectation = user;
  expectation->is_named |= strstr(diagnostic->message, expectation->cause) != NULL;
}

static void fail_each_call(WavefoldJob job, volatile long *left, const char *cause) {
  long failed_jobs = 0;
  for (long call = 1, unreached = 0; !unreached; call++) {
    Expectation expectation = {cause};
    WavefoldSummary summary;
    WavefoldError error;
    job.callbacks = (WavefoldCallbacks){.diagnostic = look_for_cause, .user = &expectation};
    write_inputs();
    *left = call;
    bool finished = wavefold_run_job(&job, &summary, &error);
    unreached = *left;
    *left = 0;
    failed_jobs += !finished || summary.failures;
    CHECK(finished ? !summary.failures || expectation.is_named : strstr(error.message, cause) != NULL);
    CHECK(!unreached || (finished && !summary.failures));
    CHECK(!access("in/a.mlir", F_OK) && !access("in/b.mlir", F_OK));
    CHECK(!nftw(".", check_and_remove, 8, FTW_DEPTH));
  }
  CHECK(failed_jobs > 2);
}

int main(void) {
  // Replacing files in place waits for the disk each time.
  char in_memory[] = "/dev/shm/wavefold-XXXXXX", on_disk[] = "/tmp/wavefold-XXXXXX";
  const char *folder = mkdtemp(in_memory) ? in_memory : mkdtemp(on_disk);
  CHECK(folder && !chdir(folder));
  allocate_json_likewise();
  CHECK(!setenv("WAVEFOLD_CHUNK_BYTES", "16", 1));
  WavefoldPipeline *pipeline = wavefold_pipeline_create("canonicalize,cse", NULL);
  WavefoldJob job = {.options = {WAVEFOLD_DEVICE_CPU, 1, .ignore_names = true},
                     .pipeline = pipeline,
                     .inputs = (const char *[]){"in"},
                     .input_count = 1,
                     .report = "report"};
  for (int variant = 0; variant < 4; variant++) {
    lacks_unnamed_files = variant / 2;
    job.in_place = variant % 2;
    job.dedup = !job.in_place;
    job.output_dir = job.in_place ? NULL : "out/deep";
    // With more threads than files, the modules are cut into chunks, but they are too small to start any.
    job.options.threads = lacks_unnamed_files ? 3 : 1;
    fail_each_call(job, &allocations_left, "out of memory");
    fail_each_call(job, &writes_left, strerror(ENOSPC));
  }
  wavefold_pipeline_destroy(pipeline);
  return rmdir(folder);
}

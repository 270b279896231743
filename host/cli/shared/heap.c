// A job of a few megabytes would spend a fifth of its time on page faults. A command has the heap to itself,
// so it may put the start of that on huge pages, which the library may not.
#include <malloc.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "host/cli/shared/command.h"

enum {
  HUGE_PAGE = 2 << 20,
  LEAST_INPUT_BYTES = 256 << 10, // Less does not fill one.
  HEAP_BYTES = 48 << 20,         // Enough for the tables and buffers of one thread.
  USUAL_TOP_PAD = 128 << 10,
  LARGEST_HEAP_BLOCK = 32 << 20, // The most that glibc allows.
};

static bool may_be_large(const char *path) {
  struct stat status;
  return !stat(path, &status) && (S_ISDIR(status.st_mode) || status.st_size >= LEAST_INPUT_BYTES);
}

void prepare_heap(const char *const *inputs, size_t count) {
  enum { MANY_INPUTS = 8 };
  bool is_large = count >= MANY_INPUTS;
  for (size_t i = 0; i < count && !is_large; i++) is_large = may_be_large(inputs[i]);
  static void *volatile lead;
  if (!is_large || lead || !mallopt(M_MMAP_THRESHOLD, LARGEST_HEAP_BLOCK) ||
      !mallopt(M_TRIM_THRESHOLD, HEAP_BYTES + HEAP_BYTES / 2) || !mallopt(M_TOP_PAD, HEAP_BYTES))
    return;
  // The heap grows in one step, since a range in which malloc has written a header gets no huge page.
  char *first = malloc(2 * USUAL_TOP_PAD);
  mallopt(M_TOP_PAD, USUAL_TOP_PAD);
  size_t skipped = 2 * USUAL_TOP_PAD + -((uintptr_t)first + 2 * USUAL_TOP_PAD) % HUGE_PAGE;
  if (first) madvise(first + skipped, HEAP_BYTES - HUGE_PAGE, MADV_HUGEPAGE);
  free(first);
  // What lies before the first huge page is taken for good, so that nothing else gets it.
  lead = malloc(skipped);
}

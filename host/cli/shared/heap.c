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
  HEAP_BLOCK = 24 << 20,         // Twice this is enough for the tables and buffers of one thread.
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
  if (!is_large || !mallopt(M_MMAP_THRESHOLD, LARGEST_HEAP_BLOCK) ||
      !mallopt(M_TRIM_THRESHOLD, 3 * HEAP_BLOCK))
    return;
  char *first = malloc(HEAP_BLOCK), *second = malloc(HEAP_BLOCK);
  size_t skipped = -(uintptr_t)first % HUGE_PAGE;
  if (first && (uintptr_t)second > (uintptr_t)first)
    madvise(first + skipped, 2 * HEAP_BLOCK - HUGE_PAGE, MADV_HUGEPAGE);
  free(second);
  free(first);
  // What lies before the first huge page is taken for good, so that nothing else gets it.
  static void *volatile lead;
  if (!lead) lead = malloc(skipped);
}

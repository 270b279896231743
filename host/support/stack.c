#include "host/support/stack.h"

#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

enum { NEEDED_BYTES = 3 << 20, OWN_STACK_BYTES = 8 << 20 };

static _Thread_local struct {
  uintptr_t bottom, top; // Of the thread's own stack, once they are known.
  void (*work)(void *);  // makecontext can pass only integers.
  void *argument;
} this_thread;

static void measure_stack(uintptr_t frame) {
  pthread_attr_t attributes;
  struct rlimit limit;
  void *bottom = NULL;
  size_t size = 0;
  // For the main thread pthread_getattr_np reads a file in /proc, which would slow every start. Arguments and
  // the environment may take a quarter of that stack.
  if (syscall(SYS_gettid) == getpid() && !getrlimit(RLIMIT_STACK, &limit)) {
    this_thread.top = frame + OWN_STACK_BYTES;
    this_thread.bottom =
        frame - (limit.rlim_cur < OWN_STACK_BYTES ? limit.rlim_cur : OWN_STACK_BYTES) / 4 * 3;
    return;
  }
  if (!pthread_getattr_np(pthread_self(), &attributes)) {
    pthread_attr_getstack(&attributes, &bottom, &size);
    pthread_attr_destroy(&attributes);
  }
  this_thread.bottom = (uintptr_t)bottom;
  this_thread.top = (uintptr_t)bottom + size + 1;
}

bool has_deep_stack(void) {
  uintptr_t frame = (uintptr_t)__builtin_frame_address(0);
  if (!this_thread.top) measure_stack(frame);
  return frame >= this_thread.bottom + NEEDED_BYTES && frame < this_thread.top;
}

static void start_work(void) { this_thread.work(this_thread.argument); }

bool run_on_deep_stack(void (*work)(void *), void *argument) {
  ucontext_t caller, worker;
  if (getcontext(&worker)) return false;
  void *stack = malloc(OWN_STACK_BYTES);
  if (!stack) return false;
  worker.uc_stack = (stack_t){.ss_sp = stack, .ss_size = OWN_STACK_BYTES};
  worker.uc_link = &caller;
  this_thread.work = work;
  this_thread.argument = argument;
  makecontext(&worker, start_work, 0);
  bool has_run = !swapcontext(&caller, &worker);
  free(stack);
  return has_run;
}

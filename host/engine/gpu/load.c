// Each GPU back end is a shared library, so that one binary starts at once and runs without a GPU runtime.
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host/engine/gpu/gpu.h"

enum { MOST_TRIAL_SECONDS = 20 };

typedef struct {
  Gpu gpu;
  bool was_tried;
  char reasons[400];
} Attempt;

static Attempt attempts[MAX_GPUS];
static int abort_pipe; // In the child process of a trial.

static void report_abort(int number) { _exit(write(abort_pipe, "", 1) < 0); }

// A runtime that has begun to abort cannot be stopped, so it is first started in a child process. Only an
// abort counts: if this process already uses the runtime, its child may fail in any other way.
static bool start_aborts(const DeviceBackend *backend, uint32_t number) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC | O_NONBLOCK) != 0) return false;
  pid_t child = fork();
  if (!child) {
    abort_pipe = ends[1];
    signal(SIGABRT, report_abort);
    signal(SIGALRM, SIG_DFL);
    alarm(MOST_TRIAL_SECONDS);
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    backend->start(number, &(DeviceInfo){0});
    _exit(0);
  }
  while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR) continue;
  char byte = 0;
  bool aborted = read(ends[0], &byte, 1) == 1;
  close(ends[0]);
  close(ends[1]);
  return aborted;
}

static const char *start_backend(const char *path, Gpu *gpu) {
  void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  const DeviceBackend *(*entry)(void) =
      library ? (const DeviceBackend *(*)(void))dlsym(library, BACKEND_ENTRY) : NULL;
  if (!entry) return dlerror();
  const DeviceBackend *backend = entry();
  if (backend->signature != BACKEND_SIGNATURE) return "it is from another build";
  if (backend->cause_of_abort && start_aborts(backend, gpu->number)) return backend->cause_of_abort;
  const char *problem = backend->start(gpu->number, &gpu->info);
  if (problem) return problem;
  gpu->backend = backend;
  snprintf(gpu->label, sizeof gpu->label, "gpu:%u (%s)", gpu->number, gpu->info.name);
  return NULL;
}

static bool try_backend(Attempt *attempt, const char *name, const char *path) {
  const char *problem = start_backend(path, &attempt->gpu);
  size_t length = strlen(attempt->reasons);
  if (problem)
    snprintf(attempt->reasons + length, sizeof attempt->reasons - length, "%s%s back end: %s",
             length ? "; " : "", name, problem);
  return !problem;
}

// The file that holds this code: the shared library, or else the command.
static bool find_own_folder(char path[static PATH_MAX]) {
  Dl_info info;
  bool is_library = dladdr(attempts, &info) && strstr(info.dli_fname, ".so");
  if (!realpath(is_library ? info.dli_fname : "/proc/self/exe", path)) return false;
  *strrchr(path, '/') = 0;
  return true;
}

static void load_first_backend(Attempt *attempt) {
  static const char *const vendors[] = {"nvidia", "amd"};
  // The last is for the library of a wheel, which lies in PREFIX/lib/python3.N/site-packages/wavefold.
  static const char *const folders[] = {"wavefold", "../lib/wavefold", "../" WAVEFOLD_LIBDIR "/wavefold",
                                        "../../../../lib/wavefold"};
  const char *chosen = getenv("WAVEFOLD_GPU_BACKEND");
  char own[PATH_MAX], path[PATH_MAX + 128];
  if (chosen) {
    try_backend(attempt, "the chosen", chosen);
    return;
  }
  for (size_t vendor = 0; vendor < COUNT_OF(vendors) && find_own_folder(own); vendor++)
    for (size_t folder = 0; folder < COUNT_OF(folders); folder++) {
      snprintf(path, sizeof path, "%s/%s/backend-%s.so", own, folders[folder], vendors[vendor]);
      if (access(path, F_OK) != 0) continue;
      if (try_backend(attempt, vendors[vendor], path)) return;
      break;
    }
}

const Gpu *load_gpu(uint32_t number, const char **reason) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  if (number >= MAX_GPUS) {
    if (reason) *reason = "there is no GPU of that number";
    return NULL;
  }
  Attempt *attempt = &attempts[number];
  pthread_mutex_lock(&lock);
  if (!attempt->was_tried) {
    attempt->was_tried = true;
    attempt->gpu.number = number;
    load_first_backend(attempt);
  }
  pthread_mutex_unlock(&lock);
  if (reason) *reason = *attempt->reasons ? attempt->reasons : "this build has no GPU back end";
  return attempt->gpu.backend ? &attempt->gpu : NULL;
}

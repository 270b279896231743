// Each GPU back end is a shared library, so that one binary starts at once and runs without a GPU runtime.
#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#include "host/engine/gpu.h"

static const DeviceBackend *loaded;
static char reasons[400];

static bool try_backend(const char *name, const char *path) {
  void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  const DeviceBackend *(*entry)(void) =
      library ? (const DeviceBackend *(*)(void))dlsym(library, BACKEND_ENTRY) : NULL;
  const char *problem = !entry                                    ? dlerror()
                        : entry()->signature != BACKEND_SIGNATURE ? "it is from another build"
                                                                  : entry()->open();
  if (!problem && entry) loaded = entry();
  size_t length = strlen(reasons);
  if (problem)
    snprintf(reasons + length, sizeof reasons - length, "%s%s back end: %s", length ? "; " : "", name,
             problem);
  return loaded;
}

// The file that holds this code: the shared library, or else the command.
static bool find_own_folder(char path[static PATH_MAX]) {
  Dl_info info;
  bool is_library = dladdr(&loaded, &info) && strstr(info.dli_fname, ".so");
  if (!realpath(is_library ? info.dli_fname : "/proc/self/exe", path)) return false;
  *strrchr(path, '/') = 0;
  return true;
}

static void load_first_backend(void) {
  static const char *const vendors[] = {"nvidia", "amd"}, *const folders[] = {"wavefold", "../lib/wavefold",
                                                                              "../" WAVEFOLD_LIBDIR
                                                                              "/wavefold"};
  const char *chosen = getenv("WAVEFOLD_GPU_BACKEND");
  char own[PATH_MAX], path[PATH_MAX + 128];
  if (chosen) {
    try_backend("the chosen", chosen);
    return;
  }
  for (size_t vendor = 0; vendor < COUNT_OF(vendors) && find_own_folder(own); vendor++)
    for (size_t folder = 0; folder < COUNT_OF(folders); folder++) {
      snprintf(path, sizeof path, "%s/%s/backend-%s.so", own, folders[folder], vendors[vendor]);
      if (access(path, F_OK) != 0) continue;
      if (try_backend(vendors[vendor], path)) return;
      break;
    }
}

const DeviceBackend *load_gpu(const char **reason) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load_first_backend);
  if (reason) *reason = *reasons ? reasons : "this build has no GPU back end";
  return loaded;
}

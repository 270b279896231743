// The output folder. Each kernel starts with a comment that states its parameters, which is also how a later
// sweep tells whether the number in its name still means the same.
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "host/sweep/sweep.h"

const char *kernel_path(Sweep *sweep, uint32_t candidate) {
  sweep->name.length = 0;
  buffer_format(&sweep->name, "%s/%u.mlir", sweep->job->output_dir, candidate);
  return sweep->name.at;
}

void append_kernel_heading(Buffer *out, const Space *space, uint32_t candidate) {
  buffer_format(out, "// candidate %u: ", candidate);
  append_parameters(out, space, candidate);
  buffer_append_char(out, '\n');
}

void write_kernel_file(Sweep *sweep, uint32_t candidate, Text text) {
  WholeFile file = {0};
  const char *path = kernel_path(sweep, candidate);
  int error = open_whole_file(&file, path, WRITE_MIRRORED);
  if (!error) error = write_all(file.descriptor, text.at, text.length);
  if (!error) error = publish_whole_file(&file);
  discard_whole_file(&file);
  require_written(error, path);
}

void remove_kernel_file(Sweep *sweep, uint32_t candidate) {
  if (unlink(kernel_path(sweep, candidate)) != 0 && errno != ENOENT)
    fail(FAILURE_SYSTEM, NULL, "cannot remove %s: %s", sweep->name.at, strerror(errno));
}

typedef struct {
  Sweep *sweep;
  DIR *folder;
  List numbers;
} Listing;

static void list_numbers(void *argument) {
  enum { MOST_DIGITS = 9 };
  Listing *listing = argument;
  for (const struct dirent *entry = NULL; (entry = readdir(listing->folder));) {
    const char *name = entry->d_name;
    size_t digits = strspn(name, "0123456789");
    if (!digits || digits > MOST_DIGITS || (*name == '0' && digits > 1) ||
        strcmp(name + digits, ".mlir") != 0)
      continue;
    uint32_t number = (uint32_t)strtoul(name, NULL, 10);
    if (number % listing->sweep->step == listing->sweep->first)
      list_add(&listing->sweep->lists, &listing->numbers, number);
  }
}

// Only those of this shard, since the others may be running.
static Span list_kernels(Sweep *sweep) {
  Listing listing = {sweep, opendir(sweep->job->output_dir)};
  Failure failure;
  if (!listing.folder) return span(NULL, 0);
  bool done = attempt(list_numbers, &listing, &failure);
  closedir(listing.folder);
  if (!done) fail_again(&failure);
  return list_span(listing.numbers);
}

static bool states_its_parameters(Sweep *sweep, uint32_t candidate) {
  Buffer *heading = &sweep->scratch;
  if (candidate >= sweep->space.candidate_count) return false;
  heading->length = 0;
  append_kernel_heading(heading, &sweep->space, candidate);
  char *found = buffer_reserve(heading, heading->length);
  int descriptor = open(kernel_path(sweep, candidate), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) return false;
  ssize_t length = read(descriptor, found, heading->length);
  close(descriptor);
  return length == (ssize_t)heading->length && !memcmp(found, heading->at, heading->length);
}

void check_output_folder(Sweep *sweep) {
  Span kernels = sweep->job->overwrite ? span(NULL, 0) : list_kernels(sweep);
  for (uint32_t i = 0; i < kernels.count; i++)
    if (!states_its_parameters(sweep, kernels.at[i]))
      fail(FAILURE_INPUT, NULL,
           "%s is not candidate %u of this sweep; name another folder, or give --overwrite to remove the "
           "kernels "
           "that are there",
           kernel_path(sweep, kernels.at[i]), kernels.at[i]);
}

// What an earlier run left would pass for survivors of this one.
void tidy_output_folder(Sweep *sweep) {
  Span kernels = list_kernels(sweep);
  bool has_others = false;
  for (uint32_t i = 0; i < kernels.count; i++) {
    uint32_t candidate = kernels.at[i];
    if (candidate < sweep->space.candidate_count &&
        standing_at(sweep, candidate / sweep->step).fate == WAVEFOLD_KEPT)
      continue;
    if (sweep->job->overwrite) remove_kernel_file(sweep, candidate);
    has_others = !sweep->job->overwrite;
  }
  if (has_others)
    send_sweep_message(
        sweep, WAVEFOLD_SEVERITY_WARNING, sweep->job->output_dir,
        "the folder also holds kernels that are not survivors of this sweep; --overwrite removes them");
}

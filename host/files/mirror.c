// Checks, before any work starts, that an output folder can take the outputs without loss.
#include <limits.h>

#include "host/files/inputs.h"
#include "host/support/failure.h"

typedef struct {
  FileIdentity identity;
  uint32_t folder;
} HeldFolder;

typedef struct {
  const Inputs *inputs;
  const char *output_dir;
  Buffer path, other_path;
  HeldFolder *held; // The folders that hold inputs, sorted.
  size_t held_count;
  uint32_t *order; // The files, by their outputs.
} MirrorCheck;

static int compare_held(const void *a, const void *b) { return memcmp(a, b, sizeof(FileIdentity)); }

static void identify_input_folders(MirrorCheck *check) {
  const Inputs *inputs = check->inputs;
  check->held = allocate_zeroed(inputs->folder_count, sizeof *check->held);
  for (uint32_t i = 0; i < inputs->folder_count; i++) {
    const char *path = inputs->names.at + inputs->folders[i].path;
    struct stat status;
    if (!stat(*path ? path : ".", &status))
      check->held[check->held_count++] = (HeldFolder){identity_of(&status), i};
  }
  qsort(check->held, check->held_count, sizeof *check->held, compare_held);
}

// Gives NULL if the folder holds no inputs, and a walked one if there is one.
static const InputFolder *find_input_folder(const MirrorCheck *check, FileIdentity identity) {
  const HeldFolder *held = bsearch(&identity, check->held, check->held_count, sizeof *held, compare_held);
  if (!held) return NULL;
  while (held > check->held && same_file(held[-1].identity, identity)) held--;
  const InputFolder *folders = check->inputs->folders;
  while (!folders[held->folder].is_walked && held + 1 < check->held + check->held_count &&
         same_file(held[1].identity, identity))
    held++;
  return &folders[held->folder];
}

static void check_output_folder(MirrorCheck *check, const char *relative) {
  Buffer *path = &check->path;
  path->length = 0;
  buffer_format(path, "%s%s/%s", *check->output_dir == '/' ? "" : "./", check->output_dir, relative);
  struct stat status;
  bool exists = true;
  for (char *slash = NULL; stat(path->at, &status); exists = false) {
    if (!(slash = strrchr(path->at, '/')) || slash == path->at) return;
    *slash = 0;
  }
  const InputFolder *folder = find_input_folder(check, identity_of(&status));
  if (!folder || !(exists || folder->is_walked)) return;
  const char *input = check->inputs->names.at + folder->path;
  if (exists && !folder->is_walked)
    fail(FAILURE_INPUT, NULL, "the output folder '%s' holds inputs; to replace them, use --in-place",
         check->output_dir);
  fail(FAILURE_INPUT, NULL, "the output folder '%s%s%s' is inside the input '%s'", check->output_dir,
       *relative ? "/" : "", relative, input);
}

// The buffers have room for any two paths, so nothing here can fail in the midst of qsort.
static int compare_outputs(const void *a, const void *b, void *argument) {
  MirrorCheck *check = argument;
  return strcmp(mirrored_path(check->inputs, *(const uint32_t *)a, check->output_dir, &check->path),
                mirrored_path(check->inputs, *(const uint32_t *)b, check->output_dir, &check->other_path));
}

static void check_collisions(MirrorCheck *check) {
  const Inputs *inputs = check->inputs;
  uint32_t count = 0, *order = check->order = allocate(sizeof *order * inputs->file_count);
  for (uint32_t i = 0; i < inputs->file_count; i++) {
    if (inputs->names.at[inputs->files[i].name]) order[count++] = i;
    mirrored_path(inputs, i, check->output_dir, &check->path);
    mirrored_path(inputs, i, check->output_dir, &check->other_path);
  }
  qsort_r(order, count, sizeof *order, compare_outputs, check);
  for (uint32_t i = 1; i < count; i++) {
    if (compare_outputs(&order[i - 1], &order[i], check)) continue;
    char output[PATH_MAX];
    *stpncpy(output, check->path.at, sizeof output - 1) = 0;
    fail(FAILURE_INPUT, NULL, "'%s' and '%s' would both be written to '%s'",
         input_path(inputs, MINIMUM(order[i - 1], order[i]), &check->path),
         input_path(inputs, MAXIMUM(order[i - 1], order[i]), &check->other_path), output);
  }
}

static void run_checks(void *argument) {
  MirrorCheck *check = argument;
  const Inputs *inputs = check->inputs;
  bool is_only_standard_input = inputs->file_count == 1 && !strcmp(input_path(inputs, 0, &check->path), "-");
  if (is_only_standard_input) return;
  identify_input_folders(check);
  for (const InputFolder *folder = inputs->folders; folder < inputs->folders + inputs->folder_count; folder++)
    if (!folder->is_linked && !folder->error)
      check_output_folder(check, inputs->names.at + folder->path + folder->mirrored);
  if (inputs->argument_count > 1 || inputs->has_renamed_outputs) check_collisions(check);
}

void check_mirror(const Inputs *inputs, const char *output_dir) {
  MirrorCheck check = {.inputs = inputs, .output_dir = output_dir};
  Failure failure;
  bool passed = !inputs->folder_count || attempt(run_checks, &check, &failure);
  buffer_free(&check.path);
  buffer_free(&check.other_path);
  free(check.held);
  free(check.order);
  if (!passed) fail_again(&failure);
}

#include "host/files/inputs.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>

#include "host/support/failure.h"

static size_t without_suffix(const char *name, size_t length, const char *suffix) {
  size_t stem = length - strlen(suffix);
  return length > strlen(suffix) && !memcmp(name + stem, suffix, length - stem) ? stem : length;
}

static size_t uncompressed_length(const char *name) { return without_suffix(name, strlen(name), ".zst"); }

static bool is_bytecode_name(const char *name) {
  size_t length = uncompressed_length(name);
  return without_suffix(name, length, ".mlirbc") < length;
}

static bool has_input_suffix(const Inputs *inputs, const char *name) {
  static const char *const suffixes[] = {".mlir", ".ttir", ".ttgir", ".source"};
  size_t length = uncompressed_length(name);
  for (size_t i = 0; i < COUNT_OF(suffixes); i++)
    if (without_suffix(name, length, suffixes[i]) < length) return true;
  return inputs->takes_bytecode && is_bytecode_name(name);
}

static uint32_t add_name(Inputs *inputs, const char *name, size_t length) {
  size_t start = inputs->names.length;
  if (start + length >= UINT32_MAX) fail(FAILURE_INPUT, NULL, "the names of the inputs exceed 4 GB");
  buffer_append(&inputs->names, name, length);
  buffer_append_char(&inputs->names, 0);
  return (uint32_t)start;
}

static uint32_t add_folder(Inputs *inputs, const char *path, size_t length, InputFolder folder) {
  RESERVE(inputs->folders, inputs->folder_capacity, inputs->folder_count + 1);
  folder.path = add_name(inputs, path, length);
  inputs->folders[inputs->folder_count] = folder;
  return inputs->folder_count++;
}

static void add_file(Inputs *inputs, uint32_t folder, const char *name) {
  RESERVE(inputs->files, inputs->file_capacity, inputs->file_count + 1);
  inputs->files[inputs->file_count] = (InputFile){folder, add_name(inputs, name, strlen(name))};
  inputs->file_count++;
  inputs->has_renamed_outputs |= name[uncompressed_length(name)] || is_bytecode_name(name);
}

static void note_link_target(Inputs *inputs, const char *folder, const char *name) {
  char link[PATH_MAX], target[PATH_MAX];
  if (strlen(folder) + strlen(name) >= sizeof link) return;
  stpcpy(stpcpy(link, folder), name);
  if (realpath(link, target))
    add_folder(inputs, target, (size_t)(strrchr(target, '/') + 1 - target), (InputFolder){.is_linked = true});
}

static int compare_names(const void *a, const void *b, void *names) {
  return strcmp((char *)names + ((const InputFile *)a)->name, (char *)names + ((const InputFile *)b)->name);
}

enum { SUBFOLDER = UINT32_MAX };

// Adds the entries of the folder in `inputs->path`, with SUBFOLDER as the folder of each that is one.
static int list_entries(Inputs *inputs, uint32_t folder) {
  DIR *entries = inputs->open_folder = opendir(inputs->path.at);
  if (!entries) return errno;
  for (const struct dirent *entry = NULL; errno = 0, entry = readdir(entries);) {
    const char *name = entry->d_name;
    if (!strcmp(name, ".") || !strcmp(name, "..")) continue;
    struct stat status = {.st_mode = DTTOIF(entry->d_type)};
    bool may_be_link = entry->d_type == DT_LNK || entry->d_type == DT_UNKNOWN;
    // A link that leads nowhere gets its message when it is opened.
    bool is_broken = may_be_link && fstatat(dirfd(entries), name, &status, 0);
    if (S_ISDIR(status.st_mode)) add_file(inputs, SUBFOLDER, name);
    if (!(S_ISREG(status.st_mode) || is_broken) || !has_input_suffix(inputs, name)) continue;
    add_file(inputs, folder, name);
    if (entry->d_type == DT_LNK) note_link_target(inputs, inputs->path.at, name);
  }
  int error = errno;
  closedir(entries);
  inputs->open_folder = NULL;
  return error;
}

typedef struct Ancestor {
  FileIdentity identity;
  const struct Ancestor *parent;
} Ancestor;

// A folder's files come before its subfolders, which stay in the list until all arguments have been walked.
static void walk_folder(Inputs *inputs, uint32_t mirrored, const Ancestor *parent) {
  Buffer *path = &inputs->path;
  if (path->at[path->length - 1] != '/') buffer_format(path, "/");
  size_t length = path->length;
  uint32_t folder =
      add_folder(inputs, path->at, length, (InputFolder){.mirrored = mirrored, .is_walked = true});
  struct stat status = {0};
  int error = stat(path->at, &status) ? errno : 0;
  Ancestor self = {identity_of(&status), parent};
  for (; parent && !error; parent = parent->parent)
    if (same_file(parent->identity, self.identity)) error = ELOOP;
  uint32_t first = inputs->file_count;
  if (error || (error = list_entries(inputs, folder))) {
    inputs->file_count = first;
    inputs->folders[folder].error = error;
    add_file(inputs, folder, "");
    return;
  }
  uint32_t end = inputs->file_count;
  if (end > first)
    qsort_r(inputs->files + first, end - first, sizeof(InputFile), compare_names, inputs->names.at);
  for (uint32_t i = first; i < end; i++) {
    if (inputs->files[i].folder != SUBFOLDER) continue;
    path->length = length;
    buffer_format(path, "%s", inputs->names.at + inputs->files[i].name);
    walk_folder(inputs, mirrored, &self);
  }
}

// Where the part of a listed path starts that can be repeated under another folder.
static size_t relative_start(const char *path) {
  size_t start = 0;
  for (const char *at = path; *at;) {
    size_t length = strcspn(at, "/");
    bool is_leading = at == path + start && (!length || (length == 1 && *at == '.'));
    bool is_up = length == 2 && at[0] == '.' && at[1] == '.';
    at += length + (at[length] == '/');
    if (is_leading || is_up) start = (size_t)(at - path);
  }
  return start;
}

static void add_named_file(Inputs *inputs, const char *path, bool is_listed) {
  const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
  size_t length = (size_t)(name - path);
  uint32_t mirrored = (uint32_t)(is_listed ? MINIMUM(relative_start(path), length) : length);
  const InputFolder *last = inputs->folder_count ? &inputs->folders[inputs->folder_count - 1] : NULL;
  if (!last || last->is_walked || last->is_linked || last->mirrored != mirrored ||
      !text_is(text_span(path, length), inputs->names.at + last->path))
    add_folder(inputs, path, length, (InputFolder){.mirrored = mirrored});
  add_file(inputs, inputs->folder_count - 1, name);
}

static void add_argument(Inputs *inputs, const char *path, bool is_listed) {
  struct stat status = {0};
  bool is_link = strcmp(path, "-") != 0 && !lstat(path, &status) && S_ISLNK(status.st_mode);
  if (is_link) stat(path, &status);
  inputs->argument_count++;
  if (S_ISDIR(status.st_mode)) {
    inputs->path.length = 0;
    buffer_format(&inputs->path, "%s%s", path, path[strlen(path) - 1] == '/' ? "" : "/");
    walk_folder(inputs, (uint32_t)(is_listed ? relative_start(inputs->path.at) : inputs->path.length), NULL);
    return;
  }
  add_named_file(inputs, path, is_listed);
  if (is_link) note_link_target(inputs, "", path);
}

static void add_list(Inputs *inputs, const char *path) {
  read_whole_source(&inputs->list_source, path, &inputs->list);
  char *end = inputs->list.at + inputs->list.length;
  // As from `find -print0`, for names with line breaks.
  char separator = memchr(inputs->list.at, 0, inputs->list.length) ? 0 : '\n';
  for (char *line = inputs->list.at, *line_end = NULL; line < end; line = line_end + 1) {
    *(line_end = strchrnul(line, separator)) = 0;
    if (*line) add_argument(inputs, line, true);
  }
  buffer_free(&inputs->list);
}

typedef struct {
  FileIdentity identity;
  uint32_t file;
} IdentifiedFile;

static int compare_identified(const void *first, const void *second) {
  const IdentifiedFile *a = first, *b = second;
  int order = memcmp(&a->identity, &b->identity, sizeof a->identity);
  return order ? order : a->file < b->file ? -1 : 1;
}

// Otherwise one thread could read a file while another rewrites it.
static void drop_second_names(Inputs *inputs) {
  inputs->list.length = 0;
  for (uint32_t i = 0; i < inputs->file_count; i++) {
    struct stat status;
    if (inputs->files[i].folder != SUBFOLDER && !stat(input_path(inputs, i, &inputs->path), &status))
      buffer_append(&inputs->list, &(IdentifiedFile){identity_of(&status), i}, sizeof(IdentifiedFile));
  }
  IdentifiedFile *files = (IdentifiedFile *)inputs->list.at;
  size_t count = inputs->list.length / sizeof *files;
  if (count) qsort(files, count, sizeof *files, compare_identified);
  for (size_t i = 1; i < count; i++)
    if (same_file(files[i - 1].identity, files[i].identity)) inputs->files[files[i].file].folder = SUBFOLDER;
  buffer_free(&inputs->list);
}

void list_inputs(Inputs *inputs, const WavefoldJob *job) {
  inputs->takes_bytecode = !job->in_place && !job->check;
  for (size_t i = 0; i < job->input_count; i++) add_argument(inputs, job->inputs[i], false);
  for (size_t i = 0; i < job->list_count; i++) add_list(inputs, job->lists[i]);
  if (job->in_place || job->check) drop_second_names(inputs);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < inputs->file_count; i++)
    if (inputs->files[i].folder != SUBFOLDER) inputs->files[kept++] = inputs->files[i];
  inputs->file_count = kept;
}

void free_inputs(Inputs *inputs) {
  if (inputs->open_folder) closedir(inputs->open_folder);
  close_source(&inputs->list_source);
  free(inputs->files);
  free(inputs->folders);
  buffer_free(&inputs->names);
  buffer_free(&inputs->path);
  buffer_free(&inputs->list);
}

static const char *end_path(Buffer *path, const char *folder, const char *name, size_t name_length) {
  buffer_append_string(path, folder);
  buffer_append(path, name, name_length);
  path->at[path->length] = 0;
  return path->at;
}

const char *input_path(const Inputs *inputs, uint32_t file, Buffer *path) {
  const char *name = inputs->names.at + inputs->files[file].name;
  path->length = 0;
  return end_path(path, inputs->names.at + inputs->folders[inputs->files[file].folder].path, name,
                  strlen(name));
}

const char *input_name(const Inputs *inputs, uint32_t file, Buffer *path) {
  const char *name = input_path(inputs, file, path);
  return strcmp(name, "-") ? name : "<stdin>";
}

const char *mirrored_path(const Inputs *inputs, uint32_t file, const char *output_dir, Buffer *path) {
  const InputFolder *folder = &inputs->folders[inputs->files[file].folder];
  const char *name = inputs->names.at + inputs->files[file].name;
  path->length = 0;
  buffer_append_string(path, output_dir);
  if (path->at[path->length - 1] != '/') buffer_append_char(path, '/');
  if (!strcmp(name, "-") && !inputs->names.at[folder->path]) name = "stdin.mlir";
  end_path(path, inputs->names.at + folder->path + folder->mirrored, name, uncompressed_length(name));
  // The text of `a.mlirbc` must neither pass for bytecode nor take the place of that of `a.mlir`.
  if (is_bytecode_name(name)) buffer_format(path, ".mlir");
  return path->at;
}

uint64_t estimate_text_bytes(const char *path, const struct stat *status) {
  enum { USUAL_COMPRESSION = 12 };
  if (!S_ISREG(status->st_mode)) return UNKNOWN_BYTES;
  return (uint64_t)status->st_size * (path[uncompressed_length(path)] ? USUAL_COMPRESSION : 1);
}

uint64_t estimate_input_bytes(Inputs *inputs) {
  enum { SAMPLES = 32 };
  uint64_t samples = MINIMUM(inputs->file_count, SAMPLES), bytes = 0;
  for (uint64_t i = 0; i < samples; i++) {
    const char *path = input_path(inputs, (uint32_t)(i * inputs->file_count / samples), &inputs->path);
    struct stat status;
    if (strcmp(path, "-") ? stat(path, &status) : fstat(0, &status)) continue;
    if (!S_ISREG(status.st_mode)) return UNKNOWN_BYTES;
    bytes += estimate_text_bytes(path, &status);
  }
  return samples ? bytes / samples * inputs->file_count : 0;
}

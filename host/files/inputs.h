// The files of a job, in the order of its arguments, with each folder's entries sorted by their bytes.
#pragma once

#include <sys/types.h>

#include "host/files/source.h"
#include "host/include/wavefold.h"

typedef struct {
  dev_t device;
  ino_t inode;
} FileIdentity;

typedef struct {
  uint32_t path;     // In `names`. Empty, or ends with a slash.
  uint32_t mirrored; // Where the part of the path starts that is kept under an output folder.
  int error;         // An errno, if the folder could not be listed; its one file then has an empty name.
  bool is_walked;    // Otherwise only some files in it were named.
  bool is_linked;    // Only links lead to its files.
} InputFolder;

// A corpus may have millions of these.
typedef struct {
  uint32_t folder, name;
} InputFile;

// Starts zeroed.
typedef struct {
  InputFile *files;
  InputFolder *folders;
  uint32_t file_count, file_capacity, folder_count, folder_capacity;
  uint32_t argument_count;
  bool takes_bytecode;      // From folders.
  bool has_renamed_outputs; // Some file has another name under an output folder.
  Buffer names, path, list;
  Source list_source;
  void *open_folder; // A DIR.
} Inputs;

// A file that is rewritten in place or checked is listed only under the first of its names.
void list_inputs(Inputs *inputs, const WavefoldJob *job);
void free_inputs(Inputs *inputs);

// Each replaces the content of `path`, and gives it.
const char *input_path(const Inputs *inputs, uint32_t file, Buffer *path);
const char *input_name(const Inputs *inputs, uint32_t file, Buffer *path); // For messages and reports.
const char *mirrored_path(const Inputs *inputs, uint32_t file, const char *output_dir, Buffer *path);

#define UNKNOWN_BYTES UINT64_MAX

// Unknown for a pipe.
uint64_t estimate_text_bytes(const char *path, const struct stat *status);

// From a sample of the files. Unknown if one of those is a pipe.
uint64_t estimate_input_bytes(Inputs *inputs);

// Fails if two inputs would have one output, or if the outputs would be written among the inputs.
void check_mirror(const Inputs *inputs, const char *output_dir);

static inline FileIdentity identity_of(const struct stat *status) {
  return (FileIdentity){status->st_dev, status->st_ino};
}
static inline bool same_file(FileIdentity a, FileIdentity b) {
  return a.device == b.device && a.inode == b.inode;
}

// A file that appears under its name whole or not at all. Until then it has no name where the file system
// allows, so that not even SIGKILL leaves a part of it behind. The functions give 0 or an errno.
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/stat.h>

typedef enum {
  WRITE_MIRRORED, // Creates the folders on the way, and replaces whatever has the name, unless it is the
                  // same.
  WRITE_NAMED, // Follows links, keeps all of a file but its content, and writes straight to a device or pipe.
  WRITE_PRECIOUS, // The same, and reaches the disk before it replaces the old content.
} WriteMode;

// Needs only `is_open` cleared before its first use.
typedef struct {
  bool is_open, is_direct;
  bool keeps_inode; // A new file would lose hard links or attributes, so the content is copied into the old
                    // one.
  const struct stat
      *original; // May be set after opening. Publishing gives ESTALE if the file has changed since.
  WriteMode mode;
  int descriptor;
  char path[PATH_MAX];
  char temporary[PATH_MAX]; // Empty while the file has no name.
} WholeFile;

int open_whole_file(WholeFile *file, const char *path, WriteMode mode);
int write_all(int descriptor, const void *bytes, size_t size);

// Each closes the file, if it is open.
int publish_whole_file(WholeFile *file);
void discard_whole_file(WholeFile *file);

// Like `mkdir -p`. Changes the path while it runs.
int make_folders(char *path);

// Fails (see failure.h) unless `error` is 0.
void require_written(int error, const char *path);

#include "host/support/whole_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "host/support/failure.h"

int make_folders(char *path) {
  if (!mkdir(path, 0777) || errno == EEXIST) return 0;
  char *slash = strrchr(path, '/');
  if (errno != ENOENT || !slash || slash == path) return errno;
  *slash = 0;
  int error = make_folders(path);
  *slash = '/';
  return error || !mkdir(path, 0777) || errno == EEXIST ? error : errno;
}

static int folder_length(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? (int)(slash - path) + 1 : 0;
}

// No folder of inputs takes a file of such a name.
static void choose_temporary_name(WholeFile *file) {
  static unsigned counter;
  snprintf(file->temporary, sizeof file->temporary, "%.*s.wavefold-%d-%u.tmp", folder_length(file->path),
           file->path, getpid(), __atomic_fetch_add(&counter, 1, __ATOMIC_RELAXED));
}

// An unprivileged process on a kernel before 6.10 can name a file only through /proc.
static bool has_proc(void) {
  static int answer;
  if (!__atomic_load_n(&answer, __ATOMIC_RELAXED))
    __atomic_store_n(&answer, access("/proc/self/fd", X_OK) ? -1 : 1, __ATOMIC_RELAXED);
  return __atomic_load_n(&answer, __ATOMIC_RELAXED) > 0;
}

static int create_hidden(WholeFile *file, const char *folder) {
  *file->temporary = 0;
  if (has_proc()) {
    file->descriptor = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    if (file->descriptor >= 0) return 0;
    if (errno != EOPNOTSUPP && errno != EISDIR && errno != EINVAL) return errno;
  }
  do {
    choose_temporary_name(file);
    file->descriptor = open(file->temporary, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
  } while (file->descriptor < 0 && errno == EEXIST);
  return file->descriptor < 0 ? errno : 0;
}

static int create_beside_path(WholeFile *file) {
  char folder[PATH_MAX] = ".";
  int length = folder_length(file->path);
  if (length) *(char *)mempcpy(folder, file->path, (size_t)length) = 0;
  int error = create_hidden(file, folder);
  if (error == ENOENT && file->mode == WRITE_MIRRORED && !(error = make_folders(folder)))
    error = create_hidden(file, folder);
  file->is_open = !error;
  return error;
}

// The descriptor that a path such as /dev/stdout stands for, or -1. The file behind it is not ours to
// replace.
static int named_descriptor(const char *path) {
  static const char folder[] = "/dev/fd/";
  if (!strcmp(path, "/dev/stdout")) return STDOUT_FILENO;
  if (!strcmp(path, "/dev/stderr")) return STDERR_FILENO;
  if (strncmp(path, folder, strlen(folder)) != 0) return -1;
  char *end = NULL;
  long number = strtol(path + strlen(folder), &end, 10);
  return *end || end == path + strlen(folder) || number < 0 || number > INT_MAX ? -1 : (int)number;
}

// Access control lists are among the extended attributes. Gives whether the new file has them all.
static bool copy_attributes(const WholeFile *file) {
  char *names = malloc(XATTR_LIST_MAX + XATTR_SIZE_MAX);
  if (!names) return false;
  char *value = names + XATTR_LIST_MAX;
  fremovexattr(file->descriptor, "system.posix_acl_access"); // The folder's default.
  ssize_t length = listxattr(file->path, names, XATTR_LIST_MAX);
  bool copied = length >= 0 || errno == ENOTSUP;
  for (const char *name = names; length > 0 && name < names + length; name += strlen(name) + 1) {
    ssize_t size = getxattr(file->path, name, value, XATTR_SIZE_MAX);
    copied &= size >= 0 && !fsetxattr(file->descriptor, name, value, (size_t)size, 0);
  }
  free(names);
  return copied;
}

int open_whole_file(WholeFile *file, const char *path, WriteMode mode) {
  enum { TEMPORARY_NAME_ROOM = 48 };
  struct stat old;
  bool exists = mode != WRITE_MIRRORED && !stat(path, &old);
  if (mode != WRITE_MIRRORED && !exists && errno != ENOENT) return errno;
  file->mode = mode;
  file->keeps_inode = false;
  file->original = NULL;
  int given = mode == WRITE_NAMED ? named_descriptor(path) : -1;
  file->is_direct = given >= 0 || (exists && !S_ISREG(old.st_mode));
  if (file->is_direct) {
    *file->temporary = 0;
    file->descriptor = given >= 0 ? fcntl(given, F_DUPFD_CLOEXEC, 0) : open(path, O_WRONLY | O_CLOEXEC);
    file->is_open = file->descriptor >= 0;
    return file->is_open ? 0 : errno;
  }
  if (strlen(path) + TEMPORARY_NAME_ROOM >= sizeof file->path) return ENAMETOOLONG;
  if (!exists) memcpy(file->path, path, strlen(path) + 1);
  if (exists && !realpath(path, file->path)) return errno;
  int error = create_beside_path(file);
  if (error || !exists) return error;
  // The file of another owner becomes ours if we may not give it back, and then loses its special bits.
  bool same_owner = !fchown(file->descriptor, old.st_uid, old.st_gid);
  file->keeps_inode = !copy_attributes(file) || old.st_nlink > 1;
  fchmod(file->descriptor, old.st_mode & (same_owner ? 07777 : 0777));
  return 0;
}

int write_all(int descriptor, const void *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t written = write(descriptor, (const char *)bytes + done, size - done);
    if (written < 0 && errno != EINTR) return errno;
    if (written > 0) done += (size_t)written;
  }
  return 0;
}

static int give_name(int descriptor, const char *name) {
  if (!linkat(descriptor, "", AT_FDCWD, name, AT_EMPTY_PATH)) return 0;
  if (errno == EEXIST) return errno;
  char link[32];
  snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
  return linkat(AT_FDCWD, link, AT_FDCWD, name, AT_SYMLINK_FOLLOW) ? errno : 0;
}

static int give_temporary_name(WholeFile *file) {
  int error = *file->temporary ? 0 : EEXIST;
  while (error == EEXIST) {
    choose_temporary_name(file);
    error = give_name(file->descriptor, file->temporary);
  }
  if (error) *file->temporary = 0;
  return error;
}

static bool has_same_content(const WholeFile *file) {
  enum { BLOCK = 16 << 10 };
  struct stat old, new;
  if (lstat(file->path, &old) || fstat(file->descriptor, &new) || !S_ISREG(old.st_mode) ||
      old.st_size != new.st_size)
    return false;
  int descriptor = open(file->path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return false;
  char old_block[BLOCK], new_block[BLOCK];
  off_t done = 0;
  for (ssize_t size = 0; done < new.st_size; done += size)
    if ((size = pread(descriptor, old_block, BLOCK, done)) <= 0 ||
        pread(file->descriptor, new_block, (size_t)size, done) != size ||
        memcmp(old_block, new_block, (size_t)size) != 0)
      break;
  close(descriptor);
  return done == new.st_size;
}

static bool has_been_edited(const WholeFile *file) {
  const struct stat *then = file->original;
  struct stat now;
  return then &&
         (stat(file->path, &now) || now.st_dev != then->st_dev || now.st_ino != then->st_ino ||
          now.st_size != then->st_size || memcmp(&now.st_ctim, &then->st_ctim, sizeof now.st_ctim) != 0);
}

// This cannot be atomic. So the room is taken first, and the new content stays under its temporary name
// unless all of it has arrived.
static int overwrite_old_file(WholeFile *file) {
  off_t size = lseek(file->descriptor, 0, SEEK_END), done = 0;
  int old = open(file->path, O_WRONLY | O_CLOEXEC);
  if (old < 0) return errno;
  int error = size && fallocate(old, FALLOC_FL_KEEP_SIZE, 0, size) && errno != EOPNOTSUPP ? errno : 0;
  if (!error) {
    while (done < size && sendfile(old, file->descriptor, &done, (size_t)(size - done)) > 0) continue;
    error = done < size || ftruncate(old, size) || fdatasync(old) ? errno : 0;
    if (error) *file->temporary = 0;
  }
  close(old);
  return error;
}

// An old mirrored output is removed before the new one gets its name, because ext4 writes to the disk
// whenever a rename replaces a file, at milliseconds for each.
static int take_path(WholeFile *file) {
  bool is_unnamed = !*file->temporary;
  if ((file->mode == WRITE_PRECIOUS || file->keeps_inode) && fdatasync(file->descriptor)) return errno;
  int error = is_unnamed && !file->original ? give_name(file->descriptor, file->path) : EEXIST;
  if (error == EEXIST && file->mode == WRITE_MIRRORED) {
    if (has_same_content(file)) return 0;
    if (is_unnamed && !unlink(file->path)) error = give_name(file->descriptor, file->path);
  }
  if (error != EEXIST || (error = give_temporary_name(file))) return error;
  // On a network, only closing tells whether all has been written.
  int copy = fcntl(file->descriptor, F_DUPFD_CLOEXEC, 0);
  if (copy < 0 || close(copy)) return errno;
  if (has_been_edited(file)) return ESTALE;
  if (file->keeps_inode) return overwrite_old_file(file);
  if (rename(file->temporary, file->path)) return errno;
  *file->temporary = 0;
  return 0;
}

int publish_whole_file(WholeFile *file) {
  if (!file->is_open) return 0;
  int error = file->is_direct ? 0 : take_path(file);
  file->is_open = false;
  if (close(file->descriptor) && !error) error = errno;
  if (*file->temporary) unlink(file->temporary);
  return error;
}

void discard_whole_file(WholeFile *file) {
  if (!file->is_open) return;
  file->is_open = false;
  close(file->descriptor);
  if (*file->temporary) unlink(file->temporary);
}

void require_written(int error, const char *path) {
  if (error) fail(FAILURE_SYSTEM, NULL, "cannot write %s: %s", path, strerror(error));
}

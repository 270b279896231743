#include "host/engine/classes.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "host/support/failure.h"
#include "host/support/whole_file.h"

enum { MOST_RECENT_KEY_BYTES = 8 << 20 };

typedef struct Class {
  Digest fingerprint;
  uint64_t key_start, key_size;
  Representative first;
} Class;

static const char *temporary_folder(void) {
  const char *folder = getenv("TMPDIR");
  return folder && *folder ? folder : "/tmp";
}

static _Noreturn void fail_to_spill(int error) {
  fail(FAILURE_SYSTEM, NULL, "cannot keep the index of duplicates in %s: %s", temporary_folder(),
       strerror(error));
}

static void spill_keys(Classes *classes) {
  if (!classes->has_spill_file) {
    Buffer *name = &classes->fetched_key;
    name->length = 0;
    buffer_format(name, "%s/wavefold-XXXXXX", temporary_folder());
    if ((classes->spill_file = mkostemp(name->at, O_CLOEXEC)) < 0) fail_to_spill(errno);
    unlink(name->at);
    classes->has_spill_file = true;
  }
  int error = write_all(classes->spill_file, classes->recent_keys.at, classes->recent_keys.length);
  if (error) fail_to_spill(error);
  classes->spilled += classes->recent_keys.length;
  classes->recent_keys.length = 0;
}

static const char *fetch_key(Classes *classes, const Class *class) {
  if (class->key_start >= classes->spilled)
    return classes->recent_keys.at + (class->key_start - classes->spilled);
  classes->fetched_key.length = 0;
  char *key = buffer_reserve(&classes->fetched_key, class->key_size);
  for (size_t done = 0; done < class->key_size;) {
    ssize_t got =
        pread(classes->spill_file, key + done, class->key_size - done, (off_t)(class->key_start + done));
    if (got <= 0) fail_to_spill(got ? errno : EIO);
    done += (size_t)got;
  }
  return key;
}

static void grow_slots(Classes *classes) {
  uint32_t mask = classes->slot_mask * 2 | 1023, *slots = allocate_zeroed((size_t)mask + 1, sizeof *slots);
  for (uint32_t i = 0; i < classes->count; i++) {
    uint64_t at = classes->classes[i].fingerprint.low;
    while (slots[at & mask]) at++;
    slots[at & mask] = i + 1;
  }
  free(classes->slots);
  classes->slots = slots;
  classes->slot_mask = mask;
}

bool join_class(Classes *classes, Digest fingerprint, const char *key, size_t key_size,
                Representative *member) {
  if (classes->count >= classes->slot_mask / 2) grow_slots(classes);
  uint32_t *slot = NULL;
  for (uint64_t at = fingerprint.low; *(slot = &classes->slots[at & classes->slot_mask]); at++) {
    const Class *class = &classes->classes[*slot - 1];
    if (memcmp(&class->fingerprint, &fingerprint, sizeof fingerprint) != 0 || class->key_size != key_size ||
        memcmp(fetch_key(classes, class), key, key_size) != 0)
      continue;
    *member = class->first;
    return true;
  }
  if (classes->recent_keys.length > MOST_RECENT_KEY_BYTES && !classes->never_spills) spill_keys(classes);
  RESERVE(classes->classes, classes->capacity, classes->count + 1);
  classes->classes[classes->count] =
      (Class){fingerprint, classes->spilled + classes->recent_keys.length, key_size, *member};
  buffer_append(&classes->recent_keys, key, key_size);
  *slot = ++classes->count;
  return false;
}

void free_classes(Classes *classes) {
  if (classes->has_spill_file) close(classes->spill_file);
  free(classes->classes);
  free(classes->slots);
  buffer_free(&classes->recent_keys);
  buffer_free(&classes->fetched_key);
}

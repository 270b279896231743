#include "host/files/source.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>
#include <zstd.h>

#include "host/files/parts.h"
#include "host/support/diagnostic.h"
#include "host/support/failure.h"

enum {
  BLOCK_BYTES = 128 << 10, // Small enough to be searched while it is still in the cache.
  SLICE_BYTES = 512 << 10,
  MAX_MODULE_BYTES = INT32_MAX,
  MAX_WINDOW_LOG = 31, // Of `zstd --long=31`.
};

static _Noreturn void fail_to_read(void) { fail(FAILURE_SYSTEM, NULL, "cannot read: %s", strerror(errno)); }

void open_source(Source *source, const char *path) {
  source->descriptor =
      strcmp(path, "-") ? open(path, O_RDONLY | O_CLOEXEC) : fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
  source->is_open = source->descriptor >= 0;
  if (!source->is_open || fstat(source->descriptor, &source->status)) fail_to_read();
}

void close_source(Source *source) {
  if (source->is_open) close(source->descriptor);
  ZSTD_freeDCtx(source->zstd);
  buffer_free(&source->compressed);
  buffer_free(&source->carried);
  *source = (Source){0};
}

// A block is always filled, so that the slices of a pipe do not depend on timing.
static void read_block(Source *source, Buffer *to) {
  uint64_t left = (uint64_t)source->status.st_size - source->consumed;
  bool has_size = S_ISREG(source->status.st_mode) && source->status.st_size;
  size_t wanted = has_size && left < BLOCK_BYTES ? left + 1 : BLOCK_BYTES;
  buffer_reserve(to, wanted);
  while (wanted && !source->file_ended) {
    ssize_t got = read(source->descriptor, to->at + to->length, wanted);
    if (got < 0 && errno == EINTR) continue;
    if (got < 0) fail_to_read();
    to->length += (size_t)got;
    source->consumed += (size_t)got;
    wanted -= (size_t)got;
    source->file_ended = !got || (wanted && has_size && source->consumed == (uint64_t)source->status.st_size);
  }
}

static void decompress_block(Source *source, Buffer *text) {
  ZSTD_outBuffer out = {buffer_reserve(text, BLOCK_BYTES), BLOCK_BYTES, 0};
  while (out.pos < out.size && !source->ended) {
    if (source->decompressed_up_to == source->compressed.length) {
      source->decompressed_up_to = source->compressed.length = 0;
      read_block(source, &source->compressed);
    }
    ZSTD_inBuffer in = {source->compressed.at, source->compressed.length, source->decompressed_up_to};
    source->ended = !in.size && !source->in_frame;
    if (source->ended) break;
    size_t before = out.pos, wanted = ZSTD_decompressStream(source->zstd, &out, &in);
    if (ZSTD_isError(wanted)) fail(FAILURE_INPUT, NULL, "cannot decompress: %s", ZSTD_getErrorName(wanted));
    if (!in.size && out.pos == before) fail(FAILURE_INPUT, NULL, "cannot decompress: the file is cut short");
    source->decompressed_up_to = in.pos;
    source->in_frame = wanted;
  }
  text->length += out.pos;
}

static bool starts_with(const Buffer *text, const char *bytes) {
  return text->length >= strlen(bytes) && !memcmp(text->at, bytes, strlen(bytes));
}

// A file may start with a skippable frame, as those of `pzstd` do.
static bool starts_with_frame(const Buffer *text) {
  uint32_t magic = 0;
  if (text->length >= sizeof magic) memcpy(&magic, text->at, sizeof magic);
  return magic == ZSTD_MAGICNUMBER || (magic & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START;
}

static void begin_decompressing(Source *source, Buffer *text) {
  if (!(source->zstd = ZSTD_createDCtx())) fail(FAILURE_MEMORY, NULL, "out of memory");
  ZSTD_DCtx_setParameter(source->zstd, ZSTD_d_windowLogMax, MAX_WINDOW_LOG);
  buffer_append(&source->compressed, text->at, text->length);
  text->length = 0;
}

// Gives whether there was a byte-order mark to remove.
static bool accept_encoding(Buffer *text) {
  if (starts_with(text, "ML\xEFR"))
    fail(FAILURE_INPUT, NULL, "this is MLIR bytecode; turn it into text with `mlir-opt FILE -o FILE.mlir`");
  if (starts_with(text, "\xFF\xFE") || starts_with(text, "\xFE\xFF") ||
      (text->length >= 4 && !text->at[0] != !text->at[1] && !text->at[0] == !text->at[2] &&
       !text->at[1] == !text->at[3]))
    fail(FAILURE_INPUT, NULL, "this is UTF-16 text; turn it into UTF-8 with `iconv -f UTF-16 -t UTF-8 FILE`");
  if (starts_with(text, "\x1F\x8B"))
    fail(FAILURE_INPUT, NULL, "this is compressed with gzip; only zstd is read, so run `gunzip FILE`");
  if (starts_with(text, "\xFD"
                        "7zXZ"))
    fail(FAILURE_INPUT, NULL, "this is compressed with xz; only zstd is read, so run `unxz FILE`");
  if (!starts_with(text, "\xEF\xBB\xBF")) return false;
  memmove(text->at, text->at + 3, text->length -= 3);
  return true;
}

static void append_block(Source *source, Buffer *text) {
  size_t start = text->length;
  bool is_first = !source->consumed;
  if (!source->zstd) read_block(source, text);
  if (is_first && starts_with_frame(text)) begin_decompressing(source, text);
  if (source->zstd)
    decompress_block(source, text);
  else
    source->ended = source->file_ended;
  if (is_first) source->respelt = accept_encoding(text);
  source->has_returns |= memchr(text->at + start, '\r', text->length - start) != NULL;
}

static void remove_returns(Buffer *text) {
  char *to = text->at, *end = text->at + text->length;
  for (const char *at = to; at < end; at++)
    if (*at != '\r' || at + 1 == end || at[1] != '\n') *to++ = *at;
  text->length = (size_t)(to - text->at);
}

static void check_module_size(uint64_t bytes) {
  if (bytes > MAX_MODULE_BYTES) fail(FAILURE_INPUT, NULL, "one module may have at most 2 GB of text");
}

void normalize_text(Buffer *text) {
  check_module_size(text->length);
  accept_encoding(text);
  if (memchr(text->at, '\r', text->length)) remove_returns(text);
  text->at[text->length] = 0;
}

// Carries over the text from the first marker at or after `from`, if what follows that is known.
static bool cut_at_marker(Source *source, const char *marker, Buffer *text, size_t from) {
  char *end = text->at + text->length;
  MarkerMatch match = find_marker(text->at + from, end, marker);
  while (match.at && match.is_near_miss) match = find_marker(match.at + 1, end, marker);
  if (!match.at || match.at + strlen(marker) == end) return false;
  buffer_append(&source->carried, match.at, (size_t)(end - match.at));
  text->length = (size_t)(match.at - text->at);
  return true;
}

void read_slice(Source *source, const char *marker, Buffer *text) {
  // A buffer that must grow is replaced, so that its old content is not copied.
  if (!marker && (uint64_t)source->status.st_size > text->capacity) buffer_free(text);
  text->length = 0;
  buffer_append(text, source->carried.at, source->carried.length);
  source->carried.length = 0;
  while (!source->ended) {
    size_t start = text->length;
    append_block(source, text);
    check_module_size(text->length);
    if (!marker && !start && !source->zstd && !source->ended && S_ISREG(source->status.st_mode)) {
      check_module_size((uint64_t)source->status.st_size);
      buffer_reserve(text, (size_t)source->status.st_size);
    }
    if (marker && !source->ended && start >= SLICE_BYTES && cut_at_marker(source, marker, text, start)) break;
  }
  if (source->has_returns) {
    size_t length = text->length;
    remove_returns(text);
    source->respelt |= text->length != length;
  }
  text->at[text->length] = 0;
  if (!source->ended) source->lines += count_lines(text->at, text->at + text->length);
  source->slice_count++;
}

typedef struct {
  Source *source;
  const char *path;
  Buffer *text;
} WholeRead;

static void open_and_read(void *argument) {
  const WholeRead *read = argument;
  open_source(read->source, read->path);
  read_slice(read->source, NULL, read->text);
  close_source(read->source);
}

void read_whole_source(Source *source, const char *path, Buffer *text) {
  Failure failure;
  if (!attempt(open_and_read, &(WholeRead){source, path, text}, &failure))
    fail(failure.kind, NULL, "%s: %s", path, failure.message);
}

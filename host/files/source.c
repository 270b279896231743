#include "host/files/source.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>
#include <zstd.h>

#include "host/files/parts.h"
#include "host/support/diagnostic.h"
#include "host/support/failure.h"
#include "host/text/bytecode/bytecode.h"

enum {
  BLOCK_BYTES = 128 << 10, // Small enough to be searched while it is still in the cache.
  SLICE_BLOCKS = 4,
  LARGE_BYTES = 2 << 20,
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

static size_t block_bytes(const Source *source) {
  return source->cutter ? source->cutter->chunk_bytes : BLOCK_BYTES;
}

// A block is always filled, so that the slices of a pipe do not depend on timing.
static void read_block(Source *source, Buffer *to) {
  uint64_t left = (uint64_t)source->status.st_size - source->consumed;
  bool has_size = S_ISREG(source->status.st_mode) && source->status.st_size;
  size_t wanted = has_size && left < block_bytes(source) ? left + 1 : block_bytes(source);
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

// Gives whether there was a carriage return before a line break, from this offset on.
static bool remove_returns(Buffer *text, size_t from) {
  char *end = text->at + text->length, *to = memchr(text->at + from, '\r', text->length - from);
  if (!to) return false;
  for (const char *at = to; at < end; at++)
    if (*at != '\r' || at + 1 == end || at[1] != '\n') *to++ = *at;
  text->length = (size_t)(to - text->at);
  return to != end;
}

void check_module_size(uint64_t bytes) {
  if (bytes > MAX_MODULE_BYTES) fail(FAILURE_INPUT, NULL, "one module may have at most 2 GB of text");
}

static void append_bytes(Source *source, Buffer *text) {
  if (source->zstd) {
    decompress_block(source, text);
  } else {
    read_block(source, text);
    source->ended = source->file_ended;
  }
}

static void append_block(Source *source, Buffer *text) {
  size_t start = text->length;
  bool is_first = !source->has_begun;
  source->has_begun = true;
  append_bytes(source, text);
  if (is_first && starts_with_frame(text)) {
    begin_decompressing(source, text);
    source->ended = false;
    append_bytes(source, text);
  }
  if (is_first && is_bytecode(text)) {
    source->is_bytecode = true;
    for (; !source->ended; check_module_size(text->length)) append_bytes(source, text);
    decode_bytecode(text);
    return;
  }
  if (is_first) source->respelt = accept_encoding(text);
  source->respelt |= remove_returns(text, start - !!start);
}

void normalize_text(Buffer *text) {
  check_module_size(text->length);
  if (is_bytecode(text)) decode_bytecode(text);
  accept_encoding(text);
  remove_returns(text, 0);
  text->at[text->length] = 0;
}

// The offset of the first or last marker from `*searched` on of which all is known, or 0.
static size_t find_whole_marker(const Source *source, const char *marker, const Buffer *text,
                                size_t *searched, bool wants_first) {
  char *end = text->at + text->length;
  size_t found = 0, known = text->length - (source->ended ? 0 : MINIMUM(text->length, strlen(marker)));
  for (MarkerMatch match = {text->at + *searched - 1}; !(found && wants_first) &&
                                                       (match = find_marker(match.at + 1, end, marker)).at &&
                                                       match.at < text->at + known;)
    if (!match.is_near_miss) found = (size_t)(match.at - text->at);
  *searched = MAXIMUM(*searched, known);
  return found;
}

// Gives the length of the slice, or 0 if more text is needed.
static size_t find_end(Source *source, const char *marker, const Buffer *text, size_t *searched,
                       bool *is_cut) {
  bool is_in_module = source->module_bytes;
  if (!is_in_module && (source->ended || (marker && text->length < SLICE_BLOCKS * block_bytes(source))))
    return 0;
  size_t end = marker ? find_whole_marker(source, marker, text, searched, is_in_module) : 0;
  if (end || source->ended || !source->cutter) return end;
  end = find_cut(source->cutter, text_span(text->at, marker ? *searched : text->length));
  *is_cut = end;
  return end;
}

// Growing by steps would copy a large text several times.
static void reserve_rest(const Source *source, Buffer *text) {
  if (!source->zstd && source->consumed < (uint64_t)source->status.st_size)
    buffer_reserve(text, (size_t)((uint64_t)source->status.st_size - source->consumed) + 1);
}

bool read_slice(Source *source, const char *marker, Buffer *text) {
  bool is_cut = false;
  size_t end = 0, searched = 1;
  text->length = 0;
  buffer_append(text, source->carried.at, source->carried.length);
  source->carried.length = 0;
  do {
    if (!source->ended) append_block(source, text);
    if (!marker && !source->zstd) check_module_size((uint64_t)source->status.st_size);
    check_module_size(source->module_bytes + text->length);
    text->at[text->length] = 0;
    end = find_end(source, marker, text, &searched, &is_cut);
    if (!end && !marker && !source->module_bytes && text->length > LARGE_BYTES) reserve_rest(source, text);
  } while (!end && !source->ended);
  if (end) {
    buffer_append(&source->carried, text->at + end, text->length - end);
    text->at[text->length = end] = 0;
    source->lines += count_lines(text->at, text->at + end);
  }
  source->module_bytes = is_cut ? source->module_bytes + end : 0;
  return !is_cut;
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

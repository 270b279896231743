#include "host/files/outputs.h"

#include <errno.h>
#include <unistd.h>
#include <zstd.h>

#include "host/support/compress.h"
#include "host/support/failure.h"

static const Buffer *compress_text(FileOutput *output, const Buffer *text) {
  output->compressed.length = 0;
  append_compressed(&output->compressed, text, ZSTD_CLEVEL_DEFAULT);
  return &output->compressed;
}

const char *output_path(FileOutput *output, uint32_t input) {
  return output->request->in_place
             ? input_path(output->inputs, input, &output->path)
             : mirrored_path(output->inputs, input, output->request->output_dir, &output->path);
}

static int append_to_file(FileOutput *output, const Result *result) {
  bool in_place = output->request->in_place;
  int error = output->file.is_open ? 0
                                   : open_whole_file(&output->file, output_path(output, result->place.input),
                                                     in_place ? WRITE_PRECIOUS : WRITE_MIRRORED);
  const Buffer *text =
      in_place && result->is_compressed ? compress_text(output, &result->text) : &result->text;
  return error ? error : write_all(output->file.descriptor, text->at, text->length);
}

// What an earlier run wrote for this input would pass for a result of this one.
static int remove_old_output(FileOutput *output, const Result *result) {
  const char *path = output_path(output, result->place.input);
  struct stat status;
  if (lstat(path, &status) || S_ISDIR(status.st_mode) ||
      same_file(identity_of(&status), identity_of(&result->status)))
    return 0;
  return unlink(path) ? errno : 0;
}

int write_file_output(FileOutput *output, const Result *result) {
  bool in_place = output->request->in_place;
  if (!result->place.slice) {
    output->is_changed = output->has_failure = output->has_success = false;
    output->error = 0;
  }
  output->is_changed |= result->is_changed;
  output->has_failure |= result->has_failure;
  output->has_success |= result->has_success;
  bool is_wanted =
      in_place ? output->is_changed && !output->has_failure : output->has_success && !result->is_cut_short;
  if (!output->error && (is_wanted || !result->is_last)) output->error = append_to_file(output, result);
  if (!result->is_last) return 0;
  if (in_place) output->file.original = &result->status;
  if (is_wanted && !output->error) return publish_whole_file(&output->file);
  discard_whole_file(&output->file);
  return is_wanted ? output->error : in_place ? 0 : remove_old_output(output, result);
}

void free_file_output(FileOutput *output) {
  discard_whole_file(&output->file);
  buffer_free(&output->path);
  buffer_free(&output->compressed);
}

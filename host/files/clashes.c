#include "host/files/clashes.h"

#include <limits.h>
#include <unistd.h>

#include "host/engine/entry.h"

static bool find_folder(const char *path, struct stat *status) {
  char folder[PATH_MAX] = ".";
  size_t length = (size_t)(basename(path) - path);
  if (length >= sizeof folder) return false;
  if (length) *(char *)mempcpy(folder, path, length) = 0;
  return !stat(folder, status);
}

static bool is_file(const char *path, const struct stat *other) {
  struct stat status;
  return !stat(path, &status) && S_ISREG(status.st_mode) &&
         same_file(identity_of(&status), identity_of(other));
}

bool is_same_place(const char *path, const char *other) {
  struct stat status, other_status;
  if (!path || !other) return false;
  if (!stat(other, &other_status)) return is_file(path, &other_status);
  return !strcmp(basename(path), basename(other)) && find_folder(path, &status) &&
         find_folder(other, &other_status) && same_file(identity_of(&status), identity_of(&other_status));
}

static void refuse(const char *output, const char *role) {
  fail(FAILURE_INPUT, NULL, "'%s' is %s, so it cannot take the report or the output", output, role);
}

void require_no_manifest(const WavefoldDialects *dialects, const char *output) {
  for (size_t done = 0; dialects && output && done < dialects->files.length; done += sizeof(struct stat))
    if (is_file(output, (const struct stat *)(dialects->files.at + done))) refuse(output, "a manifest");
}

static bool is_read_from(const char *output, const char *input) {
  return is_same_place(output, strcmp(input, "-") ? input : "/dev/stdin");
}

static void check_report(Inputs *inputs, const WavefoldJob *job) {
  const char *report = job->report;
  char target[PATH_MAX];
  bool exists = realpath(report, target);
  // Results that go to a callback usually end up on standard output.
  bool prints = !job->output_file && !job->output_dir && !job->in_place && !job->check;
  if (is_same_place(report, job->output_file) ||
      (prints && strncmp(report, "/dev/", strlen("/dev/")) != 0 && is_same_place(report, "/dev/stdout")))
    fail(FAILURE_INPUT, NULL, "the report and the output cannot be the same file");
  for (uint32_t i = 0; i < inputs->file_count; i++) {
    if (exists && is_read_from(report, input_path(inputs, i, &inputs->path)))
      fail(FAILURE_INPUT, NULL, "'%s' is an input, so it cannot take the report", report);
    if (!job->output_dir) continue;
    const char *output = mirrored_path(inputs, i, job->output_dir, &inputs->path);
    if (!strcmp(basename(output), basename(exists ? target : report)) && is_same_place(report, output))
      fail(FAILURE_INPUT, NULL, "'%s' is the output of '%s', so it cannot take the report", report,
           input_path(inputs, i, &inputs->path));
  }
}

void check_named_outputs(Inputs *inputs, const WavefoldJob *job) {
  const char *outputs[] = {job->report, job->output_file};
  for (size_t i = 0; i < COUNT_OF(outputs); i++) {
    require_no_manifest(job->options.dialects, outputs[i]);
    for (size_t j = 0; j < job->list_count; j++)
      if (is_read_from(outputs[i], job->lists[j])) refuse(outputs[i], "a list of inputs");
  }
  if (job->report) check_report(inputs, job);
}

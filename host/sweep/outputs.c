// Opens the outputs of a sweep before the work, so that none is lost to a path that cannot be written.
#include "host/files/clashes.h"
#include "host/sweep/sweep.h"

static void require_other_files(const char *output, const char *other) {
  if (!is_standard_output(output) && is_same_place(output, is_standard_output(other) ? "/dev/stdin" : other))
    fail(FAILURE_INPUT, NULL, "writing %s would replace another file of the job", output);
}

static void require_no_source(Sweep *sweep, const char *output, const char *const *reports,
                              size_t report_count) {
  const WavefoldSweepJob *job = sweep->job;
  require_other_files(output, job->source.text ? NULL : job->source.path);
  require_other_files(output, job->configs.text ? NULL : job->configs.path);
  for (size_t i = 0; i < report_count; i++) require_other_files(output, reports[i]);
  if (!is_standard_output(output)) require_no_manifest(job->options.dialects, output);
}

// Any other file of the job may have the name of a kernel.
static void require_no_kernel(Sweep *sweep, const char *path) {
  if (path) require_other_files(kernel_path(sweep, (uint32_t)strtoul(basename(path), NULL, 10)), path);
}

static void open_folder(Sweep *sweep) {
  const WavefoldSweepJob *job = sweep->job;
  const char *others[] = {job->source.text ? NULL : job->source.path, job->report, job->output_file};
  WholeFile trial = {0};
  if (!*job->output_dir) fail(FAILURE_INPUT, NULL, "the output folder needs a name");
  require_written(open_whole_file(&trial, kernel_path(sweep, sweep->first), WRITE_MIRRORED), job->output_dir);
  discard_whole_file(&trial);
  for (size_t i = 0; i < COUNT_OF(others); i++) require_no_kernel(sweep, others[i]);
}

void open_sweep_outputs(Sweep *sweep, const char *const *reports, size_t report_count) {
  const WavefoldSweepJob *job = sweep->job;
  const char *outputs[] = {job->report, job->output_file, job->plot};
  for (size_t i = 0; i < COUNT_OF(outputs); i++) {
    require_no_source(sweep, outputs[i], reports, report_count);
    for (size_t j = 0; j < i; j++) {
      if (is_standard_output(outputs[i]) && is_standard_output(outputs[j]))
        fail(FAILURE_INPUT, NULL,
             "only one of the report, the kernels and the plot can go to standard output");
      if (!is_standard_output(outputs[j])) require_other_files(outputs[i], outputs[j]);
    }
  }
  if (job->output_dir) open_folder(sweep);
  if (job->report && !is_standard_output(job->report)) open_json_file(&sweep->report, job->report);
  if (job->output_file && !is_standard_output(job->output_file))
    require_written(open_whole_file(&sweep->output, job->output_file, WRITE_NAMED), job->output_file);
  if (job->plot && !is_standard_output(job->plot))
    require_written(open_whole_file(&sweep->plot, job->plot, WRITE_NAMED), job->plot);
}

#include <stdio.h>
#include <wavefold.h>

int main(int argc, char **argv) {
  uint64_t max_lds_bytes = 128;
  WavefoldParameter parameter = {"N", "0..3,9"};
  WavefoldSweepJob job = {.source.path = argv[argc - 1],
                          .parameters = &parameter,
                          .parameter_count = 1,
                          .max_lds_bytes = &max_lds_bytes};
  WavefoldError error;
  WavefoldSweep *sweep = wavefold_sweep_run(&job, &error);
  for (size_t i = 0; !error.code && i < wavefold_sweep_funnel(sweep)->fates[WAVEFOLD_KEPT]; i++) {
    const char *text = wavefold_sweep_print(sweep, wavefold_sweep_survivor(sweep, i), NULL, &error);
    if (text) fputs(text, stdout);
  }
  wavefold_sweep_destroy(sweep);
  if (error.code) fprintf(stderr, "%s\n", error.message);
  return error.code != WAVEFOLD_OK;
}

// Stands in for libFuzzer: tries each file that the command line names.
#include <stdio.h>

#include "tests/check.h"
#include "tests/fuzz/fuzz.h"

int main(int argc, char **argv) {
  for (int i = 1; i < argc; i++) {
    fprintf(stderr, "Running: %s\n", argv[i]);
    FILE *file = fopen(argv[i], "rb");
    CHECK(file && !fseek(file, 0, SEEK_END));
    size_t size = (size_t)ftell(file);
    uint8_t *data = allocate(size);
    CHECK(!fseek(file, 0, SEEK_SET) && fread(data, 1, size, file) == size && !fclose(file));
    LLVMFuzzerTestOneInput(data, size);
    free(data);
  }
  return 0;
}

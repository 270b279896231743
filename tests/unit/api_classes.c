// Modules whose fingerprints collide stay apart, also once their keys have gone to the temporary file.
#include "host/engine/classes.h"
#include "tests/check.h"

enum { KEYS = 40, KEY_SIZE = 1 << 19 };

int main(void) {
  static char key[KEY_SIZE];
  Classes classes = {0};
  for (uint32_t round = 0; round < 2; round++)
    for (uint32_t i = 0; i < KEYS; i++) {
      Representative member = {round, i};
      key[KEY_SIZE - 1] = (char)i;
      CHECK(join_class(&classes, (Digest){i % 8, 0}, key, KEY_SIZE, &member) == round);
      CHECK(member.file == 0 && member.module == i);
    }
  CHECK(classes.spilled);
  free_classes(&classes);
  return 0;
}

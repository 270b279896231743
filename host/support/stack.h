// Reading and printing recurse as deep as the input nests, and the thread's stack is not ours to choose: it
// may come from OMP_STACKSIZE, from `ulimit -s`, or from a program that calls the library.
#pragma once

#include <stdbool.h>

// Whether what is left of this thread's stack is enough for the deepest legal input.
bool has_deep_stack(void);

// Runs the work in this thread, on a stack that is. Gives false if there is no memory for one.
bool run_on_deep_stack(void (*work)(void *), void *argument);

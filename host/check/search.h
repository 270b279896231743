// Decides which types a variant of a rule is tried on, and how thoroughly.
#pragma once

#include "host/check/trial.h"
#include "host/include/wavefold.h"

// Sets the verdict, the width and the inputs, and leaves the texts in the trial's findings.
void check_variant(Program *p, Trial *trial, WavefoldRuleCheck *check);

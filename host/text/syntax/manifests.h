// Dialect manifests: what is known about ops that have no row in the op table. See docs/manifests.md.
#pragma once

#include "ir/terms/ops.h"

// The manifests that a user has loaded. They come before the shipped ones, and NULL stands for none.
typedef struct Manifests Manifests;

// Adds the ops of one manifest, and creates `*manifests` if it is NULL. Of two entries for an op the later
// wins. Fails (see failure.h) with FAILURE_INPUT and a position in the text, and then adds nothing.
// Once they are loaded, any number of threads may read them.
void add_manifest(Manifests **manifests, Text text);
void destroy_manifests(Manifests *manifests);

typedef struct {
  Traits traits;
  Text default_dialect; // Whose prefix the ops directly inside may leave out.
} OpDescription;

// Gives false, and leaves `description` alone, if no manifest has the op.
bool find_description(const Manifests *manifests, Text name, OpDescription *description);

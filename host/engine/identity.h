// What a whole module is, apart from how it is spelled: its fingerprint and features, and a key to compare.
#pragma once

#include "host/include/wavefold.h"
#include "host/text/module.h"

static inline bool compares_units(const WavefoldOptions *options) {
  return options->ignore_names || options->ignore_order;
}

// Combines the features that PASS_MEASURE has left in the units' reports. Of the packed units it needs only
// the order of the nested ones, unless compares_units says otherwise.
Features module_features(Context *context, const Module *module, const WavefoldOptions *options);

// Appends bytes that are the same for two modules, of any contexts, exactly if the modules differ in nothing
// but what fingerprints ignore.
void append_module_key(Context *context, const Module *module, const WavefoldOptions *options, Buffer *key);

WavefoldFeatures public_features(const Features *features);

enum { FINGERPRINT_DIGITS = 32 };

// The first writes no zero byte. The second gives false unless the text is just such digits.
void write_fingerprint(char *to, Digest fingerprint);
bool parse_fingerprint(const char *text, Digest *fingerprint);

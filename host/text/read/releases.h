// What the text tells about the release of LLVM that wrote it, and the generic syntax of other releases.
#pragma once

#include "host/text/read/op_parser.h"

// With a number after it, this starts the text that is decoded from the bytecode of a release.
#define RELEASE_COMMENT "// Decoded from the bytecode of LLVM "

// Brings the attributes of a built-in op in generic syntax to what its row has, and chooses its style.
// `unknown` has the op's operands and its results.
void adapt_generic_op(Reader *r, OpState *op, const GroupState *unknown);

// For an op that the parser has just read.
void note_release_of_op(Reader *r, const OpState *op, Term form);

// Before and after a module is read. The second gives each unit its releases. It gives false if the module
// must be read again, without the cache, since they settle what some generic syntax means.
void assume_releases(Reader *r);
bool settle_releases(Reader *r);

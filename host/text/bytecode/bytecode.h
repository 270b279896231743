// MLIR bytecode is read by spelling it in generic syntax, so that one reader takes every op through its rows
// and checks.
#pragma once

#include "host/support/memory.h"

bool is_bytecode(const Buffer *content);

// Replaces the bytecode with its text, and leaves a zero byte after that. A failure has no position.
void decode_bytecode(Buffer *content);

// The symbols that a module defines and uses. Nothing here refers to a pool, so the lists of texts that were
// read apart can be joined, and then resolved as one.
#pragma once

#include "ir/base/arena.h"

typedef enum {
  SYMBOL_DEFINITION,
  SYMBOL_USE,
  SYMBOL_UNREAD_DEFINITION, // An unknown op in the table, which may define any name.
  SYMBOL_CONTAINER_MARK,    // The table may launch kernels.
} SymbolRole;

typedef struct {
  uint64_t name;   // A hash. That of a launch is its kernel's module's.
  uint64_t kernel; // A hash of the name of the kernel that a launch needs, or 0 if it is not to be resolved.
  uint64_t type;   // A hash of a function's inputs and results, or of a global's type.
  uint32_t table;  // See table_at.
  uint32_t position; // Of the op, in the text.
  uint16_t opcode;
  uint8_t role;
  bool is_kernel;
  char spelling[60]; // For messages, so it may be cut short.
} Symbol;

typedef struct {
  Symbol *at;
  uint32_t count, capacity;
} Symbols;

// Names the symbol table of the module op at this position. The text's top level is table 0.
static inline uint32_t table_at(uint32_t position) { return position + 1; }

// Fails at the first name that is defined twice, or else at the first use that has no fitting definition.
// Without a text, the failure has no position.
void resolve_symbols(Symbols symbols, const char *text, Arena *scratch);

// The text of an unknown op in custom syntax, from its name on, is a TERM_SPELLING. The term's data is the
// text, with one space wherever there were any, and with holes: a zero byte, a kind, and a number.
#pragma once

#include "ir/base/base.h"

typedef enum {
  SPELL_OPERAND,
  SPELL_SUCCESSOR,
  SPELL_ARGUMENT, // An argument of the next region, counted from the first that has a name of its own.
  SPELL_BORROWED, // An operand, whose name is also that of an argument of the next region.
  SPELL_REGION,   // The number is a RegionSpelling.
  SPELL_TERM,     // A child of the spelling.
  SPELL_LOCATION, // Of an argument of the next region, or of NO_ARGUMENT.
  SPELL_NEWLINE,  // The number is the indentation, past the op's.
  // A name that stays as it is. The child is a TERM_SPELLING of the name, whose `detail` counts as for
  // SPELL_ARGUMENT, or is NO_ARGUMENT in a declaration.
  SPELL_NAME,
} SpellingHoleKind;

// The `detail` of a spelling: why the op could run together with its neighbour when it is read again.
enum { SPELLING_STARTS_LIKE_KEYWORD = 1, SPELLING_AWAITS_MORE = 2, SPELLING_ENDS_WITH_KEYWORD = 4 };

// Where the arguments of a region's entry block are named.
typedef enum {
  ARGUMENTS_IN_LABEL,
  ARGUMENTS_IN_HEADER,       // Since the region before.
  ARGUMENTS_OF_PREVIOUS,     // Where those of the region before are.
  ARGUMENTS_IN_NEEDED_LABEL, // Without it, a use in the header may look like an argument.
} RegionSpelling;

typedef struct {
  SpellingHoleKind kind;
  uint32_t number;
} SpellingHole;

enum { SPELLING_HOLE_SIZE = 6 };
#define NO_ARGUMENT UINT32_MAX

static inline void write_spelling_hole(char *at, SpellingHole hole) {
  at[0] = 0;
  at[1] = (char)hole.kind;
  copy_bytes(at + 2, &hole.number, sizeof hole.number);
}

static inline SpellingHole read_spelling_hole(const char *at) {
  SpellingHole hole = {(SpellingHoleKind)at[1], 0};
  copy_bytes(&hole.number, at + 2, sizeof hole.number);
  return hole;
}

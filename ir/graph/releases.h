// The releases of LLVM whose tools may read a unit again. docs/versions.md says how they are found.
#pragma once

#include "ir/graph/unit.h"

// Both ends are 0 if nothing is known.
typedef struct {
  uint8_t oldest, newest;
  // Projects pin commits between releases, so a spelling that LLVM 22 dropped does not tell on which side of
  // 22's other changes a text is.
  bool is_certain;
} Releases;

// The upper half of a unit's flags. Each end is kept as its distance from the release before the first.
enum {
  UNIT_OLDEST_SHIFT = 16,
  UNIT_NEWEST_SHIFT = 19,
  UNIT_RELEASE_IS_CERTAIN = 1 << 22,
  UNIT_IS_FOR_OTHER_RELEASE = 1 << 23,
  UNIT_RELEASE_FLAGS = 255 << UNIT_OLDEST_SHIFT,
  // Its generic syntax has done without a property that later releases added. All of them read that.
  UNIT_OMITS_NEW_PROPERTIES = 1 << 24,
  // An op was read as one of an older release that has no result, but may be a newer one whose result has no
  // name.
  UNIT_MAY_HIDE_RESULTS = 1 << 25,
};

IR_INLINE uint32_t flags_of_releases(Releases releases) {
  if (!releases.oldest) return 0;
  return (uint32_t)((releases.oldest - FIRST_RELEASE + 1) << UNIT_OLDEST_SHIFT |
                    (releases.newest - FIRST_RELEASE + 1) << UNIT_NEWEST_SHIFT |
                    (releases.is_certain ? UNIT_RELEASE_IS_CERTAIN : 0) |
                    (releases.oldest != DEFAULT_RELEASE ? UNIT_IS_FOR_OTHER_RELEASE : 0));
}

IR_INLINE uint32_t release_in_flags(const Unit *u, uint32_t shift) {
  uint32_t distance = u->flags >> shift & 7;
  return distance ? FIRST_RELEASE - 1 + distance : (uint32_t)DEFAULT_RELEASE;
}

// Rules write only what the oldest has.
IR_INLINE uint32_t oldest_release(const Unit *u) { return release_in_flags(u, UNIT_OLDEST_SHIFT); }
IR_INLINE uint32_t newest_release(const Unit *u) { return release_in_flags(u, UNIT_NEWEST_SHIFT); }

// The first release that reads the op, as far as C code knows the op.
IR_FUNCTION uint32_t first_release_with(const Pool *pool, const Form *form);
IR_FUNCTION uint32_t first_release_with_shape_cast(const Pool *pool, Term from, Term to);

// Whether a rule may make an op of this form.
IR_FUNCTION bool suits_release(const Unit *u, Term form);

// The kinds of memref.atomic_rmw and of affine.parallel's reductions are numbers in generic syntax, and LLVM
// 22 sorted them. These convert between an AtomicKind and its number before that, and give -1 for none.
IR_FUNCTION int64_t atomic_kind_from_older(int64_t number);
IR_FUNCTION int64_t atomic_kind_to_older(int64_t kind);

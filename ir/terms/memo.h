// Remembers the results of pure functions in the pool, for all threads and lanes. A key is a list of
// words that holds all that its answer depends on, and an answer is a term. Two that work out the same answer
// at once store the same term, so nothing depends on the schedule.
#pragma once

#include "ir/terms/pool.h"

typedef enum { MEMO_SIMPLER_AFFINE_OP, MEMO_DISTINCT_RESULTS, MEMO_SORTED_RESULTS, MEMO_OP_KIND } MemoKind;

IR_INLINE Term intern_memo_key(Pool *pool, MemoKind kind, Span words) {
  return intern(pool, TERM_MEMO_KEY, kind, span(NULL, 0), words.at, (size_t)words.count * 4);
}

// NONE if it is not known yet.
IR_INLINE Term memoized(const Pool *pool, Term key) {
  Term answer = read_published(&term_header(pool, key)->memo);
  if (answer >= pool->settled) acquire_fence();
  return answer;
}

IR_INLINE Term memoize(Pool *pool, Term key, Term answer) {
  publish(&((TermHeader *)(pool->words + key))->memo, answer);
  return answer;
}

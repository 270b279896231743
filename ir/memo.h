// Remembers the results of pure functions in the pool, for all threads and lanes. A question is a list of
// words that holds all that its answer depends on, and an answer is a term. Two that work out the same answer
// at once store the same term, so nothing depends on the schedule.
#pragma once

#include "ir/pool.h"

typedef enum { ASKS_SIMPLER_AFFINE_OP, ASKS_DISTINCT_RESULTS, ASKS_SORTED_RESULTS } Topic;

IR_INLINE Term intern_question(Pool *pool, Topic topic, Span words) {
  return intern(pool, TERM_QUESTION, topic, span(NULL, 0), words.at, (size_t)words.count * 4);
}

// NONE if it is not known yet.
IR_INLINE Term answer_to(const Pool *pool, Term question) {
  Term answer = read_published(&term_header(pool, question)->memo);
  if (answer >= pool->settled) acquire_fence();
  return answer;
}

IR_INLINE Term remember_answer(Pool *pool, Term question, Term answer) {
  publish(&((TermHeader *)(pool->words + question))->memo, answer);
  return answer;
}

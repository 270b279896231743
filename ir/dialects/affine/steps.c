// A step rebuilds each sum with its quotients in the order in which it meets them, and `x mod c` hides one.
// So a step may undo the one before, and no measure falls at each. Hence a map is changed only if the steps
// from it make progress: they take in an affine.apply, reach a map that precedes it, or end, at a fixed point
// or in a cycle that it is not part of. None of these holds for the first map of a cycle in the order of
// map_precedes.
#include "ir/dialects/affine/steps.h"

#include "ir/dialects/affine/bounds.h"

// A deep nest of quotients can need a step for each level.
enum { MAX_FORESEEN_STEPS = MAX_REWRITTEN_MAP_SIZE };

// Up to this many steps are each a rewrite, so that other rules get their turn in between as they do in MLIR.
// More are taken at once, since to look ahead before each would take quadratic time.
enum { MAX_SEPARATE_STEPS = 8 };

IR_LOCAL void drop_adjacent_repeats(Arena *scratch, AffineMap *map) {
  uint32_t kept = 1;
  for (uint32_t i = 1; i < map->result_count; i++)
    if (!same_expression(scratch, map->results[kept - 1], map->results[i]))
      map->results[kept++] = map->results[i];
  map->result_count = kept;
}

IR_LOCAL void simplify_application(Unit *u, MapRole role, Application *application) {
  if (role == ROLE_PARALLEL_BOUND) {
    compose_application(u, application);
  } else if (role == ROLE_CONDITION) {
    // Constraints are simplified only if there is something to take in.
    if (has_applied_input(u, inputs_of(application))) compose_application(u, application);
    canonicalize_inputs(u, application);
  } else {
    if (role == ROLE_UPPER_BOUND) drop_dominated_results(u, application, false);
    if (compose_application(u, application)) canonicalize_inputs(u, application);
    if (role == ROLE_LOWER_BOUND) drop_dominated_results(u, application, true);
    if (role == ROLE_INDICES)
      simplify_bounded_divisions(u, application);
    else
      drop_adjacent_repeats(&u->scratch, &application->map);
  }
}

IR_INLINE bool same_applied_map(AppliedMap a, AppliedMap b) {
  return a.map == b.map && same_span(a.inputs, b.inputs);
}

// The map is NONE if the step changes nothing, or would make it too large.
IR_LOCAL AppliedMap step_from(Unit *u, MapRole role, AppliedMap old) {
  AppliedMap none = ZEROED;
  Application application = open_application(u, old.map, old.inputs);
  Expression only = application.map.result_count == 1 ? application.map.results[0] : NULL;
  simplify_application(u, role, &application);
  // Most maps are simple already, and this spares interning them again.
  if (only && only == application.map.results[0] && same_span(inputs_of(&application), old.inputs) &&
      application.map.dimension_count == map_dimension_count(u->pool, old.map))
    return none;
  AppliedMap next = applied_map(intern_map(u->pool, &u->scratch, &application.map), inputs_of(&application));
  next.has_left_apply = old.has_left_apply || application.has_left_apply;
  return next.map && is_rewritable_map(u->pool, next.map) && !same_applied_map(next, old) ? next : none;
}

IR_LOCAL bool takes_in_apply(const Unit *u, Span before, Span after) {
  for (uint32_t i = 0; i < before.count; i++) {
    if (!defined_by(u, before.at[i], OP_AFFINE_APPLY)) continue;
    uint32_t place = 0;
    while (place < after.count && after.at[place] != before.at[i]) place++;
    if (place == after.count) return true;
  }
  return false;
}

IR_INLINE uint64_t map_bulk(const Pool *pool, Term map) {
  return (uint64_t)map_input_count(pool, map) << 40 | (uint64_t)map_dimension_count(pool, map) << 20 |
         term_size(pool, map);
}

// By the number of inputs, of dimensions and of words, and then by the words.
IR_LOCAL bool map_precedes(const Pool *pool, Term a, Term b) {
  if (map_bulk(pool, a) != map_bulk(pool, b)) return map_bulk(pool, a) < map_bulk(pool, b);
  const uint32_t *first = (const uint32_t *)term_data(pool, a),
                 *second = (const uint32_t *)term_data(pool, b);
  for (uint32_t i = MAP_HEADER_WORDS; i < term_size(pool, a) / 4; i++)
    if (first[i] != second[i]) return first[i] < second[i];
  return false;
}

// Gives back the step's scratch, unless the result needs it or other lanes share it.
IR_LOCAL AppliedMap foresee_step(Unit *u, MapRole role, AppliedMap old) {
  if (IR_ON_DEVICE && u->probing) return step_from(u, role, old);
  Arena before = u->scratch;
  AppliedMap next = step_from(u, role, old);
  if (!same_span(next.inputs, old.inputs)) return next;
  u->scratch.used = u->scratch.base == before.base ? before.used : 0;
  next.inputs = old.inputs;
  return next;
}

IR_FUNCTION AppliedMap simplify_map_once(Unit *u, MapRole role, AppliedMap old) {
  AppliedMap none = ZEROED, first = none, last = old, landmark = old;
  if (!is_rewritable_map(u->pool, old.map)) return none;
  for (uint32_t steps = 1; steps <= MAX_FORESEEN_STEPS; steps++) {
    AppliedMap next = foresee_step(u, role, last);
    if (same_applied_map(next, old)) break;
    if (steps == 1) first = next;
    if (!next.map || takes_in_apply(u, last.inputs, next.inputs) ||
        map_precedes(u->pool, next.map, old.map) || same_applied_map(next, landmark))
      return steps <= MAX_SEPARATE_STEPS ? first : next.map ? next : last;
    if (!(steps & (steps - 1))) landmark = next; // Brent's way to find a cycle.
    last = next;
  }
  return none;
}

#include "ir/passes/pipeline.h"

// An array with a `detail` is an origin, which also says where the node's comments are. That part stays.
IR_FUNCTION void strip_locations(Run *run) {
  Unit *u = run->unit;
  for (Node node = ROOT; u->location && node < u->node_count; node++) {
    Term location = u->location[node];
    uint32_t origin = kind_of(u->pool, location) == ATTRIBUTE_ARRAY ? term_detail(u->pool, location) : 0;
    u->location[node] = origin ? intern_leaf(u->pool, ATTRIBUTE_ARRAY, origin) : NONE;
    run->changed |= u->location[node] != location;
  }
}

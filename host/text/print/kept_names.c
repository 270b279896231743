#include "host/text/print/kept_names.h"

// Ops are numbered in program order, so an op and all that it contains is a range of numbers.
typedef struct {
  uint32_t first, last;
} Extent;

typedef struct {
  uint64_t hash; // A collision only makes the printer pass over a name that it could have used.
  Extent extent; // Of the op. Once they are sorted, `last` is the greatest so far for this hash.
} KeptName;

struct KeptNames {
  KeptName *names; // By hash, and then in program order.
  uint32_t count, capacity;
  Extent *extents; // Of each node.
  uint32_t next_number;
  bool has_numbers; // Such as `%0`.
};

static uint64_t hash_name(Text name) { return hash_bytes(name.length, name.at, name.length); }

static void collect_kept_names(Printer *p, Unit *u, Node node, KeptNames *kept) {
  kept->extents[node].first = kept->next_number++;
  FOR_CHILDREN (u, child, node) collect_kept_names(p, u, child, kept);
  kept->extents[node].last = kept->next_number - 1;
  Span terms = term_children(p->pool, form_of(u, node)->spelling);
  for (uint32_t i = 0; i < terms.count; i++) {
    if (kind_of(p->pool, terms.at[i]) != TERM_SPELLING) continue;
    Text name = term_text(p->pool, terms.at[i]);
    if (kept->count == kept->capacity)
      kept->names = arena_grow_array(&p->scratch, kept->names, &kept->capacity, sizeof *kept->names);
    kept->names[kept->count++] = (KeptName){hash_name(name), kept->extents[node]};
    kept->has_numbers |= name.at[1] >= '0' && name.at[1] <= '9';
  }
}

static int compare_kept_names(const void *a, const void *b) {
  const KeptName *left = a, *right = b;
  if (left->hash != right->hash) return left->hash < right->hash ? -1 : 1;
  return (left->extent.first > right->extent.first) - (left->extent.first < right->extent.first);
}

const KeptNames *find_kept_names(Printer *p, Unit *u) {
  if (!p->context->has_kept_names) return NULL;
  Arena mark = p->scratch;
  KeptNames *kept = NEW_ZEROED(&p->scratch, KeptNames, 1);
  kept->extents = NEW_ARRAY(&p->scratch, Extent, u->node_count);
  collect_kept_names(p, u, ROOT, kept);
  if (!kept->count) {
    arena_rewind(&p->scratch, &mark);
    return NULL;
  }
  qsort(kept->names, kept->count, sizeof *kept->names, compare_kept_names);
  for (KeptName *name = kept->names + 1; name < kept->names + kept->count; name++)
    if (name->hash == name[-1].hash) name->extent.last = MAXIMUM(name->extent.last, name[-1].extent.last);
  return kept;
}

bool is_kept_name(const Printer *p, Text name) {
  const KeptNames *kept = p->kept_names;
  if (!kept->has_numbers && name.at[1] >= '0' && name.at[1] <= '9') return false;
  Extent extent = kept->extents[p->node];
  KeptName bound = {hash_name(name), {extent.last, 0}};
  const KeptName *found = kept->names;
  for (uint32_t count = kept->count; count > 1; count -= count / 2)
    if (compare_kept_names(found + count / 2, &bound) <= 0) found += count / 2;
  return found->hash == bound.hash && found->extent.first <= extent.last &&
         found->extent.last >= extent.first;
}

// Dominators of seeded random control-flow graphs, against the definition.
#include "ir/analysis/dominance.h"
#include "host/engine/contexts.h"
#include "host/text/read/reader.h"
#include "tests/check.h"

enum { MOST_BLOCKS = 24, GRAPHS = 2000 };

typedef struct {
  uint32_t count, successors[MOST_BLOCKS][2];
} Graph;

// The blocks that the entry reaches without passing through `removed`.
static uint32_t reached_without(const Graph *graph, uint32_t removed) {
  uint32_t reached = removed ? 1 : 0;
  for (uint32_t round = 0; round < graph->count; round++)
    for (uint32_t block = 0; block < graph->count; block++)
      for (int i = 0; i < 2 && reached >> block & 1; i++)
        if (graph->successors[block][i] != removed) reached |= 1U << graph->successors[block][i];
  return reached;
}

static void check_graph(Context *context, Module *module, const Graph *graph) {
  Buffer text = {0};
  buffer_format(&text, "func.func @f(%%c: i1) {\n");
  for (uint32_t i = 0; i < graph->count; i++) {
    if (i) buffer_format(&text, "^b%u:\n", i);
    buffer_format(&text, "cf.cond_br %%c, ^b%u, ^b%u\n", graph->successors[i][0], graph->successors[i][1]);
  }
  buffer_format(&text, "}\n");
  read_module(context, text_span(text.at, text.length), &(ReadOptions){0}, module);
  buffer_free(&text);
  Unit *u = unpack_into(&context->workspace, &context->pool, &module->units[1].packed, 1);
  Node region = region_of(u, ROOT, 0), blocks[MOST_BLOCKS] = {0};
  uint32_t count = 0, reachable = reached_without(graph, MOST_BLOCKS), listed = 0;
  FOR_CHILDREN (u, block, region) blocks[count++] = block;
  find_dominators(u, &u->scratch, region);

  for (uint32_t a = 0; a < count; a++) {
    CHECK(is_reachable(u, blocks[a]) == (reachable >> a & 1));
    uint32_t dominated = reachable & ~reached_without(graph, a);
    for (uint32_t b = 0; b < count; b++) {
      Node above = reachable >> b & 1 ? blocks[b] : region;
      while (above != region && above != blocks[a]) above = u->mark[above];
      CHECK((above == blocks[a]) == (dominated >> b & 1));
    }
  }
  // In pre-order, each block's dominator is the block before it or one that dominates that.
  for (Node block = blocks[0]; block; block = u->link[block], listed++) {
    Node above = block;
    while (u->link[block] && above != region && above != u->mark[u->link[block]]) above = u->mark[above];
    CHECK(above != region);
  }
  CHECK(listed == (uint32_t)__builtin_popcount(reachable));
}

int main(void) {
  Context *context = create_context();
  Module module = {0};
  uint64_t random = 1;
  for (int i = 0; i < GRAPHS; i++) {
    random = hash_step(random, 1);
    Graph graph = {.count = 2 + (uint32_t)(random % (MOST_BLOCKS - 1))};
    for (uint32_t edge = 0; edge < graph.count * 2; edge++) {
      random = hash_step(random, edge);
      uint32_t target = random >> 40 & 1 ? edge / 2 : (uint32_t)(random % MOST_BLOCKS); // Long paths, often.
      graph.successors[edge / 2][edge % 2] = 1 + target % (graph.count - 1);
    }
    check_graph(context, &module, &graph);
  }
  free_module(&module);
  destroy_context(context);
}

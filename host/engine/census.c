#include "host/engine/census.h"

#include "host/support/json.h"

typedef struct NameCount {
  Term name;
  uint64_t count;
} NameCount;

static void count_name(Census *census, Context *context, Term name) {
  uint32_t memo = (uint32_t)(memo_of(context, name) - context->memos), old = census->capacity;
  RESERVE(census->by_memo, census->capacity, memo + 1);
  clear_bytes(census->by_memo + old, (census->capacity - old) * sizeof *census->by_memo);
  census->by_memo[memo].name = name;
  census->by_memo[memo].count++;
}

static uint64_t take_census_of_unit(Census *census, Context *context, const Module *module, uint32_t index) {
  UnitSize size = module->units[index].packed.size;
  uint64_t ops = size.op_count;
  if (!context->has_unknown_ops && !(size.flags & UNIT_HAS_STUBS)) return ops;
  Unit u = view_unit(context, module, index);
  for (Node node = ROOT; node < u.node_count; node++) {
    Opcode opcode = opcode_of(&u, node);
    if (UNLIKELY(opcode == OP_UNKNOWN)) count_name(census, context, form_of(&u, node)->name);
    if (UNLIKELY(opcode == OP_UNIT))
      ops += take_census_of_unit(census, context, module, nested_unit(&u, node));
  }
  return ops;
}

uint64_t take_census(Census *census, Context *context, const Module *module) {
  return take_census_of_unit(census, context, module, 0);
}

static void add_count(Census *census, Text name, uint64_t count) {
  if (!census->by_name) census->by_name = json_object();
  json_int_t sum =
      json_integer_value(json_object_getn(census->by_name, name.at, name.length)) + (json_int_t)count;
  require_json(!json_object_setn_new_nocheck(census->by_name, name.at, name.length, json_integer(sum)));
}

void settle_census(Census *census, const Context *context) {
  for (uint32_t i = 0; i < census->capacity; i++) {
    NameCount entry = census->by_memo[i];
    census->by_memo[i].count = 0;
    if (entry.count) add_count(census, term_text(&context->pool, entry.name), entry.count);
  }
}

void add_census(Census *total, const Census *part) {
  const char *name = NULL;
  size_t length = 0;
  const json_t *count = NULL;
  json_object_keylen_foreach(part->by_name, name, length, count)
      add_count(total, text_span(name, length), (uint64_t)json_integer_value(count));
}

void summarize_census(const Census *census, WavefoldSummary *summary) {
  const char *name = NULL;
  const json_t *value = NULL;
  json_object_foreach(census->by_name, name, value) {
    uint64_t count = (uint64_t)json_integer_value(value);
    size_t place = 0, last = WAVEFOLD_UNKNOWN_OPS - 1;
    while (place <= last &&
           (summary->unknown_ops[place].count != count ? summary->unknown_ops[place].count > count
                                                       : strcmp(summary->unknown_ops[place].name, name) < 0))
      place++;
    if (place > last) continue;
    memmove(&summary->unknown_ops[place] + 1, &summary->unknown_ops[place],
            (last - place) * sizeof *summary->unknown_ops);
    char *copy = summary->unknown_ops[place].name;
    snprintf(copy, sizeof summary->unknown_ops->name, "%s", name);
    for (; *copy; copy++)
      if (*copy < ' ' || *copy > '~') *copy = '?';
    summary->unknown_ops[place].count = count;
  }
}

void free_census(Census *census) {
  free(census->by_memo);
  json_decref(census->by_name);
}

// Runs the steps of the pass, and reports on each buffer.
#include "ir/passes/remarks.h"
#include "ir/passes/swizzle_plan.h"

#define OBSTACLE_CODE(identifier, code, words) code,
IR_TABLE char obstacle_codes[][28] = {"", SWIZZLE_OBSTACLES(OBSTACLE_CODE)};
#undef OBSTACLE_CODE

IR_LOCAL Term op_name_attribute(Unit *u, Node op) {
  Term name = form_of(u, op)->name;
  return name || !op ? name : string_attribute(u->pool, text_of(opcode_name(opcode_of(u, op))));
}

// Of the access that loses most as it is.
IR_LOCAL Term drawing_of(const SwizzlePlanner *planner, const Tile *tile, uint8_t *schedule) {
  Unit *u = planner->unit;
  TileLayout layouts[2] = ZEROED;
  const LdsUse *worst = NULL;
  uint64_t most = 0;
  for (uint32_t i = 0; i < tile->uses.count; i++) {
    const LdsUse *use = &planner->uses.at[tile->uses.at[i]];
    uint64_t rank = use->positions ? 1 + access_conflicts(planner->chipset, use, layouts[0]) : 0;
    if (rank > most) worst = use;
    most = MAXIMUM(most, rank);
  }
  if (!worst) return NONE;
  layouts[1] = tile->layout;
  Term parts[DRAWING_PARTS] = {op_name_attribute(u, worst->op),
                               i64_attribute(u->pool, (int64_t)worst->width * worst->element_bits)};
  uint64_t phase = worst_phase(planner->chipset, worst);
  for (uint32_t i = 0; i < 2; i++) {
    size_t cycles = schedule_phase(planner->chipset, worst, layouts[i], phase, schedule);
    parts[DRAWING_BEFORE + i] =
        string_attribute(u->pool, text_span((const char *)schedule, cycles * MOST_BANKS));
  }
  return array_attribute(u->pool, span(parts, DRAWING_PARTS));
}

// Entries come in the order of their names. One without a value is left out.
IR_LOCAL void add_remark_entry(Unit *u, List *entries, const char *name, Term value) {
  if (!value) return;
  list_add(&u->scratch, entries, string_attribute(u->pool, text_of(name)));
  list_add(&u->scratch, entries, value);
}

IR_LOCAL void add_remark_number(Unit *u, List *entries, const char *name, int64_t value, bool is_wanted) {
  if (is_wanted) add_remark_entry(u, entries, name, i64_attribute(u->pool, value));
}

IR_LOCAL void add_remark_word(Unit *u, List *entries, const char *name, const char *word) {
  if (*word) add_remark_entry(u, entries, name, string_attribute(u->pool, text_of(word)));
}

// The first buffer of a tile has the figures of them all.
IR_LOCAL Term buffer_remark(const SwizzlePlanner *planner, uint32_t number, uint8_t *schedule) {
  Unit *u = planner->unit;
  const Tile *tile = &planner->tiles[planner->buffers[number].tile];
  TileLayout layout = tile->layout;
  bool is_first = number == tile->first_buffer, is_changed = !tile->to_any.obstacle,
       has_model = is_first && planner->chipset;
  Term function = attribute(u, ROOT, 0);
  List entries = ZEROED;
  add_remark_number(u, &entries, "buffer", number, true);
  add_remark_word(u, &entries, "chipset", chipset_name(planner->chipset));
  add_remark_number(u, &entries, "conflict_cycles_after", (int64_t)tile->cycles_after,
                    is_first && tile->modelled);
  add_remark_number(u, &entries, "conflict_cycles_before", (int64_t)tile->cycles_before,
                    is_first && tile->modelled);
  add_remark_entry(u, &entries, "drawing", is_first && schedule ? drawing_of(planner, tile, schedule) : NONE);
  add_remark_entry(u, &entries, "function", kind_of(u->pool, function) == ATTRIBUTE_STRING ? function : NONE);
  add_remark_number(u, &entries, "group_padding", layout.group_padding, layout.group_bits);
  add_remark_number(u, &entries, "group_rows", 1 << layout.group_bits, layout.group_bits);
  add_remark_number(u, &entries, "mask", layout.mask, is_changed);
  add_remark_number(u, &entries, "modelled_accesses", tile->modelled, has_model);
  add_remark_entry(u, &entries, "op", op_name_attribute(u, tile->to_any.culprit));
  add_remark_word(u, &entries, "pass", SWIZZLE_PASS_NAME);
  add_remark_number(u, &entries, "pitch", layout.pitch, layout.pitch != layout.columns || layout.group_bits);
  add_remark_word(u, &entries, "reason", obstacle_codes[tile->to_any.obstacle]);
  add_remark_number(u, &entries, "same_as", tile->first_buffer, !is_first);
  add_remark_number(u, &entries, "shift", layout.shift, is_changed);
  add_remark_entry(u, &entries, "swizzled", bool_attribute(u->pool, is_changed));
  add_remark_entry(u, &entries, "type", type_of(u, planner->buffers[number].memref));
  add_remark_number(u, &entries, "unmodelled_accesses", tile->unmodelled, has_model);
  return intern(u->pool, ATTRIBUTE_DICTIONARY, 0, list_span(entries), NULL, 0);
}

IR_FUNCTION void swizzle_shared_memory(Run *run) {
  Unit *u = run->unit;
  SwizzlePlanner *planner = NEW_ZEROED(&u->scratch, SwizzlePlanner, 1);
  planner->unit = u;
  planner->options = run->pass->options;
  planner->chipset = (Chipset)planner->options[SWIZZLE_CHIPSET];
  find_tiles(planner);
  if (!planner->buffer_count) return;
  judge_accesses(planner);
  choose_layouts(planner);
  uint8_t *schedule =
      planner->options[SWIZZLE_DRAWS] ? NEW_ARRAY(&u->scratch, uint8_t, MOST_BANKS *MOST_BANKS) : NULL;
  List remarks = ZEROED;
  for (uint32_t number = 0; number < planner->buffer_count; number++) {
    if (!planner->options[SWIZZLE_IS_SILENT])
      list_add(&u->scratch, &remarks, buffer_remark(planner, number, schedule));
    run->changed |= !planner->tiles[planner->buffers[number].tile].to_any.obstacle;
  }
  if (remarks.count) add_remarks(run, list_span(remarks));
  if (run->changed) apply_layouts(planner);
}

// Chooses the layout of each tile: by the bank model where it has something to say, and otherwise by a
// formula. All tiles first get their best layout that needs no more memory. Then the worst ones share what is
// left.
#include "ir/analysis/lds/footprint.h"
#include "ir/passes/swizzle_plan.h"

enum { MOST_GROUP_BITS = 4, WIDEST_ALIGNMENT_BITS = 128 };

typedef struct {
  const SwizzlePlanner *planner;
  Tile *tile;
  int64_t least_growth, most_growth; // Of all the tile's buffers together.
  uint32_t element, line; // The logarithms of an element's bits, and of the elements in a line of banks.
  bool may_xor, may_pad;
} LayoutSearch;

IR_LOCAL uint32_t rounded_up(uint32_t number, uint32_t step) { return (number + step - 1) / step * step; }

IR_LOCAL TileLayout layout_with_pitch(const LayoutSearch *s, uint32_t pitch) {
  Integers shape = shape_of(s->planner->unit->pool, s->tile->type);
  TileLayout layout = ZEROED;
  layout.columns = s->tile->columns;
  layout.pitch = pitch;
  layout.row_count = is_flattened(s->tile, layout) ? s->tile->rows : (uint32_t)shape.at[shape.count - 2];
  return layout;
}

IR_LOCAL bool is_allowed_layout(const LayoutSearch *s, TileLayout layout) {
  int64_t growth = tile_growth(s->tile, layout) * s->tile->copies;
  return growth >= s->least_growth && growth <= s->most_growth &&
         !(s->tile->to_flattening.obstacle && is_flattened(s->tile, layout));
}

// The logarithm of the elements in a unit of at least so many bits.
IR_LOCAL uint32_t unit_bits(const LayoutSearch *s, uint32_t least) {
  return MAXIMUM(bits_to_count(s->tile->widest) + s->element, bits_to_count(least)) - s->element;
}

// The formulas.

IR_LOCAL uint32_t usual_unit_bits(const LayoutSearch *s) {
  int32_t given = s->planner->options[SWIZZLE_VECTOR_BITS];
  return unit_bits(s, given ? (uint32_t)given : (uint32_t)DEFAULT_VECTOR_BITS);
}

// Each line of rows gets the next permutation of the units.
IR_LOCAL Obstacle swizzle_by_lines(const LayoutSearch *s, TileLayout *layout) {
  *layout = layout_with_pitch(s, s->tile->columns);
  uint32_t unit = usual_unit_bits(s), columns = bits_to_count(layout->columns), row = columns + s->element;
  uint32_t line = bits_to_count((uint64_t)s->planner->options[SWIZZLE_LINE_BYTES] * 8),
           period = line > row ? line - row : 0;
  if (!is_single_bit(layout->columns)) return OBSTACLE_ROW_LENGTH;
  if (unit >= columns) return OBSTACLE_ONE_UNIT;
  if (period >= bits_to_count(layout->row_count)) return OBSTACLE_ONE_LINE;
  layout->mask = ((1U << (columns - unit)) - 1) << period;
  layout->shift = (int32_t)unit - (int32_t)period;
  return NO_OBSTACLE;
}

// Rows of an odd number of units start in all the banks by turns.
IR_LOCAL Obstacle pad_by_one_unit(const LayoutSearch *s, TileLayout *layout) {
  const Tile *tile = s->tile;
  uint32_t unit = 1U << usual_unit_bits(s);
  *layout = layout_with_pitch(s, tile->columns + unit);
  if (tile->columns <= unit) return OBSTACLE_ONE_UNIT;
  if (tile->columns % (2 * unit)) return OBSTACLE_PADDED;
  if (tile->rows == 1 || (int64_t)tile->rows * tile->columns * tile->element_bits <=
                             (int64_t)s->planner->options[SWIZZLE_LINE_BYTES] * 8)
    return OBSTACLE_ONE_LINE;
  if (tile->to_flattening.obstacle && is_flattened(tile, *layout)) return OBSTACLE_OTHER_ACCESS;
  return is_allowed_layout(s, *layout) ? NO_OBSTACLE : OBSTACLE_OVER_BUDGET;
}

IR_LOCAL Obstacle choose_by_formula(const LayoutSearch *s) {
  Tile *tile = s->tile;
  TileLayout layout = ZEROED;
  Obstacle obstacle = OBSTACLE_SWIZZLED;
  if (tile->looks_swizzled) return obstacle;
  if (s->may_xor) obstacle = swizzle_by_lines(s, &layout);
  if (obstacle && s->may_pad) obstacle = pad_by_one_unit(s, &layout);
  if (!obstacle) tile->layout = layout;
  return obstacle;
}

// The model. A layout must be better than all before it, so the order of the search breaks ties.

// Stops counting at `enough`.
IR_LOCAL uint64_t tile_conflicts(const SwizzlePlanner *p, const Tile *tile, TileLayout layout,
                                 uint64_t enough) {
  uint64_t cycles = 0;
  for (uint32_t i = 0; i < tile->uses.count && cycles < enough; i++) {
    const LdsUse *use = &p->uses.at[tile->uses.at[i]];
    if (use->positions) cycles += access_conflicts(p->chipset, use, layout);
  }
  return cycles;
}

IR_LOCAL void consider_layout(const LayoutSearch *s, TileLayout layout) {
  if (!is_allowed_layout(s, layout)) return;
  uint64_t cycles = tile_conflicts(s->planner, s->tile, layout, s->tile->cycles_after);
  if (cycles >= s->tile->cycles_after) return;
  s->tile->layout = layout;
  s->tile->cycles_after = cycles;
}

// Tries every set of the column's bits that choose a bank, with every shift, from the widest unit down. The
// columns that change places must all lie in the row.
IR_LOCAL void search_swizzles(const LayoutSearch *s, uint32_t pitch) {
  TileLayout layout = layout_with_pitch(s, pitch);
  uint32_t unit =
      unit_bits(s, (uint32_t)MAXIMUM(s->planner->options[SWIZZLE_VECTOR_BITS], (int32_t)BANK_BITS));
  uint32_t end = s->line;
  while (end && rounded_up(s->tile->reach, 1U << end) > pitch) end--;
  for (uint32_t lowest = end; lowest-- > unit;)
    for (uint32_t pattern = 1; pattern < 1U << (end - lowest); pattern += 2)
      for (uint32_t first = 0; (uint64_t)pattern << first < 1ULL << bits_to_count(layout.row_count);
           first++) {
        layout.mask = pattern << first;
        layout.shift = (int32_t)lowest - (int32_t)first;
        consider_layout(s, layout);
      }
}

IR_LOCAL void search_groups(const LayoutSearch *s, uint32_t pitch, uint32_t padding) {
  TileLayout layout = layout_with_pitch(s, pitch);
  layout.group_padding = padding;
  for (layout.group_bits = 1; layout.group_bits <= MOST_GROUP_BITS && !s->tile->has_tall_accesses;
       layout.group_bits++)
    consider_layout(s, layout);
}

// The model does not know what misalignment costs. So rows start as aligned as they did, up to the widest
// access, and better alignment goes first.
IR_LOCAL void search_pitches(const LayoutSearch *s) {
  const Tile *tile = s->tile;
  uint32_t word = MAXIMUM(BANK_BITS / tile->element_bits, 1U), line = 1U << s->line;
  uint32_t widest = MINIMUM(1U << bits_to_count(tile->widest), WIDEST_ALIGNMENT_BITS / tile->element_bits);
  widest = MAXIMUM(widest, word);
  uint32_t narrowest = MAXIMUM(MINIMUM(widest, tile->columns & (0U - tile->columns)), word),
           reach = MAXIMUM(tile->reach, 1U);
  for (uint32_t step = widest; step >= narrowest; step /= 2) {
    uint32_t shortest = rounded_up(reach, step);
    for (uint32_t pitch = shortest; pitch < shortest + line; pitch += step)
      if (step == widest || pitch & step) consider_layout(s, layout_with_pitch(s, pitch));
    if (s->may_xor && step == widest) {
      if (shortest != tile->columns) search_swizzles(s, shortest);
      if (!is_single_bit(shortest)) search_swizzles(s, 1U << bits_to_count(shortest));
    }
    for (uint32_t padding = step; padding < line; padding *= 2) search_groups(s, shortest, padding);
  }
}

IR_LOCAL void search_layouts(const LayoutSearch *s) {
  TileLayout usual = ZEROED;
  if (s->may_xor && !swizzle_by_lines(s, &usual)) consider_layout(s, usual);
  if (s->may_xor) search_swizzles(s, s->tile->columns);
  if (s->may_pad) search_pitches(s);
}

// The budget.

// Negative if it is not known.
IR_LOCAL int64_t unit_lds_bytes(Unit *u) {
  List ops = ZEROED;
  FOR_NESTED (u, node, ROOT)
    if (is_op(u, node) && may_have_footprint(u, node, KIND_UNKNOWN)) list_add(&u->scratch, &ops, node);
  Footprint footprint = find_footprint(u, list_span(ops));
  int64_t bytes = footprint.is_hidden ? DYNAMIC : (int64_t)footprint.static_bytes;
  for (uint32_t i = 0; i < term_children(u->pool, footprint.entries).count; i++) {
    Term entry = term_child(u->pool, footprint.entries, i), first = term_child(u->pool, entry, 1);
    FootprintKind kind = (FootprintKind)integer_value(u->pool, term_child(u->pool, entry, 0));
    if (kind == FOOTPRINT_GLOBAL) {
      bytes = static_sum(
          bytes, (int64_t)static_memref_bytes(u->pool, form_result_types(form_at(u->pool, first)).at[0]));
    } else if (kind != FOOTPRINT_CALL && kind != FOOTPRINT_LAUNCH) {
      Integers size = term_integers(u->pool, first);
      bytes = size.count == 2 && size.at[0] == SIZE_CONSTANT ? static_sum(bytes, size.at[1]) : DYNAMIC;
    }
  }
  return bytes;
}

IR_LOCAL int64_t spare_bytes(const SwizzlePlanner *p) {
  if (p->options[SWIZZLE_MODE] == MODE_XOR) return 0;
  int64_t budget = p->options[SWIZZLE_BUDGET] < 0 ? (int32_t)DEFAULT_LDS_BUDGET : p->options[SWIZZLE_BUDGET],
          used = unit_lds_bytes(p->unit);
  return used < 0 ? 0 : budget - used;
}

IR_LOCAL int64_t planned_growth(const Tile *tile) {
  return tile->layout.columns ? tile_growth(tile, tile->layout) * tile->copies : 0;
}

IR_LOCAL LayoutSearch begin_layout_search(const SwizzlePlanner *p, Tile *tile, int64_t least_growth,
                                          int64_t most_growth) {
  uint32_t element = bits_to_count(tile->element_bits),
           line = bits_to_count((uint64_t)chipset_banks(p->chipset) * BANK_BITS);
  LayoutSearch search = {p,
                         tile,
                         least_growth,
                         most_growth,
                         element,
                         line > element ? line - element : 0,
                         p->options[SWIZZLE_MODE] != MODE_PAD && !tile->to_xor.obstacle,
                         p->options[SWIZZLE_MODE] != MODE_XOR && !tile->to_padding.obstacle};
  return search;
}

IR_LOCAL void choose_without_growth(const SwizzlePlanner *p, Tile *tile) {
  for (uint32_t i = 0; i < tile->uses.count; i++) {
    const LdsUse *use = &p->uses.at[tile->uses.at[i]];
    tile->modelled += use->positions != NULL;
    tile->unmodelled += !use->positions && has_trait(p->unit, use->op, READS | WRITES);
  }
  tile->cycles_before = tile->cycles_after = tile_conflicts(p, tile, tile->layout, UINT64_MAX);
  if (!tile->modelled && p->chipset && tile->type && rank_of(p->unit->pool, tile->type) < 2)
    object(&tile->to_any, OBSTACLE_NO_ROWS, NONE);
  LayoutSearch search = begin_layout_search(p, tile, INT64_MIN, 0);
  Objection objection = p->options[SWIZZLE_MODE] == MODE_XOR ? tile->to_xor : tile->to_padding;
  if (!search.may_xor && !search.may_pad) object(&tile->to_any, objection.obstacle, objection.culprit);
  if (!tile->to_any.obstacle && tile->modelled) search_layouts(&search);
}

IR_FUNCTION void choose_layouts(SwizzlePlanner *planner) {
  SwizzlePlanner *p = planner;
  int64_t spare = spare_bytes(p);
  List waiting = ZEROED;
  for (uint32_t i = 0; i < p->tile_count; i++) {
    Tile *tile = &p->tiles[i];
    choose_without_growth(p, tile);
    spare -= planned_growth(tile);
    if (tile->to_any.obstacle) continue;
    list_add(&p->unit->scratch, &waiting, i);
    uint32_t place = waiting.count - 1;
    for (; place && p->tiles[waiting.at[place - 1]].cycles_after < tile->cycles_after; place--)
      waiting.at[place] = waiting.at[place - 1];
    waiting.at[place] = i;
  }
  for (uint32_t i = 0; i < waiting.count; i++) {
    Tile *tile = &p->tiles[waiting.at[i]];
    spare += planned_growth(tile);
    LayoutSearch search = begin_layout_search(p, tile, 1, spare);
    if (!tile->modelled) object(&tile->to_any, choose_by_formula(&search), NONE);
    if (tile->cycles_after && search.may_pad) search_pitches(&search);
    if (!tile->layout.columns) object(&tile->to_any, OBSTACLE_NO_GAIN, NONE);
    spare -= planned_growth(tile);
  }
}

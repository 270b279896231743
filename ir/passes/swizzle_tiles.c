// Finds the buffers of a unit, sorts them into tiles, and gives each tile its uses.
#include "ir/passes/swizzle_plan.h"

enum { LARGEST_SWIZZLED_BYTES = 1 << 24, LEAST_VIEW_GRANULE = 64 };

// The buffers.

IR_LOCAL bool is_viewed(Unit *u, Value memref) {
  FOR_USES (u, use, memref)
    if (opcode_of(u, user_of(u, use)) == OP_MEMREF_VIEW) return true;
  return false;
}

IR_LOCAL LdsBuffer *add_lds_buffer(SwizzlePlanner *p, Value memref) {
  if (p->buffer_count == p->buffer_capacity)
    p->buffers =
        (LdsBuffer *)arena_grow_array(&p->unit->scratch, p->buffers, &p->buffer_capacity, sizeof(LdsBuffer));
  LdsBuffer *buffer = &p->buffers[p->buffer_count++];
  clear_bytes(buffer, sizeof *buffer);
  buffer->memref = memref;
  buffer->bytes = (int64_t)static_memref_bytes(p->unit->pool, type_of(p->unit, memref));
  return buffer;
}

IR_LOCAL void add_owned_memory(SwizzlePlanner *p, Value memref, List *storages) {
  Unit *u = p->unit;
  if (!is_workgroup_memref(u->pool, type_of(u, memref))) return;
  if (is_viewed(u, memref))
    list_add(&u->scratch, storages, memref);
  else
    add_lds_buffer(p, memref);
}

IR_LOCAL bool is_shared_memory(const Unit *u, Node op) {
  return opcode_of(u, op) == OP_MEMREF_GET_GLOBAL || opcode_of(u, op) == OP_GPU_DYNAMIC_SHARED_MEMORY;
}

IR_LOCAL void add_buffers_of_op(SwizzlePlanner *p, Node op, List *storages) {
  Unit *u = p->unit;
  Opcode opcode = opcode_of(u, op);
  if (opcode == OP_MEMREF_ALLOC || opcode == OP_MEMREF_ALLOCA)
    add_owned_memory(p, result(u, op, 0), storages);
  if (is_shared_memory(u, op) && is_workgroup_memref(u->pool, result_type(u, op, 0)))
    add_lds_buffer(p, result(u, op, 0));
  if (opcode != OP_GPU_FUNC && opcode != OP_GPU_LAUNCH) return;
  Segment arguments = workgroup_attributions(u, op);
  for (uint32_t i = 0; i < arguments.count; i++)
    add_owned_memory(p, result(u, entry_block(u, op, 0), arguments.first + i), storages);
}

// A view whose place is not static has the offset -1.
IR_LOCAL void add_views(SwizzlePlanner *p, Value storage) {
  Unit *u = p->unit;
  for (const LdsUse *use = p->uses.at; use < p->uses.at + p->uses.count; use++) {
    if (opcode_of(u, use->op) != OP_MEMREF_VIEW || operand(u, use->op, 0) != storage) continue;
    LdsBuffer *view = add_lds_buffer(p, result(u, use->op, 0));
    view->storage = storage;
    if (!constant_integer(u, operand(u, use->op, VIEW_SHIFT), &view->offset) || !view->bytes ||
        view->offset < 0 || view->offset > INT32_MAX || view->bytes > INT32_MAX)
      view->offset = -1;
  }
}

// The tiles. `leaders` is a union-find forest over the values.

IR_LOCAL Value leader_of(Value *leaders, Value value) {
  while (leaders[value]) {
    if (leaders[leaders[value]]) leaders[value] = leaders[leaders[value]];
    value = leaders[value];
  }
  return value;
}

IR_LOCAL void unite_memrefs(Value *leaders, Value a, Value b) {
  Value first = leader_of(leaders, a), second = leader_of(leaders, b);
  if (b && first != second) leaders[second] = first;
}

IR_LOCAL UseRole role_of_use(Unit *u, const LdsUse *use) {
  Opcode opcode = opcode_of(u, use->op);
  if (use->width) return ROLE_ACCESS;
  if (is_window_op(u, use->op) && defining_op(u, result(u, use->op, 0))) return ROLE_WINDOW;
  if (joined_result(u, use->op, use->memref)) return ROLE_JOIN;
  if (opcode == OP_MEMREF_DEALLOC) return ROLE_RELEASE;
  return opcode == OP_MEMREF_DIM || opcode == OP_MEMREF_RANK ? ROLE_QUERY : ROLE_OTHER;
}

IR_LOCAL void unite_aliases(SwizzlePlanner *p, Value *leaders) {
  Unit *u = p->unit;
  for (uint32_t i = 0; i < p->uses.count; i++) {
    const LdsUse *use = &p->uses.at[i];
    Value memref = operand(u, use->op, use->memref);
    UseRole role = role_of_use(u, use);
    p->placements[i].role = (uint8_t)role;
    if (role == ROLE_WINDOW) unite_memrefs(leaders, memref, result(u, use->op, 0));
    if (role != ROLE_JOIN) continue;
    Value joined = joined_result(u, use->op, use->memref);
    unite_memrefs(leaders, memref, joined);
    unite_memrefs(leaders, memref, carried_argument(u, joined));
  }
  for (LdsBuffer *view = p->buffers; view < p->buffers + p->buffer_count; view++)
    for (const LdsBuffer *earlier = p->buffers; view->storage && !view->is_twin && earlier < view;
         earlier++) {
      view->is_twin = earlier->storage == view->storage && earlier->offset == view->offset &&
                      view->offset >= 0 && type_of(u, earlier->memref) == type_of(u, view->memref);
      if (view->is_twin) unite_memrefs(leaders, earlier->memref, view->memref);
    }
}

IR_LOCAL uint32_t granule_of_view(Unit *u, const LdsBuffer *view) {
  enum { ALIGNMENT_SLOT = SEGMENT_SIZES + 1 };
  int64_t stated =
      is_argument(u, view->storage) ? 0 : integer_slot(u, owner_of(u, view->storage), ALIGNMENT_SLOT);
  return (uint32_t)MINIMUM(MAXIMUM(stated, (int64_t)LEAST_VIEW_GRANULE), (int64_t)LARGEST_SWIZZLED_BYTES);
}

IR_LOCAL void add_buffer_to_tile(SwizzlePlanner *p, LdsBuffer *buffer, uint32_t *tile_number) {
  Unit *u = p->unit;
  if (!*tile_number) *tile_number = ++p->tile_count;
  Tile *tile = &p->tiles[buffer->tile = *tile_number - 1];
  Node op = owner_of(u, buffer->memref);
  if (!tile->buffer_count++) {
    tile->first_buffer = (uint32_t)(buffer - p->buffers);
    tile->memref = buffer->memref;
    tile->type = type_of(u, buffer->memref);
  }
  tile->copies += !buffer->is_twin;
  uint32_t granule = buffer->storage ? granule_of_view(u, buffer) : 1;
  tile->granule = MAXIMUM(tile->granule, granule);
  if (is_shared_memory(u, op)) object(&tile->to_any, OBSTACLE_NOT_OWNED, op);
  if (type_of(u, buffer->memref) != tile->type)
    object(&tile->to_any, OBSTACLE_ALIASED, is_op(u, op) ? op : NONE);
  if (buffer->storage && !static_memref_bytes(u->pool, type_of(u, buffer->storage)))
    object(&tile->to_any, OBSTACLE_DYNAMIC_SHAPE, NONE);
}

// A tile of one dimension has the rows of its first reshape. Failing that, the model can work on lines of
// banks.
IR_LOCAL int64_t row_length(SwizzlePlanner *p, const Tile *tile) {
  Unit *u = p->unit;
  Integers shape = shape_of(u->pool, tile->type), strides = ZEROED;
  if (shape.count != 1) return shape.count ? shape.at[shape.count - 1] : 0;
  for (uint32_t i = 0; i < tile->uses.count; i++)
    if (p->placements[tile->uses.at[i]].role == ROLE_WINDOW &&
        static_strides(u, result_type(u, p->uses.at[tile->uses.at[i]].op, 0), &strides) &&
        strides.count > 1 && strides.at[strides.count - 1] == 1 && strides.at[strides.count - 2] > 1)
      return strides.at[strides.count - 2];
  return tile->element_bits ? chipset_banks(p->chipset) * BANK_BITS / tile->element_bits : 0;
}

IR_LOCAL Obstacle measure_tile(SwizzlePlanner *p, Tile *tile) {
  Pool *pool = p->unit->pool;
  if (dynamic_count(shape_of(pool, tile->type))) return OBSTACLE_DYNAMIC_SHAPE;
  tile->element_bits = memref_element_bits(pool, tile->type);
  int64_t count = element_count(pool, tile->type), columns = row_length(p, tile);
  if (!count || !columns || (count > 0 && count % columns)) return OBSTACLE_NO_ROWS;
  if (!is_single_bit(tile->element_bits)) return OBSTACLE_ELEMENT_SIZE;
  if (layout_of(pool, tile->type)) return OBSTACLE_LAYOUT;
  if (static_memref_bytes(pool, tile->type) > LARGEST_SWIZZLED_BYTES) return OBSTACLE_TOO_LARGE;
  tile->columns = (uint32_t)columns;
  tile->rows = (uint32_t)(count / columns);
  tile->is_reshaped = rank_of(pool, tile->type) < 2;
  return NO_OBSTACLE;
}

// What stands in the way.

IR_LOCAL Obstacle obstacle_in_other_use(const Unit *u, const LdsUse *use) {
  Opcode opcode = opcode_of(u, use->op);
  Traits effects = form_of(u, use->op)->traits & (ANY_EFFECT | EFFECTS_OF_BODY);
  bool is_stored = (opcode == OP_MEMREF_STORE || opcode == OP_AFFINE_STORE) && !use->memref;
  if (effects && !(effects & ~(Traits)(READS | WRITES)) && !is_stored) return OBSTACLE_OTHER_ACCESS;
  bool gives_memref = result_count(u, use->op) && is_memref(u->pool, result_type(u, use->op, 0));
  return !effects && gives_memref ? OBSTACLE_ALIASED : OBSTACLE_ESCAPES;
}

IR_LOCAL void object_to_views(SwizzlePlanner *p, Value storage, const Tile *spared, Node culprit) {
  for (const LdsBuffer *view = p->buffers; storage && view < p->buffers + p->buffer_count; view++)
    if (view->storage == storage && &p->tiles[view->tile] != spared)
      object(&p->tiles[view->tile].to_any, OBSTACLE_OVERLAPS, culprit);
}

// An op without effects that cannot be followed may give a way past the end of a view, into its neighbours.
IR_LOCAL void judge_use(SwizzlePlanner *p, Tile *tile, uint32_t place, const bool *is_buffer) {
  Unit *u = p->unit;
  const LdsUse *use = &p->uses.at[place];
  Opcode opcode = opcode_of(u, use->op);
  Value memref = operand(u, use->op, use->memref);
  UseRole role = (UseRole)p->placements[place].role;
  if (!is_buffer[memref] && !is_window_op(u, defining_op(u, memref)) && !first_input(u, memref))
    object(&tile->to_any, OBSTACLE_ESCAPES, use->op);
  tile->is_reshaped |= role == ROLE_WINDOW && opcode != OP_MEMREF_SUBVIEW && opcode != OP_MEMREF_CAST &&
                       opcode != OP_MEMREF_ASSUME_ALIGNMENT;
  if (role != ROLE_OTHER) return;
  object(&tile->to_any, obstacle_in_other_use(u, use), use->op);
  if (has_trait(u, use->op, ANY_EFFECT | EFFECTS_OF_BODY | TERMINATOR)) return;
  for (const LdsBuffer *view = p->buffers; view < p->buffers + p->buffer_count; view++)
    if (&p->tiles[view->tile] == tile) object_to_views(p, view->storage, tile, use->op);
}

IR_LOCAL void find_overlaps(SwizzlePlanner *p) {
  Unit *u = p->unit;
  for (const LdsBuffer *a = p->buffers; a < p->buffers + p->buffer_count; a++)
    for (const LdsBuffer *b = p->buffers; a->storage && b < p->buffers + p->buffer_count; b++) {
      if (a->storage != b->storage) continue;
      bool is_same = a->offset == b->offset && type_of(u, a->memref) == type_of(u, b->memref);
      if (a->offset < 0 || b->offset < 0 ||
          (!is_same && a->offset < b->offset + b->bytes && b->offset < a->offset + a->bytes))
        object(&p->tiles[a->tile].to_any, OBSTACLE_OVERLAPS, owner_of(u, b->memref));
    }
  for (uint32_t i = 0; i < p->uses.count; i++) {
    const LdsUse *use = &p->uses.at[i];
    if (opcode_of(u, use->op) != OP_MEMREF_VIEW && p->placements[i].role != ROLE_RELEASE)
      object_to_views(p, operand(u, use->op, use->memref), NULL, use->op);
  }
}

IR_FUNCTION void find_tiles(SwizzlePlanner *planner) {
  SwizzlePlanner *p = planner;
  Unit *u = p->unit;
  List storages = ZEROED;
  for (Node node = ROOT; node; node = walk_next(u, node, ROOT)) add_buffers_of_op(p, node, &storages);
  if (!p->buffer_count && !storages.count) return;
  p->uses = find_lds_uses(u);
  for (uint32_t i = 0; i < storages.count; i++) add_views(p, storages.at[i]);
  p->placements = NEW_ZEROED(&u->scratch, Placement, p->uses.count);
  p->tiles = NEW_ZEROED(&u->scratch, Tile, p->buffer_count);
  Value *leaders = NEW_ZEROED(&u->scratch, Value, u->value_count);
  uint32_t *tile_numbers = NEW_ZEROED(&u->scratch, uint32_t, u->value_count); // By leader, from 1.
  bool *is_buffer = NEW_ZEROED(&u->scratch, bool, u->value_count);
  unite_aliases(p, leaders);
  for (LdsBuffer *buffer = p->buffers; buffer < p->buffers + p->buffer_count; buffer++) {
    is_buffer[buffer->memref] = true;
    add_buffer_to_tile(p, buffer, &tile_numbers[leader_of(leaders, buffer->memref)]);
  }
  for (uint32_t i = 0; i < p->uses.count; i++) {
    uint32_t number = tile_numbers[leader_of(leaders, operand(u, p->uses.at[i].op, p->uses.at[i].memref))];
    if (number) list_add(&u->scratch, &p->tiles[number - 1].uses, i);
  }
  for (Tile *tile = p->tiles; tile < p->tiles + p->tile_count; tile++)
    object(&tile->to_any, measure_tile(p, tile), NONE);
  if (storages.count) find_overlaps(p);
  for (Tile *tile = p->tiles; tile < p->tiles + p->tile_count; tile++)
    for (uint32_t i = 0; i < tile->uses.count; i++) judge_use(p, tile, tile->uses.at[i], is_buffer);
}

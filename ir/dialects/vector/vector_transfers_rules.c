// vector.transfer_read and vector.transfer_write.
#include "ir/base/checked.h"
#include "ir/dialects/memref/casts.h"
#include "ir/dialects/vector/values.h"
#include "ir/graph/mixed_list.h"

typedef struct {
  Node op;
  Value vector, base;
  Value mask; // Its own operand: a vector.mask around it is not counted.
  Span indices;
  Term vector_type, base_type, map;
} Transfer;

IR_LOCAL Transfer transfer_of(const Unit *u, Node op) {
  uint32_t writes = opcode_of(u, op) == OP_VECTOR_TRANSFER_WRITE;
  Span mask = operand_group(u, op, TRANSFER_MASK_GROUP);
  Transfer transfer = {op,
                       writes ? operand(u, op, 0) : result(u, op, 0),
                       operand(u, op, writes),
                       mask.count ? mask.at[0] : NONE,
                       operand_group(u, op, writes + 1),
                       writes ? operand_type(u, op, 0) : result_type(u, op, 0),
                       operand_type(u, op, writes),
                       attribute(u, op, TRANSFER_MAP)};
  return transfer;
}

IR_INLINE Integers transferred_dimensions(Unit *u, const Transfer *transfer) {
  return map_projection(u->pool, &u->scratch, transfer->map);
}

IR_LOCAL bool is_all_in_bounds(const Unit *u, Node op) {
  Span flags = term_children(u->pool, attribute(u, op, TRANSFER_IN_BOUNDS));
  for (uint32_t i = 0; i < flags.count; i++)
    if (!integer_value(u->pool, flags.at[i])) return false;
  return true;
}

IR_LOCAL bool same_place(const Transfer *a, const Transfer *b) {
  return a->vector_type == b->vector_type && a->map == b->map && same_span(a->indices, b->indices);
}

// How far a transfer reaches into each dimension of its base, as an extent.
IR_LOCAL const int64_t *transfer_reach(Unit *u, const Transfer *transfer) {
  Integers dimensions = transferred_dimensions(u, transfer), extents = extents_of(u, transfer->vector_type);
  int64_t *reach = NEW_ARRAY(&u->scratch, int64_t, transfer->indices.count);
  for (uint32_t i = 0; i < transfer->indices.count; i++) reach[i] = 1;
  for (uint32_t i = 0; i < dimensions.count; i++)
    if (dimensions.at[i] >= 0) reach[dimensions.at[i]] = extents.at[i];
  return reach;
}

// Whether `extent` lanes from `start` surely end at or before `limit`.
IR_INLINE bool lanes_end_by(int64_t start, int64_t extent, int64_t limit) {
  int64_t end = 0;
  return extent > 0 && checked_add(start, extent, &end) && end <= limit;
}

// For transfers on tensors of one type. As in mlir-opt, only those of one vector type are told apart.
IR_LOCAL bool are_disjoint_transfers(Unit *u, const Transfer *a, const Transfer *b) {
  if (a->vector_type != b->vector_type) return false;
  const int64_t *a_reach = transfer_reach(u, a), *b_reach = a->map == b->map ? a_reach : transfer_reach(u, b);
  int64_t a_start = 0, b_start = 0;
  for (uint32_t i = 0; i < a->indices.count; i++)
    if (constant_integer(u, a->indices.at[i], &a_start) && constant_integer(u, b->indices.at[i], &b_start) &&
        (lanes_end_by(a_start, a_reach[i], b_start) || lanes_end_by(b_start, b_reach[i], a_start)))
      return true;
  return false;
}

// transfer -> transfer {in_bounds}, for each dimension with a constant index that fits a static size
NATIVE(infer_in_bounds) {
  if (is_all_in_bounds(u, op)) return no_match_for_form();
  Transfer transfer = transfer_of(u, op);
  Integers dimensions = transferred_dimensions(u, &transfer), extents = extents_of(u, transfer.vector_type);
  Integers sizes = shape_of(u->pool, transfer.base_type);
  Span old = term_children(u->pool, attribute(u, op, TRANSFER_IN_BOUNDS));
  List flags = list_copy(&u->scratch, old);
  bool all_fit = true;
  for (uint32_t i = 0; i < flags.count; i++) {
    int64_t dimension = dimensions.at[i], start = 0;
    if (dimension == PROJECTS_ZERO || integer_value(u->pool, flags.at[i])) continue;
    if (constant_integer(u, transfer.indices.at[dimension], &start) && start >= 0 &&
        lanes_end_by(start, extents.at[i], sizes.at[dimension]))
      flags.at[i] = bool_attribute(u->pool, true);
    else
      all_fit = false;
  }
  // Broadcast dimensions follow only once all the others fit.
  for (uint32_t i = 0; all_fit && i < flags.count; i++) flags.at[i] = bool_attribute(u->pool, true);
  if (same_span(old, list_span(flags))) return no_match();
  Draft draft = draft_of(u, op);
  draft.parts.attributes[TRANSFER_IN_BOUNDS] = array_attribute(u->pool, list_span(flags));
  return to_draft(u, &draft);
}

// transfer ..., true -> transfer ...
NATIVE(drop_full_transfer_mask) {
  if (!integers_slot(u, op, SEGMENT_SIZES).at[TRANSFER_MASK_GROUP]) return no_match_for_form();
  if (mask_kind(u, operand(u, op, operand_count(u, op) - 1)) != MASK_ALL_TRUE) return no_match();
  Draft draft = draft_of(u, op);
  set_draft_group(u, &draft, TRANSFER_MASK_GROUP, span(NULL, 0));
  return to_draft(u, &draft);
}

IR_INLINE Node tensor_writer(const Unit *u, Value tensor) {
  return defined_by(u, tensor, OP_VECTOR_TRANSFER_WRITE);
}

// Whether a read at the place of a write gives the written vector even in the lanes that masks turn off.
IR_LOCAL bool masks_allow_forwarding(Unit *u, const Transfer *write, const Transfer *read) {
  Node masking = masking_op(u, read->op);
  if (write->mask && write->mask != read->mask) return false;
  // The emptied vector.mask still selects its pass-through value, but no longer through the map.
  if (masking && operand_count(u, masking) > 1)
    return !read->mask && is_minor_identity_map(u->pool, &u->scratch, read->map);
  if (!read->mask && !masking) return true;
  Term splat = scalar_or_splat(u->pool, &u->scratch, constant_of(u, write->vector));
  return splat && splat == constant_of(u, operand(u, read->op, 1 + read->indices.count));
}

// read (write v, t[i])[i] -> v, past the writes that it misses
NATIVE(read_after_write) {
  Node writer = tensor_writer(u, operand(u, op, 0));
  if (!writer) return no_match();
  Transfer read = transfer_of(u, op);
  for (uint32_t steps = 0; writer && steps < LONGEST_VECTOR_CHAIN; steps++) {
    Transfer write = transfer_of(u, writer);
    if (same_place(&write, &read) && is_all_in_bounds(u, writer) && masks_allow_forwarding(u, &write, &read))
      return to_value(write.vector);
    writer = are_disjoint_transfers(u, &write, &read) ? tensor_writer(u, write.base) : NONE;
  }
  return no_match();
}

// read (write v, t[i])[i], with another map -> transpose (broadcast v)
NATIVE(broadcast_read_after_write) {
  Node writer = tensor_writer(u, operand(u, op, 0));
  if (!writer || !is_all_in_bounds(u, op) || !is_all_in_bounds(u, writer) || masking_op(u, op))
    return no_match();
  Transfer read = transfer_of(u, op), write = transfer_of(u, writer);
  Integers wanted = transferred_dimensions(u, &read), written = transferred_dimensions(u, &write);
  Integers extents = extents_of(u, read.vector_type), stored = extents_of(u, write.vector_type);
  Term element = element_type(u->pool, read.vector_type);
  if (read.mask || write.mask || !same_span(read.indices, write.indices) || wanted.count < written.count ||
      wanted.count != extents.count || element != element_type(u->pool, write.vector_type))
    return no_match();
  uint32_t added = wanted.count - written.count, next_added = 0;
  int64_t *order = NEW_ARRAY(&u->scratch, int64_t, wanted.count),
          *stretched = NEW_ARRAY(&u->scratch, int64_t, wanted.count);
  for (uint32_t i = 0; i < wanted.count; i++) {
    uint32_t found = 0;
    while (found < written.count && written.at[found] != wanted.at[i]) found++;
    bool is_added = found == written.count;
    if (is_added ? next_added == added || (wanted.at[i] != PROJECTS_ZERO && extents.at[i] != 1)
                 : stored.at[found] != extents.at[i])
      return no_match();
    order[i] = is_added ? next_added++ : added + found;
    stretched[order[i]] = extents.at[i];
  }
  Term type = vector_with_extents(u->pool, &u->scratch, integers(stretched, wanted.count), element);
  if (!type) return no_match();
  TAKE_TURN(u);
  Value broadcast = create_value(u, OP_VECTOR_BROADCAST, type, NONE, write.vector, NONE, NONE);
  Term permutation = integers_attribute(u->pool, u->pool->i64_type, integers(order, wanted.count));
  return to_value(create_value(u, OP_VECTOR_TRANSPOSE, read.vector_type, permutation, broadcast, NONE, NONE));
}

IR_LOCAL bool covers_whole_tensor(Unit *u, const Transfer *transfer) {
  int64_t index = 0;
  for (uint32_t i = 0; i < transfer->indices.count; i++)
    if (!constant_integer(u, transfer->indices.at[i], &index) || index) return false;
  return transfer->indices.count && is_all_in_bounds(u, transfer->op) &&
         is_identity_map(u->pool, transfer->map) && !scalable_dimensions(u->pool, transfer->vector_type) &&
         same_integers(shape_of(u->pool, transfer->vector_type), shape_of(u->pool, transfer->base_type));
}

// write (read s), t -> s, if both cover the whole tensor;  write (read t[i]), t[i] -> t
NATIVE(write_after_read) {
  if (!result_count(u, op)) return no_match_for_form();
  Node reader = defined_by(u, operand(u, op, 0), OP_VECTOR_TRANSFER_READ);
  if (!reader) return no_match();
  Transfer read = transfer_of(u, reader), write = transfer_of(u, op);
  bool is_whole =
      read.base_type == write.base_type && covers_whole_tensor(u, &read) && covers_whole_tensor(u, &write);
  if (!read.mask && !write.mask && read.base == write.base && same_place(&read, &write))
    return to_value(read.base);
  if (!is_whole) return no_match();
  Node masking = masking_op(u, op);
  bool writes_only_what_was_read =
      !read.mask || read.mask == write.mask || (masking && read.mask == operand(u, masking, 0));
  return writes_only_what_was_read && (read.base == write.base || (!write.mask && !masking))
             ? to_value(read.base)
             : no_match();
}

// write y, (write x, t[i])[i] -> write y, t[i], past the writes that it misses and that serve nothing else
NATIVE(write_after_write) {
  Node writer = tensor_writer(u, operand(u, op, 1)), later = op;
  if (!writer || masking_op(u, op)) return no_match();
  Transfer last = transfer_of(u, op);
  for (uint32_t steps = 0; writer && steps < LONGEST_VECTOR_CHAIN; steps++) {
    Transfer earlier = transfer_of(u, writer);
    if (same_place(&earlier, &last) && earlier.mask == last.mask) {
      TAKE_TURN(u);
      set_operand(u, later, 1, earlier.base);
      return rewritten();
    }
    if (!are_disjoint_transfers(u, &earlier, &last) || !has_one_use(u, result(u, writer, 0))) break;
    later = writer;
    writer = tensor_writer(u, earlier.base);
  }
  return no_match();
}

#include "ir/dialects/scf/structured.h"

#include "ir/analysis/branches.h"
#include "ir/base/duplicates.h"

IR_FUNCTION void drop_extra_attributes(Unit *u, Node op) {
  if (!form_of(u, op)->extra) return;
  Draft draft = draft_of(u, op);
  draft.parts.extra = NONE;
  update_op(u, op, &draft);
}

IR_FUNCTION void erase_operands(Unit *u, Node op, uint32_t first, const bool *marked) {
  Draft draft = draft_of(u, op);
  draft.operands.count = first;
  add_operands(u, &draft, without_marked(u, span_from(operands_of(u, op), first), marked));
  update_op(u, op, &draft);
}

// The last `width` operands of each sender go to the last `width` results or arguments of each receiver.
typedef struct {
  uint32_t width;
  List senders;
  Node receivers[2]; // The second may be NONE. Only the first can be a block.
} Channel;

// Only scf.while has a second channel that is not empty.
enum { CHANNELS = 2 };

typedef struct {
  Channel channels[CHANNELS];
} Flow;

IR_LOCAL void open_channel(Unit *u, Channel *channel, uint32_t width, Node first, Node second, Node sender) {
  channel->width = width;
  channel->receivers[0] = first;
  channel->receivers[1] = second;
  list_add(&u->scratch, &channel->senders, sender);
}

IR_INLINE bool may_pass_values(const Unit *u, Node op) {
  return result_count(u, op) || opcode_of(u, op) == OP_SCF_WHILE;
}

// For an op that may pass values. Gives false if what it passes is not known.
IR_LOCAL bool find_flow(Unit *u, Node op, Flow *flow) {
  Opcode opcode = opcode_of(u, op);
  uint32_t results = result_count(u, op);
  clear_bytes(flow, sizeof *flow);
  Channel *channel = flow->channels;
  if (opcode == OP_SCF_WHILE) {
    open_channel(u, channel, operand_count(u, op), entry_block(u, op, 0), NONE, op);
    open_channel(u, channel + 1, results, entry_block(u, op, 1), op, terminator_in(u, op, 0));
  } else if (opcode == OP_SCF_FOR) {
    open_channel(u, channel, results, entry_block(u, op, 0), op, op);
  } else {
    channel->width = results;
    channel->receivers[0] = op;
  }
  FOR_CHILDREN (u, region, op)
    FOR_CHILDREN (u, block, region) {
      Node last = last_child_of(u, block);
      if (opcode_of(u, last) == OP_SCF_YIELD) list_add(&u->scratch, &channel->senders, last);
      if (has_trait(u, last, FOREIGN) && !successor_count(u, last)) return false;
    }
  return channel->senders.count;
}

IR_INLINE Span sent_values(Unit *u, const Channel *channel, uint32_t sender) {
  Span operands = operands_of(u, channel->senders.at[sender]);
  return span_from(operands, operands.count - channel->width);
}

// NONE, which has no uses, for an absent receiver.
IR_INLINE Value received_value(Unit *u, const Channel *channel, uint32_t receiver, uint32_t place) {
  Node node = channel->receivers[receiver];
  return node ? result(u, node, result_count(u, node) - channel->width + place) : NONE;
}

IR_LOCAL bool is_received(Unit *u, const Channel *channel, uint32_t place) {
  return is_used(u, received_value(u, channel, 0, place)) || is_used(u, received_value(u, channel, 1, place));
}

// Places are numbered through both channels. Gives false for a value that no channel delivers.
IR_LOCAL bool find_place(Unit *u, const Flow *flow, Value value, uint32_t *place) {
  for (uint32_t i = 0, first = 0; i < CHANNELS; first += flow->channels[i++].width) {
    const Channel *channel = &flow->channels[i];
    if (owner_of(u, value) != channel->receivers[0] || value < received_value(u, channel, 0, 0)) continue;
    *place = first + value - received_value(u, channel, 0, 0);
    return true;
  }
  return false;
}

#define VARYING_VALUE UINT32_MAX

// What can arrive at each place: NONE so far, one value from outside, or VARYING_VALUE.
typedef struct {
  Value *arrival;
  List *listeners; // The places that each place is sent on to.
  List changed;
} Arrivals;

IR_LOCAL void note_arrival(Unit *u, Arrivals *arrivals, uint32_t place, Value value) {
  Value known = arrivals->arrival[place];
  if (known == value || known == VARYING_VALUE) return;
  arrivals->arrival[place] = known ? VARYING_VALUE : value;
  list_add(&u->scratch, &arrivals->changed, place);
}

IR_LOCAL const Value *find_arrivals(Unit *u, Node op, const Flow *flow) {
  uint32_t count = flow->channels[0].width + flow->channels[1].width;
  Arrivals arrivals = {NEW_ZEROED(&u->scratch, Value, count), NEW_ZEROED(&u->scratch, List, count), ZEROED};
  for (uint32_t i = 0, first = 0; i < CHANNELS; first += flow->channels[i++].width)
    for (uint32_t sender = 0; sender < flow->channels[i].senders.count; sender++) {
      Span values = sent_values(u, &flow->channels[i], sender);
      for (uint32_t place = 0, source = 0; place < values.count; place++) {
        Value value = values.at[place];
        if (find_place(u, flow, value, &source))
          list_add(&u->scratch, &arrivals.listeners[source], first + place);
        else
          note_arrival(u, &arrivals, first + place, is_defined_within(u, value, op) ? VARYING_VALUE : value);
      }
    }
  while (arrivals.changed.count) {
    uint32_t source = arrivals.changed.at[--arrivals.changed.count];
    for (uint32_t i = 0; i < arrivals.listeners[source].count; i++)
      note_arrival(u, &arrivals, arrivals.listeners[source].at[i], arrivals.arrival[source]);
  }
  return arrivals.arrival;
}

NATIVE(forward_invariant_values) {
  if (!may_pass_values(u, op)) return no_match_for_form();
  Flow flow;
  if (!find_flow(u, op, &flow)) return no_match();
  Outcome progress = no_match();
  const Value *arrival = find_arrivals(u, op, &flow);
  for (const Channel *channel = flow.channels; channel < flow.channels + CHANNELS; channel++)
    for (uint32_t place = 0; place < channel->width; place++, arrival++) {
      if (!*arrival || *arrival == VARYING_VALUE || !is_received(u, channel, place)) continue;
      TAKE_TURN(u);
      for (uint32_t i = 0; i < 2; i++) replace_value(u, received_value(u, channel, i, place), *arrival);
      progress = rewritten();
    }
  return progress;
}

NATIVE(merge_duplicate_values) {
  if (!may_pass_values(u, op)) return no_match_for_form();
  Flow flow;
  if (!find_flow(u, op, &flow)) return no_match();
  Outcome progress = no_match();
  for (const Channel *channel = flow.channels; channel < flow.channels + CHANNELS; channel++) {
    if (channel->width < 2) continue;
    Span *rows = NEW_ARRAY(&u->scratch, Span, channel->senders.count);
    for (uint32_t i = 0; i < channel->senders.count; i++) rows[i] = sent_values(u, channel, i);
    const uint32_t *first = first_equal_columns(&u->scratch, rows, channel->senders.count);
    for (uint32_t place = 1; place < channel->width; place++) {
      if (first[place] == place || !is_received(u, channel, place)) continue;
      TAKE_TURN(u);
      for (uint32_t i = 0; i < 2; i++)
        replace_value(u, received_value(u, channel, i, place), received_value(u, channel, i, first[place]));
      progress = rewritten();
    }
  }
  return progress;
}

// Stops the values sent to one place from being used there, and notes them. The place's own value stands in.
IR_LOCAL void release_place(Unit *u, const Channel *channel, uint32_t place, List *released) {
  for (uint32_t i = 0; i < channel->senders.count; i++) {
    Node sender = channel->senders.at[i];
    uint32_t index = operand_count(u, sender) - channel->width + place;
    list_add(&u->scratch, released, operand(u, sender, index));
    set_operand(u, sender, index, received_value(u, channel, 0, place));
  }
}

// Marks the places that only unused places depend on, and erases the ops between them. Left to further
// visits, a chain of such places would take one visit for each.
IR_LOCAL void spread_disuse(Unit *u, Node op, const Flow *flow, bool *unused) {
  const Channel *channels = flow->channels;
  List released = ZEROED;
  for (uint32_t i = 0, first = 0; i < CHANNELS; first += channels[i++].width)
    for (uint32_t place = 0; place < channels[i].width; place++)
      if (unused[first + place]) release_place(u, &channels[i], place, &released);
  while (released.count) {
    Value value = released.at[--released.count];
    Node owner = owner_of(u, value);
    uint32_t place = 0;
    if (find_place(u, flow, value, &place)) {
      uint32_t first = place < channels[0].width ? 0 : channels[0].width;
      const Channel *channel = channels + (place >= channels[0].width);
      if (unused[place] || is_received(u, channel, place - first)) continue;
      unused[place] = true;
      release_place(u, channel, place - first, &released);
    } else if (is_op(u, owner) && !is_erased(u, owner) && is_defined_within(u, value, op) &&
               is_dead(u, owner)) {
      list_extend(&u->scratch, &released, operands_of(u, owner));
      erase_node(u, owner);
    }
  }
}

IR_LOCAL void narrow_channel(Unit *u, const Channel *channel, const bool *unused) {
  for (uint32_t i = 0; i < channel->senders.count; i++) {
    Node sender = channel->senders.at[i];
    erase_operands(u, sender, operand_count(u, sender) - channel->width, unused);
  }
  for (uint32_t i = 0; i < 2 && channel->receivers[i]; i++)
    erase_results(u, channel->receivers[i], unused + channel->width - result_count(u, channel->receivers[i]));
}

NATIVE(drop_unused_values) {
  if (!may_pass_values(u, op)) return no_match_for_form();
  Flow flow;
  if (!find_flow(u, op, &flow)) return no_match();
  const Channel *channels = flow.channels;
  // The mark before the first is for an induction variable.
  bool *unused = NEW_ZEROED(&u->scratch, bool, channels[0].width + channels[1].width + 1) + 1, any = false;
  for (uint32_t i = 0, first = 0; i < CHANNELS; first += channels[i++].width)
    for (uint32_t place = 0; place < channels[i].width; place++)
      any |= unused[first + place] = !is_received(u, &channels[i], place);
  if (!any) return no_match();
  TAKE_TURN(u);
  spread_disuse(u, op, &flow, unused);
  narrow_channel(u, channels, unused);
  narrow_channel(u, channels + 1, unused + channels[0].width);
  return rewritten();
}

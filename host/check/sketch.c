// Types are chosen from the root down, and a choice that contradicts an earlier one ends the attempt.
#include "host/check/sketch.h"

#include "ir/match/literals.h"
#include "ir/terms/form_checks.h"

typedef enum { UNPLACED, BEING_PLACED, PLACED } Progress;

typedef struct {
  Program *p;
  Unit *u;
  const Variant *variant;
  const TypeChoices *types;
  Sketch *sketch;
  uint8_t progress[MOST_PARTS];
  SketchValue values[MOST_PARTS];
} Sketcher;

static bool place_part(Sketcher *s, const Part *part, Term type, SketchValue *value);

Term form_of_sketch_op(Unit *u, const SketchOp *op) {
  FormParts parts = parts_for(op->meaning->signature);
  parts.operand_types = span(op->types, op->meaning->operand_count);
  parts.result_types = span(op->types + op->meaning->operand_count, op->meaning->result_count);
  memcpy(parts.attributes, op->attributes, sizeof parts.attributes);
  return intern_form(u->pool, &u->scratch, &parts);
}

bool is_valid_form(Context *context, Arena *scratch, Term form) {
  Pool *pool = &context->pool;
  const uint32_t *constraints = signature_of(context, (Opcode)form_at(pool, form)->opcode)->constraints;
  return !check_constraints(pool, constraints, form_at(pool, form), NULL) &&
         !check_op_form(pool, scratch, form_at(pool, form));
}

static uint32_t leading_group(const Signature *signature, uint32_t group) {
  for (uint32_t steps = 0; signature->groups[group].rule == SAME_TYPE && steps < MAX_GROUPS; steps++)
    group = signature->groups[group].source;
  return group;
}

// `wanted` is the type of one result, or NONE. The check of the form refuses what this leaves inconsistent.
static void choose_types(Sketcher *s, SketchOp *op, uint32_t result, Term wanted) {
  const Signature *signature = op->meaning->signature;
  op->types[leading_group(signature, op->meaning->operand_count + result)] = wanted;
  for (uint32_t i = 0; i < signature->group_count; i++) {
    const Group *group = &signature->groups[i];
    if (op->types[i] || group->rule > EXACT_TYPE) continue;
    op->types[i] = group->rule == EXACT_TYPE ? group->source : s->types->at[choose(s->p, s->types->count)];
  }
  for (uint32_t round = 0; round < signature->group_count; round++)
    for (uint32_t i = 0; i < signature->group_count; i++) {
      const Group *group = &signature->groups[i];
      if (!op->types[i] && op->types[group->source])
        op->types[i] = derived_type(s->u->pool, group->rule, op->types[group->source]);
    }
}

// Leaves out those that the pattern rules out, which would only cost time.
static void list_cases(Sketcher *s, const Slot *slot, const Syntax *pattern, Hole *hole) {
  if (slot->kind == SLOT_UNIT) {
    hole->cases[1] = s->u->pool->unit_attribute;
    hole->case_count = 2;
    return;
  }
  int64_t wanted = 0, all_flags = 0, value = -1;
  bool is_given =
      pattern && pattern->kind == SYNTAX_WORD && find_case(slot->enumeration, pattern->text, &wanted);
  int64_t values[MOST_CASES], absence = absence_of(s->p, slot);
  uint32_t count = 0;
  Text keyword;
  for (const char *cursor = slot->enumeration->cases; next_case(&cursor, &keyword, &value);) {
    all_flags |= value;
    if (!slot->enumeration->separator && count < MOST_CASES && (!is_given || value == wanted))
      values[count++] = value;
  }
  for (int64_t flags = 0; slot->enumeration->separator && count < MOST_CASES;) {
    if ((flags & wanted) == wanted) values[count++] = flags;
    if (!(flags = (flags - all_flags) & all_flags)) break;
  }
  for (; hole->case_count < count; hole->case_count++)
    hole->cases[hole->case_count] =
        values[hole->case_count] == absence
            ? NONE
            : integer_attribute(s->u->pool, &s->u->scratch, slot->type, values[hole->case_count]);
}

// Until it is filled, a hole holds its first case, or zero.
static bool add_attributes(Sketcher *s, const Part *part, SketchOp *op) {
  const Signature *signature = op->meaning->signature;
  Sketch *sketch = s->sketch;
  for (uint32_t slot = 0; slot < signature->slot_count; slot++) {
    Hole hole = {sketch->op_count, slot};
    AttributeRole role = op->meaning->roles[slot];
    if (role == ROLE_UNKNOWN) continue;
    if (role != ROLE_VALUE) {
      list_cases(s, &signature->slots[slot], part->attributes[slot], &hole);
      op->attributes[slot] = hole.cases[0];
    } else if (part->kind == PART_POISON) {
      op->attributes[slot] = s->u->pool->poison_attribute;
    } else if (part->attribute) {
      op->attributes[slot] = part->attribute;
    } else {
      op->attributes[slot] = number_of_type(s->u, part->number ? part->number->number : 0, op->types[0]);
      if (!part->number) hole.type = op->types[0];
    }
    if (!hole.type && hole.case_count < 2) continue;
    if (sketch->hole_count == MOST_HOLES) return false;
    sketch->holes[sketch->hole_count++] = hole;
  }
  return true;
}

static bool place_op(Sketcher *s, const Part *part, Term type, SketchValue *value) {
  SketchOp op = {part->meaning};
  uint32_t first_result = op.meaning->operand_count;
  choose_types(s, &op, part->result, type);
  for (uint32_t i = 0; i < first_result + op.meaning->result_count; i++) {
    uint32_t width = element_width(s->u->pool, op.types[i]);
    if (!width) return false;
    s->sketch->width = MAXIMUM(s->sketch->width, width);
  }
  // The op is tried at once, to spare the choices below an invalid one. Its place is known only after those.
  uint32_t first_hole = s->sketch->hole_count;
  if (!add_attributes(s, part, &op) ||
      !is_valid_form(s->p->context, &s->u->scratch, form_of_sketch_op(s->u, &op)))
    return false;
  uint32_t end_of_holes = s->sketch->hole_count;
  for (uint32_t i = 0; i < first_result; i++)
    if (!place_part(s, part->operands[i], op.types[i], &op.operands[i])) return false;
  for (uint32_t i = first_hole; i < end_of_holes; i++) s->sketch->holes[i].op = s->sketch->op_count;
  *value = (SketchValue){false, s->sketch->op_count, part->result, op.types[first_result + part->result]};
  s->sketch->ops[s->sketch->op_count++] = op;
  return true;
}

static bool place_variable(Sketcher *s, const Part *part, Term type, SketchValue *value) {
  enum { NEW_ARGUMENT, CONSTANT_VALUE, POISON_VALUE, EARLIER_ARGUMENTS };
  Sketch *sketch = s->sketch;
  uint32_t role =
      part->is_inspected ? choose(s->p, EARLIER_ARGUMENTS + sketch->argument_count) : NEW_ARGUMENT;
  if (role == CONSTANT_VALUE || role == POISON_VALUE) {
    Part constant = {role == CONSTANT_VALUE ? PART_CONSTANT : PART_POISON,
                     .meaning = role == CONSTANT_VALUE ? s->variant->constant : s->variant->poison};
    return place_op(s, &constant, type, value);
  }
  uint32_t index = role == NEW_ARGUMENT ? sketch->argument_count++ : role - EARLIER_ARGUMENTS;
  if (role == NEW_ARGUMENT) {
    sketch->argument_types[index] = type;
    sketch->argument_names[index] = part->name.length ? part->name : part->binder;
  }
  *value = (SketchValue){true, index, 0, sketch->argument_types[index]};
  return true;
}

static bool is_same_name(Text a, Text b) { return a.length && !compare_text(a, b); }

static bool share_name(const Part *a, const Part *b) {
  return is_same_name(a->name, b->name) || is_same_name(a->name, b->binder) ||
         is_same_name(a->binder, b->name) || is_same_name(a->binder, b->binder);
}

// Of the parts that a name stands for, the first that is no variable says most about the value.
static const Part *defining_part(const Variant *variant, const Part *part) {
  const Part *best = part;
  for (const Part *other = variant->parts + variant->part_count; --other > variant->parts;)
    if (share_name(part, other) && (other->kind != PART_VARIABLE || best->kind == PART_VARIABLE))
      best = other;
  return part == variant->parts ? part : best;
}

// The interpreter would refuse a type that contradicts the pattern too, but only after much more work.
static bool has_stated_type(const Sketcher *s, const Part *part, Term type) {
  for (uint32_t i = 0; i < s->variant->part_count; i++)
    if (s->progress[i] == PLACED && is_same_name(part->type_name, s->variant->parts[i].type_name) &&
        s->values[i].type != type)
      return false;
  return !part->type || part->type == type;
}

// `type` is NONE for the root.
static bool place_part(Sketcher *s, const Part *part, Term type, SketchValue *value) {
  const Part *definer = defining_part(s->variant, part);
  size_t index = (size_t)(definer - s->variant->parts), own = (size_t)(part - s->variant->parts);
  if (s->progress[index] == BEING_PLACED) return false;
  if (s->progress[index] == UNPLACED) {
    s->progress[index] = BEING_PLACED;
    if (!(definer->kind == PART_VARIABLE ? place_variable : place_op)(s, definer, type, &s->values[index]))
      return false;
  }
  *value = s->values[own] = s->values[index];
  s->progress[index] = s->progress[own] = PLACED;
  return (!type || value->type == type) && has_stated_type(s, part, value->type);
}

bool choose_sketch(Program *p, Unit *u, const Variant *variant, const TypeChoices *types, Sketch *sketch) {
  Sketcher s = {p, u, variant, types, sketch};
  SketchValue root;
  p->choices_made = sketch->op_count = sketch->argument_count = sketch->hole_count = sketch->width = 0;
  arena_clear(&u->scratch);
  return place_part(&s, variant->parts, NONE, &root);
}

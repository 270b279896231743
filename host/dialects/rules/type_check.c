// Refuses rules whose types contradict each other. It need not find them all: the interpreter checks each
// type again when the rule runs.
#include "host/dialects/rules/program.h"

// A set of types has a bit for each pair of an element and a container.
enum {
  OF_INTEGERS = 0x1111,
  OF_INDICES = 0x2222,
  OF_FLOATS = 0x4444,
  OF_OTHERS = 0x8888,
  SCALARS = 0xF,
  VECTORS = 0xF0,
  TENSORS = 0xF00,
  MEMREFS = 0xF000,
  ALL_TYPES = 0xFFFF,
};

static uint32_t class_of_type(const Pool *pool, Term type) {
  Term element = element_type(pool, type);
  uint32_t elements = is_integer(pool, element)     ? OF_INTEGERS
                      : element == pool->index_type ? OF_INDICES
                      : is_float(pool, element)     ? OF_FLOATS
                                                    : OF_OTHERS | OF_FLOATS; // A dialect may have floats.
  return elements & (is_vector(pool, type)   ? VECTORS
                     : is_tensor(pool, type) ? TENSORS
                     : is_memref(pool, type) ? MEMREFS
                                             : SCALARS);
}

static uint32_t classes_of_pattern(TypePattern pattern) {
  uint32_t elements = (pattern & (OF_SIGNLESS | OF_SIGNED | OF_UNSIGNED) ? OF_INTEGERS : 0) |
                      (pattern & OF_INDEX ? OF_INDICES : 0) | (pattern & OF_FLOAT ? OF_FLOATS : 0) |
                      (pattern & (OF_COMPLEX | OF_DIALECT | OF_OTHER) ? OF_OTHERS : 0);
  return elements & ((pattern & IN_NOTHING ? SCALARS : 0) | (pattern & IN_VECTOR ? VECTORS : 0) |
                     (pattern & (IN_RANKED_TENSOR | IN_UNRANKED_TENSOR) ? TENSORS : 0) |
                     (pattern & (IN_RANKED_MEMREF | IN_UNRANKED_MEMREF) ? MEMREFS : 0));
}

static uint32_t classes_of_group(const Group *group) {
  if (group->rule == BOOL_TYPE) return OF_INTEGERS & ~MEMREFS;
  uint32_t classes = group->patterns.count ? 0 : ALL_TYPES;
  for (uint32_t i = 0; i < group->patterns.count; i++) classes |= classes_of_pattern(group->patterns.at[i]);
  return classes;
}

uint32_t type_variable(Program *p, Term exact) {
  if (p->type_count + 1 == MAX_TYPE_VARIABLES) return 0;
  p->types[++p->type_count] =
      (TypeVariable){0, exact ? class_of_type(&p->context->pool, exact) : ALL_TYPES, exact};
  return p->type_count;
}

static uint32_t representative(const Program *p, uint32_t type) {
  while (p->types[type].same_as) type = p->types[type].same_as;
  return type;
}

bool are_same_types(Program *p, uint32_t a, uint32_t b) {
  return a && representative(p, a) == representative(p, b);
}

void unify_types(Program *p, uint32_t a, uint32_t b, const Syntax *where) {
  if (!a || !b || are_same_types(p, a, b)) return;
  TypeVariable *kept = &p->types[representative(p, a)], *other = &p->types[representative(p, b)];
  if (!(kept->classes &= other->classes) || (kept->exact && other->exact && kept->exact != other->exact))
    fail_at(where->at, "the rule can never fire: this cannot have the type that its place needs");
  if (!kept->exact) kept->exact = other->exact;
  other->same_as = representative(p, a);
}

void require_literal_type(Program *p, uint32_t type, const Syntax *literal) {
  bool is_real = literal->kind == SYNTAX_FLOAT;
  if (!type) return;
  if (!(p->types[representative(p, type)].classes &=
        (is_real ? OF_FLOATS : OF_INTEGERS | OF_INDICES) & ~MEMREFS))
    fail_at(literal->at, "the rule can never fire: this operand cannot be %s",
            is_real ? "a float" : "an integer; a float is written with a point");
}

// The values of a variadic group need not have one type, so such a group gets no variable.
void type_groups(Program *p, const Signature *signature, uint32_t *types) {
  for (uint32_t i = 0; i < signature->group_count; i++) {
    const Group *group = &signature->groups[i];
    bool is_exact = group->rule == EXACT_TYPE;
    types[i] = group->arity == VARIADIC && !is_exact ? 0 : type_variable(p, is_exact ? group->source : NONE);
    if (types[i]) p->types[types[i]].classes &= classes_of_group(group);
  }
  for (uint32_t i = 0; i < signature->group_count; i++)
    if (signature->groups[i].rule == SAME_TYPE)
      unify_types(p, types[i], types[signature->groups[i].source], p->rule->pattern);
}

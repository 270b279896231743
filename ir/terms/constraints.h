// Checks a form against its op's row. The row comes as words that mean the same in every pool, so that one
// copy serves all threads and the device. The host compiles them: see Signature.constraints.
//
// The words are a RowCounts, then a PartConstraint for each group and each slot, each followed by its own
// words, and then the Relations.
#pragma once

#include "ir/terms/form.h"

enum { MAX_GROUPS = 24 };

typedef enum { ONE, OPTIONAL, VARIADIC } Arity;

typedef enum {
  TYPE_OF_CLASS, // Its words are TypePatterns, of which one must match. Without any, every type does.
  EXACT_TYPE,    // Its word is the type's outline.
  SAME_TYPE,     // These four follow from the type of another group.
  ELEMENT_TYPE,
  BOOL_TYPE,
  PART_TYPE, // Of a complex number.
} TypeRule;

typedef enum {
  SLOT_INTEGER,  // Or a float. Its word is the outline of its type.
  SLOT_INTEGERS, // The same.
  SLOT_UNIT,
  SLOT_STRING,
  SLOT_NAME,
  SLOT_SYMBOL,
  SLOT_TYPE,
  SLOT_ARRAY,
  SLOT_DICTIONARY,
  SLOT_MAP,
  SLOT_ANY,
  SLOT_ENUMERATION, // Its words are its values. For a set of flags there is one, with all of them.
} SlotKind;

// A set of types: those with one of its containers, ranks and elements.
typedef uint32_t TypePattern;

enum {
  OF_I1 = 1 << 0,
  OF_I8 = 1 << 1,
  OF_I16 = 1 << 2,
  OF_I32 = 1 << 3,
  OF_I64 = 1 << 4,
  OF_SIGNLESS = (1 << 6) - 1,
  OF_SIGNED = 1 << 6,
  OF_UNSIGNED = 1 << 7,
  OF_INDEX = 1 << 8,
  OF_F16 = 1 << 9,
  OF_BF16 = 1 << 10,
  OF_F32 = 1 << 11,
  OF_F64 = 1 << 12,
  OF_FLOAT = (1 << 14) - OF_F16,
  OF_COMPLEX = 1 << 14,
  OF_DIALECT = 1 << 15,
  OF_OTHER = 1 << 16,
  OF_ANY = (1 << 17) - 1,

  IN_NOTHING = 1 << 17,
  IN_VECTOR = 1 << 18,
  IN_RANKED_TENSOR = 1 << 19,
  IN_UNRANKED_TENSOR = 1 << 20,
  IN_RANKED_MEMREF = 1 << 21,
  IN_UNRANKED_MEMREF = 1 << 22,
  ONLY_STATIC_SHAPES = 1 << 23,

  // Each bit from here on rules out one rank, and the last also all higher ones.
  EXCLUDED_RANKS_SHIFT = 24,
  HIGHEST_PATTERN_RANK = 7,
};

typedef struct {
  uint8_t operand_groups, group_count, slot_count, relation_count;
  uint8_t least_regions, least_successors;
  bool more_regions, more_successors;
  uint16_t volatile_slots; // If one of these is present, the op has any effect.
  bool segmented;
} RowCounts;

typedef struct {
  uint8_t kind;   // A TypeRule or a SlotKind.
  uint8_t arity;  // A slot is ONE or OPTIONAL.
  uint8_t source; // The group that the type follows from. For a slot, whether it is a set of flags.
  uint32_t word_count;
} PartConstraint;

typedef enum {
  RELATION_SAME_TYPE,
  RELATION_SAME_ELEMENT,
  RELATION_SAME_SHAPE,
  RELATION_SAME_RANK,
  RELATION_DYNAMIC_COUNT, // The slot's integers have one DYNAMIC for each value of the group.
} RelationKind;

typedef struct {
  uint16_t kind, slot;
  uint32_t groups; // A mask.
} Relation;

typedef enum { IN_OP, IN_GROUP, IN_SLOT } ViolatedPart;

// Where a check failed, for a message that names the place.
typedef struct {
  ViolatedPart part;
  uint32_t index;
  Term found, expected; // Types. `expected` is NONE unless it follows from another group.
} Violation;

// Gives NULL, or the rest of "'dialect.op' op ...". `violation` may be NULL. Only a form that passes may be
// given to check_op_form.
IR_FUNCTION const char *check_constraints(Pool *pool, const uint32_t *words, const Form *form,
                                          Violation *violation);

// A hash that is the same in every pool, for all types that may be the same type.
IR_FUNCTION uint32_t type_outline(const Pool *pool, Term type);

// The type that a group must have when its source group has `source_type`.
IR_FUNCTION Term derived_type(Pool *pool, TypeRule rule, Term source_type);

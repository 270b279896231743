#include "host/check/meanings.h"

#include "host/dialects/rules/program.h"

static const struct {
  const char *name;
  Operation operation;
} ops[] = {
    {"ub.poison", DO_POISON},

    {"arith.constant", DO_CONSTANT},
    {"arith.extsi", DO_RESIZE_SIGNED},
    {"arith.extui", DO_RESIZE_UNSIGNED},
    {"arith.trunci", DO_RESIZE_SIGNED},
    {"arith.bitcast", DO_RESIZE_UNSIGNED},
    {"arith.index_cast", DO_RESIZE_SIGNED},
    {"arith.index_castui", DO_RESIZE_UNSIGNED},
    {"arith.addi", DO_ADD},
    {"arith.subi", DO_SUBTRACT},
    {"arith.muli", DO_MULTIPLY},
    {"arith.divsi", DO_DIVIDE_SIGNED},
    {"arith.divui", DO_DIVIDE_UNSIGNED},
    {"arith.ceildivsi", DO_CEILING_SIGNED},
    {"arith.ceildivui", DO_CEILING_UNSIGNED},
    {"arith.floordivsi", DO_FLOOR_SIGNED},
    {"arith.remsi", DO_REMAINDER_SIGNED},
    {"arith.remui", DO_REMAINDER_UNSIGNED},
    {"arith.andi", DO_AND},
    {"arith.ori", DO_OR},
    {"arith.xori", DO_XOR},
    {"arith.shli", DO_SHIFT_LEFT},
    {"arith.shrsi", DO_SHIFT_SIGNED},
    {"arith.shrui", DO_SHIFT_UNSIGNED},
    {"arith.maxsi", DO_MAXIMUM_SIGNED},
    {"arith.maxui", DO_MAXIMUM_UNSIGNED},
    {"arith.minsi", DO_MINIMUM_SIGNED},
    {"arith.minui", DO_MINIMUM_UNSIGNED},
    {"arith.cmpi", DO_COMPARE},
    {"arith.addui_extended", DO_WIDE_ADD},
    {"arith.mulsi_extended", DO_WIDE_MULTIPLY_SIGNED},
    {"arith.mului_extended", DO_WIDE_MULTIPLY_UNSIGNED},
    {"arith.select", DO_SELECT},

    {"index.constant", DO_CONSTANT},
    {"index.bool.constant", DO_CONSTANT},
    {"index.sizeof", DO_INDEX_WIDTH},
    {"index.casts", DO_RESIZE_SIGNED},
    {"index.castu", DO_RESIZE_UNSIGNED},
    {"index.add", DO_ADD},
    {"index.sub", DO_SUBTRACT},
    {"index.mul", DO_MULTIPLY},
    {"index.divs", DO_DIVIDE_SIGNED},
    {"index.divu", DO_DIVIDE_UNSIGNED},
    {"index.ceildivs", DO_CEILING_SIGNED},
    {"index.ceildivu", DO_CEILING_UNSIGNED},
    {"index.floordivs", DO_FLOOR_SIGNED},
    {"index.rems", DO_REMAINDER_SIGNED},
    {"index.remu", DO_REMAINDER_UNSIGNED},
    {"index.and", DO_AND},
    {"index.or", DO_OR},
    {"index.xor", DO_XOR},
    {"index.shl", DO_SHIFT_LEFT},
    {"index.shrs", DO_SHIFT_SIGNED},
    {"index.shru", DO_SHIFT_UNSIGNED},
    {"index.maxs", DO_MAXIMUM_SIGNED},
    {"index.maxu", DO_MAXIMUM_UNSIGNED},
    {"index.mins", DO_MINIMUM_SIGNED},
    {"index.minu", DO_MINIMUM_UNSIGNED},
    {"index.cmp", DO_COMPARE},

    {"llvm.mlir.constant", DO_CONSTANT},
    {"llvm.mlir.poison", DO_POISON},
    {"llvm.sext", DO_RESIZE_SIGNED},
    {"llvm.zext", DO_RESIZE_UNSIGNED},
    {"llvm.trunc", DO_RESIZE_SIGNED},
    {"llvm.bitcast", DO_RESIZE_UNSIGNED},
    {"llvm.add", DO_ADD},
    {"llvm.sub", DO_SUBTRACT},
    {"llvm.mul", DO_MULTIPLY},
    {"llvm.sdiv", DO_DIVIDE_SIGNED},
    {"llvm.udiv", DO_DIVIDE_UNSIGNED},
    {"llvm.srem", DO_STRICT_REMAINDER},
    {"llvm.urem", DO_REMAINDER_UNSIGNED},
    {"llvm.and", DO_AND},
    {"llvm.or", DO_OR},
    {"llvm.xor", DO_XOR},
    {"llvm.shl", DO_SHIFT_LEFT},
    {"llvm.ashr", DO_SHIFT_SIGNED},
    {"llvm.lshr", DO_SHIFT_UNSIGNED},
    {"llvm.icmp", DO_COMPARE},
    {"llvm.select", DO_SELECT},
    {"llvm.intr.smax", DO_MAXIMUM_SIGNED},
    {"llvm.intr.umax", DO_MAXIMUM_UNSIGNED},
    {"llvm.intr.smin", DO_MINIMUM_SIGNED},
    {"llvm.intr.umin", DO_MINIMUM_UNSIGNED},
    {"llvm.intr.ctpop", DO_COUNT_ONES},

    {"math.absi", DO_ABSOLUTE},
    {"math.ctlz", DO_LEADING_ZEROS},
    {"math.cttz", DO_TRAILING_ZEROS},
    {"math.ctpop", DO_COUNT_ONES},
    {"math.ipowi", DO_POWER},
};

static const struct {
  const char *name;
  AttributeRole role;
} attributes[] = {
    {"value", ROLE_VALUE},    {"predicate", ROLE_PREDICATE},
    {"pred", ROLE_PREDICATE}, {"overflowFlags", ROLE_OVERFLOW},
    {"isExact", ROLE_EXACT},  {"isDisjoint", ROLE_EXACT},
    {"nonNeg", ROLE_EXACT},
};

// False if the slot does not hold what its role needs.
static bool learn_cases(Meaning *meaning, const Slot *slot, AttributeRole role) {
  static const char *const predicates[] = {"eq",  "ne",  "slt", "sle", "sgt",
                                           "sge", "ult", "ule", "ugt", "uge"};
  for (size_t i = 0; role == ROLE_PREDICATE && i < PREDICATE_COUNT; i++)
    if (!find_case(slot->enumeration, text_of(predicates[i]), &meaning->predicates[i])) return false;
  if (role == ROLE_EXACT) return slot->kind == SLOT_UNIT;
  return role != ROLE_OVERFLOW || (find_case(slot->enumeration, text_of("nsw"), &meaning->no_signed_wrap) &&
                                   find_case(slot->enumeration, text_of("nuw"), &meaning->no_unsigned_wrap));
}

// A user's row may give a known name to an op of another shape.
static bool learn_row(Meaning *meaning, const Pool *pool) {
  const Signature *signature = meaning->signature;
  Operation operation = meaning->operation;
  meaning->operand_count = (operation >= DO_RESIZE_SIGNED) + (operation >= DO_ADD) + (operation == DO_SELECT);
  meaning->result_count = operation >= DO_WIDE_ADD && operation < DO_SELECT ? 2 : 1;
  meaning->allows_narrow_index = !strncmp(signature->name, "index.", strlen("index."));
  for (size_t i = 0; i < COUNT_OF(attributes); i++) {
    int slot = slot_named(pool, signature, text_of(attributes[i].name));
    if (slot >= 0 && learn_cases(meaning, &signature->slots[slot], attributes[i].role))
      meaning->roles[slot] = attributes[i].role;
  }
  return signature->fixed_groups[0] == meaning->operand_count &&
         signature->fixed_groups[1] == meaning->result_count &&
         signature->group_count == meaning->operand_count + meaning->result_count;
}

const Meaning *meaning_of(Meanings *meanings, Opcode opcode) {
  for (uint32_t i = 0; i < meanings->count; i++)
    if (meanings->known[i].signature->opcode == opcode) return &meanings->known[i];
  if (opcode < (Opcode)FIRST_TABLE_OPCODE) return NULL;
  const Signature *signature = signature_of(meanings->context, opcode);
  for (size_t i = 0; i < COUNT_OF(ops); i++) {
    Meaning meaning = {signature, ops[i].operation};
    if (strcmp(signature->name, ops[i].name) != 0 || !learn_row(&meaning, &meanings->context->pool)) continue;
    REQUIRE(meanings->count < MOST_MEANINGS);
    meanings->known[meanings->count] = meaning;
    return &meanings->known[meanings->count++];
  }
  return NULL;
}

#include "ir/terms/ops.h"

IR_TABLE Traits traits_by_opcode[] = {
    ANY_EFFECT, PURE, PURE, ANY_EFFECT | SYMBOL, UNKNOWN_TRAITS,
#define OP(identifier, name, traits) traits,
#include "named_ops.def"
#undef OP
};

IR_TABLE char names_by_opcode[][48] = {
    "", "(region)", "(block)", "(unit)", "(unknown)",
#define OP(identifier, name, traits) name,
#include "named_ops.def"
#undef OP
};

IR_INLINE Opcode named_or_unknown(Opcode opcode) { return opcode < OPCODE_COUNT ? opcode : OP_UNKNOWN; }

IR_FUNCTION Traits opcode_traits(Opcode opcode) { return traits_by_opcode[named_or_unknown(opcode)]; }
IR_FUNCTION const char *opcode_name(Opcode opcode) { return names_by_opcode[named_or_unknown(opcode)]; }

"""An op's trait words. What C++ code decides gets the cautious value, and so does a claim that is in doubt."""

import re

from .records import Op, Record, is_a
from .type_classes import EVERY_TYPE, MEMREFS, admitted_types

EFFECTS = {"Read": "reads", "Write": "writes", "Allocate": "allocates", "Free": "frees"}
PLAIN_TRAITS = {
    "IsTerminator": "terminator",
    "AffineScope": "affine_scope",
    "AutomaticAllocationScope": "allocation_scope",
}
SAME_OPERAND_TYPES = {"SameOperandsAndResultType", "SameTypeOperands"}
DEFAULT_DIALECT = re.compile(r'getDefaultDialect\(\)\s*\{\s*return\s*"(\w*)"')

# Dialects declare some ops harmless that are not. These kinds are told by the op's name.
HAS_HIDDEN_EFFECTS = re.compile(
    "|".join(
        [
            r"[._](store|prefetch|fence)([._]|$)",
            r"\.constrained\.",  # They read the rounding mode, and raise exceptions.
            r"^rocdl\.(raw|struct)\..*buffer\.",  # A bit of an operand makes them volatile.
            # A rank that skips a collective leaves the others waiting.
            r"[._](all_?gather|all_?reduce|all_to_all|reduce_scatter|comm_(split|dup|create)|cross-replica-sum)$",
            r"^(shard|mesh)\.(broadcast|gather|reduce|scatter|shift|update_halo)$",
        ]
    )
)
DEPENDS_ON_ACTIVE_LANES = re.compile(
    r"[._](dpp|permlane\w*|ds_swizzle|swizzle_bitmode|ds_b?permute|shfl|ballot|vote|read(first)?lane|activemask"
    r"|subgroup_broadcast|transpose_load|ldmatrix|(load|read)\.tr\d*)(\.|$)"
    r"|^gpu\.(shuffle|rotate)$|^spirv\.(KHR\.)?(Group|Subgroup)"
)
TAKES_ONLY_ADDRESS_OR_SHAPE = re.compile(r"cast$|desc(riptor)?$|_base$|[._](dim|rank|shape|shape_of|tuple|ptr)$")


def memory_effects(effects: list[Record]) -> set[str]:
    named = (effect["effect"].split("::")[-1] for effect in effects if is_a(effect, "MemoryEffect"))
    return {EFFECTS.get(name, "writes") for name in named}


def declared_effects(op: Op) -> set[str] | None:
    """None if the op may have any effect."""
    if "MemoryEffectOpInterface" in op.trait_names:
        return None
    lists = [trait["effects"] for trait in op.traits if is_a(trait, "MemoryEffects")]
    effects = memory_effects([op.records[effect] for listed in lists for effect in listed])
    effects |= memory_effects([decorator for part in op.operands + op.attributes for decorator in part.decorators])
    if "allocates" in effects:  # Something other than a result, so the op is never dead.
        effects.add("writes")
    effects |= memory_effects([decorator for part in op.results for decorator in part.decorators])
    if "HasRecursiveMemoryEffects" in op.trait_names:
        effects.add("recursive")
    return effects if effects or lists else None


def may_touch_buffer(op: Op) -> bool:
    if "ViewLikeOpInterface" in op.trait_names or TAKES_ONLY_ADDRESS_OR_SHAPE.search(op.name):
        return False
    classes = (admitted_types(op.records, part.constraint) for part in op.operands)
    return any(types & MEMREFS and types != EVERY_TYPE for types in classes)


def effect_words(op: Op) -> list[str]:
    """Empty if the op may have any effect."""
    effects = declared_effects(op)
    if effects is None:
        return []
    if effects & {"writes", "frees"} or "IsTerminator" in op.trait_names:
        return sorted(effects) or ["pure"]
    if op.regions:
        effects.add("recursive")
    # An op that gives nothing is there for what it does.
    is_pointless = not op.results and "HasRecursiveMemoryEffects" not in op.trait_names
    if is_pointless or HAS_HIDDEN_EFFECTS.search(op.name):
        return []
    if DEPENDS_ON_ACTIVE_LANES.search(op.name):
        effects.add("convergent")
    if not effects and may_touch_buffer(op):
        return ["reads", "writes", "on_memrefs"]
    return sorted(effects) or ["constant" if "ConstantLike" in op.trait_names and not op.operands else "pure"]


def default_dialect(op: Op) -> str:
    if found := DEFAULT_DIALECT.search(op.record["extraClassDeclaration"] or ""):
        return found[1]
    is_declared = any("getDefaultDialect" in trait.get("alwaysOverriddenMethods", []) for trait in op.traits)
    return op.dialect if is_declared else ""


def region_words(op: Op, hoists: bool) -> list[str]:
    is_symbol = "SymbolOpInterface" in op.trait_names
    words = ["symbol"] if is_symbol else []
    if not op.regions:
        return words
    if "IsIsolatedFromAbove" not in op.trait_names:
        words.append("hoists" if hoists else "captures")
    elif is_symbol and not (op.operands or op.results or op.successors):
        words = ["standalone"]
    else:
        words.append("isolated")
    if op.trait_names & {"RegionKindInterface", "HasOnlyGraphRegion"}:
        words.append("graph")
    if "NoTerminator" in op.trait_names:
        words.append("no_terminator")
    if dialect := default_dialect(op):
        words.append(f"default_dialect={dialect}")
    return words


def trait_words(op: Op, hoists: bool) -> list[str]:
    plain = [word for trait, word in PLAIN_TRAITS.items() if trait in op.trait_names]
    if "IsCommutative" in op.trait_names and op.trait_names & SAME_OPERAND_TYPES:
        plain.append("commutative")
    return [*effect_words(op), *region_words(op, hoists), *plain]

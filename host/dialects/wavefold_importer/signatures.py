"""An op's signature: its groups of values, how their types depend on each other, its regions and its slots."""

import re
from dataclasses import dataclass

from .attributes import slots_of
from .records import Op, Part, Record, Unsupported, is_a
from .type_classes import ELEMENT_OF_SELF, TENSORS, admitted_types, built_type, spell_class

MAX_GROUPS, MAX_SLOTS, MAX_REGIONS = 24, 16, 4
LONGEST_INLINE_CLASS = 32

DERIVATIONS = {
    "=": re.compile(r"\$_self|[\w:]*cast<[\w:]*\bType>\(\$_self\)"),
    "element": ELEMENT_OF_SELF,
    "part": re.compile(r"[\w:]*cast<[\w:]*\bComplexType>\(\$_self\)\.getElementType\(\)"),
    "bool": re.compile(
        r"[\w:]*getI1SameShape\(\$_self\)"
        r"|[\w:]*cast<[\w:]+>\(\$_self\)\.clone(With)?\((\{\},)?IntegerType::get\([^,]+,1\)\)"
    ),
}
RELATIONS_OF_NAMED_GROUPS = {
    "AllElementTypesMatch": "same_element",
    "AllShapesMatch": "same_shape",
    "AllRanksMatch": "same_rank",
}
# Each holds for the operands, and for the results too if its name says so.
RELATIONS_OF_ALL_GROUPS = {
    "SameOperandsAndResultElementType": "same_element",
    "SameOperandsElementType": "same_element",
    "SameOperandsAndResultShape": "same_shape",
    "SameOperandsShape": "same_shape",
    "SameOperandsAndResultRank": "same_rank",
    "CompatibleOperandsAndResultType": "same_shape",
}


@dataclass(eq=False)
class Group:
    name: str
    constraint: Record
    is_result: bool
    arity: str  # Empty, `?` or `*`.
    types: int  # Those that it admits.
    exact: str | None
    rule: str | None = None  # How its type follows from that of `source`.
    source: "Group | None" = None

    def representative(self) -> "Group":
        return self.source.representative() if self.source and self.rule == "=" else self

    def depends_on(self, other: "Group") -> bool:
        return self is other or bool(self.source and self.source.depends_on(other))


def make_group(op: Op, part: Part, is_result: bool) -> Group:
    constraint = part.constraint
    arity = "*" if is_a(constraint, "Variadic") else "?" if is_a(constraint, "Optional") else ""
    exact = built_type(op.records, op.records.innermost(constraint, "baseType").get("builderCall") or "")
    return Group(part.name, constraint, is_result, arity, admitted_types(op.records, constraint), exact)


class Signature:
    def __init__(self, op: Op) -> None:
        self.op = op
        self.operands = [make_group(op, part, False) for part in op.operands]
        self.results = [make_group(op, part, True) for part in op.results]
        self.groups = {group.name: group for group in self.operands + self.results}
        self.slots = {slot.name: slot for slot in slots_of(op)}
        self.is_segmented = "AttrSizedOperandSegments" in op.trait_names
        self.relations: list[str] = []
        if len(self.groups) > MAX_GROUPS or len(self.slots) + self.is_segmented > MAX_SLOTS:
            raise Unsupported("it has too many operands or attributes")
        if len(op.regions) > MAX_REGIONS or "AttrSizedResultSegments" in op.trait_names:
            raise Unsupported("it has too many regions, or segments of results")
        if len(self.groups) < len(self.operands + self.results):
            raise Unsupported("two of its values have one name")
        self.relate_types()

    def unite(self, groups: list[Group]) -> None:
        """Gives the groups one type. One that has exactly one value stands for the rest."""
        heads = list(dict.fromkeys(group.representative() for group in groups))
        head = min(heads, key=lambda group: (bool(group.arity), not group.source, not group.is_result))
        for other in heads:
            if other is not head and not other.source and not head.depends_on(other):
                head.types &= other.types
                head.exact = head.exact or other.exact
                other.rule, other.source = "=", head

    def relate(self, relation: str, groups: list[Group]) -> None:
        if len(groups) > 1 or (groups and groups[0].arity == "*"):
            self.relations.append(f"{relation}({','.join(group.name for group in groups)})")

    def relate_all_types(self, groups: list[Group]) -> None:
        text = self.op.record["assemblyFormat"] or ""
        # MLIR also takes tensors whose shapes may be equal, which a syntax with several types can spell.
        is_loose = all(group.types & TENSORS for group in groups) and (
            "functional-type" in text or len(re.findall(r"\btype\(", text)) > 1
        )
        if is_loose:
            self.relate("same_shape", groups)
            self.relate("same_element", groups)
        elif any(not group.arity for group in groups):
            self.unite(groups)
        else:
            self.relate("same_type", groups)

    def derive(self, trait: Record) -> None:
        source, target = self.groups.get(trait["lhs"]), self.groups.get(trait["rhs"])
        code = re.sub(r"\s+", "", trait["transformer"])
        rule = next((rule for rule, pattern in DERIVATIONS.items() if pattern.fullmatch(code)), None)
        if not source or not target or not rule or "equal" not in self.predicate_text(trait):
            return
        if rule == "=" and (not source.arity or source.arity == target.arity):
            self.unite([source, target])
            return
        target = target.representative()
        if rule != "=" and not source.arity and not target.source and not source.depends_on(target):
            target.rule, target.source = rule, source

    def predicate_text(self, trait: Record) -> str:
        return self.op.records[trait["predicate"]].get("predExpr") or "equal"

    def relate_types(self) -> None:
        op, everything = self.op, self.operands + self.results
        if "SameOperandsAndResultType" in op.trait_names and everything:
            self.relate_all_types(everything)
        elif "SameTypeOperands" in op.trait_names and self.operands:
            self.unite(self.operands) if any(not g.arity for g in self.operands) else self.relate(
                "same_type", self.operands
            )
        for trait in op.traits:
            named = [self.groups[name] for name in trait.get("values", []) if name in self.groups]
            if is_a(trait, "AllTypesMatch") and named:
                self.unite(named)
            for name, relation in RELATIONS_OF_NAMED_GROUPS.items():
                if is_a(trait, name):
                    self.relate(relation, named)
        for trait in op.traits:
            if is_a(trait, "TypesMatchWith"):
                self.derive(trait)
        for name, relation in RELATIONS_OF_ALL_GROUPS.items():
            groups = everything if "Result" in name else self.operands
            if name in op.trait_names and len({group.representative() for group in groups}) > 1:
                self.relate(relation, groups)

    def undetermined(self, spelled: set[str]) -> list[str]:
        """The groups whose types neither the syntax nor the rules give."""
        known = set(spelled)
        for _ in self.groups:
            for group in self.groups.values():
                source = group.source
                is_paired = source and group.rule == "=" and group.arity == source.arity == "*"
                # Nothing but its types tells how many results a group has.
                is_counted = not (group.is_result and group.arity) or is_paired
                if is_counted and (source.name in known if source else group.exact):
                    known.add(group.name)
                is_present = not group.arity or is_paired or (source and source.arity and not source.is_result)
                if source and group.rule == "=" and group.name in known and is_present:
                    known.add(source.name)
        return [name for name in self.groups if name not in known]

    def spell_type(self, group: Group, classes: dict[str, str]) -> str:
        if group.source:
            return f"={group.source.name}" if group.rule == "=" else f"{group.rule}({group.source.name})"
        text = group.exact or spell_class(group.types)
        if group.exact or len(text) <= LONGEST_INLINE_CLASS:
            return text
        return classes.setdefault(text, re.sub(r"\W", "_", f"{self.op.name}_{group.name}"))

    def terminator(self, ops: dict[str, Op]) -> str | None:
        for trait in self.op.traits:
            if found := re.match(r"SingleBlockImplicitTerminator<([\w:]+)>", trait.get("trait") or ""):
                *namespaces, name = found[1].split("::")
                dialect = namespaces[-1] if namespaces and namespaces[-1] != "mlir" else self.op.dialect
                for op in ops.values():
                    namespace = op.records[op.record["opDialect"]]["cppNamespace"].split("::")[-1]
                    if op.record["!name"].split("_", 1)[-1] == name and dialect in (op.dialect, namespace):
                        return op.name
                raise Unsupported(f"its terminator {found[1]} is not among the imported ops")
        return None

    def spell_regions(self, ops: dict[str, Op]) -> list[str]:
        inside = self.terminator(ops) or ("block" if "SingleBlock" in self.op.trait_names else "")
        words = []
        for part in self.op.regions:
            is_sized = is_a(part.constraint, "SizedRegion") and part.constraint["blocks"]
            words.append(f"{{{inside}}}{'*' if is_a(part.constraint, 'VariadicRegion') else '' if is_sized else '?'}")
        return words

    def spell(self, ops: dict[str, Op], classes: dict[str, str]) -> str:
        """Long classes of types are added to `classes`, with their names."""
        regions = self.spell_regions(ops)
        successors = ["^*" if is_a(part.constraint, "VariadicSuccessor") else "^" for part in self.op.successors]
        # MLIR names the values of an op that has several results.
        named = {part.name for part in self.op.results if len(self.results) > 1 and not part.name.startswith("result")}
        operands, results = (
            [f"{'%' * (g.name in named)}{g.name}{g.arity}:{self.spell_type(g, classes)}" for g in groups]
            for groups in (self.operands, self.results)
        )
        has_properties = self.op.records[self.op.record["opDialect"]].get("usePropertiesForAttributes", True)
        slots = ["segments"] * self.is_segmented + [f"{'~' * (not has_properties)}{s}" for s in self.slots.values()]
        return " ".join(
            [*operands, *regions, *successors, *["->"] * bool(results), *results, *[";"] * bool(slots), *slots]
        )

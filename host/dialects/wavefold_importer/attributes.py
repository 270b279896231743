"""From an op's attributes and properties to the slots of its signature."""

import re
from dataclasses import dataclass

from .records import Op, Part, Record, Records, Unsupported, is_a
from .type_classes import built_type

KINDS_BY_STORAGE = {
    "UnitAttr": "unit",
    "BoolAttr": "bool",
    "StringAttr": "string",
    "TypeAttr": "type",
    "FlatSymbolRefAttr": "symbol",
    "SymbolRefAttr": "symbol",
    "ArrayAttr": "array",
    "DictionaryAttr": "dictionary",
    "AffineMapAttr": "map",
    "DenseI64ArrayAttr": "ints",
    "DenseI32ArrayAttr": "ints32",
    "DenseI16ArrayAttr": "ints16",
}
# Custom syntax spells these as generic syntax does.
PLAIN_STORAGE = re.compile(r"Attribute|(Typed|Integer|Float|\w*Elements|IntegerSet|Location)Attr")


@dataclass
class Slot:
    name: str
    kind: str = "any"
    is_optional: bool = False  # In generic syntax.
    has_default: bool = False
    default: int | None = None
    spelling: str | None = "#{}"  # In custom syntax, with a hole for the name; None if it is not known.
    qualified: str | None = None  # The same with its dialect's prefix, if that differs.
    definition: str | None = None  # The line that defines its enumeration.

    def __str__(self) -> str:
        may_be_absent = self.is_optional or (self.has_default and self.default is None)
        default = "" if self.default is None else f"={self.default}"
        return f"{self.name}{'?' * (may_be_absent and self.kind != 'unit')}:{self.kind}{default}"


def define_enumeration(op: Op, slot: Slot, enumeration: Record, opening: str, default: str) -> bool:
    cases = [op.records[case] for case in enumeration["enumerants"]]
    if not cases or not all(re.fullmatch(r"[\w.$]+", case["str"]) and 0 <= case["value"] < 1 << 32 for case in cases):
        return False
    words = [
        case["str"] if case["value"] == before + 1 else f"{case['str']}={case['value']}"
        for case, before in zip(cases, [-1, *(case["value"] for case in cases)], strict=False)
    ]
    separator = enumeration.get("separator")
    # An enumeration may be stored as a number in one op and as an attribute in another.
    slot.kind = re.sub(r"\W", "_", f"{op.dialect}_{enumeration['className']}{'_number' * (opening[0] != '#')}")
    head = f'flags {slot.kind} "{opening}" "{separator}"' if separator else f'enum {slot.kind} "{opening}"'
    slot.definition = " ".join([head, *words])
    symbol = "" if "|" in default else default.split("::")[-1].strip()
    slot.default = next((case["value"] for case in cases if case["symbol"] == symbol), None)
    if separator and default.strip() == "{}":
        slot.default = 0
    return True


def describe_dialect_attribute(op: Op, slot: Slot, base: Record, default: str) -> None:
    text = re.sub(r"\s+|``", "", base["assemblyFormat"] or "")
    if not base["mnemonic"]:
        return
    prefix = op.records.prefix(base)
    dialect, mnemonic = prefix.split(".", 1)
    if is_a(base, "EnumAttr") and text in ("`<`$value`>`", "$value"):
        opening = f"#{dialect}<{mnemonic} " if text == "$value" else f"#{prefix}<"
        if define_enumeration(op, slot, op.records[base["enum"]], opening, default):
            slot.spelling = " #{}" if text == "$value" else "<#{}>"
            slot.qualified = f"\\{opening}#{{}}>"
            return
    slot.qualified = "#{}"
    is_bracketed = (text.startswith("`<`") and text.endswith("`>`")) or base["hasCustomAssemblyFormat"]
    slot.spelling = f"#({prefix}){{}}" if is_bracketed else None if text else "#{}"


def value_type(records: Records, base: Record) -> str | None:
    return built_type(records, records[base["valueType"]].get("builderCall") or "") if base["valueType"] else None


def attribute_slot(op: Op, part: Part) -> Slot:
    wrapper, base = part.constraint, op.records.innermost(part.constraint, "baseAttr")
    default = wrapper["defaultValue"] or ""
    slot = Slot(part.name, is_optional=bool(wrapper["isOptional"]), has_default=bool(default))
    storage = (base["storageType"] or "Attribute").strip().split("::")[-1]
    if is_a(base, "AttrDef"):
        describe_dialect_attribute(op, slot, base, default)
    elif is_a(base, "EnumAttrInfo"):
        width = base.get("bitwidth") or re.sub(r"\D", "", base["underlyingType"])
        if not define_enumeration(op, slot, base, f"i{width}", default):
            slot.spelling = None
    elif storage in ("IntegerAttr", "FloatAttr") and (number_type := value_type(op.records, base)):
        slot.kind = "bool" if number_type == "i1" else number_type
    elif storage in KINDS_BY_STORAGE:
        slot.kind = "name" if base["!name"] == "SymbolNameAttr" else KINDS_BY_STORAGE[storage]
    elif not PLAIN_STORAGE.fullmatch(storage):
        slot.spelling = None if storage.startswith("Dense") else "#{}"
    if re.fullmatch(r"bool|index|[su]?i\d+", slot.kind) and re.fullmatch(r"-?\d+|true|false", default):
        slot.default = int({"true": "1", "false": "0"}.get(default, default))
    return slot


def property_slot(op: Op, part: Part) -> Slot:
    """Generic syntax spells a property as an attribute. Only the simplest are known in custom syntax."""
    base = op.records.innermost(part.constraint, "baseProperty")
    default = part.constraint["defaultValue"] or ""
    slot = Slot(part.name, has_default=bool(default), spelling=None)
    if is_a(base, "_cls_UnitProp") or base["!name"] in ("UnitProp", "UnitProperty"):
        return Slot(part.name, "unit")
    if is_a(base, "EnumProp") and not is_a(part.constraint, "OptionalProp"):
        enumeration = op.records[base["enum"]]
        if define_enumeration(op, slot, enumeration, f"i{enumeration['bitwidth']}", default):
            slot.spelling = f"{base['mnemonic']}<#{{}}>" if base.get("mnemonic") else "#{}"
    return slot


def slots_of(op: Op) -> list[Slot]:
    slots = [(attribute_slot if is_a(part.constraint, "Attr") else property_slot)(op, part) for part in op.attributes]
    if any(not re.fullmatch(r"\w+", slot.name) for slot in slots):
        raise Unsupported("an attribute's name is no word")
    return slots

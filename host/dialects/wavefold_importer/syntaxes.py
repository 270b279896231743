"""From an op's `assemblyFormat` to the syntax of its row, with the spaces that MLIR would print."""

import re

from .assembly_format import Node, parse_format
from .records import Unsupported, is_a
from .signatures import Group, Signature

HLO_DIALECTS = ("stablehlo", "chlo", "mhlo")
OPTIONAL_MARKS = "`~"  # For each depth.


class Writer:
    def __init__(self, signature: Signature, is_variant: bool) -> None:
        self.is_variant = is_variant  # Enumerations have their prefixes, and all types may lack theirs.
        self.signature = signature
        self.op = signature.op
        self.text = ""
        self.typed: set[str] = set()  # The groups whose types are spelled.
        self.regions = [part.name for part in self.op.regions]  # Those that are still to come.
        self.successors = [part.name for part in self.op.successors]
        self.depth = 0
        self.wants_space = True
        self.after_punctuation = False

    def emit(self, piece: str) -> None:
        if re.search(r"\w$", self.text) and re.match(r"\w", piece):
            raise Unsupported("its format has two words with nothing between them")
        is_argument_list = piece.startswith("(") and re.search(r"\$\w+$", self.text)
        self.text += "\\" + piece if is_argument_list else piece

    def item(self, piece: str) -> None:
        if self.wants_space or not self.after_punctuation:
            self.emit(" ")
        self.wants_space, self.after_punctuation = True, False
        self.emit(piece)

    def literal(self, text: str) -> None:
        if text in ("", " ", "\\n"):
            self.text += text
            if text != "\\n":
                self.wants_space, self.after_punctuation = False, not text
            return
        is_word = bool(re.fullmatch(r"[A-Za-z_]\w*(\.[A-Za-z]\w*)*", text))
        if not is_word and len(text) > 1 and text != "->":
            raise Unsupported(f"its format has the literal '{text}'")
        tight = ">)}]," if self.after_punctuation else "<>(){}[],"
        if self.wants_space and (len(text) > 1 or text not in tight):
            self.emit(" ")
        self.emit("\\" + text if text in ("{", "}", "|") else text)
        self.wants_space, self.after_punctuation = text not in ("<", "(", "{", "["), not is_word

    def attribute(self, name: str, is_qualified: bool = False) -> None:
        slot = self.signature.slots[name]
        is_qualified |= self.is_variant and bool(slot.definition)
        spelling = slot.qualified if is_qualified and slot.qualified else slot.spelling
        if not spelling or (slot.kind == "unit" and not self.depth):
            raise Unsupported(f"the syntax of '{name}' is not known")
        if slot.kind == "unit":
            self.emit(spelling.format(name))
        elif slot.is_optional and slot.default is None and not self.depth:
            self.optional(
                Node(
                    "optional",
                    children=[Node("qualified" if is_qualified else "plain", children=[Node("variable", name)])],
                )
            )
        else:
            self.item(spelling.format(name))

    def variable(self, name: str) -> None:
        if name in self.signature.slots:
            self.attribute(name)
        elif name in self.signature.groups:
            if is_a(self.signature.groups[name].constraint, "VariadicOfVariadic"):
                raise Unsupported("it has a list of lists of operands")
            self.item(f"%{name}")
        else:
            self.region_or_successor(name)

    def region_or_successor(self, name: str) -> None:
        part = next((part for part in self.op.regions + self.op.successors if part.name == name), None)
        pending = self.regions if name in self.regions else self.successors
        if not part or pending[:1] != [name] or is_a(part.constraint, "VariadicRegion", "VariadicSuccessor"):
            raise Unsupported(f"'{name}' is out of order, or a list of regions or successors")
        if pending is self.successors and self.depth:
            raise Unsupported("a successor is optional")
        self.item("{}" if pending is self.regions else "^")
        pending.pop(0)

    def groups_of(self, node: Node) -> list[Group]:
        if node.kind in ("operands", "results"):
            return self.signature.operands if node.kind == "operands" else self.signature.results
        if node.kind != "variable" or node.text not in self.signature.groups:
            raise Unsupported("its format has the type of something that is no value")
        return [self.signature.groups[node.text]]

    def listed(self, groups: list[Group], sigil: str, directive: str) -> str:
        if len(groups) <= 1 or not any(group.arity for group in groups):
            return ", ".join(sigil + group.name for group in groups)
        if groups is not self.signature.operands or (sigil == "%" and self.signature.is_segmented):
            raise Unsupported("its format lists several groups of any size together")
        return directive

    def type_list(self, node: Node) -> str:
        groups = self.groups_of(node)
        self.typed.update(group.name for group in groups)
        return self.listed(groups, "!", "$operand_types")

    def types(self, node: Node, is_qualified: bool) -> None:
        text = self.type_list(node)
        if node.kind == "variable" and (self.is_variant or not is_qualified):
            constraint = self.signature.groups[node.text].constraint
            if is_a(constraint, "TypeDef") and constraint["mnemonic"] and constraint["parameters"]["args"]:
                text = f"!({self.op.records.prefix(constraint)}){node.text}"
            elif prefix := self.prefix_of_class(constraint.get("cppType") or constraint.get("cppClassName") or ""):
                text = text if self.signature.groups[node.text].arity else f"!({prefix}){node.text}"
        self.item(text)

    def prefix_of_class(self, path: str) -> str | None:
        """MLIR leaves the prefix out wherever C++ knows the class of the type."""
        for definition in self.op.records.of_class("TypeDef"):
            is_same = (definition.get("cppType") or "").lstrip(":") == path.lstrip(":")
            if is_same and definition["mnemonic"] and definition["parameters"]["args"]:
                return self.op.records.prefix(definition)
        # Its definition is in a file that the ops do not include.
        return "llvm.ptr" if path.endswith("::LLVMPointerType") else None

    def functional_type(self, inputs: Node, outputs: Node) -> None:
        given, returned = self.groups_of(inputs), self.groups_of(outputs)
        self.typed.update(group.name for group in given + returned)
        if given == self.signature.operands and returned == self.signature.results:
            self.item("$functional")
        elif len(returned) == 1:
            self.item(f"({self.type_list(inputs)}) -> $returned({returned[0].name})")
        else:
            self.item(f"({self.type_list(inputs)}) -> ({self.type_list(outputs)})")

    def custom(self, node: Node) -> None:
        """The directives that several dialects share."""
        names = node.variables()
        options = "".join(child.text for child in node.children if child.kind == "string")
        groups, slots = self.signature.groups, self.signature.slots
        is_hlo = self.op.dialect in HLO_DIALECTS
        if node.text == "DynamicIndexList" and len(names) == 2 and slots[names[1]].kind == "ints":
            self.item(f"${'round_mixed' if 'Paren' in options else 'mixed'}({names[0]},{names[1]})")
        elif node.text == "AsyncDependencies" and len(names) == 2 and groups[names[0]].exact == "!gpu.async.token":
            self.typed.add(names[0])
            self.item(f"$gpu_async({names[1]},{names[0]})")
        elif is_hlo and node.text in ("SameOperandsAndResultType", "VariadicSameOperandsAndResultType"):
            self.typed.update(names)
            self.item("$one_type")
        elif is_hlo and node.text == "VariadicOperandWithAttribute":
            self.optional(Node("optional", children=[*node.children, Node("literal", ",")]))
        else:
            raise Unsupported(f"custom<{node.text}> is C++")

    def optional(self, node: Node) -> None:
        children = node.children
        if self.depth == len(OPTIONAL_MARKS):
            raise Unsupported("its optional groups nest too deep")
        # A unit attribute prints nothing, so what follows it starts the group.
        slot = self.signature.slots.get(children[0].text) if children[0].kind == "variable" else None
        if slot and slot.kind == "unit":
            children = [*children[1:], children[0]]
        deciding = [child for child in children if child.kind != "optional" and child.variables()]
        anchor = next((child for child in children if child.is_anchor), deciding[0] if deciding else None)
        first = next((child for child in children if child.kind != "literal" or child.text.strip()), children[0])
        if not anchor or not deciding or deciding[0].variables()[0] not in anchor.variables():
            raise Unsupported("an optional group does not depend on its first variable")
        if {first.kind, deciding[0].kind} & {"custom", "functional-type", "optional"}:
            raise Unsupported("an optional group depends on a directive")
        mark = OPTIONAL_MARKS[self.depth]
        self.depth += 1
        self.emit(mark)
        self.sequence(children)
        if node.otherwise:
            self.emit("|")
            self.sequence(node.otherwise)
        self.emit(mark)
        self.depth -= 1

    def element(self, node: Node) -> None:
        inner = node.children[0] if node.children else node
        match node.kind:
            case "literal":
                self.literal(node.text)
            case "variable":
                self.variable(node.text)
            case "attr-dict" | "attr-dict-with-keyword":
                self.emit("&" if node.kind == "attr-dict" else "&&")
                self.after_punctuation = False
            case "operands":
                self.item(self.listed(self.signature.operands, "%", "$operands"))
            case "regions" | "successors":
                names = list(self.regions if node.kind == "regions" else self.successors)
                for place, name in enumerate(names):
                    self.text += "," * bool(place)
                    self.region_or_successor(name)
            case "type":
                self.types(inner, False)
            case "qualified" if inner.kind == "type":
                self.types(inner.children[0], True)
            case "qualified" | "plain" if inner.text in self.signature.slots:
                self.attribute(inner.text, node.kind == "qualified")
            case "functional-type":
                self.functional_type(*node.children)
            case "custom":
                self.custom(node)
            case "optional":
                self.optional(node)
            case "oilist":
                self.sequence(node.children)
            case _:
                raise Unsupported(f"its format has {node.kind}")

    def sequence(self, nodes: list[Node]) -> None:
        for node in nodes:
            self.element(node)


def syntaxes_of(signature: Signature) -> list[str]:
    """The syntax that MLIR prints, and another if it also reads the op with other prefixes."""
    record = signature.op.record
    if not record["assemblyFormat"]:  # Where an op has both, as in SPIR-V, MLIR takes the format.
        if record["hasCustomAssemblyFormat"]:
            raise Unsupported("it is written in C++")
        return []
    writers = [Writer(signature, False), Writer(signature, True)]
    for writer in writers:
        writer.sequence(parse_format(record["assemblyFormat"]))
    if missing := signature.undetermined(writers[0].typed):
        raise Unsupported(f"C++ infers the type of '{missing[0]}'")
    return list(dict.fromkeys(writer.text for writer in writers))

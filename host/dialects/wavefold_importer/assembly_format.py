"""Parses an op's `assemblyFormat` into a tree."""

import re
from dataclasses import dataclass, field

from .records import Unsupported

TOKEN = re.compile(r'`[^`]*`|"(?:[^"\\]|\\.)*"|\$\w+|[\w-]+|\S')


@dataclass
class Node:
    """A literal, a variable, a string, a directive with its arguments, an `optional` group or an `oilist`."""

    kind: str
    text: str = ""
    children: list["Node"] = field(default_factory=list)
    otherwise: list["Node"] = field(default_factory=list)
    is_anchor: bool = False

    def variables(self) -> list[str]:
        return [self.text] if self.kind == "variable" else [name for c in self.children for name in c.variables()]


class Parser:
    def __init__(self, text: str) -> None:
        self.tokens: list[str] = [*TOKEN.findall(text), ""][::-1]

    def accept(self, token: str) -> bool:
        return self.tokens[-1] == token and self.tokens.pop() == token

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise Unsupported(f"its format has '{self.tokens[-1]}' in place of '{token}'")

    def sequence(self) -> list[Node]:
        nodes = []
        while self.tokens[-1] not in ("", ")", "|"):
            nodes.append(self.element())
            nodes[-1].is_anchor = self.accept("^")
            self.accept(",")
        return nodes

    def bracketed(self) -> list[Node]:
        self.expect("(")
        nodes = self.sequence()
        self.expect(")")
        return nodes

    def element(self) -> Node:
        if self.tokens[-1] == "(":
            group = Node("optional", children=self.bracketed())
            if self.accept(":"):
                group.otherwise = self.bracketed()
            self.expect("?")
            return group
        token = self.tokens.pop()
        if token[0] in '`"':
            return Node("literal" if token[0] == "`" else "string", token[1:-1])
        if token[0] == "$":
            return Node("variable", token[1:])
        if token == "oilist":
            self.expect("(")
            clauses = [Node("optional", children=self.sequence())]
            while self.accept("|"):
                clauses.append(Node("optional", children=self.sequence()))
            self.expect(")")
            return Node("oilist", children=clauses)
        if token == "custom":
            self.expect("<")
            name = self.tokens.pop()
            self.expect(">")
            return Node("custom", name, self.bracketed())
        has_arguments = token in ("type", "qualified", "ref", "functional-type")
        return Node(token, children=self.bracketed() if has_arguments else [])


def parse_format(text: str) -> list[Node]:
    parser = Parser(text)
    nodes = parser.sequence()
    parser.expect("")
    return nodes

"""A candidate of a sweep as a user of mlir-opt would make it: the template, with its values written in."""

import json
import re

MARKED = re.compile(r',\s*(%\w+): (\w+) \{wavefold\.param = "(\w+)"\}')


def expand(found, params):
    """The expressions of the template are Python's too, except for the division."""
    value = eval(found[1].replace("/", "//"), {"ceildiv": lambda a, b: -(-a // b), **params})
    return json.dumps(value).strip('"')


def written_in(text, params):
    text = re.sub(r"\$\{(.*?)\}", lambda found: expand(found, params), text)
    marked = list(MARKED.finditer(text))
    body = text.index("{\n", marked[-1].end()) + 2
    constants = ""
    for name, kind, parameter in (found.groups() for found in marked):
        constants += f"{name} = arith.constant {json.dumps(params[parameter])}{'' if kind == 'i1' else ' : ' + kind}\n"
    return MARKED.sub("", text[:body]) + constants + text[body:]

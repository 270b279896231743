"""The records that llvm-tblgen dumps, and an op's view of them."""

import json
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Record = dict[str, Any]


class Unsupported(Exception):
    """A row cannot say this, so the op gets less of one."""


def is_a(record: Record, *classes: str) -> bool:
    return any(name in record["!superclasses"] for name in classes)


class Records:
    def __init__(self, records: dict[str, Any]) -> None:
        self.records = records

    def __getitem__(self, reference: Record) -> Record:
        record: Record = self.records[reference["def"]]
        return record

    def of_class(self, name: str) -> list[Record]:
        return [self.records[member] for member in self.records["!instanceof"].get(name, [])]

    def innermost(self, record: Record, field: str) -> Record:
        """Optional, variadic, confined and default-valued constraints wrap others."""
        while record.get(field):
            record = self[record[field]]
        return record

    def prefix(self, definition: Record) -> str:
        """What the text of a dialect's type or attribute starts with, after its sigil."""
        return f"{self[definition['dialect']]['name']}.{definition['mnemonic']}"


@dataclass
class Part:
    """An operand, attribute, result, region or successor."""

    name: str
    constraint: Record
    decorators: list[Record]


class Op:
    def __init__(self, records: Records, record: Record) -> None:
        self.records = records
        self.record = record
        self.dialect: str = records[record["opDialect"]]["name"]
        self.name = f"{self.dialect}.{record['opName']}"
        self.traits = list(self.flatten(record["traits"]))
        self.trait_names = {
            (trait.get("cppInterfaceName") or trait.get("trait") or "").split("<")[0].split("::")[-1]
            for trait in self.traits
        }
        arguments = self.parts("arguments")
        self.operands = [part for part in arguments if is_a(part.constraint, "TypeConstraint")]
        self.attributes = [part for part in arguments if not is_a(part.constraint, "TypeConstraint")]
        self.results = self.parts("results")
        self.regions = self.parts("regions")
        self.successors = self.parts("successors")

    def flatten(self, references: list[Record]) -> Iterator[Record]:
        for trait in (self.records[reference] for reference in references):
            yield trait
            yield from self.flatten(trait.get("traits", []) + trait.get("baseInterfaces", []))

    def parts(self, field: str) -> list[Part]:
        parts = []
        for place, (reference, name) in enumerate(self.record[field]["args"]):
            record = self.records[reference]
            decorators = [self.records[decorator] for decorator in record.get("decorators", [])]
            constraint = self.records[record["constraint"]] if is_a(record, "OpVariable") else record
            parts.append(Part(name or f"{field[:-1]}{place or ''}", constraint, decorators))
        return parts


def read_ops(tblgen: str, includes: list[str], path: str) -> list[Op]:
    command = [tblgen, "--dump-json", *(f"-I{folder}" for folder in [*includes, Path(path).parent]), path]
    try:
        done = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    except OSError as error:
        sys.exit(f"cannot run {tblgen}: {error.strerror}; name llvm-tblgen with --tblgen")
    if done.returncode:
        sys.exit(f"{path}: {tblgen} failed; does -I name MLIR's include folder?")
    records = Records(json.loads(done.stdout))
    return [Op(records, record) for record in records.of_class("Op")]

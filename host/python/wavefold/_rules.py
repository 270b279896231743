"""Checks of a file of rules."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any, Literal, get_args

from . import _library as c
from ._calls import FilePath, c_string, call, decode, load_dialects

Verdict = Literal["holds", "sampled", "unchecked", "wrong"]


@dataclass(frozen=True)
class RuleCheck:
    """What has been found out about one line of a file, for one of the ops that it rewrites."""

    name: str
    line: int
    column: int
    verdict: Verdict
    width: int  # If it holds: up to how many bits all inputs were tried.
    inputs: int
    reason: str | None
    counterexample: str | None


def check_rules(path: FilePath, *, dialects: FilePath | Iterable[FilePath] = ()) -> list[RuleCheck]:
    """Tries each rule alone on integers, as `wavefold-opt --check-rules` does. A wrong rule raises nothing."""
    checks = []

    def report(_user: object, pointer: Any) -> None:
        check = pointer.contents
        texts = (decode(text) if text else None for text in (check.reason, check.counterexample))
        verdict = get_args(Verdict)[check.verdict]
        checks.append(
            RuleCheck(decode(check.name), check.line, check.column, verdict, check.width, check.inputs, *texts)
        )

    def run() -> None:
        with ExitStack() as owner:
            loaded = load_dialects(owner, {"dialects": dialects})
            call(c.check_rules, loaded, c_string(path), c.RuleReporter(report), None)

    # On the main thread, Ctrl-C would be raised in the callback, where ctypes drops it along with the verdict.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(run).result()
    return checks

"""Functions of one module, or of many at once."""

import os
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager
from ctypes import byref, c_size_t
from typing import TYPE_CHECKING, overload

from . import _library as c
from ._calls import Error, InputError, Options, c_options, c_string, call, decode, encode, note_device_use
from ._executors import PARTS, for_workers, run_all

if TYPE_CHECKING:
    from typing_extensions import Unpack

PASSES = "canonicalize,cse"
Module = str | bytes
Modules = list[str] | list[bytes] | list[Module] | tuple[Module, ...] | Iterator[Module]
Work = Callable[[Module | Modules, str, Options], list[str]]
MOST_MODULES_OF_A_PART = 4096
FILE_NAME = re.compile(r"[\w./-]+\.(mlir|mlirbc|ttir|ttgir|source)")


def text_of(module: Module) -> bytes:
    """The name of a file would otherwise be read as a module of one unknown op."""
    if isinstance(module, str) and FILE_NAME.fullmatch(module):
        raise InputError(f"expected the text of a module, not the name of a file: '{module}'")
    return module if isinstance(module, bytes) else encode(module)


def read_texts(batch: int, texts: list[bytes], *, is_list: bool) -> None:
    failed = c_size_t()
    array = (c.WavefoldText * len(texts))(*(c.WavefoldText(text, len(text)) for text in texts))
    try:
        call(c.batch_read_all, batch, array, len(texts), byref(failed))
    except Error as error:
        if not is_list or failed.value == len(texts):
            raise
        raise type(error)(error.message, error.line, error.column, failed.value) from None


def give_warnings(batch: int, index: int) -> int:
    """Gives those from `index` on, and returns how many the batch has."""
    warning = c.WavefoldError()
    while c.batch_warning(batch, index, byref(warning)):
        place = f"{warning.line}:{warning.column}: " if warning.line else ""
        warnings.warn(place + warning.message.decode(errors="replace"), stacklevel=2)
        index += 1
    return index


@contextmanager
def rewritten(modules: Module | Iterable[Module], passes: str, options: Options) -> Iterator[tuple[int, int]]:
    """A batch after the passes, and its size."""
    texts = [modules] if isinstance(modules, (str, bytes, os.PathLike)) else list(modules)
    with ExitStack() as owner:
        settings = c_options(owner, options)
        pipeline = call(c.pipeline_create, settings.dialects, c_string(passes))
        owner.callback(c.pipeline_destroy, pipeline)
        batch = call(c.batch_create, byref(settings))
        owner.callback(c.batch_destroy, batch)
        read_texts(batch, [text_of(text) for text in texts], is_list=not isinstance(modules, (str, bytes)))
        warned = give_warnings(batch, 0)
        call(c.batch_run, batch, pipeline)
        yield batch, len(texts)
        give_warnings(batch, warned)
        use = c.WavefoldDeviceUse()
        c.batch_device_use(batch, byref(use))
        note_device_use(use)


def texts_after(modules: Module | Modules, passes: str, options: Options) -> list[str]:
    with rewritten(modules, passes, options) as (batch, count):
        return [decode(each.text) for each in call(c.batch_print_all, batch)[:count]]


def fingerprints_after(modules: Module | Modules, passes: str, options: Options) -> list[str]:
    with rewritten(modules, passes, options) as (batch, count):
        features = (c.WavefoldFeatures * count)()
        call(c.batch_fingerprint, batch, features)
    return [decode(each.fingerprint) for each in features]


def firsts_after(modules: Iterable[Module], passes: str, options: Options) -> list[int]:
    with rewritten(modules, passes, options) as (batch, count):
        firsts = (c_size_t * count)()
        call(c.batch_dedup, batch, firsts)
    return list(firsts)


def work_on_part(work: Work, texts: list[Module], first: int, passes: str, options: Options) -> list[str]:
    try:
        return work(texts, passes, options)
    except Error as error:
        if error.module is None:
            raise
        raise type(error)(error.message, error.line, error.column, first + error.module) from None


def part_size(count: int) -> int:
    return min(count // PARTS + 1, MOST_MODULES_OF_A_PART)


def in_parts(
    work: Work, modules: Module | Modules, passes: str, executor: Executor | None, options: Options
) -> list[str]:
    if not executor or isinstance(modules, (str, bytes, os.PathLike)):
        return work(modules, passes, options)
    texts, options = list(modules), for_workers(options)
    size = part_size(len(texts))
    calls = ((work, texts[first : first + size], first, passes, options) for first in range(0, len(texts), size))
    return [result for part in run_all(executor, work_on_part, calls) for result in part]


def dedup_in_parts(texts: list[Module], passes: str, executor: Executor, options: Options) -> list[int]:
    """Modules with one fingerprint go to one worker, which compares them in full."""
    options = for_workers(options)
    groups: dict[str, list[int]] = {}
    for index, digits in enumerate(in_parts(fingerprints_after, texts, passes, executor, options)):
        groups.setdefault(digits, []).append(index)
    parts: list[list[int]] = []
    for group in (group for group in groups.values() if len(group) > 1):
        if not parts or len(parts[-1]) >= part_size(len(texts)):
            parts.append([])
        parts[-1] += group
    firsts = list(range(len(texts)))
    calls = (([texts[index] for index in part], passes, options) for part in parts)
    for part, places in zip(parts, run_all(executor, firsts_after, calls), strict=True):
        for index, place in zip(part, places, strict=True):
            firsts[index] = part[place]
    return firsts


@overload
def canonicalize(
    modules: Module, *, passes: str = PASSES, executor: Executor | None = None, **options: "Unpack[Options]"
) -> str: ...
@overload
def canonicalize(
    modules: Modules, *, passes: str = PASSES, executor: Executor | None = None, **options: "Unpack[Options]"
) -> list[str]: ...
def canonicalize(
    modules: Module | Modules, *, passes: str = PASSES, executor: Executor | None = None, **options: "Unpack[Options]"
) -> str | list[str]:
    """The text of a module after the passes; or, of several modules, a list of those."""
    texts = in_parts(texts_after, modules, passes, executor, options)
    return texts[0] if isinstance(modules, (str, bytes)) else texts


@overload
def fingerprint(
    modules: Module, *, passes: str = PASSES, executor: Executor | None = None, **options: "Unpack[Options]"
) -> str: ...
@overload
def fingerprint(
    modules: Modules, *, passes: str = PASSES, executor: Executor | None = None, **options: "Unpack[Options]"
) -> list[str]: ...
def fingerprint(
    modules: Module | Modules, *, passes: str = PASSES, executor: Executor | None = None, **options: "Unpack[Options]"
) -> str | list[str]:
    """The 32 hexadecimal digits of a module after the passes; or, of several modules, a list of those."""
    digits = in_parts(fingerprints_after, modules, passes, executor, options)
    return digits[0] if isinstance(modules, (str, bytes)) else digits


def dedup(
    modules: Iterable[Module], *, passes: str = PASSES, executor: Executor | None = None, **options: "Unpack[Options]"
) -> list[int]:
    """For each module, the index of the first that equals it after the passes, which is its own if it is the first."""
    if executor and not isinstance(modules, (str, bytes)):
        return dedup_in_parts(list(modules), passes, executor, options)
    return firsts_after(modules, passes, options)

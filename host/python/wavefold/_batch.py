"""Functions of one module, or of many at once."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from ctypes import byref, c_size_t
from typing import TYPE_CHECKING, overload

from . import _library as c
from ._calls import InputError, Options, c_options, c_string, call, decode, encode

if TYPE_CHECKING:
    from typing_extensions import Unpack

PASSES = "canonicalize,cse"
Modules = list[str] | tuple[str, ...] | Iterator[str]
FILE_NAME = re.compile(r"[\w./-]+\.(mlir|ttir|ttgir)")


def text_of(module: str) -> bytes:
    """The name of a file would otherwise be read as a module of one unknown op."""
    if isinstance(module, str) and FILE_NAME.fullmatch(module):
        raise InputError(f"expected the text of a module, not the name of a file: '{module}'")
    return encode(module)


@contextmanager
def rewritten(modules: str | Iterable[str], passes: str, options: Options) -> Iterator[tuple[int, int]]:
    """A batch after the passes, and its size."""
    texts = [modules] if isinstance(modules, (str, bytes, os.PathLike)) else list(modules)
    with ExitStack() as owner:
        pipeline = call(c.pipeline_create, c_string(passes))
        owner.callback(c.pipeline_destroy, pipeline)
        batch = call(c.batch_create, byref(c_options(owner, options)))
        owner.callback(c.batch_destroy, batch)
        for index, text in enumerate(map(text_of, texts)):
            call(c.batch_read, batch, text, len(text), module=None if isinstance(modules, str) else index)
        call(c.batch_run, batch, pipeline)
        yield batch, len(texts)


@overload
def canonicalize(modules: str, *, passes: str = PASSES, **options: "Unpack[Options]") -> str: ...
@overload
def canonicalize(modules: Modules, *, passes: str = PASSES, **options: "Unpack[Options]") -> list[str]: ...
def canonicalize(modules: str | Modules, *, passes: str = PASSES, **options: "Unpack[Options]") -> str | list[str]:
    """The text of a module after the passes; or, of several modules, a list of those."""
    with rewritten(modules, passes, options) as (batch, count):
        texts = [decode(call(c.batch_print, batch, index, None)) for index in range(count)]
    return texts[0] if isinstance(modules, str) else texts


@overload
def fingerprint(modules: str, *, passes: str = PASSES, **options: "Unpack[Options]") -> str: ...
@overload
def fingerprint(modules: Modules, *, passes: str = PASSES, **options: "Unpack[Options]") -> list[str]: ...
def fingerprint(modules: str | Modules, *, passes: str = PASSES, **options: "Unpack[Options]") -> str | list[str]:
    """The 32 hexadecimal digits of a module after the passes; or, of several modules, a list of those."""
    with rewritten(modules, passes, options) as (batch, count):
        features = (c.WavefoldFeatures * count)()
        call(c.batch_fingerprint, batch, features)
    digits = [decode(each.fingerprint) for each in features]
    return digits[0] if isinstance(modules, str) else digits


def dedup(modules: Iterable[str], *, passes: str = PASSES, **options: "Unpack[Options]") -> list[int]:
    """For each module, the index of the first that equals it after the passes, which is its own if it is the first."""
    with rewritten(modules, passes, options) as (batch, count):
        firsts = (c_size_t * count)()
        call(c.batch_dedup, batch, firsts)
    return list(firsts)

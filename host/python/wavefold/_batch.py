"""Functions of one module, or of many at once."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from ctypes import byref, c_size_t
from typing import TYPE_CHECKING, overload

from . import _library as c
from ._calls import Error, InputError, Options, c_options, c_string, call, decode, encode, note_device_use

if TYPE_CHECKING:
    from typing_extensions import Unpack

PASSES = "canonicalize,cse"
Modules = list[str] | tuple[str, ...] | Iterator[str]
Work = Callable[[str | Modules, str, Options], list[str]]
BYTES_PER_THREAD = 1 << 20  # Less is not worth a batch of its own.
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
        settings = c_options(owner, options)
        pipeline = call(c.pipeline_create, settings.dialects, c_string(passes))
        owner.callback(c.pipeline_destroy, pipeline)
        batch = call(c.batch_create, byref(settings))
        owner.callback(c.batch_destroy, batch)
        for index, text in enumerate(map(text_of, texts)):
            call(c.batch_read, batch, text, len(text), module=None if isinstance(modules, str) else index)
        call(c.batch_run, batch, pipeline)
        yield batch, len(texts)
        use = c.WavefoldDeviceUse()
        c.batch_device_use(batch, byref(use))
        note_device_use(use)


def in_shares(work: Work, modules: str | Modules, passes: str, options: Options) -> list[str]:
    """One batch reads and prints on one thread, so a long list is dealt out to a batch for each."""
    if isinstance(modules, (str, bytes, os.PathLike)) or options.get("device", "auto") not in ("auto", "cpu"):
        return work(modules, passes, options)
    texts = list(modules)
    size = sum(len(text) for text in texts if isinstance(text, str))
    threads = options.get("threads") or c.default_threads()
    count = min(threads, len(texts), size // BYTES_PER_THREAD)
    if count > 1:
        if isinstance(dialects := options.get("dialects"), Iterator):
            options["dialects"] = list(dialects)
        if isinstance(rules := options.get("rules"), Iterator):
            options["rules"] = list(rules)
        own = options.copy()
        own["threads"] = threads // count
        results = [""] * len(texts)
        with suppress(Error), ThreadPoolExecutor(count) as pool:  # One batch then says which module failed first.
            for first, share in enumerate(pool.map(lambda first: work(texts[first::count], passes, own), range(count))):
                results[first::count] = share
            return results
    return work(texts, passes, options)


def texts_after(modules: str | Modules, passes: str, options: Options) -> list[str]:
    with rewritten(modules, passes, options) as (batch, count):
        return [decode(call(c.batch_print, batch, index, None)) for index in range(count)]


def fingerprints_after(modules: str | Modules, passes: str, options: Options) -> list[str]:
    with rewritten(modules, passes, options) as (batch, count):
        features = (c.WavefoldFeatures * count)()
        call(c.batch_fingerprint, batch, features)
    return [decode(each.fingerprint) for each in features]


@overload
def canonicalize(modules: str, *, passes: str = PASSES, **options: "Unpack[Options]") -> str: ...
@overload
def canonicalize(modules: Modules, *, passes: str = PASSES, **options: "Unpack[Options]") -> list[str]: ...
def canonicalize(modules: str | Modules, *, passes: str = PASSES, **options: "Unpack[Options]") -> str | list[str]:
    """The text of a module after the passes; or, of several modules, a list of those."""
    texts = in_shares(texts_after, modules, passes, options)
    return texts[0] if isinstance(modules, str) else texts


@overload
def fingerprint(modules: str, *, passes: str = PASSES, **options: "Unpack[Options]") -> str: ...
@overload
def fingerprint(modules: Modules, *, passes: str = PASSES, **options: "Unpack[Options]") -> list[str]: ...
def fingerprint(modules: str | Modules, *, passes: str = PASSES, **options: "Unpack[Options]") -> str | list[str]:
    """The 32 hexadecimal digits of a module after the passes; or, of several modules, a list of those."""
    digits = in_shares(fingerprints_after, modules, passes, options)
    return digits[0] if isinstance(modules, str) else digits


def dedup(modules: Iterable[str], *, passes: str = PASSES, **options: "Unpack[Options]") -> list[int]:
    """For each module, the index of the first that equals it after the passes, which is its own if it is the first."""
    with rewritten(modules, passes, options) as (batch, count):
        firsts = (c_size_t * count)()
        call(c.batch_dedup, batch, firsts)
    return list(firsts)

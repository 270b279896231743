"""What all calls into the library share: errors, texts and options."""

import os
import re
import threading
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from ctypes import byref
from dataclasses import dataclass
from typing import Any, Literal, TypedDict, get_args

from . import _library as c

Device = Literal["auto", "cpu", "gpu", "emulate32", "emulate64"]
FilePath = str | os.PathLike[str]


class Options(TypedDict, total=False):
    """The keyword arguments that every function takes."""

    device: Device | str  # Also "gpu:N".
    threads: int
    dialects: FilePath | Iterable[FilePath]
    rules: FilePath | Iterable[FilePath]
    print_generic: bool
    keep_locations: bool
    ignore_names: bool
    ignore_order: bool
    print_local_scope: bool
    elide_elements_above: int | None
    strict: bool
    mlir_version: int
    keep_unreadable_ops: bool


class Error(Exception):
    """A failure of the library. `line` and `column` count from 1, and are 0 if it has no position.

    `module` is the index of the text that could not be read, if there were several.
    """

    def __init__(self, message: str, line: int = 0, column: int = 0, module: int | None = None) -> None:
        super().__init__(message, line, column, module)
        self.message, self.line, self.column, self.module = message, line, column, module

    def __str__(self) -> str:
        module = "" if self.module is None else f"module {self.module}: "
        return module + (f"{self.line}:{self.column}: " if self.line else "") + self.message


class InputError(Error, ValueError):
    """A module, a parameter or an option is not valid."""


def decode(text: bytes) -> str:
    return text.decode(errors="surrogateescape")


def encode(text: str) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"expected a str, not {type(text).__name__}")
    return text.encode(errors="surrogateescape")


def c_string(text: FilePath | None) -> bytes | None:
    encoded = None if text is None else os.fsencode(text)
    if encoded and b"\0" in encoded:
        raise InputError(f"{text!r} holds a zero byte")
    return encoded


def in_range(name: str, value: int, least: int, bits: int) -> int:
    """ctypes would wrap a number around."""
    if not least <= value < 2**bits:
        raise InputError(f"{name} must be from {least} to {2**bits - 1}, not {value}")
    return value


def call(function: Callable[..., Any], *arguments: object) -> Any:
    input_code, memory_code = 1, 3
    error = c.WavefoldError()
    result = function(*arguments, byref(error))
    if error.code == memory_code:
        raise MemoryError(decode(error.message))
    if error.code:
        kind = InputError if error.code == input_code else Error
        raise kind(error.message.decode(errors="replace"), error.line, error.column)
    return result


def path_list(paths: FilePath | Iterable[FilePath]) -> list[FilePath]:
    return [paths] if isinstance(paths, (str, os.PathLike)) else list(paths)


def load_dialects(owner: ExitStack, options: Options) -> int | None:
    dialects = None
    files = [(c.dialects_load, path) for path in path_list(options.get("dialects", ()))]
    files += [(c.dialects_load_rules, path) for path in path_list(options.get("rules", ()))]
    for load, path in files:
        if not dialects:
            dialects = call(c.dialects_create)
            owner.callback(c.dialects_destroy, dialects)
        try:
            call(load, dialects, c_string(path))
        except InputError as error:
            if error.line:  # The position would otherwise pass for one in a module.
                raise InputError(f"in {os.fsdecode(path)}: {error.message}", error.line, error.column) from None
            raise
    return dialects


def c_options(owner: ExitStack, options: Options) -> c.WavefoldOptions:
    """The owner frees what the options point to."""
    for name in options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument '{name}'")
    device, devices = options.get("device", "auto"), get_args(Device)
    gpu = 0
    if numbered := re.fullmatch(r"gpu:([0-9]+)", str(device)):
        device, gpu = "gpu", in_range("the number of a GPU", int(numbered[1]), 0, 32)
    if device not in devices:
        raise InputError(f"device must be one of {', '.join(devices)} or gpu:N, not {device!r}")
    limit = options.get("elide_elements_above")
    return c.WavefoldOptions(
        devices.index(device),
        in_range("threads", options.get("threads", 0), 0, 32),
        load_dialects(owner, options),
        options.get("print_generic", False),
        options.get("keep_locations", False),
        options.get("ignore_names", False),
        options.get("strict", False),
        gpu,
        in_range("mlir_version", options.get("mlir_version", 0), 0, 32),
        options.get("keep_unreadable_ops", False),
        options.get("ignore_order", False),
        options.get("print_local_scope", False),
        0 if limit is None else max(in_range("elide_elements_above", limit, 0, 63), 1),
    )


@dataclass(frozen=True)
class DeviceUse:
    """Where the functions of a call ran, and why any fell back to the CPU."""

    device: str | None
    on_device: int
    on_cpu: int
    fallbacks: dict[str, int]
    restarts: int
    bytes_to_device: int
    bytes_from_device: int
    problem: str | None


latest = threading.local()


def note_device_use(use: c.WavefoldDeviceUse) -> None:
    latest.use = DeviceUse(
        decode(use.device) or None,
        use.on_device,
        use.on_cpu,
        {cause: count for cause, count in zip(c.FALLBACKS, use.fallbacks, strict=True) if count},
        use.restarts,
        use.bytes_to_device,
        use.bytes_from_device,
        decode(use.problem) or None,
    )


def last_device_use() -> DeviceUse | None:
    """Of this thread's last call; None before the first."""
    return getattr(latest, "use", None)

"""From the arguments of a sweep to the library's job, here or on the workers of an executor."""

import ctypes
import json
import math
import numbers
import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from ctypes import byref, c_int, pointer
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Protocol

from . import _library as c
from ._calls import Error, FilePath, InputError, Options, c_options, c_string, call, decode, encode, in_range

Value = bool | int | float | str
Values = Value | Iterable[Value]


class DataFrame(Protocol):
    """That of pandas or Polars."""

    @property
    def columns(self) -> Any: ...


Configs = FilePath | Iterable[Mapping[str, Any]] | DataFrame


@dataclass(frozen=True)
class Source:
    """A file, or a text for which the path is only a name."""

    path: bytes | None = None
    text: bytes | None = None

    def loaded(self) -> "Source":
        """For a process that may not see the file. Only the library reads streams and compressed files."""
        if self.text is not None or self.path is None or self.path == b"-" or self.path.endswith(b".zst"):
            return self
        try:
            return replace(self, text=Path(os.fsdecode(self.path)).read_bytes())
        except OSError as error:
            raise Error(f"cannot read {os.fsdecode(self.path)}: {error.strerror}") from None

    def for_c(self) -> c.WavefoldSource:
        return c.WavefoldSource(self.path, self.text, len(self.text or b""))


def template_source(template: FilePath) -> Source:
    if isinstance(template, str) and ("\n" in template or not template.endswith((".mlir", ".ttir", ".ttgir"))):
        return Source(text=encode(template))
    return Source(c_string(template))


def spell(value: Any) -> str:
    """NumPy's scalars are numbers too."""
    if isinstance(value, numbers.Real) and not isinstance(value, numbers.Integral):
        return repr(float(value))
    return str(value)


def spell_all(name: str, values: Values) -> str:
    if isinstance(values, range) and values and values.step > 0:
        return f"{values[0]}..{values[-1]}:{values.step}"
    if isinstance(values, str) or not isinstance(values, Iterable):
        return spell(values)
    items = list(map(spell, values))
    for item in items:
        if "," in item:
            raise InputError(f"the value {item!r} of '{name}' holds a comma")
    return ",".join(items)


def for_json(value: Any) -> Any:
    if hasattr(value, "tolist"):  # NumPy's scalars and arrays.
        value = value.tolist()
    if isinstance(value, numbers.Integral):
        return value if -(2**63) <= int(value) < 2**63 else spell(value)
    if isinstance(value, numbers.Real):
        return float(value) if math.isfinite(value) else spell(value)
    return value


def rows_of_frame(frame: Any) -> Iterable[Mapping[str, Any]]:
    if hasattr(frame, "to_dicts"):
        rows: list[dict[str, Any]] = frame.to_dicts()
    else:  # A parameter may be in the index, as after a groupby.
        frame = frame.reset_index() if any(frame.index.names) else frame
        rows = frame.astype(object).where(frame.notna(), None).to_dict("records")
    if {"candidate", "status", "fingerprint"} <= set(frame.columns):
        return ({key: row[key] for key in row if key not in c.REPORT_FIELDS} for row in rows)
    return rows


def configs_source(configs: Configs | None) -> Source:
    if configs is None or isinstance(configs, (str, os.PathLike)):
        return Source(c_string(configs))
    rows: Any = rows_of_frame(configs) if hasattr(configs, "columns") else configs
    lines = (json.dumps({str(key): for_json(row[key]) for key in row}, default=str) + "\n" for row in rows)
    return Source(text=encode("".join(lines)))


def parameter_list(
    params: Mapping[str, Values] | None, extra_params: Mapping[str, Values | None] | None
) -> list[tuple[str, str | None, bool]]:
    given: list[tuple[str, str | None, bool]] = [
        (name, spell_all(name, values), False) for name, values in (params or {}).items()
    ]
    for name, values in (extra_params or {}).items():
        given.append((name, None if values is None else spell_all(name, values), True))
    return given


@dataclass(frozen=True)
class Request:
    """All that decides what the candidates are. It can be pickled."""

    options: Options
    template: Source = Source()
    configs: Source = Source()
    parameters: list[tuple[str, str | None, bool]] = field(default_factory=list)
    chipset: str | None = None
    where: str | None = None
    shard: tuple[int, int] | None = None
    passes: str | None = None

    def job(self, owner: ExitStack) -> c.WavefoldSweepJob:
        given = [c.WavefoldParameter(c_string(name), c_string(each), extra) for name, each, extra in self.parameters]
        if self.shard and not 0 <= self.shard[0] <= in_range("the count of shards", self.shard[1], 1, 32):
            raise InputError(f"there is no shard {self.shard[0]} of {self.shard[1]}")
        return c.WavefoldSweepJob(
            options=c_options(owner, self.options),
            source=self.template.for_c(),
            configs=self.configs.for_c(),
            parameters=(c.WavefoldParameter * len(given))(*given),
            parameter_count=len(given),
            shard=c.WavefoldShard(*self.shard or ()),
            chipset=c_string(self.chipset),
            where=c_string(self.where),
            passes=c_string(self.passes),
        )


def run_part(request: Request, index: int, count: int) -> bytes:
    """What a worker does. It depends on nothing but its arguments, so it may be done twice."""
    pieces = []

    def take(_: int, start: int, length: int) -> int:
        pieces.append(ctypes.string_at(start, length))
        return 0

    with ExitStack() as owner:
        job = request.job(owner)
        job.callbacks.output = c.OutputCallback(take)
        call(c.sweep_run_part, byref(job), c.WavefoldShard(index, count))
    return b"".join(pieces)


def run_interruptibly(job: c.WavefoldSweepJob, owner: ExitStack, function: Callable[..., Any], *more: object) -> int:
    """Python raises KeyboardInterrupt only in its own code, so the library runs on another thread."""
    cancel, messages = c_int(), []
    job.callbacks.cancel = pointer(cancel)
    job.callbacks.diagnostic = c.DiagnosticCallback(lambda _, said: messages.append(decode(said.contents.message)))

    def run() -> int:
        handle: int = call(function, byref(job), *more)
        owner.callback(c.sweep_destroy, handle)
        return handle

    with ThreadPoolExecutor(1) as executor:
        try:
            future = executor.submit(run)
            while wait([future], timeout=0.1).not_done:  # A signal that another thread takes does not end a wait.
                pass
            handle = future.result()
        finally:
            cancel.value = 1
    for message in messages:
        warnings.warn(message, stacklevel=3)
    return handle

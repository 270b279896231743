"""Sweeps, whose candidates stay in the library until they are asked for."""

import json
import numbers
import os
import threading
import warnings
import weakref
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from ctypes import byref, c_int, c_uint64, pointer
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, overload

from . import _library as c
from ._calls import FilePath, InputError, Options, c_options, c_string, call, decode, encode, in_range, note_device_use

if TYPE_CHECKING:
    from typing_extensions import Unpack

Value = bool | int | float
Status = Literal["kept", "duplicate", "rejected"]
FATES = ["kept", "duplicate", "error", "assert", "lds_bytes", "ops", "top", "unknown"]


class Number(int):
    """The number of a candidate. As an index of a shard it means that candidate, and not a place."""


@dataclass(frozen=True)
class Candidate:
    """A line of the report."""

    number: int
    params: dict[str, Value]
    status: Status
    same_as: int | None
    rejected_by: str | None
    reason: str | None
    fingerprint: str
    ops: int
    lds_bytes: int | None
    memory_ops: int | None
    matrix_ops: int | None
    wait_ops: int | None
    barrier_ops: int | None
    bank_conflicts: int | None


def known(count: int) -> int | None:
    return None if count == c.UNKNOWN else count


class Sweep(Sequence[Candidate]):
    """The candidates of a sweep, or of its shard, in order.

    `funnel` counts those that were kept, were duplicates, and fell to each kind of rejection.
    `idle_parameters` names those that made no difference.
    """

    def __init__(self, handle: int, owner: ExitStack, shard: c.WavefoldShard, has_conflicts: bool) -> None:
        weakref.finalize(self, owner.close)
        self._handle, self._has_conflicts, self._lock = handle, has_conflicts, threading.Lock()
        funnel, step = c.sweep_funnel(handle).contents, shard.count or 1
        self._numbers = range(shard.index % step, shard.index % step + funnel.candidates * step, step)
        self.funnel: dict[str, int] = dict(zip(FATES, funnel.fates, strict=True))
        self.idle_parameters = [decode(name) for name in funnel.idle_parameters[: funnel.idle_parameter_count]]

    def __len__(self) -> int:
        return len(self._numbers)

    def __repr__(self) -> str:
        return f"<Sweep of {len(self)} candidates: {self.funnel}>"

    @overload
    def __getitem__(self, place: int) -> Candidate: ...
    @overload
    def __getitem__(self, place: slice) -> list[Candidate]: ...
    def __getitem__(self, place: int | slice) -> Candidate | list[Candidate]:
        if isinstance(place, slice):
            return [self[each] for each in range(len(self))[place]]
        if isinstance(place, Number):
            place = self._place_of(place)
        found = c.WavefoldCandidate()
        with self._lock:
            call(c.sweep_candidate, self._handle, range(len(self))[place], byref(found))
            params = json.loads(found.params)
        fate, features = FATES[found.fate], found.features
        return Candidate(
            Number(found.number),
            {name: float(value) if isinstance(value, str) else value for name, value in params.items()},
            "kept" if fate == "kept" else "duplicate" if fate == "duplicate" else "rejected",
            Number(found.same_as) if fate == "duplicate" else None,
            None if found.reason is None else fate,
            None if found.reason is None else decode(found.reason),
            decode(features.fingerprint),
            features.ops,
            known(features.lds_bytes),
            known(features.memory_ops),
            known(features.matrix_ops),
            known(features.wait_ops),
            known(features.barrier_ops),
            known(found.bank_conflicts) if self._has_conflicts else None,
        )

    def _place_of(self, number: int) -> int:
        if int(number) not in self._numbers:
            raise IndexError(f"candidate {number} is not in this sweep or shard")
        return self._numbers.index(int(number))

    @property
    def survivors(self) -> list[Candidate]:
        """The candidates that were kept."""
        return [self[c.sweep_survivor(self._handle, index)] for index in range(self.funnel["kept"])]

    def mlir(self, candidate: Candidate) -> str:
        """The text of any candidate, which is made again for this."""
        own = self[Number(candidate.number)] if int(candidate.number) in self._numbers else None
        if not own or (repr(own.params), own.fingerprint) != (repr(candidate.params), candidate.fingerprint):
            raise InputError(f"candidate {candidate.number} is of another sweep or shard")
        with self._lock:
            return decode(call(c.sweep_print, self._handle, self._place_of(candidate.number), None))


def spell(value: Any) -> str:
    """NumPy's scalars are numbers too."""
    if isinstance(value, numbers.Real) and not isinstance(value, numbers.Integral):
        return repr(float(value))
    return str(value)


def spell_all(values: Value | str | Iterable[Value]) -> str:
    if isinstance(values, range) and values and values.step > 0:
        return f"{values[0]}..{values[-1]}:{values.step}"
    return (
        ",".join(map(spell, values)) if isinstance(values, Iterable) and not isinstance(values, str) else spell(values)
    )


def source_of(text: str) -> c.WavefoldSource:
    encoded = encode(text)
    return c.WavefoldSource(None, encoded, len(encoded))


def template_of(template: FilePath) -> c.WavefoldSource:
    if isinstance(template, str) and ("\n" in template or not template.endswith(".mlir")):
        return source_of(template)
    return c.WavefoldSource(c_string(template))


def configs_of(configs: FilePath | Iterable[Mapping[str, Value]] | None) -> c.WavefoldSource:
    if configs is None or isinstance(configs, (str, os.PathLike)):
        return c.WavefoldSource(c_string(configs))
    return source_of("".join(json.dumps({key: spell(row[key]) for key in row}) + "\n" for row in configs))


def run_interruptibly(job: c.WavefoldSweepJob, owner: ExitStack) -> int:
    """Python raises KeyboardInterrupt only in its own code, so the library runs on another thread."""
    cancel, messages = c_int(), []
    job.callbacks.cancel = pointer(cancel)
    job.callbacks.diagnostic = c.DiagnosticCallback(lambda _, said: messages.append(decode(said.contents.message)))

    def run() -> int:
        handle: int = call(c.sweep_run, byref(job))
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


def sweep(
    template: FilePath,
    params: Mapping[str, Value | str | Iterable[Value]] | None = None,
    *,
    configs: FilePath | Iterable[Mapping[str, Value]] | None = None,
    max_lds_bytes: int | None = None,
    max_ops: int | None = None,
    chipset: str | None = None,
    top: int | None = None,
    by: str | None = None,
    shard: tuple[int, int] | None = None,
    report: FilePath | None = None,
    output_dir: FilePath | None = None,
    overwrite: bool = False,
    **options: "Unpack[Options]",
) -> Sweep:
    """Sweeps a template, as wavefold-sweep does. A str is its text, unless it is one line that ends in .mlir."""
    given = [c.WavefoldParameter(c_string(name), c_string(spell_all(each))) for name, each in (params or {}).items()]
    if c_string(report) == b"-":
        raise InputError("report must name a file")
    with ExitStack() as owner:
        job = c.WavefoldSweepJob(
            options=c_options(owner, options),
            source=template_of(template),
            configs=configs_of(configs),
            parameters=(c.WavefoldParameter * len(given))(*given),
            parameter_count=len(given),
            chipset=c_string(chipset),
            top=0 if top is None else in_range("top", top, 1, 63),
            by=c_string(by),
            report=c_string(report),
            output_dir=c_string(output_dir),
            overwrite=overwrite,
        )
        for name, limit in {"max_lds_bytes": max_lds_bytes, "max_ops": max_ops}.items():
            if limit is not None:
                setattr(job, name, pointer(c_uint64(in_range(name, limit, 0, 63))))
        if shard is not None:
            if not 0 <= shard[0] <= in_range("the count of shards", shard[1], 1, 32):
                raise InputError(f"there is no shard {shard[0]} of {shard[1]}")
            job.shard = c.WavefoldShard(*shard)
        handle = run_interruptibly(job, owner)
        note_device_use(c.sweep_funnel(handle).contents.totals.device_use)
        heir = owner.pop_all()
    return Sweep(handle, heir, job.shard, chipset is not None)

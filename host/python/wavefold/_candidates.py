"""The result of a sweep, whose candidates stay in the library until they are asked for."""

import json
import threading
import weakref
from collections.abc import Sequence
from contextlib import ExitStack
from ctypes import byref
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, Literal, overload

from . import _library as c
from ._calls import InputError, call, decode, note_device_use
from ._sweep_job import Value

Status = Literal["kept", "duplicate", "rejected"]
FATES = ["kept", "duplicate", "error", "assert", "lds_bytes", "ops", "top", "unknown", "invalid", "where"]
NOT_FINITE = ("inf", "-inf", "nan", "-nan")  # JSON has these as strings.


class Number(int):
    """The number of a candidate. As an index of a shard it means that candidate, and not a place."""


@dataclass(frozen=True)
class Candidate:
    """A line of the report. Each of the `features` is an attribute too, which is None if it is unknown."""

    number: int
    params: dict[str, Value]
    status: Status
    same_as: int | None = None
    rejected_by: str | None = None
    reason: str | None = None
    fingerprint: str | None = None
    features: dict[str, int | None] = field(default_factory=dict)
    rank: int | None = None
    known: bool | None = None
    columns: dict[str, Any] = field(default_factory=dict)

    def __getattr__(self, name: str) -> int | None:
        if name not in c.FEATURES:
            raise AttributeError(f"'Candidate' object has no attribute '{name}'")
        return self.features.get(name)


def candidate_of(line: dict[str, Any]) -> Candidate:
    return Candidate(
        number=Number(line["candidate"]),
        params={name: float(value) if value in NOT_FINITE else value for name, value in line["params"].items()},
        same_as=Number(line["same_as"]) if "same_as" in line else None,
        features={name: line[name] for name in c.FEATURES if name in line},
        columns=line.get("columns", {}),
        status=line["status"],
        **{name: line.get(name) for name in ("rejected_by", "reason", "fingerprint", "rank", "known")},
    )


def row_of(candidate: Candidate) -> dict[str, Any]:
    """A parameter or a column that has the name of another field gets a prefix."""
    fields = ("status", "same_as", "rejected_by", "reason", "rank", "known", "fingerprint")
    return {
        "candidate": int(candidate.number),
        **{"params." * (name in c.REPORT_FIELDS) + name: value for name, value in candidate.params.items()},
        **{name: getattr(candidate, name) for name in fields},
        **candidate.features,
        **{"columns." * (name in c.REPORT_FIELDS) + name: value for name, value in candidate.columns.items()},
    }


class Sweep(Sequence[Candidate]):
    """The candidates of a sweep, or of its shard, in order.

    `funnel` counts those that were kept, were duplicates, and fell to each kind of rejection.
    `idle_parameters` names those that made no difference.
    """

    def __init__(self, handle: int, owner: ExitStack, shard: c.WavefoldShard) -> None:
        weakref.finalize(self, owner.pop_all().close)
        self._handle, self._lock = handle, threading.Lock()
        funnel, step = c.sweep_funnel(handle).contents, shard.count or 1
        note_device_use(funnel.totals.device_use)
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
            return candidate_of(json.loads(found.line))

    def _place_of(self, number: int) -> int:
        if int(number) not in self._numbers:
            raise IndexError(f"candidate {number} is not in this sweep or shard")
        return self._numbers.index(int(number))

    @property
    def survivors(self) -> list[Candidate]:
        """The candidates that were kept."""
        return [self[c.sweep_survivor(self._handle, index)] for index in range(self.funnel["kept"])]

    def mlir(self, candidate: Candidate) -> str:
        """The text of any candidate that is valid IR, which is made again for this."""
        own = self[Number(candidate.number)] if int(candidate.number) in self._numbers else None
        if not own or (repr(own.params), own.fingerprint) != (repr(candidate.params), candidate.fingerprint):
            raise InputError(f"candidate {candidate.number} is of another sweep or shard")
        with self._lock:
            return decode(call(c.sweep_print, self._handle, self._place_of(candidate.number), None))

    def to_frame(self, *, survivors: bool = False) -> Any:
        """A pandas DataFrame with a row for each candidate, or only for each survivor."""
        rows = [row_of(candidate) for candidate in (self.survivors if survivors else self)]
        frame = import_module("pandas").DataFrame(rows, columns=list(row_of(self[0])) if len(self) else None)
        return frame.astype({name: "Int64" for name in ("same_as", "rank", *c.FEATURES) if name in frame})

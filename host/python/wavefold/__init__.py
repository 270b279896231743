"""Canonicalizes, fingerprints, deduplicates and sweeps MLIR in bulk, through libwavefold."""

from . import _library
from ._batch import canonicalize, dedup, fingerprint
from ._calls import Device, DeviceUse, Error, InputError, Options, last_device_use
from ._candidates import Candidate, Sweep
from ._explain import diff, dump_ir, trace
from ._rules import RuleCheck, check_rules
from ._sweep import Rejected, Template, merge, sweep

__version__: str = _library.version().decode()
__all__ = [
    "Candidate",
    "Device",
    "DeviceUse",
    "Error",
    "InputError",
    "Options",
    "Rejected",
    "RuleCheck",
    "Sweep",
    "Template",
    "canonicalize",
    "check_rules",
    "dedup",
    "diff",
    "dump_ir",
    "fingerprint",
    "last_device_use",
    "merge",
    "sweep",
    "trace",
]

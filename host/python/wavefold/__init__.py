"""Canonicalizes, fingerprints, deduplicates and sweeps MLIR in bulk, through libwavefold."""

from . import _library
from ._batch import canonicalize, dedup, fingerprint
from ._calls import Device, Error, InputError, Options
from ._sweep import Candidate, Sweep, sweep

__version__: str = _library.version().decode()
__all__ = [
    "Candidate",
    "Device",
    "Error",
    "InputError",
    "Options",
    "Sweep",
    "canonicalize",
    "dedup",
    "fingerprint",
    "sweep",
]

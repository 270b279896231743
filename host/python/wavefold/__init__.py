"""Canonicalizes, fingerprints, deduplicates and sweeps MLIR in bulk, through libwavefold."""

from . import _library
from ._batch import canonicalize, dedup, fingerprint
from ._calls import Device, DeviceUse, Error, InputError, Options, last_device_use
from ._sweep import Candidate, Sweep, sweep

__version__: str = _library.version().decode()
__all__ = [
    "Candidate",
    "Device",
    "DeviceUse",
    "Error",
    "InputError",
    "Options",
    "Sweep",
    "canonicalize",
    "dedup",
    "fingerprint",
    "last_device_use",
    "sweep",
]

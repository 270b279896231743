"""Derives Wavefold's op rows from the TableGen records of an MLIR dialect."""

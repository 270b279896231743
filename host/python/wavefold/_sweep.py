"""Sweeps: whole, merged from shards, or a candidate at a time."""

import ctypes
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from contextlib import ExitStack
from ctypes import byref, c_char_p, c_uint64, pointer
from dataclasses import replace
from typing import TYPE_CHECKING

from . import _library as c
from ._calls import FilePath, InputError, Options, c_string, call, in_range, path_list
from ._candidates import Candidate, Sweep
from ._executors import PARTS, for_workers, picklable, run_all
from ._sweep_job import (
    Configs,
    Request,
    Value,
    Values,
    configs_source,
    parameter_list,
    run_interruptibly,
    run_part,
    spell,
    template_source,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Rejected(InputError):
    """The candidate that was asked for cannot run. The message is the reason."""


class Template:
    """A template that makes one candidate at a time. It holds its text, and can be pickled."""

    def __init__(
        self, template: FilePath, *, chipset: str | None = None, passes: str | None = None, **options: "Unpack[Options]"
    ) -> None:
        self._request = Request(picklable(options), template_source(template).loaded(), chipset=chipset, passes=passes)

    def _sweep(self, params: Mapping[str, Value]) -> Sweep:
        given = parameter_list({name: [spell(value)] for name, value in params.items()}, None)
        with ExitStack() as owner:
            job = replace(self._request, parameters=given).job(owner)
            handle = call(c.sweep_run, byref(job))
            owner.callback(c.sweep_destroy, handle)
            result = Sweep(handle, owner, job.shard)
        if len(result) != 1:
            raise InputError("a candidate has one value for each parameter, and no range")
        return result

    def candidate(self, params: Mapping[str, Value]) -> Candidate:
        """Its status, fingerprint and features."""
        return self._sweep(params)[0]

    def mlir(self, params: Mapping[str, Value]) -> str:
        """Its text, as any sweep would give it. Raises Rejected if it cannot run."""
        result = self._sweep(params)
        candidate = result[0]
        if candidate.reason is not None:
            raise Rejected(candidate.reason)
        return result.mlir(candidate)


def expression_list(expressions: str | Iterable[str] | None) -> bytes | None:
    return c_string(expressions if expressions is None or isinstance(expressions, str) else ",".join(expressions))


def path_array(paths: FilePath | Iterable[FilePath]) -> "ctypes.Array[c_char_p]":
    encoded = [c_string(path) for path in path_list(paths)]
    return (c_char_p * len(encoded))(*encoded)


def set_ranking(job: c.WavefoldSweepJob, top: int | None, by: str | Iterable[str] | None) -> None:
    job.top = 0 if top is None else in_range("top", top, 1, 63)
    job.by = expression_list(by)


def set_paths(job: c.WavefoldSweepJob, **paths: FilePath | None) -> None:
    for name, path in paths.items():
        if c_string(path) == b"-":
            raise InputError(f"{name} must name a file")
        setattr(job, name, c_string(path))


def sweep(
    template: FilePath | Template,
    params: Mapping[str, Values] | None = None,
    *,
    extra_params: Mapping[str, Values | None] | None = None,
    configs: Configs | None = None,
    max_lds_bytes: int | None = None,
    max_ops: int | None = None,
    where: str | None = None,
    chipset: str | None = None,
    passes: str | None = None,
    top: int | None = None,
    by: str | Iterable[str] | None = None,
    known: FilePath | Iterable[FilePath] = (),
    shard: tuple[int, int] | None = None,
    report: FilePath | None = None,
    output_dir: FilePath | None = None,
    overwrite: bool = False,
    plot: FilePath | None = None,
    plot_axes: str | Iterable[str] | None = None,
    resume: bool = False,
    executor: Executor | None = None,
    parts: int = PARTS,
    **options: "Unpack[Options]",
) -> Sweep:
    """Sweeps a template, as wavefold-sweep does. A str is its text, unless it is one line that ends in .mlir."""
    base = template._request if isinstance(template, Template) else Request({}, template_source(template))
    settings = base.options.copy()
    settings.update(picklable(options))
    given = parameter_list(params, extra_params)
    chipset, passes = chipset or base.chipset, passes or base.passes
    request = Request(settings, base.template, configs_source(configs), given, chipset, where, shard, passes)
    if executor:
        if resume:
            raise InputError("a sweep on an executor cannot be resumed")
        request = replace(request, template=request.template.loaded(), configs=request.configs.loaded())
    with ExitStack() as owner:
        job = request.job(owner)
        set_ranking(job, top, by)
        set_paths(job, report=report, output_dir=output_dir, plot=plot)
        job.plot_axes, job.overwrite, job.resume = expression_list(plot_axes), overwrite, resume
        job.known = known_paths = path_array(known)
        job.known_count = len(known_paths)
        for name, limit in {"max_lds_bytes": max_lds_bytes, "max_ops": max_ops}.items():
            if limit is not None:
                setattr(job, name, pointer(c_uint64(in_range(name, limit, 0, 63))))
        if executor:
            in_range("parts", parts, 1, 20)
            # The first of very many parts is empty, so this only checks the job before any worker is troubled.
            call(c.sweep_run_part, byref(job), c.WavefoldShard(0, 2**32 - 1))
            remote = replace(request, options=for_workers(settings))
            job.parts = found = b"".join(run_all(executor, run_part, ((remote, each, parts) for each in range(parts))))
            job.parts_length = len(found)
        result = Sweep(run_interruptibly(job, owner, c.sweep_run), owner, job.shard)
    return result


def merge(
    reports: FilePath | Iterable[FilePath],
    *,
    top: int | None = None,
    by: str | Iterable[str] | None = None,
    report: FilePath | None = None,
    output_dir: FilePath | None = None,
    plot: FilePath | None = None,
    plot_axes: str | Iterable[str] | None = None,
    **options: "Unpack[Options]",
) -> Sweep:
    """Joins the reports of all shards, as wavefold-sweep --merge-reports does. The result cannot print kernels."""
    paths = path_array(reports)
    with ExitStack() as owner:
        job = Request(options).job(owner)
        set_ranking(job, top, by)
        set_paths(job, report=report, output_dir=output_dir, plot=plot)
        job.plot_axes = expression_list(plot_axes)
        result = Sweep(run_interruptibly(job, owner, c.sweep_merge, paths, len(paths)), owner, job.shard)
    return result

"""Work on any concurrent.futures.Executor."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from typing import Any, TypeVar

from ._calls import Options, path_list

Result = TypeVar("Result")

# Enough to even out parts of unequal cost, and for a lost worker to lose little.
PARTS = 64


def picklable(options: Options) -> Options:
    """The paths may have come as an iterator."""
    copy = options.copy()
    if "dialects" in copy:
        copy["dialects"] = path_list(copy["dialects"])
    if "rules" in copy:
        copy["rules"] = path_list(copy["rules"])
    return copy


def for_workers(options: Options) -> Options:
    """The executor brings the parallelism. Also, OpenMP's threads do not survive a fork."""
    copy = picklable(options)
    copy.setdefault("threads", 1)
    return copy


def run_all(executor: Executor, function: Callable[..., Result], calls: Iterable[tuple[Any, ...]]) -> list[Result]:
    """The results in order. After a failure or an interruption, the calls that have not begun never do."""
    futures = [executor.submit(function, *arguments) for arguments in calls]
    try:
        return [future.result() for future in futures]
    finally:
        for future in futures:
            future.cancel()

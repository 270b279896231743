"""Says why: what the passes do to a module, and how two modules differ after them."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from ctypes import byref, c_bool, c_size_t, string_at
from typing import TYPE_CHECKING

from . import _library as c
from ._batch import PASSES, text_of
from ._calls import Error, Options, c_options, c_string, call, decode

if TYPE_CHECKING:
    from typing_extensions import Unpack


@contextmanager
def inquiry(passes: str, options: Options, parts: list[bytes]) -> Iterator[c.WavefoldInquiry]:
    def keep(_user: int, text: int, length: int) -> int:
        parts.append(string_at(text, length))
        return 0

    with ExitStack() as owner:
        settings = c_options(owner, options)
        pipeline = call(c.pipeline_create, settings.dialects, c_string(passes))
        owner.callback(c.pipeline_destroy, pipeline)
        yield c.WavefoldInquiry(settings, pipeline, c.OutputCallback(keep))


def source_of(module: str) -> c.WavefoldSource:
    text = text_of(module)
    return c.WavefoldSource(None, text, len(text))


def explain(module: str, what: c.WavefoldExplanation, passes: str, options: Options) -> str:
    parts: list[bytes] = []
    with inquiry(passes, options, parts) as request:
        call(c.explain, byref(request), byref(source_of(module)), what)
    return decode(b"".join(parts))


def trace(module: str, *, passes: str = PASSES, **options: "Unpack[Options]") -> str:
    """Each rewrite that the passes make, with its line, its rule, and the op before and after."""
    return explain(module, c.WavefoldExplanation(trace=True), passes, options)


def dump_ir(
    module: str, *, passes: str = PASSES, before: bool = False, after: bool = True, **options: "Unpack[Options]"
) -> str:
    """The module before or after each pass, under the headers that mlir-opt gives its dumps."""
    return explain(module, c.WavefoldExplanation(print_before_all=before, print_after_all=after), passes, options)


def diff(a: str, b: str, *, passes: str = PASSES, **options: "Unpack[Options]") -> str:
    """A unified diff of two modules after the passes, which is empty if they differ only in names."""
    parts: list[bytes] = []
    sources, failed = (c.WavefoldSource * 2)(source_of(a), source_of(b)), c_size_t()
    with inquiry(passes, options, parts) as request:
        try:
            call(c.diff, byref(request), sources, byref(c_bool()), byref(failed))
        except Error as error:
            raise type(error)(error.message, error.line, error.column, failed.value if error.line else None) from None
    return decode(b"".join(parts))

"""What the binding uses of wavefold.h, member for member."""

import ctypes
import os
from collections.abc import Callable
from ctypes import POINTER, Structure, c_bool, c_char, c_char_p, c_double, c_int, c_size_t, c_uint32, c_uint64, c_void_p
from itertools import count, takewhile
from pathlib import Path
from typing import Any

FATE_COUNT = 10
UNKNOWN_OPS = 5
FALLBACKS = ["too_large", "no_room", "fault", "gpu_failed"]


def members(kind: Any, names: str) -> list[tuple[str, Any]]:
    return [(name, kind) for name in names.split()]


class WavefoldError(Structure):
    _fields_ = [("code", c_int), *members(c_uint32, "line column"), ("message", c_char * 512)]


class WavefoldOptions(Structure):
    _fields_ = [
        ("device", c_int),
        ("threads", c_uint32),
        ("dialects", c_void_p),
        *members(c_bool, "print_generic keep_locations ignore_names strict"),
        *members(c_uint32, "gpu mlir_version"),
        ("keep_unreadable_ops", c_bool),
        *members(c_bool, "ignore_order print_local_scope"),
        ("elide_elements_above", c_uint64),
    ]


class WavefoldDeviceUse(Structure):
    _fields_ = [
        ("device", c_char * 96),
        *members(c_uint64, "on_device on_cpu"),
        ("fallbacks", c_uint64 * len(FALLBACKS)),
        *members(c_uint64, "restarts bytes_to_device bytes_from_device"),
        ("kernel_seconds", c_double),
        ("problem", c_char * 400),
    ]


class WavefoldFeatures(Structure):
    _fields_ = [
        ("fingerprint", c_char * 33),
        *members(c_uint64, "ops lds_bytes memory_ops matrix_ops wait_ops barrier_ops"),
    ]


class WavefoldText(Structure):
    _fields_ = [("text", c_char_p), ("length", c_size_t)]


class UnknownOp(Structure):
    _fields_ = [("name", c_char * 64), ("count", c_uint64)]


class WavefoldSummary(Structure):
    _fields_ = [
        ("done", c_double),
        *members(c_uint64, "files bytes modules failures duplicates changed_files ops_before ops_after"),
        *members(c_double, "seconds read_seconds transfer_seconds rewrite_seconds print_seconds"),
        ("unknown_ops", UnknownOp * UNKNOWN_OPS),
        ("device_use", WavefoldDeviceUse),
        *members(c_uint64, "skipped_files chunks"),
    ]


class WavefoldDiagnostic(Structure):
    _fields_ = [
        ("severity", c_int),
        ("path", c_char_p),
        *members(c_uint64, "line column"),
        *members(c_char_p, "message text"),
    ]


OutputCallback = ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p, c_size_t)
DiagnosticCallback = ctypes.CFUNCTYPE(None, c_void_p, POINTER(WavefoldDiagnostic))


class WavefoldRuleCheck(Structure):
    _fields_ = [
        ("name", c_char * 128),
        *members(c_uint32, "line column"),
        ("verdict", c_int),
        ("width", c_uint32),
        ("inputs", c_uint64),
        *members(c_char_p, "reason counterexample"),
    ]


RuleReporter = ctypes.CFUNCTYPE(None, c_void_p, POINTER(WavefoldRuleCheck))


class WavefoldCallbacks(Structure):
    _fields_ = [
        ("output", OutputCallback),
        ("diagnostic", DiagnosticCallback),
        *members(c_void_p, "progress user"),
        ("cancel", POINTER(c_int)),
    ]


class WavefoldShard(Structure):
    _fields_ = members(c_uint32, "index count")


class WavefoldParameter(Structure):
    _fields_ = [*members(c_char_p, "name values"), ("is_extra", c_bool)]


class WavefoldSource(Structure):
    _fields_ = [*members(c_char_p, "path text"), ("length", c_size_t)]


class WavefoldExplanation(Structure):
    _fields_ = members(c_bool, "trace print_before_all print_after_all")


class WavefoldInquiry(Structure):
    _fields_ = [("options", WavefoldOptions), ("pipeline", c_void_p), ("output", OutputCallback), ("user", c_void_p)]


class WavefoldSweepJob(Structure):
    _fields_ = [
        ("options", WavefoldOptions),
        *members(WavefoldSource, "source configs"),
        ("parameters", POINTER(WavefoldParameter)),
        ("parameter_count", c_size_t),
        ("shard", WavefoldShard),
        *members(POINTER(c_uint64), "max_lds_bytes max_ops"),
        ("chipset", c_char_p),
        ("top", c_uint64),
        *members(c_char_p, "by report output_file output_dir"),
        ("callbacks", WavefoldCallbacks),
        ("overwrite", c_bool),
        *members(c_char_p, "where plot plot_axes"),
        ("known", POINTER(c_char_p)),
        ("known_count", c_size_t),
        ("resume", c_bool),
        ("parts", c_char_p),
        ("parts_length", c_size_t),
        ("passes", c_char_p),
    ]


class WavefoldFunnel(Structure):
    _fields_ = [
        ("candidates", c_uint64),
        ("fates", c_uint64 * FATE_COUNT),
        ("idle_parameters", POINTER(c_char_p)),
        ("idle_parameter_count", c_size_t),
        ("totals", WavefoldSummary),
        *members(c_uint64, "known incomplete resumed"),
        ("first_invalid", c_char_p),
    ]


class WavefoldCandidate(Structure):
    _fields_ = [
        ("number", c_uint64),
        ("fate", c_int),
        ("same_as", c_uint64),
        *members(c_char_p, "reason params"),
        ("features", WavefoldFeatures),
        ("bank_conflicts", c_uint64),
        ("feature_values", POINTER(c_uint64)),
        ("rank", c_uint64),
        ("is_known", c_bool),
        ("line", c_char_p),
    ]


library = ctypes.CDLL(os.environ.get("WAVEFOLD_LIBRARY") or str(Path(__file__).with_name("libwavefold.so")))


def declare(name: str, result: Any, *arguments: Any) -> Callable[..., Any]:
    function = library[f"wavefold_{name}"]
    function.restype = result
    function.argtypes = arguments
    return function


ERROR = POINTER(WavefoldError)

version = declare("version", c_char_p)
pipeline_create = declare("pipeline_create_for", c_void_p, c_void_p, c_char_p, ERROR)
pipeline_destroy = declare("pipeline_destroy", None, c_void_p)
dialects_create = declare("dialects_create", c_void_p, ERROR)
dialects_load = declare("dialects_load", c_bool, c_void_p, c_char_p, ERROR)
dialects_load_rules = declare("dialects_load_rules", c_bool, c_void_p, c_char_p, ERROR)
check_rules = declare("check_rules", c_bool, c_void_p, c_char_p, RuleReporter, c_void_p, ERROR)
dialects_destroy = declare("dialects_destroy", None, c_void_p)
batch_create = declare("batch_create", c_void_p, POINTER(WavefoldOptions), ERROR)
batch_destroy = declare("batch_destroy", None, c_void_p)
batch_read = declare("batch_read", c_bool, c_void_p, c_char_p, c_size_t, ERROR)
batch_read_all = declare("batch_read_all", c_bool, c_void_p, POINTER(WavefoldText), c_size_t, POINTER(c_size_t), ERROR)
batch_warning = declare("batch_warning", c_bool, c_void_p, c_size_t, ERROR)
batch_run = declare("batch_run", c_bool, c_void_p, c_void_p, ERROR)
batch_print = declare("batch_print", c_char_p, c_void_p, c_size_t, POINTER(c_size_t), ERROR)
batch_print_all = declare("batch_print_all", POINTER(WavefoldText), c_void_p, ERROR)
batch_fingerprint = declare("batch_fingerprint", c_bool, c_void_p, POINTER(WavefoldFeatures), ERROR)
batch_dedup = declare("batch_dedup", c_bool, c_void_p, POINTER(c_size_t), ERROR)
batch_device_use = declare("batch_device_use", None, c_void_p, POINTER(WavefoldDeviceUse))
explain = declare("explain", c_bool, POINTER(WavefoldInquiry), POINTER(WavefoldSource), WavefoldExplanation, ERROR)
diff = declare(
    "diff", c_bool, POINTER(WavefoldInquiry), POINTER(WavefoldSource), POINTER(c_bool), POINTER(c_size_t), ERROR
)
sweep_run = declare("sweep_run", c_void_p, POINTER(WavefoldSweepJob), ERROR)
sweep_run_part = declare("sweep_run_part", c_bool, POINTER(WavefoldSweepJob), WavefoldShard, ERROR)
sweep_merge = declare("sweep_merge", c_void_p, POINTER(WavefoldSweepJob), POINTER(c_char_p), c_size_t, ERROR)
sweep_destroy = declare("sweep_destroy", None, c_void_p)
sweep_funnel = declare("sweep_funnel", POINTER(WavefoldFunnel), c_void_p)
sweep_survivor = declare("sweep_survivor", c_size_t, c_void_p, c_size_t)
sweep_candidate = declare("sweep_candidate", c_bool, c_void_p, c_size_t, POINTER(WavefoldCandidate), ERROR)
sweep_print = declare("sweep_print", c_char_p, c_void_p, c_size_t, POINTER(c_size_t), ERROR)
feature_name = declare("feature_name", c_char_p, c_size_t)

FEATURES: list[str] = [name.decode() for name in takewhile(bool, map(feature_name, count()))]
REPORT_FIELDS = {"candidate", "status", "same_as", "rejected_by", "reason", "rank", "known", "fingerprint", *FEATURES}

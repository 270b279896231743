# ruff: noqa: F821
"""Run with `lit -Dbuild=BUILD_DIR tests/ir`. RUN lines find our commands, tests/tools and LLVM's tools on PATH."""

import os
from pathlib import Path

import lit.formats

tests = Path(__file__).resolve().parent
build = Path(lit_config.params["build"]).resolve()
llvm = lit_config.params.get("llvm", "/usr/lib/llvm-22/bin")

config.name = "wavefold"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".mlir", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(tests)
config.test_exec_root = str(build / "tests" / "output")
config.environment["PATH"] = os.pathsep.join([str(build / "bin"), str(tests / "tools"), llvm, os.environ["PATH"]])
config.environment["MLIR_OPT"] = f"{llvm}/mlir-opt"
config.substitutions += [("%root", str(tests.parent)), ("%build", str(build)), ("%llvm", llvm)]
config.substitutions.append(("%mlir-opt-19", lit_config.params.get("mlir_opt_19", "/usr/lib/llvm-19/bin/mlir-opt")))
config.environment["WAVEFOLD_TEST_GPU"] = os.environ.get("WAVEFOLD_TEST_GPU", "")
config.environment |= {
    name: os.environ[name] for name in os.environ if name.startswith(("PTXSIM", "WAVEFOLD_GPU_BACKEND"))
}
if "PTXSIM" in os.environ:
    config.available_features.add("ptxsim")

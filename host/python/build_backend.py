"""Builds the wheel for pip, by PEP 517: the Python package, and from CMake the library, the commands and the back ends.

CMAKE_ARGS holds further arguments for CMake, such as -DWAVEFOLD_GPU=OFF.
"""

import base64
import hashlib
import io
import os
import re
import shlex
import shutil
import subprocess
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCES = ["CMakeLists.txt", "pyproject.toml", "ir", "host", "device"]
Settings = dict[str, str | list[str]] | None


def project_field(pattern: str) -> str:
    return str(re.findall(rf"project\(.*{pattern}", (ROOT / "CMakeLists.txt").read_text())[0])


VERSION = project_field(r"VERSION (\S+)")
SUMMARY = project_field(r'DESCRIPTION "([^"]*)"')
NAME = f"wavefold-{VERSION}"
METADATA = f"Metadata-Version: 2.1\nName: wavefold\nVersion: {VERSION}\nSummary: {SUMMARY}\nRequires-Python: >=3.10\n"


def build_binaries(build: Path) -> None:
    if not shutil.which("cmake"):
        raise SystemExit("wavefold needs CMake and a C compiler to build; docs/install.md lists the packages")
    # A wheel may be installed on any machine.
    arguments = ["-DWAVEFOLD_NVIDIA_TARGETS=all", "-DWAVEFOLD_AMD_TARGETS=all"]
    arguments += shlex.split(os.environ.get("CMAKE_ARGS", ""))
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(len(os.sched_getaffinity(0)))
    subprocess.run(["cmake", "-S", ROOT, "-B", build, "-DWAVEFOLD_TESTS=OFF", *arguments], check=True)
    subprocess.run(["cmake", "--build", build, "--target", "wheel_contents", "--parallel", jobs], check=True)


def record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


def build_wheel(wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None) -> str:
    package = Path(__file__).parent / "wavefold"
    files = {f"wavefold/{path.name}": path.read_bytes() for path in sorted(package.iterdir()) if path.is_file()}
    with tempfile.TemporaryDirectory() as build:
        build_binaries(Path(build))
        files["wavefold/libwavefold.so"] = Path(build, "lib/libwavefold.so").read_bytes()
        for command in ["wavefold-opt", "wavefold-sweep"]:
            files[f"{NAME}.data/scripts/{command}"] = Path(build, "bin", command).read_bytes()
        for path in sorted(Path(build).glob("lib/wavefold/backend-*.so")):
            files[f"{NAME}.data/data/{path.relative_to(build)}"] = path.read_bytes()
    tag = "py3-none-" + re.sub(r"[-.]", "_", sysconfig.get_platform())
    files[f"{NAME}.dist-info/METADATA"] = METADATA.encode()
    files[f"{NAME}.dist-info/WHEEL"] = (
        f"Wheel-Version: 1.0\nGenerator: wavefold\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    )
    record = f"{NAME}.dist-info/RECORD"
    files[record] = "".join([*(record_line(*file) for file in files.items()), f"{record},,\n"]).encode()
    with zipfile.ZipFile(Path(wheel_directory, f"{NAME}-{tag}.whl"), "w") as wheel:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if ".data/scripts/" in name else 0o100644) << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return f"{NAME}-{tag}.whl"


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> str:
    with tarfile.open(Path(sdist_directory, f"{NAME}.tar.gz"), "w:gz") as archive:
        for source in SOURCES:
            archive.add(ROOT / source, f"{NAME}/{source}", filter=lambda it: None if "__pycache__" in it.name else it)
        description = tarfile.TarInfo(f"{NAME}/PKG-INFO")
        description.size = len(METADATA.encode())
        archive.addfile(description, io.BytesIO(METADATA.encode()))
    return f"{NAME}.tar.gz"

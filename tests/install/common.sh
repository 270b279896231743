# Sourced by the tests, which then work in a temporary folder outside the checkout.
set -euo pipefail
build=$(realpath "${1:?usage: $0 BUILD_FOLDER}")
root=$(realpath "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r "$root/tests/install/user" "$work"
cd "$work"
unset LD_LIBRARY_PATH PYTHONPATH WAVEFOLD_LIBRARY

# The programs in user/ all print the survivors of the same sweep.
expect_survivors() {
  diff <(grep -o 'memref.alloc.*') <(printf 'memref.alloc() : memref<%sxf32, 3>\n' 16 32)
}

# check_prefix FOLDER: both commands, a C program built both ways, and a Python script.
check_prefix() {
  local prefix=$1 package_folder
  "$prefix/bin/wavefold-sweep" user/template.mlir --param N=0..3,9 --max-lds-bytes=128 -o survivors.mlir
  "$prefix/bin/wavefold-opt" --canonicalize --cse --split-input-file survivors.mlir | expect_survivors

  rm -rf user-build
  cmake -S user -B user-build -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
  cmake --build user-build >/dev/null
  user-build/sweep user/template.mlir | expect_survivors

  package_folder=$(dirname "$(find "$prefix" -name wavefold.pc)")
  cc user/sweep.c $(PKG_CONFIG_PATH=$package_folder pkg-config --cflags --libs wavefold) -o by-pkg-config
  LD_LIBRARY_PATH=$package_folder/.. ./by-pkg-config user/template.mlir | expect_survivors

  PYTHONPATH=$prefix/lib/python3/dist-packages python3 user/sweep.py user/template.mlir | expect_survivors
}

# without_fallback COMMAND ARGUMENT...
# Equal bytes say nothing of a device whose work the CPU has done, so this fails if any work fell back, unless
# the test asks for that with WAVEFOLD_TEST_FALLBACK=1.
without_fallback() {
  local said
  if { said=$("$1" --summary "${@:2}" 2>&1 >&3); } 3>&1 &&
    [[ -n ${WAVEFOLD_TEST_FALLBACK-} || $said != *"Fell back to the CPU"* ]]; then
    return
  fi
  echo "$said" >&2
  return 1
}

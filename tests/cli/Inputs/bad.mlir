func.func @bad() -> i32 {
  return %missing : i32
}

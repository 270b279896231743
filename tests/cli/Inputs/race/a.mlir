!element = i32
func.func @kernel(%x: !element) -> !element {
  return %x : !element loc(#place)
}
#place = loc("a.py":1:1)

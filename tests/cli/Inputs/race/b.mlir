!element = f32
func.func @kernel(%x: !element) -> !element {
  return %x : !element loc(#place)
}
#place = loc("b.py":1:1)

func.func @main(%x: i32) {
  %0 = toy.scale %x by 2 : i32
  %1 = toy.scale %0 by 4 : i32
  %unused = toy.scale %x by 7 : i32
  toy.print %1 : i32
  return
}

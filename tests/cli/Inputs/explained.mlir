#shift = affine_map<(d0) -> (d0 + 1)>
func.func @f(%x: i32, %y: i32, %i: index) -> (i32, i32, index) {
  %zero = arith.constant 0 : i32
  %two = arith.constant 2 : i32
  %same = arith.addi %x, %zero : i32
  %four = arith.muli %two, %two : i32
  %a = arith.addi %same, %two : i32
  %b = arith.addi %a, %four : i32
  %p = arith.muli %b, %y : i32
  %q = arith.muli %b, %y : i32
  %j = affine.apply #shift(%i)
  return %p, %q, %j : i32, i32, index
}
func.func @g(%n: index, %init: f32, %flag: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %k = %c0 to %n step %c1 iter_args(%sum = %init, %kept = %init) -> (f32, f32) {
    %next = arith.addf %sum, %kept : f32
    scf.yield %next, %kept : f32, f32
  }
  cf.cond_br %flag, ^exit, ^exit
^exit:
  return %r#0 : f32
}

// What the fuzzer runs its rules on: many kinds of ops and types, nested as rules look for them.
func.func private @callee(i32) -> i32

func.func @integers(%x: i32, %y: i32, %p: i1, %n: i8, %w: i128, %v: vector<4xi32>, %t: tensor<?xi32>, %i: index) {
  %c3 = arith.constant 3 : i32
  %c8 = arith.constant 8 : i32
  %wide = arith.constant 36893488147419103232 : i128
  %dense = arith.constant dense<[1, 2, 3, 4]> : vector<4xi32>
  %splat = arith.constant dense<-1> : vector<4xi32>
  %five = index.constant 5
  %poison = ub.poison : i32
  %0 = arith.addi %x, %c3 overflow<nsw> : i32
  %1 = arith.addi %0, %c8 : i32
  %2 = arith.subi %c3, %0 : i32
  %3 = arith.muli %2, %y overflow<nuw> : i32
  %4 = arith.divui %3, %y exact : i32
  %5 = arith.divsi %c8, %c3 : i32
  %6 = arith.andi %x, %y : i32
  %7 = arith.ori %6, %x : i32
  %8 = arith.xori %v, %splat : vector<4xi32>
  %9 = arith.muli %dense, %splat : vector<4xi32>
  %10 = arith.shli %w, %wide : i128
  %11 = arith.remsi %poison, %x : i32
  %12 = arith.maxsi %t, %t : tensor<?xi32>
  %13 = arith.extsi %n : i8 to i32
  %14 = arith.trunci %13 : i32 to i16
  %15 = arith.extui %p : i1 to i32
  %16 = arith.index_cast %13 : i32 to index
  %17 = arith.cmpi ne, %15, %c3 : i32
  %18 = arith.select %17, %x, %c8 : i32
  %19 = arith.select %p, %v, %dense : vector<4xi32>
  %20:2 = arith.mului_extended %x, %c3 : i32
  %21:2 = arith.addui_extended %v, %dense : vector<4xi32>, vector<4xi1>
  %22 = index.add %i, %five
  %23 = index.cmp slt(%22, %five)
  %24 = index.casts %five : index to i32
  %25 = math.ctlz %c8 : i32
  %26 = func.call @callee(%13) : (i32) -> i32
  %27 = builtin.unrealized_conversion_cast %x : i32 to !toy.thing
  %28 = llvm.add %x, %c3 : i32
  "toy.use"(%1, %4, %5, %7, %8, %9, %10, %11, %12, %14, %16, %18, %19, %20#0, %21#1, %23, %24, %25, %26, %27, %28)
    : (i32, i32, i32, i32, vector<4xi32>, vector<4xi32>, i128, i32, tensor<?xi32>, i16, index, i32, vector<4xi32>, i32,
       vector<4xi1>, i1, i32, i32, i32, !toy.thing, i32) -> ()
  return
}

func.func @floats(%f: f32, %h: vector<[2]xf16>, %n: i8) {
  %two = arith.constant 2.0 : f32
  %tiny = arith.constant 1.5 : f4E2M1FN
  %halves = arith.constant dense<0.5> : vector<[2]xf16>
  %0 = arith.mulf %f, %two fastmath<fast> : f32
  %1 = arith.negf %0 : f32
  %2 = arith.divf %two, %two : f32
  %3 = arith.addf %h, %halves : vector<[2]xf16>
  %4 = arith.extf %tiny : f4E2M1FN to f80
  %5 = arith.sitofp %n : i8 to f32
  %6 = arith.truncf %5 : f32 to f16
  %7 = arith.cmpf olt, %5, %two : f32
  %8 = math.sqrt %two : f32
  %9 = arith.bitcast %two : f32 to i32
  "toy.use"(%1, %2, %3, %4, %6, %7, %8, %9) : (f32, f32, vector<[2]xf16>, f80, f16, i1, f32, i32) -> ()
  return
}

func.func @memory(%m: memref<4x8xf32>, %i: index, %f: f32, %p: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %cast = memref.cast %m : memref<4x8xf32> to memref<?x8xf32>
  %size = memref.dim %cast, %c0 : memref<?x8xf32>
  %buffer = memref.alloc(%size) : memref<?x8xf32>
  %view = memref.subview %m[%i, 0] [1, 8] [1, 1] : memref<4x8xf32> to memref<8xf32, strided<[1], offset: ?>>
  memref.copy %cast, %buffer : memref<?x8xf32> to memref<?x8xf32>
  %0 = memref.load %cast[%i, %c1] : memref<?x8xf32>
  %1 = vector.broadcast %0 : f32 to vector<2x4xf32>
  %2 = vector.transpose %1, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  %3 = vector.shape_cast %2 : vector<4x2xf32> to vector<8xf32>
  %4 = vector.insert %f, %3[2] : f32 into vector<8xf32>
  %5 = vector.extract %4[%i] : f32 from vector<8xf32>
  %mask = vector.create_mask %i : vector<8xi1>
  %6 = vector.maskedload %view[%c0], %mask, %3 : memref<8xf32, strided<[1], offset: ?>>, vector<8xi1>, vector<8xf32> into vector<8xf32>
  %7 = vector.transfer_read %cast[%i, %c0], %f : memref<?x8xf32>, vector<8xf32>
  %8 = vector.mask %mask { vector.reduction <add>, %7 : vector<8xf32> into f32 } : vector<8xi1> -> f32
  vector.store %6, %buffer[%i, %c0] : memref<?x8xf32>, vector<8xf32>
  %9 = scf.for %k = %c0 to %size step %c1 iter_args(%sum = %5) -> f32 {
    %next = scf.if %p -> f32 {
      scf.yield %8 : f32
    } else {
      memref.store %sum, %buffer[%k, %c1] : memref<?x8xf32>
      scf.yield %sum : f32
    }
    scf.yield %next : f32
  }
  affine.for %k = 0 to 2 {
    %row = affine.apply affine_map<(d0) -> (d0 * 2)>(%k)
    affine.store %9, %m[%row, 0] : memref<4x8xf32>
  }
  gpu.barrier
  memref.dealloc %buffer : memref<?x8xf32>
  cf.cond_br %p, ^end(%9 : f32), ^other
^other:
  cf.assert %p, "unreachable"
  cf.br ^end(%f : f32)
^end(%result: f32):
  return %result : f32
}

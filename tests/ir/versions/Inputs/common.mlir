// LLVM 19 to 22 read all of these, but print them in different ways, or lack what 22 rewrites them to.

func.func @atomics(%m: memref<4xi32>, %f: memref<4xf32>, %x: i32, %y: f32, %i: index) {
  %0 = memref.atomic_rmw assign %x, %m[%i] : (i32, memref<4xi32>) -> i32
  %1 = memref.atomic_rmw andi %x, %m[%i] : (i32, memref<4xi32>) -> i32
  %2 = memref.atomic_rmw mins %x, %m[%i] : (i32, memref<4xi32>) -> i32
  %3 = memref.atomic_rmw maxu %x, %m[%i] : (i32, memref<4xi32>) -> i32
  %4 = memref.atomic_rmw maximumf %y, %f[%i] : (f32, memref<4xf32>) -> f32
  %5 = memref.atomic_rmw assign %y, %f[%i] : (f32, memref<4xf32>) -> f32
  return
}

// -----

func.func @ambiguous_atomic(%m: memref<4xi32>, %x: i32, %i: index) {
  %0 = memref.atomic_rmw mins %x, %m[%i] : (i32, memref<4xi32>) -> i32
  return
}

// -----

func.func @reductions(%m: memref<4xi32>) -> (i32, i32) {
  %0:2 = affine.parallel (%i) = (0) to (4) reduce ("muli", "addi") -> (i32, i32) {
    %x = affine.load %m[%i] : memref<4xi32>
    affine.yield %x, %x : i32, i32
  }
  return %0#0, %0#1 : i32, i32
}

// -----

func.func @lists(%v: vector<4xf32>, %x: f32) -> (vector<2xf32>, f32, vector<4xi1>) {
  %0 = vector.shuffle %v, %v [0, 5] : vector<4xf32>, vector<4xf32>
  %1 = vector.multi_reduction <add>, %v, %x [0] : vector<4xf32> to f32
  %2 = vector.constant_mask [2] : vector<4xi1>
  return %0, %1, %2 : vector<2xf32>, f32, vector<4xi1>
}

// -----

func.func @new_properties(%x: i32, %i: index, %m: memref<i8>) {
  %0 = arith.trunci %x : i32 to i8
  affine.if affine_set<(d0) : (d0 - 4 >= 0)>(%i) {
    memref.store %0, %m[] : memref<i8>
  }
  return
}

// -----

func.func @constant_basis(%i: index) -> (index, index) {
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %0:2 = affine.delinearize_index %i into (%c4, %c8) : index, index
  return %0#0, %0#1 : index, index
}

// -----

func.func @rows(%a: vector<2xf32>, %b: vector<2xf32>, %v: vector<2x2xf32>) -> vector<2x2xf32> {
  %0 = vector.insert %a, %v[0] : vector<2xf32> into vector<2x2xf32>
  %1 = vector.insert %b, %0[1] : vector<2xf32> into vector<2x2xf32>
  return %1 : vector<2x2xf32>
}

// -----

func.func @casts(%v: vector<1x1x4xf32>) -> vector<2x2xf32> {
  %0 = vector.shape_cast %v : vector<1x1x4xf32> to vector<4xf32>
  %1 = vector.shape_cast %0 : vector<4xf32> to vector<2x2xf32>
  return %1 : vector<2x2xf32>
}

// -----

func.func @outside(%v: vector<4xf32>) -> f32 {
  %i = arith.constant -1 : index
  %0 = vector.extract %v[%i] : f32 from vector<4xf32>
  return %0 : f32
}

// -----

llvm.func @flags(%x: i32, %p: !llvm.ptr) -> !llvm.ptr {
  %0 = llvm.add %x, %x overflow<nsw> : i32
  %1 = llvm.getelementptr inbounds %p[%0] : (!llvm.ptr, i32) -> !llvm.ptr, f32
  llvm.return %1 : !llvm.ptr
}

// -----

gpu.module @kernels {
  gpu.func @empty() kernel {
    gpu.return
  }
}

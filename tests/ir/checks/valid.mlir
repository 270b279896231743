// What comes close to a fault must still be read.
// RUN: wavefold-opt --split-input-file %s | FileCheck %s

// A callee may come later, a dialect's type has several spellings, and each module has its own names.
// CHECK-LABEL: @later
func.func @later(%p: !llvm.ptr<0>, %m: memref<2x!llvm.ptr<0>>) {
  call @g(%p, %m) : (!llvm.ptr<0>, memref<2x!llvm.ptr<0>>) -> ()
  return
}
func.func private @g(!llvm.ptr, memref<2x!llvm.ptr>)
module { func.func private @g() }
module { func.func private @g(i32) }

// -----

// An unknown op may be a symbol table, an affine scope, or what defines a kernel.
// CHECK-LABEL: @unknown
module @unknown attributes {gpu.container_module} {
  my.module {
    func.func private @g()
    func.func @f(%m: memref<4xf32>) {
      call @g() : () -> ()
      "my.scope"() ({
      ^bb0(%i: index):
        %0 = affine.load %m[%i] : memref<4xf32>
      }) : () -> ()
      return
    }
  }
  my.binary @m
  func.func @f(%n: index) {
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

// All that is outside an affine scope is fixed in it, and so is a pure function of what is fixed.
// CHECK-LABEL: @scopes
func.func @scopes(%n: index) {
  scf.for %i = %n to %n step %n {
    gpu.launch blocks(%x, %y, %z) in (%a = %n, %b = %n, %c = %n) threads(%u, %v, %w) in (%d = %n, %e = %n, %f = %n) {
      affine.for %j = 0 to %i {
        %k = arith.addi %i, %u : index
        affine.for %l = 0 to %k {}
      }
      gpu.terminator
    }
  }
  return
}

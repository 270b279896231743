// RUN: not wavefold-opt --split-input-file %s 2>&1 | FileCheck %s

// CHECK: error: 'index.casts' op must cast between
func.func @f(%x: index) {
  %0 = index.casts %x : index to index
  return
}

// -----

// CHECK: error: 'index.castu' op must cast between
func.func @f(%x: f32) {
  %0 = index.castu %x : f32 to index
  return
}

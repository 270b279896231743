// RUN: on-all-devices --canonicalize %s | FileCheck %s

!scales = vector<4xf8E8M0FNU>
!all = vector<2x5xf8E8M0FNU>
!matrix = vector<32xf4E2M1FN>

// CHECK-LABEL: @packs
// CHECK: %[[A:.*]] = vector.extract_strided_slice {{.*}}offsets = [4], sizes = [4]
// CHECK: %[[B:.*]] = vector.extract_strided_slice {{.*}}offsets = [6], sizes = [4]
// CHECK: (%[[A]][1] * %arg2) * (%[[B]][3] * %arg2)
func.func @packs(%all: !all, %old: !scales, %m: !matrix, %c: vector<4xf32>) -> vector<4xf32> {
  %0 = vector.extract %all[1, 0] : f8E8M0FNU from !all
  %a = vector.insert %0, %old[0] : f8E8M0FNU into !scales
  %1 = vector.extract %all[1, 4] : f8E8M0FNU from !all
  %b = vector.insert %1, %old[2] : f8E8M0FNU into !scales
  %d = amdgpu.scaled_mfma 16x16x128 (%a[0] * %m) * (%b[2] * %m) + %c : !scales, !matrix, !scales, !matrix, vector<4xf32>
  return %d : vector<4xf32>
}

// CHECK-LABEL: @another_lane_or_an_unknown_position
// CHECK-NOT: vector.extract_strided_slice
// CHECK: return
func.func @another_lane_or_an_unknown_position(%all: !all, %old: !scales, %m: !matrix, %c: vector<4xf32>, %i: index) -> vector<4xf32> {
  %0 = vector.extract %all[1, 0] : f8E8M0FNU from !all
  %a = vector.insert %0, %old[1] : f8E8M0FNU into !scales
  %d = amdgpu.scaled_mfma 16x16x128 (%a[0] * %m) * (%old[0] * %m) + %c : !scales, !matrix, !scales, !matrix, vector<4xf32>
  %1 = vector.extract %all[1, %i] : f8E8M0FNU from !all
  %b = vector.insert %1, %old[0] : f8E8M0FNU into !scales
  %e = amdgpu.scaled_mfma 16x16x128 (%b[0] * %m) * (%old[0] * %m) + %d : !scales, !matrix, !scales, !matrix, vector<4xf32>
  return %e : vector<4xf32>
}

// Where the memref, gpu and amdgpu ops keep their parts.
#pragma once

// The operand groups, and the slots that mark them with DYNAMIC, of memref.subview and reinterpret_cast.
enum { WINDOW_OFFSETS = 1, WINDOW_SIZES, WINDOW_STRIDES };

// The operand group of the dynamic sizes in memref.alloc and alloca, and in gpu.alloc.
enum { ALLOCATION_SIZES, GPU_ALLOCATION_SIZES };

// The slots of memref.global, of which get_global has the first.
enum { GLOBAL_NAME, GLOBAL_TYPE, GLOBAL_VALUE, GLOBAL_IS_CONSTANT };

// The operands of memref.view, from the second on.
enum { VIEW_SHIFT = 1, VIEW_SIZES };

// The slots of memref.expand_shape, of which collapse_shape has the first.
enum { RESHAPE_GROUPS, RESHAPE_SIZES };

// The results of memref.extract_strided_metadata. The strides follow the sizes.
enum { METADATA_BASE, METADATA_OFFSET, METADATA_SIZES };

// Slots of gpu.func, and of gpu.launch.
enum {
  KERNEL_TYPE = 1,
  KERNEL_WORKGROUP_COUNT = 4,
  KERNEL_WORKGROUP_ATTRIBUTES,
  KERNEL_PRIVATE_ATTRIBUTES,
  IS_KERNEL,
  KERNEL_BLOCK_SIZE,
};
enum { LAUNCH_MODULE = 1, LAUNCH_FUNCTION, LAUNCH_WORKGROUP_COUNT };

enum { GRID_AXES = 3 };

// The operand groups of gpu.launch and launch_func, each in x, y and z; and the arguments of a launch's body.
enum { LAUNCH_GRID = 1, LAUNCH_BLOCK = 4, LAUNCH_CLUSTER = 7, LAUNCH_SHARED_MEMORY = 10, LAUNCH_ARGUMENTS };
enum {
  BODY_BLOCK_IDS = 0,
  BODY_THREAD_IDS = 3,
  BODY_GRID_SIZES = 6,
  BODY_BLOCK_SIZES = 9,
  BODY_CLUSTER_IDS = 12,
  BODY_CLUSTER_SIZES = 15,
};

// The slots of the amdgpu.raw_buffer ops. `boundsCheck` is absent when it is true.
enum { BUFFER_IS_UNCHECKED = 1, BUFFER_INDEX_OFFSET };

// The slots of gpu.all_reduce, which has only the first, and gpu.subgroup_reduce.
enum { REDUCE_IS_UNIFORM, REDUCE_CLUSTER_SIZE = 2 };

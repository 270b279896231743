// Where the memref, gpu and amdgpu ops keep their parts.
#pragma once

#include "ir/terms/memref_types.h"

// The operand groups, and the slots that mark them with DYNAMIC, of memref.subview and reinterpret_cast.
enum { WINDOW_OFFSETS = 1, WINDOW_SIZES, WINDOW_STRIDES };

// The operand group of the dynamic sizes in memref.alloc and alloca, and in gpu.alloc.
enum { ALLOCATION_SIZES, GPU_ALLOCATION_SIZES }; // Those of the symbols come next.

// The slots of memref.global, of which get_global has the first.
enum { GLOBAL_NAME, GLOBAL_TYPE, GLOBAL_VALUE, GLOBAL_IS_CONSTANT, GLOBAL_VISIBILITY, GLOBAL_ALIGNMENT };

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
  KERNEL_GRID_SIZE,
  KERNEL_CLUSTER_SIZE,
  KERNEL_PROPERTY, // What IS_KERNEL is called in generic syntax after LLVM 22.
};
enum { LAUNCH_MODULE = 1, LAUNCH_FUNCTION, LAUNCH_WORKGROUP_COUNT, LAUNCH_IS_COOPERATIVE };

// The slots of gpu.launch_func.
enum { LAUNCHED_KERNEL = 1, LAUNCHED_COOPERATIVELY };

// A slot of amdgpu.gather_to_lds.
enum { GATHER_IS_ASYNC = 2 };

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

// The slots of gpu.all_reduce, which has the first two, and gpu.subgroup_reduce.
enum { REDUCE_IS_UNIFORM, REDUCE_KIND, REDUCE_CLUSTER_SIZE, REDUCE_CLUSTER_STRIDE };

// The operands of memref.dma_start are the source, the target and the tag, each followed by its indices. The
// count comes before the tag, and a stride and its element count may come last.
enum { DMA_SOURCE, DMA_TARGET, DMA_TAG, DMA_MEMREFS };

IR_INLINE bool is_global_type(const Pool *pool, Term type) {
  return is_memref(pool, type) && is_ranked(pool, type) && !dynamic_count(shape_of(pool, type));
}

IR_INLINE Term tensor_like(Pool *pool, Term memref) {
  return tensor_type(pool, shape_of(pool, memref), element_type(pool, memref), NONE);
}

// The kinds of memref.atomic_rmw, which are also the reductions of affine.parallel.
typedef enum {
  ATOMIC_ADDF,
  ATOMIC_ADDI,
  ATOMIC_ANDI,
  ATOMIC_ASSIGN,
  ATOMIC_MAXIMUMF,
  ATOMIC_MAXNUMF,
  ATOMIC_MAXS,
  ATOMIC_MAXU,
  ATOMIC_MINIMUMF,
  ATOMIC_MINNUMF,
  ATOMIC_MINS,
  ATOMIC_MINU,
  ATOMIC_MULF,
  ATOMIC_MULI,
  ATOMIC_ORI,
  ATOMIC_XORI,
  ATOMIC_KIND_COUNT,
} AtomicKind;

IR_INLINE bool atomic_kind_suits(const Pool *pool, int64_t kind, Term type) {
  bool is_for_floats = kind == ATOMIC_ADDF || kind == ATOMIC_MULF || kind == ATOMIC_MAXIMUMF ||
                       kind == ATOMIC_MINIMUMF || kind == ATOMIC_MAXNUMF || kind == ATOMIC_MINNUMF;
  return kind == ATOMIC_ASSIGN || (is_for_floats ? is_float(pool, type) : is_integer(pool, type));
}

// False only if the memory space is one of the gpu dialect's, and not this one.
IR_INLINE bool may_be_gpu_space(const Pool *pool, Term space, const char *spelling) {
  Text text = term_text(pool, kind_of(pool, space) == ATTRIBUTE_OPAQUE ? space : NONE);
  return text_is(text, spelling) ||
         !(text_is(text, "#gpu.address_space<global>") || text_is(text, "#gpu.address_space<workgroup>") ||
           text_is(text, "#gpu.address_space<private>"));
}

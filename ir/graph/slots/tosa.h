// Where the ops of the tosa dialect keep their parts.
#pragma once

#include "ir/terms/attributes.h"

// Of a concatenation, a reduction, tosa.argmax and tosa.reverse; of tosa.transpose; and of a convolution.
enum { TOSA_AXIS = 0, TOSA_PERMUTATION = 0, TOSA_CONVOLUTION_PADDING = 0 };
enum { TOSA_POOL_KERNEL, TOSA_POOL_STRIDE, TOSA_POOL_PADDING };

// The last slot is absent where NaNs propagate.
enum { TOSA_CLAMP_LEAST, TOSA_CLAMP_GREATEST, TOSA_CLAMP_IGNORES_NAN };

enum { TOSA_RESIZE_MODE = 0, TOSA_NEAREST_NEIGHBOR = 1 };

// Operands.
enum { TOSA_SLICE_START = 1, TOSA_SLICE_SIZE };
enum { TOSA_PAD_AMOUNTS = 1, TOSA_PAD_VALUE };
enum { TOSA_RESIZE_SCALE = 1, TOSA_RESIZE_OFFSET, TOSA_RESIZE_BORDER };
enum { TOSA_CONVOLUTION_INPUT_ZERO = 3 };

// In a shape, a size that follows from the others.
enum { TOSA_INFERRED_SIZE = -1 };

#define TOSA_SHAPE_OPENING "!tosa.shape<"

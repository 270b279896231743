// The kernels, as the rest of the back end launches them. Launch errors are left for hipGetLastError.
#pragma once

#include "ir/lanes/backend.h"

void launch_rewrite(const Launch &launch, uint32_t lanes);

#include "ir/passes/pipeline.h"

IR_FUNCTION void swizzle_shared_memory(Run *run) { engine_fault("this part is built"); }

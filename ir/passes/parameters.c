#include "ir/passes/pipeline.h"

IR_FUNCTION void bind_parameters(Run *run) { engine_fault("this part is built"); }

#include "ir/passes/pipeline.h"

IR_FUNCTION void fuse_rocdl_waits(Run *run) { engine_fault("this part is built"); }

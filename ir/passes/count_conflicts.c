#include "ir/passes/pipeline.h"

IR_FUNCTION void count_conflicts(Run *run) { engine_fault("this part is built"); }

#include "ir/passes/pipeline.h"

IR_FUNCTION void find_certainties(Run *run) { engine_fault("this part is built"); }

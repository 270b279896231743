#include "ir/passes/pipeline.h"

IR_FUNCTION void measure_features(Run *run) { engine_fault("this part is built"); }

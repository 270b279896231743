#include "ir/passes/wavefront.h"

IR_FUNCTION void visit_in_tiles(Run *run) { engine_fault("this part is built"); }
IR_FUNCTION void note_lane_using_context(Unit *u) { engine_fault("this part is built"); }

#pragma once

#include "ir/passes/pipeline.h"

IR_FUNCTION void visit_in_tiles(Run *run);

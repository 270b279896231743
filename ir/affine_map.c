#include "ir/affine_map.h"

IR_FUNCTION uint32_t map_dimension_count(const Pool *pool, Term map) { engine_fault("this part is built"); }
IR_FUNCTION bool is_identity_map(const Pool *pool, Term map) { engine_fault("this part is built"); }

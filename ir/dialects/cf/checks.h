// The checks that the branches of llvm share with those of cf.
#pragma once

#include "ir/graph/slots/control.h"
#include "ir/terms/form_checks.h"

IR_FUNCTION const char *check_cf_switch(Pool *pool, Arena *scratch, const Form *form);
IR_FUNCTION const char *check_cf_weights(Pool *pool, Arena *scratch, const Form *form);

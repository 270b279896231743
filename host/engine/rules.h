// The rules of all files in ir/rules/, numbered from 1.
#pragma once

#include "host/support/memory.h"
#include "ir/passes/pipeline.h"

// One more than the last number.
uint32_t rule_limit(void);
const RuleRow *rule_row(uint32_t number);

// `arith.addi/plus_zero`
void append_rule_name(Buffer *out, uint32_t number);

// Schedules the rules for which `enabled[number]` is set: for each op, its folds and then its patterns.
void schedule_rules(RuleSelection *schedule, const bool *enabled);

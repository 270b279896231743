#include "host/read/op_parser.h"

bool unknown_op_continues(Reader *r, const char *line_end) { engine_fault("this part is built"); }
void parse_unknown(Reader *r, OpState *op) { fail_op(r, op, "is unknown"); }
void describe_unknown(Reader *r, OpState *op) {}

// All that a file of dialect syntax needs. host/dialects/syntax/NAME.c defines `const DialectSyntax
// NAME_syntax`. Directives are found by name in any of these files.
#pragma once

#include "host/text/print/printer.h"
#include "host/text/read/checks.h"
#include "host/text/read/op_parser.h"
#include "host/text/syntax/format.h"
#include "ir/terms/form_checks.h"

// `[%a, 4]`: the slot gets the integers, with DYNAMIC for each operand that goes to the group.
void parse_mixed_list(Reader *r, OpState *op, uint32_t group, uint32_t slot, char open, char close);
void print_mixed_list(Printer *p, uint32_t group, uint32_t slot, const char *open, const char *close);

// ` -> (a, b)`, if the group of results is not empty.
void parse_arrow_types(Reader *r, OpState *op, uint32_t group);
void print_arrow_types(Printer *p, uint32_t group);

// For an op whose first slot is a value, which gives the result its type in custom syntax.
void complete_typed_constant(Reader *r, OpState *op);

// For an op whose one region is a block without arguments.
const char *check_module_body(Unit *u, Node op);

// `@name(%a: type {attributes}, ...) -> types`
void parse_function_signature(Reader *r, OpState *op, Arguments *arguments);
void print_function_signature(Printer *p);

// Compares the entry block's first arguments, and each `returner`, with the function's type.
const char *check_function_body(Unit *u, Node op, Opcode returner);

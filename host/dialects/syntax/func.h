// The lists of types with attributes that functions and calls have.
#pragma once

#include "host/dialects/syntax/syntax.h"

// The types of arguments or results, and the dictionary of each.
typedef struct {
  List types, dictionaries;
  bool has_attributes;
} TypedList;

// `(%a: type {attributes}, ...) -> types`. Without `arguments` it has no names, and without `is_variadic` no
// `...`.
void parse_typed_lists(Reader *r, Arguments *arguments, TypedList *inputs, TypedList *results,
                       bool *is_variadic);

// An array of the dictionaries, or NONE if all are empty.
Term attributes_of_list(Reader *r, const TypedList *list);

// Without parentheses. The names are those of the arguments of the op's first region.
void print_attributed_types(Printer *p, Span types, Term dictionaries, bool with_names);
void print_attributed_results(Printer *p, Span types, Term dictionaries);

// ` attributes {...} {...}`, either of which may be absent.
void parse_function_body(Reader *r, OpState *op, const Arguments *arguments);
void print_function_body(Printer *p);

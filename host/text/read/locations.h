// Locations may use aliases that are defined after them. So while a module is read, its location columns hold
// references to the text, which become terms at the end.
#pragma once

#include "host/text/read/reader.h"

// `loc(...)` as an attribute, whose aliases are defined by now.
Term parse_location(Reader *r);

// The reference of a block whose arguments are named at these positions.
uint32_t refer_to_arguments(Reader *r, Span names);

// Gives each op of the unit being read that has no `loc(...)` its own place in the text.
void refer_to_own_places(Reader *r);

void resolve_locations(Reader *r);

// The `loc(...)` of `%name: type {attributes} loc(...)`, or else the name.
const char *argument_place(Reader *r, const char *name);

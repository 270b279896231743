#include "host/read/reader.h"

Term float_literal_attribute(Reader *r, Literal literal, Term type) { engine_fault("this part is built"); }

#include "host/read/reader.h"

Term parse_affine_map(Reader *r) { engine_fault("this part is built"); }
Term parse_integer_set(Reader *r) { engine_fault("this part is built"); }

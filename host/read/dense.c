#include "host/read/reader.h"

Term parse_dense(Reader *r) { engine_fault("this part is built"); }

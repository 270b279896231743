#include "host/read/reader.h"

Term parse_optional_location(Reader *r) {
  if (!accept_keyword(r, "loc")) return NONE;
  if (*r->at != '(') fail_expected(r, "'(' after 'loc'");
  advance_to(r, skip_brackets(r->at));
  return NONE;
}

// Finds rows by name. The program that embeds the shipped rows uses this too.
#include <string.h>

#include "host/text/rows.h"

static int compare_name(const char *name, Text wanted) {
  int order = strncmp(name, wanted.at, wanted.length);
  return order ? order : name[wanted.length] != 0;
}

OpRows find_rows(const RowTable *table, Text name) {
  if (!name.length || memchr(name.at, 0, name.length)) return (OpRows){0};
  for (; table; table = table->base) {
    uint32_t low = 0, high = table->count;
    while (low < high) {
      uint32_t middle = low + (high - low) / 2;
      if (compare_name(row_text(table, table->rows[middle].name), name) < 0)
        low = middle + 1;
      else
        high = middle;
    }
    while (high < table->count && !compare_name(row_text(table, table->rows[high].name), name)) high++;
    if (high > low) return (OpRows){table->rows + low, high - low};
  }
  return (OpRows){0};
}

Traits row_traits(const RowTable *table, const OpRow *row) {
  if (row->traits & LENIENT) return row->traits | NO_TERMINATOR | FOREIGN;
  if (!row->constant) return row->traits | FOREIGN;
  bool has_regions = strchr(row_text(table, row->signature), '{');
  return row->traits & ~(Traits)(has_regions ? 0 : MAY_BE_ISOLATED | HOLDS_CONSTANTS | GRAPH_REGIONS);
}

Traits text_traits(const OpRow *row) {
  return (row->traits & ~(Traits)(LITERAL | LENIENT | CHECKED)) | NO_TERMINATOR | FOREIGN |
         (row->volatile_slots ? ANY_EFFECT : 0);
}

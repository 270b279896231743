// embed NAMED_OPS SHIPPED_ROWS FILE.rows...
//
// Runs when the build is configured. Writes the list from which ir/terms/ops.h names opcodes, and the table
// that host/dialects/shipped_rows.c includes.
#include <ctype.h>
#include <stdio.h>

#include "host/support/failure.h"
#include "host/support/memory.h"
#include "host/text/rows.h"

typedef struct {
  const char *path;
  Buffer text;
  RowTable *table;
} Files;

static FILE *open_file(const char *path, const char *mode) {
  FILE *file = fopen(path, mode);
  if (file) return file;
  perror(path);
  exit(1);
}

static void add_file(void *argument) {
  Files *files = argument;
  FILE *file = open_file(files->path, "rb");
  files->text.length = 0;
  for (int byte = getc(file); byte != EOF; byte = getc(file)) buffer_append_char(&files->text, (char)byte);
  fclose(file);
  RowTable *table = add_row_file(NULL, files->table, text_span(files->text.at, files->text.length));
  destroy_rows(files->table);
  files->table = table;
}

static int compare_places(const void *a, const void *b, void *rows) {
  return (int)((OpRow *)rows)[*(const uint32_t *)a].constant -
         (int)((OpRow *)rows)[*(const uint32_t *)b].constant;
}

static void write_identifier(FILE *out, const RowTable *table, const OpRow *row) {
  const char *given = row_text(table, row->constant);
  for (const char *at = *given ? given + 1 : row_text(table, row->name); *at; at++)
    putc(isalnum((unsigned char)*at) ? toupper((unsigned char)*at) : '_', out);
}

// Named ops are numbered in the order in which the files name them.
static void write_named_ops(FILE *names, FILE *out, const RowTable *table) {
  uint32_t *named = allocate(table->count * sizeof *named), count = 0;
  for (uint32_t i = 0; i < table->count; i++)
    if (table->rows[i].constant) named[count++] = i;
  qsort_r(named, count, sizeof *named, compare_places, (void *)table->rows);
  fputs("static const uint16_t rows_of_named_ops[] = {\n", out);
  for (uint32_t i = 0; i < count; i++) {
    const OpRow *row = &table->rows[named[i]];
    fputs("OP(", names);
    write_identifier(names, table, row);
    fprintf(names, ", \"%s\", 0x%X)\n", row_text(table, row->name), row_traits(table, row));
    fprintf(out, "%u,\n", named[i]);
  }
  fputs("};\n", out);
  free(named);
}

static void write_releases(FILE *out, const uint8_t *releases) {
  for (uint32_t i = 0; i < MAX_SYNTAXES; i++) fprintf(out, i ? ", %u" : ", {%u", releases[i]);
  putc('}', out);
}

static void write_rows(FILE *out, const RowTable *table) {
  fputs("static const OpRow shipped[] = {\n", out);
  for (const OpRow *row = table->rows; row < table->rows + table->count; row++) {
    fprintf(out, "{%u, %u, {", row->name, row->signature);
    for (uint32_t i = 0; i < MAX_SYNTAXES; i++) fprintf(out, "%u, ", row->syntaxes[i]);
    fprintf(out, "}, %u, %u, %u, %u, 0x%X, ", row->relations, row->default_dialect, row->volatile_slots,
            row->constant, row->traits);
    if (row->constant) {
      fputs("OP_", out);
      write_identifier(out, table, row);
    } else {
      fprintf(out, row->opcode ? "OPCODE_COUNT + %td" : "%td", row->opcode ? row - table->rows : 0);
    }
    fprintf(out, ", %u", row->definition);
    write_releases(out, row->since);
    write_releases(out, row->until);
    fputs("},\n", out);
  }
  fputs("};\n", out);
}

static void write_text(FILE *out, const RowTable *table) {
  fputs("static const char shipped_text[] = \"", out);
  for (uint32_t i = 0; i < table->text_end; i++) {
    unsigned char byte = (unsigned char)table->text[i];
    if (isprint(byte) && !strchr("\"\\?", byte))
      putc(byte, out);
    else
      fprintf(out, "\\%03o", byte);
    if (i % 1024 == 1023) fputs("\"\n\"", out);
  }
  fputs("\";\n", out);
}

int main(int count, char **arguments) {
  static Files files;
  for (int i = 3; i < count; i++) {
    Failure failure;
    files.path = arguments[i];
    if (attempt(add_file, &files, &failure)) continue;
    unsigned line = 1;
    for (const char *at = files.text.at; failure.at && at < failure.at; at++) line += *at == '\n';
    fprintf(stderr, "%s:%u: error: %s\n", files.path, line, failure.message);
    return 1;
  }
  if (!files.table) return 1;
  FILE *names = open_file(arguments[1], "w"), *out = open_file(arguments[2], "w");
  write_text(out, files.table);
  write_rows(out, files.table);
  write_named_ops(names, out, files.table);
  return (fclose(names) | fclose(out)) != 0;
}

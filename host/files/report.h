// The lines of a job's report. docs/reports.md describes their fields.
#pragma once

#include "host/engine/classes.h"
#include "host/files/inputs.h"
#include "host/files/result.h"
#include "host/support/json.h"

// Starts zeroed but for the first two.
typedef struct {
  const Inputs *inputs;
  bool has_duplicates; // The job looks for them.
  JsonFile file;
  Buffer path, message;
} Report;

// `module` is the record's number in its file. `first` matters only if the module is a duplicate.
void report_record(Report *report, const Result *result, const Record *record, uint64_t module,
                   Representative first);
void free_report(Report *report);

// The versions that the lines of reports state. A merge takes any that there has been, but only one of each.
#pragma once

#include "host/include/wavefold.h"
#include "host/support/failure.h"

// Starts zeroed.
typedef struct {
  long long report, fingerprint;
} ReportVersions;

// A line without a fingerprint has 0 for the version of that.
static inline void require_same_versions(ReportVersions *earlier, ReportVersions line) {
  if (line.report > WAVEFOLD_REPORT_VERSION)
    fail(FAILURE_INPUT, NULL, "this report has version %lld, which takes a later release of Wavefold",
         line.report);
  if (earlier->report && line.report != earlier->report)
    fail(FAILURE_INPUT, NULL,
         "this line has report version %lld and earlier ones have %lld; run all shards with one release",
         line.report, earlier->report);
  if (earlier->fingerprint && line.fingerprint && line.fingerprint != earlier->fingerprint)
    fail(FAILURE_INPUT, NULL,
         "this line has fingerprint version %lld and earlier ones have %lld; run all shards with one release",
         line.fingerprint, earlier->fingerprint);
  earlier->report = line.report;
  if (line.fingerprint) earlier->fingerprint = line.fingerprint;
}

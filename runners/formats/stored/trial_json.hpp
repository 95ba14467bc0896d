// A finished trial as JSON, as the journal and the cache store it. Its log and its outputs are not stored.
#pragma once

#include "runners/formats/stored/stored.hpp"
#include "runners/model/trial.hpp"

namespace lodbench::runner {

/// `record`, with the fields of the trial added.
Record with_trial(Record record, const Trial& trial);

/// Reads those fields. What is damaged is reported to `given`.
Trial read_trial(const Stored& given);

}  // namespace lodbench::runner

// From stored trials to samples. They are filed in the order of the seeds, so it does not matter who ran them, or when.
#pragma once

#include "runners/model/plan.hpp"
#include "runners/model/samples.hpp"
#include "runners/trials/store.hpp"

namespace lodbench::runner {

/// Adds the requested seeds. One for which the store lacks a trial is left out, and the samples' trouble says why. A
/// trial counts as failed if it lacks a metric that another of its variant has, or that one of `gates` names.
Samples with_seeds(Samples samples, const SeedRequest& request, const TrialStore& store, std::span<const Gate> gates);

/// Adds what a trial kept of its records, as the next run of a variant.
void keep_records_of(const Trial& trial, std::size_t variant, Samples& samples);

/// The samples of each request's seeds alone.
std::vector<Samples> samples_of(const Plan& plan, std::span<const SeedRequest> requests, const TrialStore& store);

}  // namespace lodbench::runner

// The commands that a result gives for showing its trouble again, and for accepting it.
#pragma once

#include "runners/model/plan.hpp"
#include "runners/model/result.hpp"
#include "runners/workflows/options.hpp"

namespace lodbench::runner {

/// The flags that decide what a run does or how it would be repeated, as its journal keeps them.
Record options_to_record(const Options& options);
Options options_from_record(const Record& record);

/// A shell line that runs the config and accepts its result. It needs no file from this run, which CI may not keep.
std::string accept_command_for(const Options& options, const Config& config);

/// Gives each check of the plan's experiments that did not pass a command that shows its trouble again.
/// One against a baseline also gets the revisions between which to look.
std::vector<Experiment> with_repeat_commands(std::vector<Experiment> experiments, const Plan& plan,
                                             const Options& options, const Record& context);

}  // namespace lodbench::runner

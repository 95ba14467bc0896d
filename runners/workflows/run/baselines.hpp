// Baselines on the command line: finding them, and saying how to replace them.
#pragma once

#include "runners/workflows/session.hpp"

namespace lodbench::runner {

/// Settles each plan's baseline file, and gives each point its accepted experiment.
void attach_baselines(Session& session, std::vector<Plan>& plans);

/// The command that runs one config as this session did.
Words run_command_for(const Options& options, const Config& config);

/// A shell line that runs the config and accepts its result. It needs no file from this run, which CI may not keep.
std::string accept_command_for(const Options& options, const Config& config);

}  // namespace lodbench::runner

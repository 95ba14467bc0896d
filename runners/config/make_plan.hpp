// From a config to its plan.
#pragma once

#include "runners/config/fingerprints.hpp"
#include "runners/model/plan.hpp"

namespace lodbench::runner {

/// With every point, or `only_point`. Problems go to the config's source, and the plan is then of no use. The setups
/// lack their facts and notes, which only a prepared world can give.
Plan make_plan(Config config, Fingerprints& fingerprints, std::optional<std::size_t> only_point = std::nullopt);

/// The same plan under another name, or from another first seed.
Plan renamed(Plan plan, const std::string& name, Seed seed);

/// Gives each point the baseline's experiment that has its world. Where there is none, the nearest one's differences
/// are reported to `baseline_file`, with `remedy`, a command that would make it; unless the config
/// allows a changed world, and then the point gets that one.
Plan with_baseline(Plan plan, const Baseline& baseline, Fingerprints& fingerprints, const Source& baseline_file,
                   const std::string& remedy);

}  // namespace lodbench::runner

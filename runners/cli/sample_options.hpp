// The flags that say how to gate saved samples, which `compare` and `selfcheck` share.
#pragma once

#include "runners/cli/session.hpp"
#include "runners/compare/match.hpp"

namespace lodbench::runner {

MatchSettings match_settings(Session& session, Words& warnings);

}  // namespace lodbench::runner

// The flags that say how to gate saved samples, which `compare` and `selfcheck` share.
#pragma once

#include "runners/workflows/compare/match.hpp"
#include "runners/workflows/session.hpp"

namespace lodbench::runner {

MatchSettings match_settings(Session& session, Words& warnings);

}  // namespace lodbench::runner

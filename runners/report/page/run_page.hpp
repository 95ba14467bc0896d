#pragma once

#include "runners/report/page/page.hpp"

namespace lodbench::runner {

/// report.html, and its charts as files.
Page run_page(const Result& result);

}  // namespace lodbench::runner

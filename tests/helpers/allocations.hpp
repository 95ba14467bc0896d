#pragma once

#include <cstddef>

namespace lodbench {

/// How often this thread has called the plain `operator new`, or the aligned one.
std::size_t allocations();

}  // namespace lodbench

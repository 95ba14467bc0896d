#pragma once

#include <cstddef>

namespace lodbench {

/// How often this thread has called the plain `operator new`, or the aligned one.
std::size_t allocations();
/// What those calls asked for, whether it has been freed since or not.
std::size_t allocated_bytes();

}  // namespace lodbench

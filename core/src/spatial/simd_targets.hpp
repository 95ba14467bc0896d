// Goes before Highway's headers.
#pragma once

#include "core/support/fixed_size_simd.hpp"

// Keeps the inline functions for different widths apart.
#define LODBENCH_LANES_NAMESPACE HWY_CONCAT(up_to_, LODBENCH_MOST_LANES)

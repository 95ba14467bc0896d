// Goes before Highway's headers.
#pragma once

// Vectors whose size is unknown at compile time cannot be the members of structs.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)

// Keeps the inline functions for different widths apart.
#define LODBENCH_LANES_NAMESPACE HWY_CONCAT(up_to_, LODBENCH_MOST_LANES)

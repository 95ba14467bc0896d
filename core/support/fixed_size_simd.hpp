// Leaves out the SIMD targets whose vectors have no size at compile time. It goes before Highway's headers.
#pragma once

// Such vectors have no arithmetic operators, and cannot be the members of structs.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)

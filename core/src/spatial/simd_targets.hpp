// Goes before Highway's headers. Vectors whose size is unknown at compile time cannot be the members of structs.
#pragma once

#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)

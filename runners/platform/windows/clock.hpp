// Processor time on Windows.
//
// The times that Windows reports grow by 15.6 ms at each tick of its timer, for whichever thread is running then. That
// cannot time a slice of 2 ms, let alone a frame. But Windows also counts each thread's cycles exactly, so those are
// used. On x86-64 they come from the time stamp counter, whose rate stays the same whatever the processor's speed.
#pragma once

#include "runners/platform/windows/win32.hpp"

namespace lodbench::runner {

/// The processor time of a process that has ended, and of all others in its job. Those others count in whole ticks.
/// Where no cycles are counted, as under Wine, it is `wall_s`.
double job_cpu_s(HANDLE job, HANDLE process, double wall_s);

}  // namespace lodbench::runner

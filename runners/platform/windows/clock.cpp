#include "runners/platform/windows/clock.hpp"

#include <algorithm>

#include "runners/platform/system.hpp"

namespace lodbench::runner {
namespace {

double own_cycles() {
  ULONG64 cycles = 0;
  return QueryThreadCycleTime(GetCurrentThread(), &cycles) ? static_cast<double>(cycles) : 0;
}

/// Spins a few times, and takes the highest rate: a spin that was interrupted can only count too few cycles.
double measured_cycles_per_s() {
  constexpr double spin_s = 0.5e-3;
  double highest = 0;
  for (int spin = 0; spin < 16; ++spin) {
    const double start_s = wall_clock_s();
    const double start_cycles = own_cycles();
    while (wall_clock_s() < start_s + spin_s) YieldProcessor();
    const double cycles = own_cycles() - start_cycles;
    highest = std::max(highest, cycles / (wall_clock_s() - start_s));
  }
  return highest;
}

/// It is 0 where no cycles are counted. An error in it changes every time by the same factor, and so no ratio.
double cycles_per_s() {
  static const double rate = own_cycles() > 0 ? measured_cycles_per_s() : 0;
  return rate;
}

double seconds_in(FILETIME time) {
  return 1e-7 * static_cast<double>((ULONG64{time.dwHighDateTime} << 32U) | time.dwLowDateTime);
}

}  // namespace

double thread_cpu_s() {
  const double rate = cycles_per_s();
  return rate > 0 ? own_cycles() / rate : wall_clock_s();
}

std::string_view cpu_clock_caveat() {
  return cycles_per_s() > 0 ? "counted cycles" : "the wall clock";
}

double job_cpu_s(HANDLE job, HANDLE process, double wall_s) {
  ULONG64 cycles = 0;
  if (cycles_per_s() == 0 || !QueryProcessCycleTime(process, &cycles)) return wall_s;
  const double own_s = static_cast<double>(cycles) / cycles_per_s();
  JOBOBJECT_BASIC_ACCOUNTING_INFORMATION all{};
  FILETIME started{};
  FILETIME ended{};
  FILETIME kernel{};
  FILETIME user{};
  if (!QueryInformationJobObject(job, JobObjectBasicAccountingInformation, &all, sizeof all, nullptr) ||
      all.TotalProcesses == 1 || !GetProcessTimes(process, &started, &ended, &kernel, &user))
    return own_s;
  const double all_ticks_s = 1e-7 * static_cast<double>(all.TotalUserTime.QuadPart + all.TotalKernelTime.QuadPart);
  return own_s + std::max(all_ticks_s - seconds_in(kernel) - seconds_in(user), 0.0);
}

}  // namespace lodbench::runner

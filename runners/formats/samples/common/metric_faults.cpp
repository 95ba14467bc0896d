#include "runners/formats/samples/common/metric_faults.hpp"

#include <fmt/format.h>

#include <utility>
#include <vector>

namespace lodbench::runner {

void MetricFaults::add(const std::string& metric, std::string place, std::string message) {
  if (input_.needs(metric)) {
    input_.complain(std::move(place), std::move(message));
  } else {
    spoiled_.try_emplace(metric, Problem{.place = std::move(place), .message = std::move(message)});
  }
}

void MetricFaults::leave_out(Group& group, Words& notes) {
  std::erase_if(group.columns, [this](const Column& column) { return spoiled_.contains(column.name); });
  for (auto& [metric, fault] : std::exchange(spoiled_, {})) {
    // The remedy comes last, and none is called for.
    fault.message = fault.message.substr(0, fault.message.rfind("; "));
    notes.push_back(fmt::format("\"{}\", which no gate names, was left out ({})", metric, fault.text()));
  }
}

}  // namespace lodbench::runner

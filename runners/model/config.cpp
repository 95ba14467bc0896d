#include "runners/model/config.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runners/model/paths.hpp"
#include "runners/model/sweep_lines.hpp"

namespace lodbench::runner {

std::vector<std::size_t> Replicates::looks() const {
  std::vector<std::size_t> sizes;
  for (std::size_t size = first; size < max; size *= 2) sizes.push_back(size);
  sizes.push_back(max);
  return sizes;
}

Value Variant::own_value(const std::string& path) const {
  Value own = params;
  const Value* given = reach(own, path_steps(path)).value;
  return given != nullptr ? *given : Value();
}

bool Config::only_times() const {
  return !gates.empty() && std::ranges::all_of(gates, &Gate::is_timed);
}

bool is_set_by_every_variant(const Config& config, const std::string& path) {
  return !config.variants.empty() && std::ranges::all_of(config.variants, [&path](const Variant& variant) {
    const Value given = variant.own_value(path);
    // Records merge by key.
    return !given.is_null() && !given.is_record();
  });
}

std::string experiment_label(const std::string& name, const Record& point) {
  return point.empty() ? name : fmt::format("{}[{}]", name, point_text(point));
}

}  // namespace lodbench::runner

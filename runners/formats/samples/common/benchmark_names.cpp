#include "runners/formats/samples/common/benchmark_names.hpp"

#include <fmt/format.h>

#include <cstddef>
#include <set>
#include <utility>

namespace lodbench::runner {

Words distinct_names(const std::vector<NamedResult>& results) {
  std::map<std::pair<std::string, std::string>, std::set<std::string>> values_of;
  for (const auto& [name, parameters] : results) {
    for (const auto& [key, value] : parameters) values_of[{name, key}].insert(value);
  }
  Words names;
  for (const auto& [name, parameters] : results) {
    Words differing;
    for (const auto& [key, value] : parameters) {
      if (values_of[{name, key}].size() > 1) differing.push_back(fmt::format("{}={}", key, value));
    }
    names.push_back(differing.empty() ? name : fmt::format("{} ({})", name, joined(differing, ", ")));
  }
  return names;
}

bool summaries_are_runs(const SampleContent& content, bool (*is_key)(std::string_view heading)) {
  const CsvTable& table = *content.table();
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    for (std::size_t row = 1; row < table.rows() && is_key(table.header[column]); ++row) {
      if (table.at(row, column) != table.at(0, column)) return false;
    }
  }
  return table.rows() > 1 || content.is_from_child();
}

}  // namespace lodbench::runner

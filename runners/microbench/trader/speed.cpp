// Runs the parts that the arguments name, or all of them.
#include <fmt/format.h>

#include <algorithm>

#include "runners/config/conform.hpp"
#include "runners/config/declarations.hpp"
#include "runners/microbench/trader/parts.hpp"
#include "scenarios/market/market.hpp"

namespace lodbench::market {

Scene scene_with(const Record& params) {
  SharedInputs shared;
  Problems problems;
  std::optional<Scene> scene =
      read_scene(runner::with_defaults(runner::params_declaration(Market().info()), params).record(), shared, problems);
  if (!scene) throw std::invalid_argument(problems.listed()[0].text());
  return std::move(*scene);
}

}  // namespace lodbench::market

int main(int count, char** arguments) try {
  using namespace lodbench::market;
  using Part = std::pair<std::string_view, void (*)()>;
  const std::array<Part, 3> parts{
      {{"allocators", compare_allocators}, {"populations", compare_populations}, {"milliseconds", keep_milliseconds}}};
  if (count == 1) {
    for (const auto& [name, run] : parts) run();
  }
  for (const std::string_view name : std::span(arguments + 1, arguments + count)) {
    const auto* part = std::ranges::find(parts, name, &Part::first);
    if (part == parts.end())
      throw std::invalid_argument(fmt::format("{}: expected allocators, populations or milliseconds\n", name));
    part->second();
  }
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}

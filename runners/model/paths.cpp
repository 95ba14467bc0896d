#include "runners/model/paths.hpp"

#include <algorithm>
#include <charconv>

namespace lodbench::runner {

Words path_steps(std::string_view path) {
  std::string dotted(path);
  std::ranges::replace(dotted, '[', '.');
  std::erase(dotted, ']');
  return split(dotted, '.');
}

std::optional<std::size_t> to_index(std::string_view step) {
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(step.data(), step.data() + step.size(), index);
  return error == std::errc() && end == step.data() + step.size() ? std::optional(index) : std::nullopt;
}

Reached reach(Value& root, const Words& steps) {
  constexpr std::size_t longest_path = 64;
  Reached reached{.value = &root};
  if (steps.size() > longest_path) return {};
  for (const std::string& step : steps) {
    Value& here = *reached.value;
    const std::optional<std::size_t> index = to_index(step);
    if (here.is_null() && !index) here = Record();
    if (here.is_record()) {
      Value* existing = here.record().find(step);
      reached = {existing != nullptr ? existing : &here.record().append(step, {}), field_place(reached.place, step)};
    } else if (index && *index < here.items().size()) {
      reached = {&here.list()[*index], item_place(reached.place, *index)};
    } else {
      return {nullptr, reached.place};
    }
  }
  return reached;
}

}  // namespace lodbench::runner

#include "runners/report/hunt_table.hpp"

#include <fmt/format.h>

#include "runners/model/value_text.hpp"

namespace lodbench::runner {

Table hunt_table(const Record& hunt) {
  const List& found = hunt["found"].items();
  const auto text = [](const Value& value) { return value.is_null() ? "not set" : shortened(to_word(value), 40); };
  Table table{{"parameter", "hunted over", "the config's own"}};
  if (!found.empty()) table[0].emplace_back("found");
  for (const Value& range : hunt["ranges"].items()) {
    Words choices;
    for (const Value& choice : range["choices"].items()) choices.push_back(text(choice));
    const std::string over = choices.empty() ? fmt::format("{} to {}{}{}", text(range["min"]), text(range["max"]),
                                                           range["whole"] == Value(true) ? ", whole" : "",
                                                           range["scale"] == Value("log") ? ", log" : "")
                                             : shortened(joined(choices, ", "), 60);
    const std::size_t axis = table.size() - 1;
    Words& row = table.emplace_back(Words{range["path"].text_or(""), over, text(range["own"])});
    if (!found.empty())
      row.push_back(axis < found.size() && found[axis] != range["own"] ? text(found[axis]) : "the same");
  }
  return table;
}

}  // namespace lodbench::runner

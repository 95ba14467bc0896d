#include "runners/config/overrides.hpp"

#include <fmt/format.h>

#include "runners/config/declarations.hpp"
#include "runners/formats/json/json.hpp"
#include "runners/model/paths.hpp"

namespace lodbench::runner {

void apply_override(Value& document, const std::string& override, Source& source) {
  const std::size_t equals = override.find('=');
  if (equals == std::string::npos || equals == 0) {
    source.problems().add({"--set", override, "expected PATH=VALUE, such as params.cars=800"});
    return;
  }
  Words steps = path_steps(override.substr(0, equals));
  if (declaration_of(config_declaration({}, nullptr, {}), steps[0]) == nullptr) steps.insert(steps.begin(), "params");
  // The keys of a sweep are themselves paths.
  if (steps[0] == "sweep" && steps.size() > 2 && !document["sweep"].is_list()) {
    steps = {"sweep", joined(Words(steps.begin() + 1, steps.end()), ".")};
  }

  const std::string text = override.substr(equals + 1);
  Problems syntax;
  const bool is_structured = text.starts_with('[') || text.starts_with('{');
  const std::optional<Value> parsed =
      parse_json(text, "--set " + joined(steps, "."), is_structured ? source.problems() : syntax);
  if (is_structured && !parsed) return;

  const Reached reached = reach(document, steps);
  if (reached.value == nullptr) {
    source.problems().add(
        {"--set", override,
         fmt::format("{} has no such part in {}; set all of it instead", reached.place, source.file())});
    return;
  }
  *reached.value = parsed.value_or(text);
  source.mark_overridden(reached.place);
}

}  // namespace lodbench::runner

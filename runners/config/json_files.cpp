#include "runners/config/json_files.hpp"

#include "runners/config/conform.hpp"
#include "runners/formats/json/json.hpp"
#include "runners/formats/stored/stored.hpp"

namespace lodbench::runner {
namespace {

bool names_json_file(const Parameter& declared) {
  return declared.kind == Parameter::Kind::path && !declared.parts.empty();
}

Value read_checked(const Parameter& file, const std::string& path, Problems& problems) {
  const Parameter* format = find_named(file.parts, "format");
  const Parameter* version = find_named(file.parts, "format_version");
  const bool is_stored = format != nullptr && version != nullptr && format->choices.size() == 1;
  const bool is_ours = is_stored && format->choices[0].starts_with("lodbench-");
  const std::optional<Value> document =
      read_json_file(path, problems, is_ours ? largest_costs_bytes : largest_text_bytes);
  if (!document) return {};
  // A file that lodbench wrote is refused for its format or version first, as a newer one may have any fields.
  if (is_stored && !Stored(*document, path, problems).has_format(format->choices[0], static_cast<int>(version->max)))
    return {};
  const Parameter declared = Parameter::record(file.name, file.help, file.parts);
  const Source source(path, problems);
  const Value conformed = conform(declared, *document, "", source);
  require_fields(declared, conformed, "", source);
  return with_defaults(declared, conformed);
}

}  // namespace

std::unique_ptr<World> prepare_with_files(const Scenario& scenario, const ScenarioInfo& info, const Record& params,
                                          SharedInputs& shared, Problems& problems) {
  const std::size_t earlier = problems.reports();
  Record loaded = params;
  for (const Parameter& declared : info.parameters) {
    if (names_json_file(declared) && params[declared.name].is_text())
      loaded.set(declared.name, read_checked(declared, params[declared.name].text(), problems));
  }
  if (problems.reports() != earlier) return nullptr;

  Problems found;
  std::unique_ptr<World> world = scenario.prepare(loaded, shared, found);
  for (Problem problem : found.listed()) {
    const std::size_t dot = problem.place.find('.');
    const Parameter* declared = find_named(info.parameters, problem.place.substr(0, dot));
    if (problem.file.empty() && dot != std::string::npos && declared != nullptr && names_json_file(*declared)) {
      problem.file = params[declared->name].text_or("");
      problem.place.erase(0, dot + 1);
    }
    problems.add(std::move(problem));
  }
  return world;
}

}  // namespace lodbench::runner

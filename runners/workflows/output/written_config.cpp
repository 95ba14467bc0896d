#include "runners/workflows/output/written_config.hpp"

#include "runners/config/conform.hpp"
#include "runners/config/declarations.hpp"
#include "runners/formats/json/json.hpp"
#include "runners/gates/kinds.hpp"

namespace lodbench::runner {

Record moved_to(const std::filesystem::path& folder, Record document, const Config& config) {
  const auto relative = [&folder](const std::string& path) {
    std::error_code error;
    return std::filesystem::path(path)
        .lexically_proximate(std::filesystem::weakly_canonical(std::filesystem::absolute(folder / "."), error))
        .generic_string();
  };

  document.erase("$schema");
  if (Value* baseline = document.find("baseline"); baseline != nullptr && config.baseline_file)
    baseline->record().set("file", relative(*config.baseline_file));
  const std::string old_folder = resolve_path(config.source, "the folder", ".").string();
  const auto relocate = [&](const Parameter& declared, const Value& value) -> Value {
    if (!value.is_text()) return value;
    if (declared.kind == Parameter::Kind::path && !value.text().starts_with('{')) return relative(value.text());
    // A placeholder for the config's folder has to go on meaning the old one.
    constexpr std::string_view placeholder = "{config_dir}";
    std::string text = value.text();
    for (std::size_t at = text.find(placeholder); at != std::string::npos && relative(old_folder) != ".";
         at = text.find(placeholder, at + 1)) {
      text.insert(at + placeholder.size(), "/" + relative(old_folder));
    }
    return text;
  };
  return map_values(config_declaration({config.scenario->name}, config.scenario, gate_kinds()), document, relocate)
      .record();
}

bool may_hold_written_config(const std::filesystem::path& file, const std::string& name, const Config& config) {
  std::error_code error;
  if (!std::filesystem::exists(file, error) || std::filesystem::file_size(file, error) == 0) return true;
  if (!std::filesystem::is_regular_file(file, error)) return false;
  Problems problems;
  const std::string text = read_text_file(file.string(), problems).value_or("");
  const Value found = parse_json(text, "", problems).value_or(Value());
  // Comments, or another layout, show that someone has worked on it since.
  return found["name"] == Value(name) && found["scenario"] == Value(config.scenario->name) && found["tune"].is_null() &&
         text == to_json_text(found);
}

}  // namespace lodbench::runner

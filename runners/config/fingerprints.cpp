#include "runners/config/fingerprints.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>

#include "core/support/hash.hpp"
#include "runners/config/conform.hpp"
#include "runners/config/declarations.hpp"
#include "runners/config/params.hpp"

namespace lodbench::runner {
namespace {

/// A word of a command that names a file loses its folder, as in "--map=../town.osm". A program or a folder, such as
/// "build/sim", loses its name too. A word such as "M/M/1", which names nothing from `folder`, stays.
std::string without_path(const std::string& text, const std::filesystem::path& folder) {
  const std::size_t slash =
      text.find_first_of(std::string{'/', static_cast<char>(std::filesystem::path::preferred_separator)});
  if (slash == std::string::npos || text.find_first_of("\n;(\"|>") != std::string::npos) return text;
  const std::size_t start = text.find('=') < slash ? text.find('=') + 1 : 0;
  const std::filesystem::path path = text.substr(start);
  const std::string extension = path.extension().string();
  if (extension.size() > 1 && std::isalpha(static_cast<unsigned char>(extension[1])) != 0)
    return text.substr(0, start) + path.filename().string();
  std::error_code error;
  const bool is_path =
      path.is_absolute() || text[start] == '.' || text[start] == '{' || std::filesystem::exists(folder / path, error);
  return is_path ? text.substr(0, start) + "(path)" : text;
}

Record after(Field first, const Record& rest) {
  Record record{std::move(first)};
  for (const auto& [key, value] : rest) record.append(key, value);
  return record;
}

}  // namespace

std::string Fingerprints::content_hash(const std::string& path) {
  // Whoever reads a file that cannot be read will say so.
  return fmt::format("a file with the hash {:016x}", hashes_->of(path).value_or(0));
}

std::string Fingerprints::tables_hash(const std::string& folder) {
  std::error_code error;
  Words tables;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    const std::string name = lower_case(entry.path().filename().string());
    if (name.ends_with(".csv") && entry.is_regular_file(error))
      tables.push_back(name + content_hash(entry.path().string()));
  }
  std::ranges::sort(tables);
  return fmt::format("a folder whose tables have the hash {:016x}", Hash().add_bytes(joined(tables, "/")).value());
}

Record Fingerprints::of(const ScenarioInfo& scenario, const Record& params, const std::string& folder) {
  const auto fingerprint = [&](const Parameter& declared, const Value& value) -> Value {
    if (declared.is_incidental) return {};
    if (!value.is_text()) return value;
    std::error_code error;
    if (declared.kind != Parameter::Kind::path) return without_path(value.text(), folder);
    return std::filesystem::is_regular_file(value.text(), error) ? content_hash(value.text())
                                                                 : tables_hash(value.text());
  };
  return map_values(params_declaration(scenario), params, fingerprint).fields();
}

Record Fingerprints::world(const Config& config, const Record& point) {
  const Record params = params_at(config, point);
  return after({"scenario", config.scenario->name}, of(*config.scenario, params, params["cwd"].text_or("")));
}

Record Fingerprints::settings(const Config& config, const Variant& variant) {
  return after({"method", variant.method},
               of(*config.scenario, variant.params, variant.params["cwd"].text_or(config.params["cwd"].text_or(""))));
}

Record Fingerprints::default_world(const ScenarioInfo& scenario) {
  return of(scenario, with_defaults(params_declaration(scenario), {}).fields(), "");
}

}  // namespace lodbench::runner

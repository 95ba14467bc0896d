#include "runners/formats/stored/cache_entry.hpp"

#include <fmt/format.h>

#include "core/support/hash.hpp"
#include "runners/formats/json/json.hpp"
#include "runners/formats/stored/trial_json.hpp"

namespace lodbench::runner {
namespace {

constexpr std::string_view cache_format = "lodbench-cached-trial";
constexpr int cache_format_version = 1;

std::string with_checksum(std::string_view line) {
  return fmt::format("{}\n{:016x}\n", line, Hash().add_bytes(line).value());
}

}  // namespace

std::string cache_entry_text(const std::string& key, const Trial& trial) {
  return with_checksum(to_json_line(
      with_trial({{"format", cache_format}, {"format_version", cache_format_version}, {"key", key}}, trial)));
}

std::optional<Trial> parse_cache_entry(std::string_view text, const std::string& key) {
  const std::string_view line = text.substr(0, text.find('\n'));
  if (text != with_checksum(line)) return std::nullopt;
  Problems problems;
  const std::string file;
  const Value entry = parse_json(line, file, problems).value_or(Value());
  const Stored stored(entry, file, problems);
  if (!stored.has_format(cache_format, cache_format_version) || entry["key"] != Value(key)) return std::nullopt;
  Trial trial = read_trial(stored);
  return problems.empty() ? std::optional(std::move(trial)) : std::nullopt;
}

}  // namespace lodbench::runner

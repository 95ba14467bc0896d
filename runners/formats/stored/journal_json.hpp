// The file of a journal: a header, and then a JSON line for each finished trial and each observed point.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string_view>

#include "lodbench/problems.hpp"
#include "runners/model/observation.hpp"
#include "runners/model/setup.hpp"

namespace lodbench::runner {

inline constexpr std::string_view journal_format = "lodbench-journal";
inline constexpr int journal_format_version = 1;
inline constexpr std::string_view journal_name = "journal.jsonl";

inline constexpr std::size_t largest_journal_bytes = std::size_t{1} << 32U;

/// The plan's place in the run, the point's in the plan, and the variant's.
using JournalKey = std::array<std::size_t, 3>;

struct JournalContents {
  std::string file;
  /// That of the last start.
  Record header;
  std::map<JournalKey, std::map<Seed, Trial>> trials;
  std::map<JournalKey, Words> counters;
  /// By plan and point. Those from a start on another machine are left out.
  std::map<std::array<std::size_t, 2>, Observation> observed;
  bool is_finished = false;
  /// Up to the last line end.
  std::size_t whole_bytes = 0;
};

/// A last line that was cut off is left out.
std::optional<JournalContents> parse_journal(std::string_view text, const std::string& file, Problems& problems);

/// These come with their line ends. `counters` are those of the trial's metrics that count work, and that no earlier
/// line with this key has named.
std::string trial_line(JournalKey key, Seed seed, const Trial& trial, const Words& counters);
std::string observation_line(std::size_t plan, std::size_t point, const Setup& setup, const Observation& observation);
inline constexpr std::string_view finished_line = "{\"finished\": true}\n";

}  // namespace lodbench::runner

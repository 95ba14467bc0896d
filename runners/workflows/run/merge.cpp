#include "runners/workflows/run/merge.hpp"

#include <algorithm>

#include "core/support/text/encoding.hpp"
#include "core/support/text/file.hpp"
#include "runners/gates/kinds.hpp"
#include "runners/trials/journal.hpp"
#include "runners/trials/journal_header.hpp"
#include "runners/trials/shards.hpp"
#include "runners/workflows/output/conclude.hpp"
#include "runners/workflows/run/repeat.hpp"
#include "runners/workflows/workflows.hpp"

namespace lodbench::runner {
namespace {

namespace fs = std::filesystem;

/// A folder stands for its own journal, or else for those of the folders in it.
Words journal_files(const std::string& path, Problems& problems) {
  std::error_code error;
  if (!fs::is_directory(path, error)) return {path};
  if (fs::exists(fs::path(path) / journal_name, error)) return {(fs::path(path) / journal_name).string()};
  Words files;
  for (const auto& entry : fs::directory_iterator(path, error)) {
    if (fs::exists(entry.path() / journal_name, error)) files.push_back((entry.path() / journal_name).string());
  }
  if (files.empty())
    problems.add({path, "", "this folder holds no shard; give the --out folders of \"run --shard I/N\""});
  std::ranges::sort(files);
  return files;
}

}  // namespace

std::optional<Result> merge_shards(std::vector<JournalContents> shards, Problems& problems) {
  shards = whole_set_of_shards(std::move(shards), problems);
  const std::vector<Plan> plans = problems.empty() ? plans_of(shards[0], gate_kinds(), problems) : std::vector<Plan>();
  if (!problems.empty()) return std::nullopt;
  Result result{.context = shards[0].header["context"].fields()};
  List machines;
  for (JournalContents& shard : shards) {
    machines.emplace_back(machine_of(shard.header["context"].fields()));
    for (auto& [key, observation] : shard.observed) observation.timed_on = machines.back().record();
  }
  result.context.append("shards", machines);

  const Options options = options_from_record(shards[0].header["options"].fields());
  for (std::size_t place = 0; place < plans.size(); ++place) {
    TrialStore store;
    for (JournalContents& shard : shards) take_trials(shard, place, plans[place], store);
    const Record& machine = machines[timing_shard(place, shards.size())].record();
    std::ranges::move(
        with_repeat_commands(judge_stored(plans[place], store, machine), plans[place], options, result.context),
        std::back_inserter(result.experiments));
  }
  return result;
}

ExitCode merge_command(Session& session) {
  std::vector<JournalContents> shards;
  for (const std::string& path : session.options.paths) {
    for (const std::string& file : journal_files(path, session.problems)) {
      try {
        std::optional<JournalContents> shard =
            parse_journal(to_utf8(read_file(file, largest_journal_bytes)), file, session.problems);
        if (shard && shard->header.empty()) session.problems.add({file, "", "this shard is empty; run it again"});
        if (shard) shards.push_back(std::move(*shard));
      } catch (const std::runtime_error& error) {
        session.problems.add({file, "", std::string("cannot read it (") + error.what() + "); check the path"});
      }
    }
  }
  if (!session.problems.empty()) return session.report_problems();
  std::optional<Result> result = merge_shards(std::move(shards), session.problems);
  const fs::path folder = claim_output_folder(session, "merged");
  return result && session.problems.empty() ? conclude(session, *result, folder) : session.report_problems();
}

}  // namespace lodbench::runner

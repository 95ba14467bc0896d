#include "runners/trials/shards.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runners/trials/journal_header.hpp"

namespace lodbench::runner {
namespace {

/// Stands behind the trials that the shards ran.
class Unrun final : public TrialSource {
 public:
  explicit Unrun(std::set<std::string> counters) : counters_(std::move(counters)) {}

  [[nodiscard]] Timeline timeline() const override { return {}; }
  [[nodiscard]] bool simulates_time() const override { return false; }
  [[nodiscard]] Record facts() const override { return {}; }
  [[nodiscard]] Words notes() const override { return {}; }
  [[nodiscard]] bool is_counter(const std::string& metric) const override { return counters_.contains(metric); }
  [[nodiscard]] std::vector<Trial> run(std::span<const Seed> /*seeds*/,
                                       const TrialContext& /*context*/) const override {
    throw std::runtime_error("its shard did not run it, having stopped after other trials failed");
  }
  [[nodiscard]] std::unique_ptr<TimedTrial> start_timed(Seed /*seed*/, const Deadline& /*deadline*/,
                                                        std::size_t /*threads*/) const override {
    throw std::logic_error("a merge times nothing");
  }

 private:
  std::set<std::string> counters_;
};

double index_of(const JournalContents& shard) {
  return shard.header["shard"]["index"].optional_number().value_or(-1);
}

void check_shards(const std::vector<JournalContents>& shards, Problems& problems) {
  const double count = shards[0].header["shard"]["count"].optional_number().value_or(0);
  std::map<double, std::string> files;
  for (const JournalContents& shard : shards) {
    const auto complain = [&](const std::string& message) { problems.add({shard.file, "", message}); };
    if (index_of(shard) < 0) {
      complain("this is no shard, but the journal of a whole run; finish that with \"run --resume\"");
    } else if (const Words found = header_differences(shards[0].header, shard.header);
               !found.empty() && index_of(shards[0]) >= 0) {
      complain(fmt::format("it is not of the same run as {}, where {} here", shards[0].file, joined(found, " here; ")));
    } else if (const auto [first, is_new] = files.try_emplace(index_of(shard), shard.file); !is_new) {
      complain(fmt::format("this is shard {}/{}, and so is {}; give each once", index_of(shard), count, first->second));
    } else if (!shard.is_finished) {
      complain(fmt::format("shard {}/{} is not finished; run it again with --resume", index_of(shard), count));
    }
  }
  Words missing;
  for (std::size_t index = 0; static_cast<double>(index) < count && missing.size() < 20; ++index) {
    if (!files.contains(static_cast<double>(index))) missing.push_back(fmt::format("{}/{}", index, count));
  }
  if (!missing.empty())
    problems.add({"merge", "", fmt::format("missing: shard {}; give the folders of all", joined(missing, ", "))});
  if (problems.empty() && static_cast<double>(shards.size()) != count)
    problems.add({shards.back().file, "shard", "its number is out of range"});
}

}  // namespace

std::vector<Plan> merged_plans(std::vector<JournalContents>& shards, Problems& problems) {
  std::ranges::stable_sort(shards, {}, index_of);
  check_shards(shards, problems);
  if (!problems.empty()) return {};
  std::vector<Plan> plans = plans_of(shards[0], problems);
  if (!problems.empty()) return {};

  for (std::size_t place = 0; place < plans.size(); ++place) {
    JournalContents& timer = shards[timing_shard(place, shards.size())];
    for (std::size_t index = 0; index < plans[place].points.size(); ++index) {
      PlannedPoint& point = plans[place].points[index];
      const std::size_t variants = point.start ? point.start->variants.size() : 0;
      for (std::size_t variant = 0; variant < variants; ++variant) {
        Memory memory;
        std::set<std::string> counters;
        for (JournalContents& shard : shards) {
          memory.known.merge(shard.trials[{place, index, variant}]);
          counters.merge(shard.counters[{place, index, variant}]);
        }
        point.sources.push_back(remembering(std::make_shared<Unrun>(std::move(counters)), std::move(memory)));
      }
      const auto observed = timer.observed.find({place, index});
      if (observed == timer.observed.end() || observed->second.variants.size() != variants) continue;
      point.observed.emplace(std::move(observed->second)).timed_on = machine_of(timer.header["context"].fields());
    }
  }
  return plans;
}

}  // namespace lodbench::runner

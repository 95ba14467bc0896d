#include "runners/trials/shards.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runners/model/gate_kind.hpp"
#include "runners/trials/journal_header.hpp"

namespace lodbench::runner {
namespace {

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

std::vector<std::vector<SeedRequest>> share_of(const Plan& plan, std::size_t place, Shard shard) {
  const Config& config = plan.config;
  std::vector<std::size_t> looks = config.replicates.looks();
  const auto may_want_more = [](const Gate& gate) { return gate.kind->judged == Judged::look_by_look; };
  if (std::ranges::none_of(config.gates, may_want_more)) looks.resize(1);
  const std::size_t own_turn = (shard.index + shard.count - timing_shard(place, shard.count)) % shard.count;

  std::vector<std::vector<SeedRequest>> batches(looks.size() + 1);
  for (std::size_t look = 0; look < batches.size(); ++look) {
    const std::size_t done = look == 0 ? 0 : looks[look - 1];
    for (std::size_t point = 0; point < plan.points.size(); ++point) {
      std::vector<Seed> seeds = seeds_from(config.seed + done, look < looks.size() ? looks[look] - done : 0);
      if (const auto& accepted = plan.points[point].accepted; accepted && look == looks.size())
        std::ranges::copy_if(accepted->seeds, std::back_inserter(seeds),
                             [&](Seed seed) { return seed - config.seed >= done; });
      // The shard that times has the first seed of every point, which tells it what a trial costs.
      std::erase_if(seeds, [&](Seed seed) {
        return (seed == config.seed ? 0 : (point + seed - config.seed) % shard.count) != own_turn;
      });
      batches[look].push_back({point, std::move(seeds)});
    }
  }
  return batches;
}

std::vector<JournalContents> whole_set_of_shards(std::vector<JournalContents> shards, Problems& problems) {
  std::ranges::stable_sort(shards, {}, index_of);
  check_shards(shards, problems);
  return shards;
}

}  // namespace lodbench::runner

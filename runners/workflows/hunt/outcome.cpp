#include "runners/workflows/hunt/outcome.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "core/src/stats/describe.hpp"
#include "core/support/text/numbers.hpp"
#include "runners/config/params.hpp"
#include "runners/model/baseline.hpp"
#include "runners/model/paths.hpp"
#include "runners/model/value_text.hpp"
#include "runners/workflows/output/written_config.hpp"

namespace lodbench::runner {
namespace {

const char* outcome_name(Reading::Outcome outcome) {
  constexpr std::array names{"held", "doubtful", "failed", "refused", "refused"};
  return names.at(static_cast<std::size_t>(outcome));
}

List values_at(const HuntSpace& space, const Place& place) {
  List values;
  for (std::size_t axis = 0; axis < place.size(); ++axis) values.push_back(space.value_at(axis, place[axis]));
  return values;
}

std::string what_could_hide(const HuntSpace& space, std::span<const Visit> visits) {
  std::set<std::string> different;
  std::vector<double> errors;
  std::size_t seeds = SIZE_MAX;
  for (const Visit& visit : visits) {
    if (visit.reading.outcome == Reading::Outcome::refused) continue;
    if (!std::isnan(visit.place[0])) different.insert(to_json_line(values_at(space, visit.place)));
    if (visit.is_spread) errors.push_back(visit.first_error);
    seeds = std::min(seeds, visit.seeds);
  }
  if (errors.empty()) return "That is too few to say anything of the ranges.";
  const std::string extent =
      static_cast<double>(different.size()) >= space.size()
          ? fmt::format("Those are all {} different worlds that the ranges allow.", different.size())
          : fmt::format("{} were spread evenly, so a fault that fills under {}% of the ranges could have been missed.",
                        errors.size(),
                        rounded_text(100 * (1 - std::pow(0.05, 1 / static_cast<double>(errors.size()))), 2));
  const double usual_error = stats::quantile(errors, 0.9);
  if (usual_error == 0) return fmt::format("{} Each got at least {}.", extent, counted(seeds, "seed"));
  return fmt::format(
      "{} Each world first got {}, on which nine worlds in ten showed an error under {} margins; a fault that "
      "does not stand out from that could hide.",
      extent, counted(seeds, "seed"), rounded_text(usual_error, 2));
}

}  // namespace

Config found_config(const Config& config, const Record& world, Seed seed) {
  Config found = config;
  // Only the parameters that were written or hunted go into the file, and not all their defaults.
  const Record all = params_at(config, world);
  for (const Field& field : world) {
    const std::string name = path_steps(field.key)[0];
    found.params.set(name, all[name]);
  }
  found.name = shortened(config.name, 90) + "-found";
  found.seed = seed;
  found.points = {Record()};
  found.replay.point.reset();
  return found;
}

Record found_document(const Config& found, const std::filesystem::path& folder) {
  Record document = found.document;
  for (const char* key : {"hunt", "tune", "sweep", "baseline"}) document.erase(key);
  if (Value* replay = document.find("replay"); replay != nullptr && replay->is_record())
    replay->record().erase("point");
  List gates;
  for (const Gate& gate : found.gates) gates.emplace_back(gate_to_record(gate));
  document.set("name", found.name);
  document.set("seed", found.seed);
  document.set("params", found.params);
  document.set("gates", std::move(gates));
  return moved_to(folder, std::move(document), found);
}

Record hunt_record(const HuntSpace& space, std::span<const Visit> visits, const std::optional<Place>& found,
                   std::size_t runs) {
  List ranges;
  for (const HuntRange& range : space.axes()) {
    Record record{{"path", range.path}, {"own", space.own_value(ranges.size())}};
    if (range.choices.empty()) {
      record.append("min", range.low);
      record.append("max", range.high);
      record.append("whole", range.is_whole);
      record.append("scale", range.is_logarithmic ? "log" : "linear");
    } else {
      record.append("choices", range.choices);
    }
    ranges.emplace_back(std::move(record));
  }
  List worlds;
  for (const Visit& visit : visits) {
    const bool has_error = visit.reading.outcome != Reading::Outcome::refused && std::isfinite(visit.reading.error);
    worlds.emplace_back(Record{{"values", values_at(space, visit.place)},
                               {"outcome", outcome_name(visit.reading.outcome)},
                               {"error", has_error ? Value(round_to_digits(visit.reading.error, 3)) : Value()},
                               {"seeds", visit.seeds}});
  }
  return {{"runs", runs},
          {"ranges", std::move(ranges)},
          {"found", found ? Value(values_at(space, *found)) : Value()},
          {"worlds", std::move(worlds)}};
}

std::string changes_in_words(const HuntSpace& space, const Place& place) {
  Words changes;
  for (std::size_t axis = 0; axis < place.size(); ++axis) {
    if (const Value value = space.value_at(axis, place[axis]); value != space.own_value(axis))
      changes.push_back(fmt::format("{} = {}", space.axes()[axis].path, shortened(to_word(value), 100)));
  }
  return changes.empty() ? "the config's own values" : joined(changes, " and ");
}

Words coverage_in_words(const HuntSpace& space, std::span<const Visit> visits, std::size_t runs, bool has_found) {
  Words lines{
      fmt::format("The hunt tried {} in {}. {}", counted(visits.size(), "world"), counted(runs, "run"),
                  has_found ? "It stops at its first find, so there may be more." : what_could_hide(space, visits))};
  const auto with_outcome = [visits](Reading::Outcome outcome) {
    std::vector<const Visit*> some;
    for (const Visit& visit : visits) {
      if (visit.reading.outcome == outcome) some.push_back(&visit);
    }
    return some;
  };
  if (const std::vector<const Visit*> refused = with_outcome(Reading::Outcome::refused); !refused.empty()) {
    lines.push_back(fmt::format("Warning: {} could not be judged, such as that with {}: {}",
                                counted(refused.size(), "world"), changes_in_words(space, refused[0]->place),
                                shortened(refused[0]->reading.reason, 300)));
  }
  if (const std::vector<const Visit*> open = with_outcome(Reading::Outcome::doubtful); !open.empty() && !has_found) {
    const Visit* worst = std::ranges::max(open, {}, [](const Visit* one) { return one->reading.error; });
    lines.push_back(fmt::format(
        "{} seemed outside the margins on their few seeds, and got no more. The worst, at {} margins, has {}.",
        counted(open.size(), "world"), rounded_text(worst->reading.error, 2), changes_in_words(space, worst->place)));
  }
  return lines;
}

}  // namespace lodbench::runner

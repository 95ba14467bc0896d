#include "runners/workflows/compare/match.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <numeric>
#include <set>

#include "core/support/text/encoding.hpp"
#include "core/support/text/quantity.hpp"

namespace lodbench::runner {
namespace {

/// Keeps the first `count` runs in the order of the seeds.
void order_by_seed(Group& group, std::size_t count) {
  std::vector<std::size_t> order(group.seeds.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&group](std::size_t run) { return group.seeds[run]; });
  order.resize(count);
  const auto reorder = [&order](auto& values) {
    const auto before = std::exchange(values, {});
    for (const std::size_t run : order) values.push_back(before[run]);
  };
  reorder(group.seeds);
  for (Column& column : group.columns) reorder(column.values);
}

bool convert(Column& column, const std::string& unit) {
  if (column.unit == unit) return true;
  // A bare number may be a share or a percentage.
  if (column.unit.empty() || unit.empty() || !converted({1, column.unit}, unit)) return false;
  for (double& value : column.values) value = converted({value, column.unit}, unit)->value;
  return true;
}

class Matcher {
 public:
  Matcher(SampleSet old_set, SampleSet new_set, const MatchSettings& settings, Problems& problems)
      : old_(std::move(old_set)), new_(std::move(new_set)), settings_(settings), problems_(problems) {}

  Result match() && {
    for (const SampleSet* set : {&old_, &new_}) {
      for (const std::string& note : std::set(set->notes.begin(), set->notes.end()))
        result_.warnings.push_back(fmt::format("Note: {}: {}.", set->file, note));
    }
    // Plain tables have no name to match by.
    if (old_.groups.size() == 1 && new_.groups.size() == 1 &&
        (old_.groups[0].name.empty() || new_.groups[0].name.empty())) {
      old_.groups[0].name = new_.groups[0].name += old_.groups[0].name;
    }
    for (const auto& [old_group, new_group] :
         pair_by_name(old_.groups, new_.groups, "", [](const Group&) { return true; }))
      add_experiment(*old_group, *new_group);
    check_gates_were_used();
    warn_of_timings();
    return std::move(result_);
  }

 private:
  /// Reports the names that only one side has, if they are `wanted`.
  template <typename Item, typename Wanted>
  std::vector<std::pair<Item*, Item*>> pair_by_name(std::vector<Item>& olds, std::vector<Item>& news,
                                                    const std::string& place, Wanted wanted) {
    // Tables have their names in lower case, so only groups are told apart by case.
    const auto key_of = [](const std::string& name) {
      return std::is_same_v<Item, Column> ? lower_case(printable(name)) : printable(name);
    };
    std::map<std::string, Item*> unmatched;
    for (Item& item : olds) {
      const auto alias = std::ranges::find(settings_.aliases, key_of(item.name),
                                           [&](const auto& entry) { return key_of(entry.first); });
      if (!unmatched.try_emplace(key_of(alias == settings_.aliases.end() ? item.name : alias->second), &item).second) {
        problems_.add({old_.file, place, fmt::format("two entries are called \"{}\"; rename one", item.name)});
      }
    }
    const auto lacks = [&](const SampleSet& set, const SampleSet& other, const Item& item) {
      if (!wanted(item)) return;
      problems_.add(
          {set.file, place,
           fmt::format(
               R"(it lacks "{}", which {} has; if that was renamed, pass --alias OLD=NEW, and if it is meant, --ignore {})",
               item.name.empty() ? "(unnamed runs)" : item.name, other.file, shell_line({item.name}))});
    };
    std::vector<std::pair<Item*, Item*>> pairs;
    for (Item& item : news) {
      if (const auto partner = unmatched.extract(key_of(item.name))) {
        pairs.emplace_back(partner.mapped(), &item);
      } else {
        lacks(old_, new_, item);
      }
    }
    for (const auto& [key, item] : unmatched) lacks(new_, old_, *item);
    return pairs;
  }

  /// Whether the runs are paired. If so, both groups are left with the same seeds in the same order.
  bool pair_runs(Group& before, Group& after) {
    if (settings_.unpaired || before.seeds.empty() || after.seeds.empty()) return false;
    for (Group* group : {&before, &after}) order_by_seed(*group, group->seeds.size());
    if (before.seeds == after.seeds) return true;
    std::vector<Seed> odd;
    std::ranges::set_symmetric_difference(before.seeds, after.seeds, std::back_inserter(odd));
    if (odd.size() == before.seeds.size() + after.seeds.size()) return false;

    const std::size_t shared = std::min(before.seeds.size(), after.seeds.size());
    if (old_.has_looks && new_.has_looks &&
        std::equal(before.seeds.begin(), before.seeds.begin() + static_cast<std::ptrdiff_t>(shared),
                   after.seeds.begin())) {
      result_.warnings.push_back(fmt::format("Note: {} has {} seeds in {} and {} in {}; the first {} are compared.",
                                             after.name, before.seeds.size(), old_.file, after.seeds.size(), new_.file,
                                             shared));
      for (Group* group : {&before, &after}) order_by_seed(*group, shared);
      return true;
    }
    const bool is_old = std::ranges::binary_search(before.seeds, odd[0]);
    problems_.add(
        {(is_old ? new_ : old_).file, after.name,
         fmt::format("it lacks seed {}, which {} has ({} in all are unmatched); run the same seeds, or pass --unpaired",
                     odd[0], (is_old ? old_ : new_).file, odd.size())});
    return false;
  }

  void add_experiment(Group& before, Group& after) {
    const std::string name = after.name.empty() ? "samples" : after.name;
    const Setup setup{.name = name, .label = name, .variants = {{.name = "old"}, {.name = "new"}}};
    Experiment& experiment = result_.experiments.emplace_back(Experiment{setup, no_samples(setup)});
    if (pair_runs(before, after)) experiment.samples.seeds = after.seeds;
    experiment.checks = checks_for(after, settings_);
    for (const auto& [set, group] : {std::pair(&old_, &before), {&new_, &after}}) {
      if (group->runs() >= 2) continue;
      problems_.add({set->file, group->name,
                     fmt::format("it has {}; a comparison needs at least 2, and timings about 10 "
                                 "(--benchmark_repetitions, or hyperfine's --runs)",
                                 counted(group->runs(), "run"))});
    }

    const auto is_gated = [&](const Column& column) {
      return !checks_for({.name = after.name, .columns = {{.name = column.name, .sense = column.sense}}}, settings_)
                  .empty();
    };
    for (const auto& [old_column, new_column] : pair_by_name(before.columns, after.columns, after.name, is_gated)) {
      if (!convert(*new_column, old_column->unit)) {
        problems_.add(
            {new_.file, after.name,
             fmt::format(R"("{}" has the unit "{}", which cannot be converted to "{}" as in {}; use one unit)",
                         new_column->name, new_column->unit, old_column->unit, old_.file)});
      }
      if (!old_column->symbol.empty() && !new_column->symbol.empty() && old_column->symbol != new_column->symbol &&
          lower_case(old_column->name) == lower_case(new_column->name)) {
        problems_.add({new_.file, after.name,
                       fmt::format(R"("{}" is in "{}", but in "{}" in {}; use one unit)", new_column->name,
                                   new_column->symbol, old_column->symbol, old_.file)});
      }
      if (!old_column->unit.empty())
        experiment.setup.notes.push_back(
            fmt::format("{} and its margins are in {}", new_column->name, old_column->unit));
      experiment.samples.variants[0].metrics.add({new_column->name, std::move(old_column->values)});
      experiment.samples.variants[1].metrics.add({new_column->name, std::move(new_column->values)});
      if (new_column->sense == Sense::shown_only && !is_gated(*new_column)) note_change(experiment);
    }
  }

  /// Of the metric that was added last.
  static void note_change(Experiment& experiment) {
    const Series& before = *std::prev(experiment.samples.variants[0].metrics.end());
    const Series& after = *std::prev(experiment.samples.variants[1].metrics.end());
    if (before.values.empty() || after.values.empty()) return;
    experiment.setup.notes.push_back(fmt::format("{} changed by {:+.1f}%, and is not gated", after.name,
                                                 100 * (stats::mean(after.values) / stats::mean(before.values) - 1)));
  }

  void check_gates_were_used() {
    std::set<std::string> metrics;
    for (const Group& group : new_.groups) {
      for (const Column& column : group.columns) metrics.insert(column.name);
    }
    for (const Gate& gate : settings_.gates.value_or(std::vector<Gate>())) {
      const MatchSettings alone{.gates = std::vector{gate}};
      if (std::ranges::any_of(new_.groups, [&alone](const Group& group) { return !checks_for(group, alone).empty(); }))
        continue;
      problems_.add({settings_.gates_file, "",
                     fmt::format(R"({} has no metric "{}"{}; {})", new_.file, gate.metric,
                                 gate.variant.empty() ? "" : " in \"" + gate.variant + "\"",
                                 suggestion(gate.metric, {metrics.begin(), metrics.end()}))});
    }
    const bool has_checks = std::ranges::any_of(
        result_.experiments, [](const Experiment& experiment) { return !experiment.checks.empty(); });
    if (!has_checks && !settings_.gates && problems_.empty())
      problems_.add({new_.file, "", "nothing in it would be checked; ignore less"});
  }

  void warn_of_timings() {
    const bool has_timings = std::ranges::any_of(result_.experiments, [](const Experiment& experiment) {
      return std::ranges::find(experiment.checks, Family::timing, &Check::family) != experiment.checks.end();
    });
    if (!has_timings) return;
    result_.warnings.emplace_back(
        "Warning: these timings were not interleaved, so a change in the machine's load looks like a change in the "
        "code. "
        "The scenario \"external\" times two builds in turn.");
    Words differing;
    for (const auto& [key, value] : old_.machine) {
      if (!new_.machine.empty() && new_.machine[key] != value) differing.push_back(key);
    }
    if (!differing.empty())
      result_.warnings.push_back(
          fmt::format("Warning: the timings come from different machines (see {}).", joined(differing, ", ")));
  }

  SampleSet old_;
  SampleSet new_;
  const MatchSettings& settings_;
  Problems& problems_;
  Result result_;
};

}  // namespace

Result match_samples(SampleSet old_set, SampleSet new_set, const MatchSettings& settings, Problems& problems) {
  return Matcher(std::move(old_set), std::move(new_set), settings, problems).match();
}

}  // namespace lodbench::runner

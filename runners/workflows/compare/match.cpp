#include "runners/workflows/compare/match.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <map>
#include <numeric>
#include <set>
#include <type_traits>
#include <utility>

#include "core/support/text/encoding.hpp"
#include "core/support/text/quantity.hpp"
#include "runners/workflows/compare/gate_index.hpp"
#include "runners/workflows/compare/independence.hpp"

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

/// Tables have their headings in lower case, so only groups are told apart by case.
template <typename Item>
std::string matching_key(const std::string& name) {
  return std::is_same_v<Item, Column> ? lower_case(printable(name)) : printable(name);
}

/// Converts `after` to the unit of `before`, or says why the two cannot be compared.
std::optional<std::string> match_units(const Column& before, Column& after, const std::string& old_file) {
  if (!convert(after, before.unit)) {
    return fmt::format(R"("{}" has the unit "{}", which cannot be converted to "{}" as in {}; use one unit)",
                       after.name, after.unit, before.unit, old_file);
  }
  const auto differ = [](const std::string& a, const std::string& b) { return !a.empty() && !b.empty() && a != b; };
  if (differ(before.symbol, after.symbol) && lower_case(before.name) == lower_case(after.name)) {
    return fmt::format(R"("{}" is in "{}", but in "{}" in {}; use one unit)", after.name, after.symbol, before.symbol,
                       old_file);
  }
  if (differ(before.possible_unit, after.possible_unit)) {
    return fmt::format(R"(its unit is "{1}", but "{2}" in {3}, and may or may not be meant for "{0}"; )"
                       R"(name the column of units after its metric, as in "{0}_unit")",
                       after.name, after.possible_unit, before.possible_unit, old_file);
  }
  return std::nullopt;
}

/// For the end of a message about a group, in case its rows were never meant to be kept apart.
std::string how_to_pool(const SampleSet& set) {
  if (set.grouped_by.empty()) return {};
  Words flags;
  for (const std::string& column : set.grouped_by) flags.insert(flags.end(), {"--ignore", column});
  return fmt::format(R"(. Rows are kept apart by "{}"; if they are all runs of one thing, pass {})",
                     joined(set.grouped_by, R"(" and ")"), shell_line(flags));
}

class Matcher {
 public:
  Matcher(SampleSet old_set, SampleSet new_set, const MatchSettings& settings, Problems& problems)
      : old_(std::move(old_set)),
        new_(std::move(new_set)),
        settings_(settings),
        gates_(gates_of(settings)),
        problems_(problems) {
    for (const auto& [old_name, new_name] : settings.aliases) {
      group_aliases_.try_emplace(matching_key<Group>(old_name), new_name);
      column_aliases_.try_emplace(matching_key<Column>(old_name), new_name);
    }
  }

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
    constexpr bool are_groups = std::is_same_v<Item, Group>;
    const std::map<std::string, std::string>& aliases = are_groups ? group_aliases_ : column_aliases_;
    std::map<std::string, Item*> unmatched;
    for (Item& item : olds) {
      const auto alias = aliases.find(matching_key<Item>(item.name));
      if (!unmatched.try_emplace(matching_key<Item>(alias == aliases.end() ? item.name : alias->second), &item)
               .second) {
        problems_.add({old_.file, place, fmt::format("two entries are called \"{}\"; rename one", item.name)});
      }
    }
    const auto lacks = [&](const SampleSet& set, const SampleSet& other, const Item& item) {
      if (!wanted(item)) return;
      problems_.add(
          {set.file, place,
           fmt::format(
               R"(it lacks "{}", which {} has; if that was renamed, pass --alias OLD=NEW, and if it is meant, --ignore {}{})",
               item.name.empty() ? "(unnamed runs)" : item.name, other.file, shell_line({item.name}),
               are_groups ? how_to_pool(other) : "")});
    };
    std::vector<std::pair<Item*, Item*>> pairs;
    for (Item& item : news) {
      if (const auto partner = unmatched.extract(matching_key<Item>(item.name))) {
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
    // Runs that are not paired keep the order of their file, by which a check names them.
    const std::set<Seed> old_seeds(before.seeds.begin(), before.seeds.end());
    if (std::ranges::none_of(after.seeds, [&old_seeds](Seed seed) { return old_seeds.contains(seed); })) return false;
    for (Group* group : {&before, &after}) order_by_seed(*group, group->seeds.size());
    if (before.seeds == after.seeds) return true;
    std::vector<Seed> odd;
    std::ranges::set_symmetric_difference(before.seeds, after.seeds, std::back_inserter(odd));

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
    check_runs(old_, before, after);
    check_runs(new_, after, after);

    const auto is_wanted = [&](const Column& column) {
      if (!column.is_optional || gates_.names(after.name, column)) return !gates_.reaching(after.name, column).empty();
      experiment.setup.notes.push_back(fmt::format("{} is in only one of the files, and is not gated", column.name));
      return false;
    };
    for (const auto& [old_column, new_column] : pair_by_name(before.columns, after.columns, after.name, is_wanted))
      add_metric(experiment, after.name, *old_column, *new_column);
  }

  /// Whether `group` has enough runs, and independent ones, for the checks on `gated`.
  void check_runs(const SampleSet& set, const Group& group, const Group& gated) {
    if (group.runs() < 2 && !group.columns.empty()) {
      problems_.add({set.file, group.name,
                     fmt::format("it has {}; a comparison needs at least 2, and timings about 10 "
                                 "(--benchmark_repetitions, or hyperfine's --runs){}",
                                 counted(group.runs(), "run"), how_to_pool(set))});
    }
    const std::optional<Dependence> dependence = find_dependence(group);
    if (!dependence) return;
    const auto is_tested = [&](const Column& column) {
      return std::ranges::any_of(gates_.checks_for(gated.name, column),
                                 [](const Check& check) { return check.gate.compares_samples(); });
    };
    if (!dependence->clock.empty() && std::ranges::any_of(gated.columns, is_tested)) {
      problems_.add(
          {set.file, group.name,
           fmt::format("{}, so its rows are a time series of one run, and not independent runs; sum each run up "
                       "in one row, or gate only limits, or if they are runs, pass --ignore {}",
                       dependence->sign, shell_line({dependence->clock}))});
    } else if (doubted_.insert(set.file).second) {
      result_.warnings.push_back(
          fmt::format("Warning: {}: {}, so its rows may not be independent runs of one thing. If they are the frames "
                      "of one run, the verdict is less certain than it looks; sum each run up in one row.",
                      set.file, dependence->sign));
    }
  }

  void add_metric(Experiment& experiment, const std::string& group, Column& before, Column& after) {
    std::vector<Check> checks = gates_.checks_for(group, after);
    if (const std::optional<std::string> mismatch = match_units(before, after, old_.file)) {
      if (checks.empty()) {
        experiment.setup.notes.push_back(
            fmt::format("{} is in another unit in each file, and was left out", after.name));
      } else {
        problems_.add({new_.file, group, *mismatch});
      }
      return;
    }
    if (!before.unit.empty())
      experiment.setup.notes.push_back(fmt::format("{} and its margins are in {}", after.name, before.unit));
    experiment.samples.variants[0].metrics.add({after.name, std::move(before.values)});
    experiment.samples.variants[1].metrics.add({after.name, std::move(after.values)});
    if (after.sense == Sense::shown_only && checks.empty()) note_change(experiment);
    std::ranges::move(checks, std::back_inserter(experiment.checks));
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
    report_unused_gates(new_, settings_, problems_);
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
  GateIndex gates_;
  /// By the key of the old name.
  std::map<std::string, std::string> group_aliases_;
  std::map<std::string, std::string> column_aliases_;
  /// The files whose rows have drawn a warning.
  std::set<std::string> doubted_;
  Problems& problems_;
  Result result_;
};

}  // namespace

Result match_samples(SampleSet old_set, SampleSet new_set, const MatchSettings& settings, Problems& problems) {
  return Matcher(std::move(old_set), std::move(new_set), settings, problems).match();
}

}  // namespace lodbench::runner

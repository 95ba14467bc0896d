#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/support/text/numbers.hpp"
#include "scenarios/allocation/problem.hpp"

namespace lodbench::allocation {
namespace {

/// The sums over a largest problem then fit in 64 bits. A smaller one can have finer units.
constexpr double most_cost = 1e10;
constexpr double most_units = 1e12;
constexpr double most_units_in_all = 4e18;
constexpr double most_audacity = 1e9;
constexpr std::size_t most_entities_blamed = 10;

bool is_whole(double number) {
  return std::abs(number - std::round(number)) <= 1e-14 * number;
}

lod::Unrealism unrealism_of(const List& weights) {
  return {static_cast<float>(weights[0].number()), static_cast<float>(weights[1].number()),
          static_cast<float>(weights[2].number())};
}

class Reader {
 public:
  Reader(const Record& file, bool rounds_up, Problems& problems)
      : rounds_up_(rounds_up),
        file_(file),
        features_(file["features"].list()),
        problems_(problems),
        earlier_(problems.reports()) {}

  std::optional<AllocationProblem> read() {
    read_resources();
    read_levels();
    read_links();
    read_transitions();
    if (!is_sound()) return std::nullopt;
    AllocationProblem problem{.menu = lod::DetailMenu(plan_),
                              .features = features_.size(),
                              .resources = resources_,
                              .scales = scales_,
                              .notes = notes_};
    if (const std::optional<lod::PlanFault>& fault = problem.menu.fault()) {
      complain_of(*fault);
      return std::nullopt;
    }
    problem.budgets = problem.menu.budgets(budgets_);
    read_entities(problem);
    return is_sound() ? std::optional(std::move(problem)) : std::nullopt;
  }

 private:
  [[nodiscard]] bool is_sound() const { return problems_.reports() == earlier_; }
  void complain(const std::string& place, std::string message) {
    problems_.add("problem." + place, std::move(message));
  }

  [[nodiscard]] std::string name_of(std::size_t feature) const {
    const Value& name = features_[feature]["name"];
    return name.is_text() ? fmt::format("feature \"{}\"", shortened(name.text(), 60))
                          : fmt::format("feature {}", feature);
  }

  /// Calls `visit` with each item of one of the file's lists, and its place.
  template <typename Visit>
  void each(const char* key, const Visit& visit) {
    const List& items = file_[key].items();
    for (std::size_t i = 0; i < items.size(); ++i) visit(items[i], item_place(key, i));
  }

  std::optional<std::uint32_t> feature_at(const Value& index, const std::string& place) {
    if (index.number() >= 0 && index.number() < static_cast<double>(features_.size()))
      return index.integer<std::uint32_t>();
    complain(place, fmt::format("there is no feature {}; they go from 0 to {}, which is {}", exact_text(index.number()),
                                features_.size() - 1, name_of(features_.size() - 1)));
    return std::nullopt;
  }

  std::uint32_t level_at(std::optional<std::uint32_t> feature, const Value& index, const std::string& place) {
    if (!feature) return 0;
    const std::size_t levels = features_[*feature]["levels"].list().size();
    if (index.number() >= 0 && index.number() < static_cast<double>(levels)) return index.integer<std::uint32_t>();
    complain(place, fmt::format("{} has no level {}; they go from 0 to {}", name_of(*feature),
                                exact_text(index.number()), levels - 1));
    return 0;
  }

  lod::FeatureLevel feature_level(const Value& item, const std::string& place, const char* feature_key = "feature",
                                  const char* level_key = "level") {
    const std::optional<std::uint32_t> feature = feature_at(item[feature_key], field_place(place, feature_key));
    return {feature.value_or(0), level_at(feature, item[level_key], field_place(place, level_key))};
  }

  bool are_amounts(const Value& given, std::size_t count, double most, std::size_t feature, const std::string& place) {
    if (given.is_null()) return false;
    const auto bad = std::ranges::find_if(given.list(),
                                          [most](const Value& one) { return one.number() < 0 || one.number() > most; });
    if (given.list().size() != count) {
      complain(place, fmt::format("{} has {} here; it needs {}", name_of(feature),
                                  counted(given.list().size(), "number"), count));
    } else if (bad != given.list().end()) {
      complain(place, fmt::format("{} has {} here; it must be from 0 to {}", name_of(feature),
                                  exact_text(bad->number()), exact_text(most)));
    }
    return given.list().size() == count && bad == given.list().end();
  }

  lod::DetailTerms terms_of(const Value& item, std::size_t feature, const std::string& place) {
    lod::DetailTerms terms;
    if (are_amounts(item["audacity"], 3, most_audacity, feature, place + ".audacity"))
      terms.audacity = unrealism_of(item["audacity"].list());
    if (!are_amounts(item["cost"], resources_.size(), most_cost, feature, place + ".cost")) return terms;
    for (std::size_t k = 0; k < resources_.size(); ++k) {
      const double units = item["cost"].list()[k].number() * scales_[k];
      terms.cost[k] =
          static_cast<std::int64_t>(is_whole(units) ? std::round(units) : std::floor(units) + (rounds_up_ ? 1 : 0));
    }
    return terms;
  }

  /// The least power of ten that makes every cost whole, so that ten costs of 0.1 meet a budget of 1.
  double scale_of(std::size_t resource) {
    std::vector<double> costs{0};
    const auto add = [&](const List& items) {
      for (const Value& item : items) {
        if (resource < item["cost"].items().size()) costs.push_back(std::abs(item["cost"].list()[resource].number()));
      }
    };
    for (const Value& feature : features_) add(feature["levels"].list());
    add(file_["transitions"].items());
    add(file_["surcharges"].items());
    const auto terms = static_cast<double>((2 * features_.size() + file_["surcharges"].items().size()) *
                                           (file_["current"].list().size() + 1));
    const double finest = std::min(most_units, most_units_in_all / terms);
    double scale = 1;
    while (!std::ranges::all_of(costs, [scale](double cost) { return is_whole(cost * scale); })) {
      if (10 * scale * std::ranges::max(costs) > finest || scale >= 1e22) {
        notes_.push_back(
            fmt::format("Costs in {} were rounded up to multiples of {}.", resources_[resource], 1 / scale));
        break;
      }
      scale *= 10;
    }
    return scale;
  }

  void read_resources() {
    each("resources", [this](const Value& name, const std::string& place) {
      if (std::ranges::find(resources_, name.text()) != resources_.end())
        complain(place, fmt::format("\"{}\" is listed twice", name.text()));
      resources_.push_back(name.text());
      scales_.push_back(scale_of(scales_.size()));
    });
    plan_.resources = resources_.size();
    const List& budgets = file_["budgets"].list();
    if (budgets.size() != resources_.size())
      return complain("budgets", fmt::format("found {} for {}", counted(budgets.size(), "number"),
                                             counted(resources_.size(), "resource")));
    for (std::size_t k = 0; k < budgets.size(); ++k) {
      const double units = std::min(budgets[k].number() * scales_[k], 8e18);
      budgets_.push_back(static_cast<std::int64_t>(is_whole(units) ? std::round(units) : std::floor(units)));
    }
  }

  void read_levels() {
    each("features", [this](const Value& feature, const std::string& place) {
      std::vector<lod::DetailTerms>& levels = plan_.features.emplace_back();
      for (const Value& level : feature["levels"].list())
        levels.push_back(terms_of(level, plan_.features.size() - 1, item_place(place + ".levels", levels.size())));
    });
  }

  void read_links() {
    each("requires", [this](const Value& item, const std::string& place) {
      const lod::FeatureLevel when = feature_level(item, place);
      const std::optional<std::uint32_t> needed = feature_at(item["needs_feature"], place + ".needs_feature");
      plan_.requirements.push_back({when, needed.value_or(0), {}});
      for (const Value& level : item["needs_levels"].list())
        plan_.requirements.back().needs_levels.push_back(level_at(needed, level, place + ".needs_levels"));
    });
    each("surcharges", [this](const Value& item, const std::string& place) {
      const lod::FeatureLevel first = feature_level(item, place);
      plan_.surcharges.push_back(
          {first, feature_level(item, place, "with_feature", "with_level"), terms_of(item, first.feature, place)});
    });
    each("caps", [this](const Value& item, const std::string& place) {
      plan_.caps.push_back({feature_level(item, place), item["max"].integer<std::uint32_t>()});
    });
  }

  void read_transitions() {
    std::set<std::array<std::uint32_t, 3>> listed;
    each("transitions", [&](const Value& item, const std::string& place) {
      const std::size_t before = problems_.reports();
      const lod::FeatureLevel from = feature_level(item, place, "feature", "from");
      const std::uint32_t to = feature_level(item, place, "feature", "to").level;
      if (problems_.reports() != before) return;
      if (from.level == to)
        complain(place, fmt::format("this takes {} from level {} to itself; put that in the level",
                                    name_of(from.feature), to));
      if (!listed.insert({from.feature, from.level, to}).second)
        complain(place, fmt::format("an earlier transition takes {} from {} to {} too", name_of(from.feature),
                                    from.level, to));
      plan_.transitions.push_back({from, to, terms_of(item, from.feature, place), item["forbidden"] == Value(true)});
    });
  }

  void complain_of(const lod::PlanFault& fault) {
    Words names;
    for (const std::uint32_t feature : fault.features) names.push_back(name_of(feature));
    const std::string list = shortened(joined(names, ", "), 400);
    switch (fault.kind) {
      case lod::PlanFault::Kind::too_many_resources:
        return complain("caps", fmt::format("resources and caps together can be at most {}", lod::most_resources));
      case lod::PlanFault::Kind::out_of_range:
        return complain("features", "a number is out of range in " + list);
      case lod::PlanFault::Kind::no_combination:
        return complain("requires", "no combination of levels meets them, for " + list);
      case lod::PlanFault::Kind::too_many_combinations:
        return complain("features", fmt::format("too many combinations of {}; linked features can have {}, and fewer "
                                                "if many have transitions; unlink some, or merge levels",
                                                list, lod::DetailMenu::most_solutions));
    }
  }

  void complain_of_broken_rule(std::span<const std::uint32_t> levels, const std::string& place) {
    const auto rule = std::ranges::find_if(plan_.requirements, [levels](const lod::DetailPlan::Requirement& one) {
      return levels[one.when.feature] == one.when.level &&
             std::ranges::count(one.needs_levels, levels[one.needs_feature]) == 0;
    });
    complain(place, fmt::format("this breaks requires[{}]: {} at level {} does not allow {} at level {}",
                                rule - plan_.requirements.begin(), name_of(rule->when.feature), rule->when.level,
                                name_of(rule->needs_feature), levels[rule->needs_feature]));
  }

  void read_entities(AllocationProblem& problem) {
    for (const Value& weights : file_["criticality"].list())
      problem.criticality.push_back(unrealism_of(weights.list()));
    const std::size_t count = problem.criticality.size();
    if (file_["current"].list().size() != count)
      return complain("current",
                      fmt::format("this lists {}, and criticality lists {}", file_["current"].list().size(), count));
    const std::size_t groups = problem.menu.groups();
    problem.current.resize(count * groups);
    std::vector<std::uint32_t> levels(features_.size());
    for (std::size_t entity = 0; entity < count && problems_.reports() < earlier_ + most_entities_blamed; ++entity) {
      const List& given = file_["current"].list()[entity].list();
      const std::string place = item_place("current", entity);
      const std::size_t before = problems_.reports();
      if (given.size() != levels.size())
        complain(place,
                 fmt::format("found {} for {}", counted(given.size(), "level"), counted(levels.size(), "feature")));
      for (std::uint32_t feature = 0; feature < std::min(given.size(), levels.size()); ++feature)
        levels[feature] = level_at(feature, given[feature], place);
      if (problems_.reports() == before &&
          !problem.menu.encode(levels, std::span(problem.current).subspan(entity * groups, groups)))
        complain_of_broken_rule(levels, place);
    }
    problem.holds.resize(count);
    read_holds("dwelling", lod::Hold::dwelling, problem.holds);
    read_holds("pinned", lod::Hold::pinned, problem.holds);
  }

  void read_holds(const char* key, lod::Hold hold, std::span<lod::Hold> holds) {
    each(key, [&](const Value& entity, const std::string& place) {
      if (entity.number() >= 0 && entity.number() < static_cast<double>(holds.size())) {
        holds[entity.integer<std::size_t>()] = hold;
      } else {
        complain(place, fmt::format("there is no entity {}; there are {}, counted from 0", exact_text(entity.number()),
                                    holds.size()));
      }
    });
  }

  bool rounds_up_;
  const Record& file_;
  const List& features_;
  Problems& problems_;
  std::size_t earlier_;
  Words resources_;
  std::vector<double> scales_;
  std::vector<std::int64_t> budgets_;
  lod::DetailPlan plan_;
  Words notes_;
};

}  // namespace

std::optional<AllocationProblem> read_problem(const Record& file, Problems& problems) {
  std::optional<AllocationProblem> problem = Reader(file, true, problems).read();
  if (!problem || problem->notes.empty()) return problem;
  if (const std::optional<AllocationProblem> relaxed = Reader(file, false, problems).read())
    problem->relaxed_menu = relaxed->menu;
  return problem;
}

}  // namespace lodbench::allocation

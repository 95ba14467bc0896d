// From a problem file to a menu and budgets, in whole units.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/support/text/numbers.hpp"
#include "scenarios/allocation/file_reader.hpp"

namespace lodbench::allocation {
namespace {

/// The sums over a largest problem then fit in 64 bits. A smaller one can have finer units.
constexpr double most_cost = 1e10;
constexpr double most_units = 1e12;
constexpr double most_units_in_all = 4e18;
constexpr double most_audacity = 1e9;

bool is_whole(double number) {
  return std::abs(number - std::round(number)) <= 1e-14 * number;
}

class Reader : FileReader {
 public:
  Reader(const Record& file, bool rounds_up, Problems& problems) : FileReader(file, problems), rounds_up_(rounds_up) {}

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
    read_entities(file_, plan_, problem, problems_);
    return is_sound() ? std::optional(std::move(problem)) : std::nullopt;
  }

 private:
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

  bool rounds_up_;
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

#include <algorithm>

#include "scenarios/allocation/file_reader.hpp"

namespace lodbench::allocation {
namespace {

constexpr std::size_t most_entities_blamed = 10;

class EntityReader : FileReader {
 public:
  EntityReader(const Record& file, const lod::DetailPlan& plan, Problems& problems)
      : FileReader(file, problems), plan_(plan) {}

  void read(AllocationProblem& problem) {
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

 private:
  void complain_of_broken_rule(std::span<const std::uint32_t> levels, const std::string& place) {
    const auto rule = std::ranges::find_if(plan_.requirements, [levels](const lod::DetailPlan::Requirement& one) {
      return levels[one.when.feature] == one.when.level &&
             std::ranges::count(one.needs_levels, levels[one.needs_feature]) == 0;
    });
    complain(place, fmt::format("this breaks requires[{}]: {} at level {} does not allow {} at level {}",
                                rule - plan_.requirements.begin(), name_of(rule->when.feature), rule->when.level,
                                name_of(rule->needs_feature), levels[rule->needs_feature]));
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

  const lod::DetailPlan& plan_;
};

}  // namespace

void read_entities(const Record& file, const lod::DetailPlan& plan, AllocationProblem& problem, Problems& problems) {
  EntityReader(file, plan, problems).read(problem);
}

}  // namespace lodbench::allocation

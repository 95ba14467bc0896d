// What a problem file may hold. Indices and costs are checked when it is read, where their feature can be named.
#include "scenarios/allocation/problem.hpp"

namespace lodbench::allocation {
namespace {

constexpr double most_entities = 2e6;

Parameter index(std::string name, std::string help) {
  return Parameter::integer(std::move(name), std::move(help)).required();
}

Parameter indices(std::string name, std::string help) {
  return Parameter::list(std::move(name), std::move(help), Parameter::integer("index", ""));
}

Parameter records(std::string name, std::string help, double most, std::vector<Parameter> fields) {
  return Parameter::list(std::move(name), std::move(help), Parameter::record("item", "", std::move(fields)))
      .at_most(most);
}

std::vector<Parameter> with_terms(std::vector<Parameter> fields) {
  fields.push_back(Parameter::list("audacity", "For unrealistic state, discontinuity and long-term behaviour; else 0",
                                   Parameter::number("audacity", "")));
  fields.push_back(Parameter::list("cost", "For each resource; else 0", Parameter::number("cost", "")));
  return fields;
}

}  // namespace

Parameter problem_file() {
  const Parameter name = Parameter::text("name", "For messages");
  const Parameter feature = index("feature", "Counted from 0, as all indices are");
  const Parameter level = index("level", "One of that feature's");
  return Parameter::json_file(
             "problem", "A JSON file with one frame's problem",
             {Parameter::list("resources", "Their names", Parameter::text("resource", ""))
                  .between(1, lod::most_resources)
                  .required(),
              Parameter::list("budgets", "For each resource", Parameter::number("budget", "").between(0, 1e18))
                  .required(),
              records("features", "What an entity has a level of", 64,
                      {name, records("levels", "In any order", 4096, with_terms({name})).at_least(1).required()})
                  .at_least(1)
                  .required(),
              records("requires", "At a level of one feature, another must be at one of some levels", 10'000,
                      {feature, level, index("needs_feature", "The other"),
                       indices("needs_levels", "Its levels").required()}),
              records("transitions", "Changes of level that have a price, or are forbidden", 10'000,
                      with_terms({feature, index("from", "A level"), index("to", "Another"),
                                  Parameter::boolean("forbidden", "Whether it may not be made")})),
              records(
                  "surcharges", "What two levels add when they hold together", 256,
                  with_terms({feature, level, index("with_feature", "The other"), index("with_level", "Its level")})),
              records("caps", "Limits on the number of entities at a level", lod::most_resources,
                      {feature, level, Parameter::integer("max", "The limit").between(0, 1e9).required()}),
              Parameter::list(
                  "criticality", "Three weights for each entity",
                  Parameter::list("entity", "", Parameter::number("weight", "").between(0, 1e9)).between(3, 3))
                  .at_most(most_entities)
                  .required(),
              Parameter::list("current", "For each entity, a level of each feature", indices("entity", "")).required(),
              indices("pinned", "Entities that keep their levels"),
              indices("dwelling", "Entities that keep their levels unless the budgets cannot be met like that")})
      .required();
}

}  // namespace lodbench::allocation

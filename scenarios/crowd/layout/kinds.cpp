// The settings of an agent, which `params`, a layout or one agent can give.
#include "scenarios/common/points.hpp"
#include "scenarios/crowd/layout/layout.hpp"

namespace lodbench::crowd {
namespace {

constexpr int layer_count = 16;

std::uint16_t layer_bit(const Value& layer) {
  return static_cast<std::uint16_t>(1U << layer.integer<unsigned>());
}

}  // namespace

std::vector<Parameter> kind_parameters(bool with_defaults) {
  const lod::AgentSettings usual;
  const auto layer = [](std::string name, std::string help) {
    return Parameter::integer(std::move(name), std::move(help)).between(0, layer_count - 1);
  };
  std::vector<Parameter> parameters{
      Parameter::number("agent_radius", "An agent's radius").in("m").between(1e-3, 1e4).with_default(usual.radius),
      Parameter::number("max_speed", "Its top speed").in("m/s").between(0, 1e4).with_default(usual.max_speed),
      Parameter::number("preferred_speed", "Its speed towards a goal, when nothing is in the way")
          .in("m/s")
          .between(0, 1e4)
          .with_default(usual.preferred_speed),
      Parameter::number("speed_spread", "The standard deviation of preferred_speed among agents, as a share of it")
          .between(0, 0.35)
          .with_default(0),
      Parameter::number("headway_s",
                        "Above 0, it walks as people do: it steps aside, and stays this long behind others")
          .in("s")
          .between(0, 1e4)
          .with_default(usual.headway_s),
      Parameter::number("max_acceleration", "How fast its velocity can change; by default at once")
          .in("m/s²")
          .between(1e-3, 1e6),
      Parameter::number("horizon_s", "How far ahead ORCA keeps it clear of agents; at least its step")
          .in("s")
          .between(1e-3, 1e4)
          .with_default(usual.horizon_s),
      Parameter::number("obstacle_horizon_s", "How far ahead it keeps clear of obstacles; at least its step")
          .in("s")
          .between(1e-3, 1e4)
          .with_default(usual.obstacle_horizon_s),
      Parameter::number("neighbor_distance", "It avoids only agents whose centres are closer than this")
          .in("m")
          .between(0, 1e6)
          .with_default(usual.neighbor_distance),
      Parameter::integer("max_neighbors", "And only this many of the nearest")
          .between(0, 1000)
          .with_default(usual.max_neighbors),
      Parameter::number("priority",
                        "Of two agents, the one with three times the priority makes a quarter of the correction")
          .between(1e-3, 1e3)
          .with_default(usual.priority),
      Parameter::boolean("scripted",
                         "It moves as it prefers up to its top speed, through anything, and the others make way")
          .with_default(false),
      layer("layer", "The layer that it is on").with_default(0),
      Parameter::list("avoids", "The layers whose agents it avoids; by default its own", layer("layer", ""))
          .at_most(layer_count),
      Parameter::number("arrival_distance", "It has arrived this close to its goal; by default its radius")
          .in("m")
          .between(1e-3, 1e6),
      Parameter::boolean("leave_on_arrival", "It is removed when it arrives").with_default(false),
      Parameter::number("start_s", "When it is added").in("s").between(0, 1e7).with_default(0),
  };
  for (Parameter& parameter : parameters) {
    if (!with_defaults) parameter.default_value = {};
  }
  return parameters;
}

Parameter preset_parameter() {
  // docs/pedestrians.md says which measurements set these, together with the constants in headway.cpp.
  const Record pedestrian{{"agent_radius", 0.17},      {"max_speed", 2},
                          {"preferred_speed", 1.4},    {"speed_spread", 0.14},
                          {"headway_s", 0.65},         {"horizon_s", 0.45},
                          {"obstacle_horizon_s", 0.3}, {"neighbor_distance", 3},
                          {"time_step_s", 0.1},        {"navmesh", Record{{"agent_radius", 0.2}, {"cell_size", 0.1}}}};
  return Parameter::choice("preset", "Replaces the defaults of other parameters. pedestrian gives real people",
                           {"pedestrian"})
      .with_presets({{"pedestrian", pedestrian}});
}

Parameter record_with_kind(std::string name, std::string help, std::vector<Parameter> fields) {
  for (Parameter& setting : kind_parameters(false)) fields.push_back(std::move(setting));
  return Parameter::record(std::move(name), std::move(help), std::move(fields));
}

std::uint32_t add_kind(const Record& params, const Value& own, std::string place, Layout& layout) {
  const auto given = [&](std::string_view name) -> const Value& {
    return own[name].is_null() ? params[name] : own[name];
  };
  Kind& kind = layout.kinds.emplace_back(Kind{.place = std::move(place)});
  kind.settings = {.radius = float_of(given("agent_radius")),
                   .max_speed = float_of(given("max_speed")),
                   .preferred_speed = float_of(given("preferred_speed")),
                   .horizon_s = float_of(given("horizon_s")),
                   .obstacle_horizon_s = float_of(given("obstacle_horizon_s")),
                   .neighbor_distance = float_of(given("neighbor_distance")),
                   .max_neighbors = given("max_neighbors").integer<std::uint16_t>(),
                   .priority = float_of(given("priority")),
                   .is_scripted = given("scripted").boolean(),
                   .layers = layer_bit(given("layer")),
                   .avoids = given("avoids").is_null() ? layer_bit(given("layer")) : std::uint16_t{0},
                   .headway_s = float_of(given("headway_s"))};
  if (!given("max_acceleration").is_null()) kind.settings.max_acceleration = float_of(given("max_acceleration"));
  kind.speed_spread = float_of(given("speed_spread"));
  for (const Value& layer : given("avoids").items()) kind.settings.avoids |= layer_bit(layer);
  kind.arrival_distance =
      static_cast<float>(given("arrival_distance").optional_number().value_or(kind.settings.radius));
  kind.leaves_on_arrival = given("leave_on_arrival").boolean();
  kind.start_s = given("start_s").number();
  kind.jitter = static_cast<float>(own["jitter"].optional_number().value_or(0));
  return static_cast<std::uint32_t>(layout.kinds.size() - 1);
}

}  // namespace lodbench::crowd

#include "scenarios/traffic/view/parameters.hpp"

#include <numbers>

namespace lodbench::traffic {

std::vector<Parameter> viewing_parameters() {
  return {
      Parameter::integer("viewers", "Cameras that fly along the streets on seeded paths")
          .between(0, 1000)
          .with_default(0),
      Parameter::record(
          "view", "How they move and what they see",
          {Parameter::number("range", "How far they see").in("m").above(0).at_most(1e5).with_default(300),
           Parameter::number("angle_deg", "The full angle of the view cone").between(1, 360).with_default(90),
           Parameter::number("speed", "How fast they fly").in("m/s").between(0, 1000).with_default(8),
           Parameter::number("look_around_deg", "How far they look to each side, every 20 s")
               .between(0, 90)
               .with_default(30),
           Parameter::number("spin_deg_per_s", "How fast they spin as well").between(-1e4, 1e4).with_default(0),
           Parameter::number("teleport_every_s", "How often they jump to a random street").in("s").between(tick_s, 1e6),
           Parameter::number("frame_s", "The time between frames").in("s").between(tick_s, 10).with_default(0.05)})
          .with_default(Record{}),
      Parameter::choice(
          "exposure",
          "For proxy and sweep: the cars of a newly seen road are placed in closed form, or replayed as in the paper",
          {"placed", "replayed"})
          .with_default("placed"),
      Parameter::number("linger_s", "For proxy and sweep: how long a road is still driven after it was last seen")
          .in("s")
          .between(0, 1e4)
          .with_default(5),
      Parameter::number("bubble_radius",
                        "For bubble: streets with an end this close to a viewer are driven; by default 50 m more than "
                        "the view's range")
          .in("m")
          .above(0)
          .at_most(1e6)};
}

std::shared_ptr<const Viewing> read_viewing(const Record& params, const City& city) {
  if (params["viewers"].integer() == 0) return nullptr;
  const Value& view = params["view"];
  const auto radians = [&view](const char* name) { return view[name].number() * std::numbers::pi / 180; };
  const Tick frame_ticks = ticks_nearest(view["frame_s"].number());
  const Tick teleport_ticks = ticks_nearest(view["teleport_every_s"].optional_number().value_or(0));
  return std::make_shared<const Viewing>(
      Viewing{.streets = Streets(city),
              .viewers = params["viewers"].integer<std::uint32_t>(),
              .frame_ticks = frame_ticks,
              .speed = view["speed"].number(),
              .angle_rad = radians("angle_deg"),
              .range_m = view["range"].number(),
              .look_around_rad = radians("look_around_deg"),
              .spin_rad_per_s = radians("spin_deg_per_s"),
              .frames_between_teleports = (teleport_ticks + frame_ticks - 1) / frame_ticks,
              .replays = params["exposure"].text() == "replayed",
              .linger_ticks = ticks_nearest(params["linger_s"].number()),
              .bubble_radius_m = params["bubble_radius"].optional_number().value_or(view["range"].number() + 50)});
}

}  // namespace lodbench::traffic

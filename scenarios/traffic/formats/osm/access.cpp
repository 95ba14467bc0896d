#include "scenarios/traffic/formats/osm/access.hpp"

#include <span>

namespace lodbench::traffic {
namespace {

/// The classes of vehicle that a car belongs to, the narrowest first.
constexpr std::span<const std::string_view> car_modes(car_access_keys.data(), car_access_keys.size() - 1);

/// Anyone may be a visitor or a customer, so those roads are open.
bool admits_the_public(std::string_view item) {
  return is_one_of(item, {"yes", "permissive", "designated", "official", "public", "destination", "customers",
                          "customer", "visitors", "discouraged", "motorcar", "motor_vehicle", "vehicle"});
}

bool is_for_others(std::string_view item) {
  return is_one_of(item, {"no",        "private",   "permit",      "license",      "licence",     "restricted",
                          "residents", "employees", "staff",       "agricultural", "forestry",    "delivery",
                          "goods",     "hgv",       "emergency",   "military",     "police",      "psv",
                          "bus",       "taxi",      "hov",         "disabled",     "motorcycle",  "bicycle",
                          "foot",      "service",   "maintenance", "construction", "use_sidepath"});
}

/// With `along`, a key for that direction comes before the same key for both.
Access car_access(const TagLookup& tag, std::optional<Along> along) {
  for (const std::string_view key : car_access_keys) {
    Access access = along ? read_access(tag(key_along(key, *along))) : Access::unstated;
    if (access == Access::unstated) access = read_access(tag(key));
    if (access != Access::unstated) return access;
  }
  return Access::unstated;
}

/// The value of `oneway` as it applies to cars that drive in this direction.
std::string_view one_way_value(const TagLookup& tag, Along along) {
  for (const std::string_view mode : car_modes) {
    if (read_access(tag(key_along(mode, along))) == Access::open) return "no";
    if (const std::string_view value = tag(std::string("oneway:").append(mode)); !value.empty()) return value;
  }
  return tag("oneway");
}

bool one_way_rules_allow(const TagLookup& tag, Along along) {
  const std::string_view value = one_way_value(tag, along);
  if (is_one_of(value, {"-1", "reverse"})) return along == Along::backward;
  if (is_one_of(value, {"yes", "true", "1"})) return along == Along::forward;
  const bool implied = tag("highway") == "motorway" || is_one_of(tag("junction"), {"roundabout", "circular"});
  return along == Along::forward || !implied || is_one_of(value, {"no", "false", "0", "alternating"});
}

bool is_open_along(const TagLookup& tag, Along along) {
  const Access access = car_access(tag, along);
  if (access != Access::unstated) return access == Access::open;
  return tag("highway") != "service" || !is_one_of(tag("service"), {"emergency_access", "bus", "busway"});
}

bool names_cars(std::string_view vehicles) {
  std::string list(vehicles);
  std::ranges::replace(list, ',', ';');
  return std::ranges::any_of(items_of(list, ';'), [](const std::string& item) {
    return item == "car" || std::ranges::find(car_modes, item) != car_modes.end();
  });
}

/// The value of the narrowest key, such as "restriction:motorcar" + `suffix`, that covers cars.
std::string_view restriction_for_cars(const TagLookup& tag, std::string_view suffix) {
  for (const std::string_view mode : car_modes) {
    const std::string_view value = tag(std::string("restriction:").append(mode).append(suffix));
    if (!value.empty()) return value;
  }
  // The older notation names the vehicle in the type, as in "restriction:hgv".
  const std::string_view type = tag("type");
  const bool covers_cars = type == "restriction" || names_cars(type.substr(type.find(':') + 1));
  return covers_cars ? tag(std::string("restriction").append(suffix)) : std::string_view();
}

}  // namespace

Access read_access(std::string_view value) {
  const Words items = items_of(value, ';');
  if (std::ranges::any_of(items, admits_the_public)) return Access::open;
  return std::ranges::any_of(items, is_for_others) ? Access::barred : Access::unstated;
}

WayAccess read_way_access(const TagLookup& tag) {
  WayAccess way{.forward = one_way_rules_allow(tag, Along::forward),
                .backward = one_way_rules_allow(tag, Along::backward),
                .reversible = one_way_value(tag, Along::forward) == "reversible"};
  const bool open_forward = way.forward && is_open_along(tag, Along::forward);
  const bool open_backward = way.backward && is_open_along(tag, Along::backward);
  if (open_forward || open_backward) {
    way.forward = open_forward;
    way.backward = open_backward;
  }
  way.closed = (!open_forward && !open_backward) || way.reversible || tag("area") == "yes" ||
               tag("impassable") == "yes" || tag("smoothness") == "impassable";
  way.has_unknown_value = std::ranges::any_of(car_access_keys, [&tag](std::string_view key) {
    return !tag(key).empty() && read_access(tag(key)) == Access::unstated;
  });
  return way;
}

Barrier read_barrier(const TagLookup& tag) {
  const Words kinds = items_of(tag("barrier"), ';');
  if (kinds.empty()) return Barrier::passable;
  if (const Access access = car_access(tag, std::nullopt); access != Access::unstated)
    return access == Access::open ? Barrier::passable : Barrier::blocking;

  Barrier barrier = Barrier::passable;
  for (const std::string& kind : kinds) {
    const bool is_gate = is_one_of(
        kind, {"gate", "lift_gate", "swing_gate", "sliding_gate", "sliding_beam", "hampshire_gate", "flood_gate"});
    const bool is_driven_through =
        is_one_of(kind, {"no", "entrance", "cattle_grid", "bump_gate", "toll_booth", "border_control", "checkpoint",
                         "sally_port", "arch", "coupure", "height_restrictor"}) ||
        (kind == "kerb" && tag("kerb") != "raised");
    if (is_gate ? tag("locked") == "yes" : !is_driven_through) return Barrier::blocking;
    if (is_gate) barrier = Barrier::untagged_gate;
  }
  return barrier;
}

std::optional<TurnRule> read_turn_rule(const TagLookup& tag) {
  const std::string_view type = tag("type");
  if ((type != "restriction" && !type.starts_with("restriction:")) || names_cars(tag("except"))) return std::nullopt;
  const std::string_view rule = restriction_for_cars(tag, "");
  if (!rule.starts_with("no_") && !rule.starts_with("only_")) {
    if (restriction_for_cars(tag, ":conditional").empty()) return std::nullopt;
    return TurnRule{.conditional = true};
  }
  return TurnRule{.only = rule.starts_with("only_"),
                  .u_turn = rule.ends_with("u_turn"),
                  .conditional = rule.ends_with("_on_red") || !tag("hour_on").empty() || !tag("day_on").empty()};
}

}  // namespace lodbench::traffic

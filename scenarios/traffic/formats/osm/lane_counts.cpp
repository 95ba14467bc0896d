// Mappers have three notations for a reserved lane: a list with an item for each lane ("psv:lanes=|designated"), a
// count ("lanes:psv=1"), and a side of the road ("busway:right=lane"). A way may have several for the same lane, so
// only the most exact one is used.
#include "scenarios/traffic/formats/osm/lane_counts.hpp"

#include <cmath>

#include "scenarios/traffic/network/road_map.hpp"

namespace lodbench::traffic {
namespace {

constexpr std::array<std::string_view, 4> reserving_modes{"bus", "psv", "taxi", "hov"};

/// The lanes of one direction, as lists describe them.
class LaneLists {
 public:
  /// A list without a direction in its key is read only on a one-way street.
  LaneLists(const TagLookup& tag, Along along, bool is_one_way) {
    const auto list_for = [&](std::string_view mode) {
      const std::string key = std::string(mode).append(":lanes");
      const std::string_view value = tag(key_along(key, along));
      return items_of(value.empty() && is_one_way ? tag(key) : value, '|');
    };
    for (const std::string_view key : car_access_keys) add(list_for(key), read_access);
    const auto bars_if_designated = [](std::string_view item) {
      return item == "designated" ? Access::barred : Access::unstated;
    };
    for (const std::string_view mode : reserving_modes) add(list_for(mode), bars_if_designated);
    cycle_lanes_ = list_for("bicycle");
  }

  [[nodiscard]] bool empty() const { return lanes_.empty(); }

  /// The lists have an item for each cycle lane too, which `stated`, the number from a `lanes` tag, leaves out.
  [[nodiscard]] double motor_lanes(std::optional<double> stated) const {
    return stated.value_or(static_cast<double>(lanes_.size()) -
                           count([this](std::size_t lane) { return is_cycle_lane(lane); }));
  }

  [[nodiscard]] double car_lanes(std::optional<double> stated) const {
    const auto listed = static_cast<double>(lanes_.size());
    const double motor = motor_lanes(stated);
    const double unfit = count(
        [&](std::size_t lane) { return lanes_[lane] == Access::barred || (listed > motor && is_cycle_lane(lane)); });
    return std::min(motor, std::max(motor, listed) - unfit);
  }

 private:
  template <typename Read>
  void add(const Words& list, const Read& read) {
    lanes_.resize(std::max(lanes_.size(), list.size()), Access::unstated);
    for (std::size_t lane = 0; lane < list.size(); ++lane) {
      if (lanes_[lane] == Access::unstated) lanes_[lane] = read(list[lane]);
    }
  }

  [[nodiscard]] bool is_cycle_lane(std::size_t lane) const {
    return lane < cycle_lanes_.size() && cycle_lanes_[lane] == "designated" && lanes_[lane] != Access::open;
  }

  template <typename Test>
  [[nodiscard]] double count(const Test& test) const {
    double found = 0;
    for (std::size_t lane = 0; lane < lanes_.size(); ++lane) found += test(lane) ? 1 : 0;
    return found;
  }

  std::vector<Access> lanes_;
  Words cycle_lanes_;
};

/// The count of reserved lanes in one direction, or without `along` in both.
double counted_as_reserved(const TagLookup& tag, std::optional<Along> along) {
  const auto count_for = [&](const char* key) {
    return leading_number(along ? tag(key_along(key, *along)) : tag(key)).value_or(0);
  };
  // Buses and taxis are both public service vehicles, and usually share their lane.
  return std::max({count_for("lanes:psv"), count_for("lanes:bus"), count_for("lanes:taxi")}) + count_for("lanes:hov");
}

/// How many sides of the road have a `busway` of this kind. `plain_sides` is what the key without a side stands for.
double busway_sides(const TagLookup& tag, std::string_view kind, double plain_sides) {
  if (tag("busway:both") == kind) return 2;
  const double sides = (tag("busway:left") == kind ? 1 : 0) + (tag("busway:right") == kind ? 1 : 0);
  return sides == 0 && tag("busway") == kind ? plain_sides : sides;
}

/// The lanes of a one-way street that others use against the cars' direction.
double contraflow_lanes(const TagLookup& tag, Along against) {
  if (const std::optional<double> stated = leading_number(tag(key_along("lanes", against)))) return *stated;
  const bool buses_go_back = std::ranges::any_of(std::array{"bus", "psv"}, [&](const char* mode) {
    return tag(std::string("oneway:").append(mode)) == "no" ||
           read_access(tag(key_along(mode, against))) == Access::open;
  });
  return std::max(
      {counted_as_reserved(tag, against), busway_sides(tag, "opposite_lane", 1), buses_go_back ? 1.0 : 0.0});
}

/// Lanes in one direction: all that are for motor traffic, and those left to cars.
struct LaneShare {
  double motor = 0;
  double cars = 0;
};

LaneShare one_way_share(const TagLookup& tag, Along along) {
  const std::optional<double> total = leading_number(tag("lanes"));
  std::optional<double> own = leading_number(tag(key_along("lanes", along)));
  const double contraflow = own && total ? std::max(*total - *own, 0.0) : contraflow_lanes(tag, opposite(along));
  if (!own && total) own = std::max(*total - contraflow, 1.0);

  if (const LaneLists lists(tag, along, true); !lists.empty()) return {lists.motor_lanes(own), lists.car_lanes(own)};
  if (!own) return {1, 1};
  const double reserved =
      std::max(counted_as_reserved(tag, along), counted_as_reserved(tag, std::nullopt) - contraflow);
  // A busway is not always counted in `lanes`, so it never takes the last lane.
  return {*own, reserved > 0 ? *own - reserved : std::max(*own - busway_sides(tag, "lane", 1), 1.0)};
}

struct TwoWaySide {
  std::optional<double> motor;
  double reserved = 0;
};

TwoWaySide read_side(const TagLookup& tag, Along along) {
  const std::optional<double> stated = leading_number(tag(key_along("lanes", along)));
  const LaneLists lists(tag, along, false);
  if (lists.empty()) return {stated, counted_as_reserved(tag, along)};
  return {lists.motor_lanes(stated), lists.motor_lanes(stated) - lists.car_lanes(stated)};
}

/// Forward, then backward.
std::array<LaneShare, 2> two_way_shares(const TagLookup& tag) {
  std::array sides{read_side(tag, Along::forward), read_side(tag, Along::backward)};
  const std::optional<double> total = leading_number(tag("lanes"));
  const double sided = sides[0].reserved + sides[1].reserved;
  const double both = total.value_or(2 + sided) - leading_number(tag("lanes:both_ways")).value_or(0);
  // Reserved lanes whose direction no tag gives.
  const double unsided = sided > 0 ? 0 : std::max(counted_as_reserved(tag, std::nullopt), busway_sides(tag, "lane", 2));

  if (!sides[0].motor && !sides[1].motor) {
    const double shared = both - sided - unsided;
    const bool all_reserved = total && counted_as_reserved(tag, std::nullopt) >= *total;
    const auto share_of = [&](const TwoWaySide& side) {
      const bool has_none = all_reserved || (side.reserved > 0 && shared < 2 && both >= 2);
      const double cars = has_none ? 0 : std::max(shared / 2, 1.0);
      return LaneShare{cars + side.reserved + unsided / 2, cars};
    };
    return {share_of(sides[0]), share_of(sides[1])};
  }

  const auto motor_of = [&](const TwoWaySide& side, const TwoWaySide& other) {
    return side.motor.value_or(std::max(both - other.motor.value_or(0), total ? 1 : 1 + side.reserved));
  };
  const std::array motor{motor_of(sides[0], sides[1]), motor_of(sides[1], sides[0])};
  const std::size_t wider = motor[1] > motor[0] ? 1 : 0;
  const auto share_of = [&](std::size_t side) {
    const double taken = side == wider ? std::ceil(unsided / 2) : std::floor(unsided / 2);
    return LaneShare{motor[side], taken > 0 ? std::max(motor[side] - taken, 1.0) : motor[side] - sides[side].reserved};
  };
  return {share_of(0), share_of(1)};
}

}  // namespace

CarLanes read_car_lanes(const TagLookup& tag, const WayAccess& access) {
  std::array<LaneShare, 2> shares;
  if (access.forward && access.backward) {
    shares = two_way_shares(tag);
  } else {
    shares[access.forward ? 0 : 1] = one_way_share(tag, access.forward ? Along::forward : Along::backward);
  }
  const auto whole = [](double lanes) {
    return lanes <= 0 ? 0 : static_cast<std::uint32_t>(std::clamp<double>(lanes, 1, most_lanes));
  };
  return {whole(shares[0].cars), whole(shares[1].cars),
          shares[0].cars < shares[0].motor || shares[1].cars < shares[1].motor};
}

}  // namespace lodbench::traffic

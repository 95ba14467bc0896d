#include "runners/model/replay.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace lodbench::runner {
namespace {

constexpr std::size_t most_entities = 1200;
constexpr std::size_t fewest_entities = 100;
constexpr std::size_t most_viewers = 8;
constexpr std::size_t most_signals = 1000;
constexpr std::size_t bytes_per_dot = 5;
constexpr std::uint8_t absent = 255;

double rounded(double value, double per_unit) {
  return std::round(value * per_unit) / per_unit;
}

/// NaN unless the value is a list with a number there.
double coordinate(const Value& point, std::size_t axis) {
  return axis < point.items().size() ? point.list()[axis].optional_number().value_or(NAN) : NAN;
}

std::string base64(std::span<const std::uint8_t> bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t first = 0; first < bytes.size(); first += 3) {
    std::uint32_t bits = 0;
    for (std::size_t i = first; i < first + 3; ++i) bits = bits << 8U | (i < bytes.size() ? bytes[i] : 0U);
    for (std::size_t digit = 0; digit < 4; ++digit)
      text += first + digit <= bytes.size() ? digits[bits >> (18 - 6 * digit) & 63U] : '=';
  }
  return text;
}

struct Extent {
  void add(double x, double y) {
    low_x = std::min(low_x, x);
    low_y = std::min(low_y, y);
    high_x = std::max(high_x, x);
    high_y = std::max(high_y, y);
  }

  double low_x = HUGE_VAL;
  double low_y = HUGE_VAL;
  double high_x = -HUGE_VAL;
  double high_y = -HUGE_VAL;
};

/// An entity has the same place in every frame of every variant.
std::map<std::uint64_t, std::size_t> slots_for(std::span<const Reel> reels, std::size_t most, std::uint64_t& stride,
                                               Extent& extent) {
  std::map<std::uint64_t, std::size_t> slots;
  for (const Reel& reel : reels) {
    stride = std::max(stride, reel.stride);
    for (const std::vector<Reel::Dot>& frame : reel.frames) {
      for (const Reel::Dot& dot : frame) {
        slots.try_emplace(dot.id);
        extent.add(dot.x, dot.y);
      }
    }
  }
  const auto is_left_out = [&stride](const auto& slot) { return slot.first % stride != 0; };
  for (std::erase_if(slots, is_left_out); slots.size() > most; std::erase_if(slots, is_left_out)) stride *= 2;
  std::size_t next = 0;
  for (auto& [id, slot] : slots) slot = next++;
  return slots;
}

std::string packed(const Reel& reel, const std::map<std::uint64_t, std::size_t>& slots, const Extent& extent,
                   double size) {
  std::vector<std::uint8_t> bytes(reel.frames.size() * slots.size() * bytes_per_dot, absent);
  for (std::size_t frame = 0; frame < reel.frames.size(); ++frame) {
    for (const Reel::Dot& dot : reel.frames[frame]) {
      const auto slot = slots.find(dot.id);
      if (slot == slots.end()) continue;
      std::size_t at = (frame * slots.size() + slot->second) * bytes_per_dot;
      for (const double offset : {dot.x - extent.low_x, dot.y - extent.low_y}) {
        const auto steps = static_cast<std::uint32_t>(offset / size * 65535);
        bytes[at++] = static_cast<std::uint8_t>(steps);
        bytes[at++] = static_cast<std::uint8_t>(steps >> 8U);
      }
      bytes[at] = dot.detail;
    }
  }
  return base64(bytes);
}

void add_signals(Reel& reel, const List& signals) {
  if (signals.empty() || signals.size() > most_signals) return;
  std::string colours;
  for (const Value& signal : signals) {
    colours += signal["colour"].text_or("").append(" ").front();
    for (std::size_t axis = 0; axis < 2 && reel.signal_colours.empty(); ++axis)
      reel.signal_places.emplace_back(rounded(coordinate(signal["position"], axis), 10));
  }
  reel.signal_colours.emplace_back(std::move(colours));
}

}  // namespace

void Reel::add(const Record& frame) {
  // Seen from above, a world with y up has its z pointing down the page.
  const bool has_y_up = frame["up"] == Value("y");
  const auto north = [has_y_up](const Value& point) { return has_y_up ? -coordinate(point, 2) : coordinate(point, 1); };
  const List& entities = frame["entities"].items();
  while (entities.size() > most_entities * stride) stride *= 2;
  std::vector<Dot>& dots = frames.emplace_back();
  for (const Value& entity : entities) {
    const double id = entity["id"].optional_number().value_or(-1);
    const double x = coordinate(entity["position"], 0);
    const double y = north(entity["position"]);
    if (!(id >= 0 && id < 0x1p53) || static_cast<std::uint64_t>(id) % stride != 0 ||
        !(std::abs(x) + std::abs(y) < 1e30))
      continue;
    const double detail = entity["detail"].optional_number().value_or(0);
    dots.push_back(
        {static_cast<std::uint64_t>(id), x, y, static_cast<std::uint8_t>(detail > 0 ? std::min(detail, 7.0) : 0)});
  }
  List cones;
  for (const Value& viewer : frame["viewers"].items()) {
    if (cones.size() == most_viewers) break;
    const double angle = std::atan2(north(viewer["facing"]), coordinate(viewer["facing"], 0));
    const double half_angle =
        std::acos(std::clamp(viewer["half_angle_cosine"].optional_number().value_or(-1), -1.0, 1.0));
    cones.emplace_back(List{rounded(coordinate(viewer["position"], 0), 100), rounded(north(viewer["position"]), 100),
                            rounded(angle, 100), rounded(half_angle, 100), viewer["range"]});
  }
  viewers.emplace_back(std::move(cones));
  add_signals(*this, frame["signals"].items());
}

std::optional<std::size_t> parting_frame(const Reel& one, const Reel& other) {
  std::vector<double> gaps(std::min(one.frames.size(), other.frames.size()));
  for (std::size_t frame = 0; frame < gaps.size(); ++frame) {
    std::map<std::uint64_t, const Reel::Dot*> by_id;
    for (const Reel::Dot& dot : other.frames[frame]) by_id[dot.id] = &dot;
    double shared = 0;
    for (const Reel::Dot& dot : one.frames[frame]) {
      const auto twin = by_id.find(dot.id);
      if (twin == by_id.end()) continue;
      gaps[frame] += std::hypot(dot.x - twin->second->x, dot.y - twin->second->y);
      ++shared;
    }
    gaps[frame] /= std::max(shared, 1.0);
  }
  const double widest = gaps.empty() ? 0 : std::ranges::max(gaps);
  if (widest == 0) return std::nullopt;
  return std::ranges::find_if(gaps, [widest](double gap) { return gap >= widest / 10; }) - gaps.begin();
}

List segments_to_list(std::span<const Segment> segments) {
  List numbers;
  for (const Segment& one : segments) {
    for (const double value : {one.from_x, one.from_y, one.to_x, one.to_y}) numbers.emplace_back(rounded(value, 10));
  }
  return numbers;
}

Value replay_record(std::span<const Reel> reels, const Scenery& scenery, double start_s, double frame_s,
                    std::size_t most_bytes) {
  Extent extent;
  std::uint64_t stride = 1;
  const std::size_t bytes_per_entity = reels.size() * replay_frames * bytes_per_dot * 4 / 3;
  const auto slots =
      slots_for(reels, std::clamp(most_bytes / bytes_per_entity, fewest_entities, most_entities), stride, extent);
  if (slots.empty()) return {};

  Record record{{"start_s", start_s},
                {"frame_s", frame_s},
                {"entities", slots.size()},
                {"stride", stride},
                {"detail_names", to_list(scenery.detail_names)}};
  for (const auto& [name, all] : {std::pair("roads", std::span(scenery.roads)), {"walls", std::span(scenery.walls)}}) {
    const auto segments = all.size() <= most_segments ? all : all.first(0);
    record.append(name, segments_to_list(segments));
    for (const Segment& one : segments) {
      extent.add(one.from_x, one.from_y);
      extent.add(one.to_x, one.to_y);
    }
  }
  const double size = std::max({extent.high_x - extent.low_x, extent.high_y - extent.low_y, 1e-6});
  record.append("bounds", List{extent.low_x, extent.low_y, extent.high_x, extent.high_y});
  record.append("size", size);
  List variants;
  for (const Reel& reel : reels)
    variants.emplace_back(
        Record{{"name", reel.variant}, {"viewers", reel.viewers}, {"dots", packed(reel, slots, extent, size)}});
  record.append("variants", std::move(variants));
  // Signals keep to the clock, so those of the longest reel serve for all.
  const Reel& longest = *std::ranges::max_element(reels, {}, [](const Reel& reel) { return reel.frames.size(); });
  if (!longest.signal_colours.empty())
    record.append("signals", Record{{"places", longest.signal_places}, {"colours", longest.signal_colours}});
  return record;
}

}  // namespace lodbench::runner

#include "scenarios/traffic/formats/sumo/vehicles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/support/text/words.hpp"

namespace lodbench::traffic::town {
namespace {

constexpr double day_s = 86'400;

/// SUMO's words for each kind of pick, and those of them that the model follows only roughly.
struct PickWords {
  const char* attribute;
  double lowest;
  std::string_view usual;
  std::string_view random;
  std::string_view free;
  std::string_view best;
  std::string_view rough;
};

Pick read_pick(SumoFile& file, const pugi::xml_node& node, const PickWords& words, Omissions& omissions) {
  const std::string_view text = node.attribute(words.attribute).value();
  if (is_among(text, words.rough))
    omissions.count("values that are followed only roughly", fmt::format("{}={}", words.attribute, text));
  if (text.empty() || is_among(text, words.usual)) return {};
  if (is_among(text, words.random)) return {Pick::Kind::random};
  if (is_among(text, words.free)) return {Pick::Kind::free};
  if (is_among(text, words.best)) return {Pick::Kind::best};
  return {Pick::Kind::given, file.number(node, words.attribute, words.lowest, 1e6)};
}

/// Sets the flow's timing and period. False if it has no rate.
bool read_rate(SumoFile& file, const pugi::xml_node& node, Source& flow) {
  const std::string_view period = node.attribute("period").value();
  const char* hourly = node.attribute("perHour").empty() ? "vehsPerHour" : "perHour";
  const int rates = (period.empty() ? 0 : 1) + (node.attribute(hourly).empty() ? 0 : 1) +
                    (node.attribute("probability").empty() ? 0 : 1);
  if (rates > 1) file.complain(node, "it has several rates", "give one of period, vehsPerHour and probability");
  flow.timing = Source::Timing::even;
  if (period.starts_with("exp(") && period.ends_with(')')) {
    const double rate = to_number(period.substr(4, period.size() - 5)).value_or(0);
    if (rate < 1e-9 || rate > 1e6)
      file.complain(node, fmt::format("period is \"{}\"", shortened(period, 60)), "give exp(vehicles a second)");
    flow.timing = Source::Timing::poisson;
    flow.period_s = 1 / std::clamp(rate, 1e-9, 1e6);
  } else if (!period.empty()) {
    flow.period_s = file.seconds(node, "period", 1e-6, 1e9);
  } else if (!node.attribute(hourly).empty()) {
    flow.period_s = 3600 / file.number(node, hourly, 1e-6, 1e9);
  } else if (rates > 0) {
    flow.timing = Source::Timing::each_second_by_chance;
    flow.period_s = 1 / file.number(node, "probability", 1e-9, 1);
  }
  // SUMO's clock counts milliseconds, which decides whether one more vehicle leaves before the end.
  if (flow.timing == Source::Timing::even) flow.period_s = std::max(std::round(flow.period_s * 1000), 1.0) / 1000;
  return rates > 0;
}

}  // namespace

bool VehicleReader::is_left_out(const pugi::xml_node& node) {
  const std::string_view depart = node.attribute(node.attribute("depart").empty() ? "begin" : "depart").value();
  if (is_among(depart, "triggered containerTriggered split")) {
    omissions_.count("left out, as only a passenger, a load or a train would start them", node.name());
    return true;
  }
  const auto names_no_edge = [&node](const std::string& end) {
    const auto has = [&](const char* kind) { return !node.attribute((end + kind).c_str()).empty(); };
    return !has("") && (has("XY") || has("LonLat"));
  };
  if (!node.attribute("route").empty() || !node.child("route").empty() || !node.child("routeDistribution").empty() ||
      (!names_no_edge("from") && !names_no_edge("to")))
    return false;
  omissions_.count("left out, as they start or end at a point; duarouter can give them routes", node.name());
  return true;
}

void VehicleReader::read_flow_times(SumoFile& file, const pugi::xml_node& node, Source& flow) const {
  // Flows may stand within an interval, which gives them its times.
  const auto holder = [&node](const char* name) { return node.attribute(name).empty() ? node.parent() : node; };
  const bool has_number = !node.attribute("number").empty();
  const bool has_rate = read_rate(file, node, flow);
  flow.begin_s = file.seconds(holder("begin"), "begin", 0, latest_clock_s, town_.begin_s);
  const double usual_end_s = has_number && has_rate ? latest_clock_s : town_.end_s.value_or(flow.begin_s + day_s);
  flow.end_s = file.seconds(holder("end"), "end", flow.begin_s, 1e12, std::max(usual_end_s, flow.begin_s));
  flow.most = static_cast<Index>(file.number(node, "number", 0, 2e9, 2e9));
  if (!has_rate && !has_number)
    file.complain(node, "it has no rate", "give one of number, period, vehsPerHour and probability");
  if (!has_rate) {
    // With no time between its begin and its end, all leave at once.
    flow.end_s = std::max(flow.end_s, flow.begin_s + 1e-5 * flow.most + 1e-5);
    flow.period_s = (flow.end_s - flow.begin_s) / std::max<double>(flow.most, 1);
  }
  flow.end_s = std::min(flow.end_s, std::max(town_.end_s.value_or(latest_clock_s), flow.begin_s));
}

void VehicleReader::read_picks(SumoFile& file, const pugi::xml_node& node, Source& source) {
  const auto pick = [&](const PickWords& words) { return read_pick(file, node, words, omissions_); };
  source.lane = pick({"departLane", 0, "first", "random", "free", "best allowed best_prob", "allowed best_prob"});
  source.place = pick({"departPos", -1e6, "base stop", "random random_free", "free", "last", "stop random_free"});
  source.speed = pick({"departSpeed", 0, "", "random", "max avg last", "desired speedLimit", "avg last speedLimit"});
  source.arrival_place = pick({"arrivalPos", -1e6, "max", "random", "", "center", ""});
  if (!node.attribute("speedFactor").empty()) source.speed_factor = file.number(node, "speedFactor", 0.01, 100);
}

void VehicleReader::check_lane(SumoFile& file, const pugi::xml_node& node, const Source& source) const {
  if (source.lane.kind != Pick::Kind::given) return;
  const auto lane = static_cast<std::size_t>(source.lane.value);
  const auto is_barred = [&](const Option& option) {
    const std::span<const LaneChoice> lanes = town_.itineraries[option.itinerary].at(0);
    return lane >= lanes.size() || !lanes[lane].is_allowed;
  };
  if (std::ranges::any_of(town_.options[source.options], is_barred))
    file.complain(node, fmt::format("departLane is {}, and its first edge has no such lane for its class", lane));
}

void VehicleReader::read(SumoFile& file, const pugi::xml_node& node) {
  if (is_left_out(node)) return;
  const bool is_flow = std::string_view(node.name()) == "flow";
  Source source{.id = node.attribute("id").value()};
  if (source.id.empty()) file.complain(node, "it has no id");
  if (!ids_.insert((is_flow ? "flow " : "") + source.id).second) file.complain(node, "an earlier one has the same id");
  const std::size_t earlier = file.complaints();
  if (is_flow) {
    read_flow_times(file, node, source);
  } else {
    const bool is_at_begin = std::string_view(node.attribute("depart").value()) == "begin";
    source.begin_s = is_at_begin ? town_.begin_s : file.seconds(node, "depart", 0, latest_clock_s);
  }
  read_picks(file, node, source);
  omissions_.other_attributes(node,
                              "depart type departPos departLane departSpeed arrivalPos route from to via begin end "
                              "number period vehsPerHour perHour probability speedFactor fromTaz toTaz fromJunction "
                              "toJunction viaJunctions");
  omissions_.other_children(node, "route stop routeDistribution");
  const std::vector<Weighted>* fleets = types_.fleets_of(file, node);
  source.options = fleets == nullptr ? absent : routes_.read_options(file, node, *fleets);
  if (source.options == absent || file.complaints() != earlier) return;
  check_lane(file, node, source);

  vehicles_ += source.expected_vehicles();
  flows_ += is_flow ? 1 : 0;
  if (vehicles_ > most_vehicles || flows_ > most_flows) {
    file.complain(node, fmt::format("with it there are over {} vehicles or over {} flows", most_vehicles, most_flows),
                  "use fewer, or give the configuration an earlier end");
  }
  if ((is_flow ? source.end_s : source.begin_s) < town_.begin_s || source.begin_s >= town_.end_s.value_or(endless)) {
    omissions_.count("left out, as they leave before the configuration's begin or after its end", node.name());
    return;
  }
  town_.sources.push_back(std::move(source));
}

}  // namespace lodbench::traffic::town

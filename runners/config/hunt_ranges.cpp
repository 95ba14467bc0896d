#include "runners/config/hunt_ranges.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/support/text/numbers.hpp"
#include "runners/config/conform.hpp"
#include "runners/config/declarations.hpp"
#include "runners/config/params.hpp"
#include "runners/config/sweep.hpp"
#include "runners/model/paths.hpp"

namespace lodbench::runner {
namespace {

constexpr std::size_t most_hunt_ranges = 32;
constexpr std::size_t most_hunt_choices = 1000;
/// A program's value may be meant as a count or not. Over a range this wide, whole numbers miss little either way.
constexpr double narrowest_range_taken_as_whole = 20;

bool takes_only_whole_numbers(const Parameter& declared) {
  if (declared.kind != Parameter::Kind::one_of) return declared.kind == Parameter::Kind::integer;
  return std::ranges::count(declared.parts, Parameter::Kind::number, &Parameter::kind) == 0;
}

void check_ends(const HuntRange& range, const std::string& place, const Source& source) {
  if (!(range.low < range.high) || !std::isfinite(range.high - range.low)) {
    source.complain(place, fmt::format("found {} to {}; give the lowest value first, and then a higher one",
                                       exact_text(range.low), exact_text(range.high)));
  } else if (range.is_logarithmic && range.low <= 0) {
    source.complain(place, "a log scale needs a min above 0; raise it, or leave out the scale");
  } else if (range.is_whole && (range.low != std::floor(range.low) || range.high != std::floor(range.high))) {
    source.complain(place, "a range of whole numbers needs whole ends");
  }
}

HuntRange range_of_numbers(HuntRange range, const Value& given, const Parameter& declared, const Config& config) {
  const std::string place = field_place("hunt.ranges", range.path);
  const Value low = given.is_list() ? given.list()[0] : given["min"];
  const Value high = given.is_list() ? given.list()[1] : given["max"];
  if (!low.is_number() || !high.is_number()) {
    config.source.complain(place, "a range needs both min and max, or else choices");
    return range;
  }
  if (conform(declared, low, place, config.source).is_null() || conform(declared, high, place, config.source).is_null())
    return range;
  range.low = low.number();
  range.high = high.number();
  const double own = own_value_at(config, range.path).optional_number().value_or(0);
  const auto is_whole = [](double value) { return value == std::floor(value); };
  const bool looks_whole = declared.kind != Parameter::Kind::number && is_whole(range.low) && is_whole(range.high) &&
                           is_whole(own) && range.high - range.low >= narrowest_range_taken_as_whole;
  range.is_whole =
      takes_only_whole_numbers(declared) || (given["whole"].is_boolean() ? given["whole"].boolean() : looks_whole);
  range.is_logarithmic = given["scale"] == Value("log");
  check_ends(range, place, config.source);
  return range;
}

HuntRange read_hunt_range(const std::string& path, const Value& given, const Parameter& declared,
                          const Config& config) {
  HuntRange range{.path = path};
  const std::string place = field_place("hunt.ranges", path);
  const bool is_pair = given.items().size() == 2 && std::ranges::all_of(given.items(), &Value::is_number);
  if (is_pair || (given.is_record() && given["choices"].is_null()))
    return range_of_numbers(range, given, declared, config);
  if (given.fields().size() > 1) config.source.complain(place, "give either choices, or min and max, but not both");
  const List& choices = given.is_list() ? given.list() : given["choices"].items();
  if (choices.size() > most_hunt_choices)
    config.source.complain(place,
                           fmt::format("this has more than {} choices; give a range of numbers", most_hunt_choices));
  for (const Value& choice : std::span(choices).first(std::min(choices.size(), most_hunt_choices)))
    range.choices.push_back(
        choice.is_null() ? choice : conform(declared, choice, item_place(place, range.choices.size()), config.source));
  return range;
}

}  // namespace

std::vector<HuntRange> read_hunt_ranges(const Value& given, const Config& config) {
  const Source& source = config.source;
  if (!config.params_are_sound || source.is_blamed("hunt")) return {};
  if (given.fields().empty() || given.fields().size() > most_hunt_ranges) {
    source.complain("hunt.ranges", fmt::format("found {}; give 1 to {}, such as {{\"cars\": [100, 2000]}}",
                                               counted(given.fields().size(), "range"), most_hunt_ranges));
    return {};
  }
  const Parameter params = params_declaration(*config.scenario);
  std::vector<HuntRange> ranges;
  for (const auto& [path, range] : given.fields()) {
    const std::string place = field_place("hunt.ranges", path);
    const Parameter* declared = declaration_at(params, path, place, source);
    if (declared == nullptr) continue;
    if (is_set_by_every_variant(config, path))
      source.complain(place, "every variant sets this itself, so all worlds would be alike; take it out of one");
    ranges.push_back(read_hunt_range(path, range, *declared, config));
  }
  return ranges;
}

Value own_value_at(const Config& config, const std::string& path) {
  Value params = params_at(config, config.points[0]);
  const Value* own = reach(params, path_steps(path)).value;
  return own != nullptr ? *own : Value();
}

}  // namespace lodbench::runner

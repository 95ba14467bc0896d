#include "runners/config/sweep.hpp"

#include <fmt/format.h>

#include <set>

#include "runners/config/declarations.hpp"
#include "runners/formats/json/json.hpp"
#include "runners/model/paths.hpp"

namespace lodbench::runner {
namespace {

Value conform_setting(const Parameter& declared, const Value& value, const std::string& place, const Source& source) {
  return value.is_null() ? value : conform(declared, value, place, source);
}

std::vector<Record> product(const Record& sweep, const std::string& root, const Parameter& params,
                            const Source& source) {
  std::vector<Record> points(1);
  for (const auto& [path, values] : sweep) {
    const std::string place = field_place(root, path);
    const Parameter* declared = declaration_at(params, path, place, source);
    if (declared == nullptr || values.items().empty()) continue;
    if (points.size() * values.list().size() > most_points) {
      source.complain(place, fmt::format("this makes more than {} points; use fewer values", most_points));
      break;
    }
    List settings;
    for (const Value& value : values.list())
      settings.push_back(conform_setting(*declared, value, item_place(place, settings.size()), source));
    std::vector<Record> extended;
    for (const Record& point : points) {
      for (const Value& setting : settings) extended.emplace_back(point).append(path, setting);
    }
    points = std::move(extended);
  }
  return points;
}

std::vector<Record> listed(const List& sweep, const std::string& root, const Parameter& params, const Source& source) {
  if (sweep.size() > most_points) {
    source.complain(root, fmt::format("this has more than {} points; split the config", most_points));
    return {Record()};
  }
  std::vector<Record> points;
  for (const Value& given : sweep) {
    Record point;
    for (const auto& [path, value] : given.fields()) {
      const std::string place = field_place(item_place(root, points.size()), path);
      if (const Parameter* declared = declaration_at(params, path, place, source)) {
        point.append(path, conform_setting(*declared, value, place, source));
      }
    }
    points.push_back(std::move(point));
  }
  return points;
}

}  // namespace

const Parameter* declaration_at(const Parameter& params, const std::string& path, const std::string& place,
                                const Source& source) {
  const Parameter* declared = &params;
  for (const std::string& step : path_steps(path)) {
    const Parameter* part = declaration_of(*declared, step);
    if (part == nullptr) {
      const bool is_record = declared->kind == Parameter::Kind::record;
      const std::string remedy =
          is_record ? suggestion(step, names_of(declared->parts)) : declared->name + " is " + expectation(*declared);
      source.complain(place, fmt::format("unknown parameter; {}", step == "params" ? "leave out \"params.\"" : remedy));
      return nullptr;
    }
    declared = part;
  }
  return declared;
}

std::vector<Record> read_sweep(const Value& sweep, const std::string& root, const Parameter& params,
                               const Source& source) {
  const std::size_t earlier = source.problems().reports();
  std::vector<Record> points =
      sweep.is_list() ? listed(sweep.list(), root, params, source) : product(sweep.fields(), root, params, source);
  if (source.problems().reports() != earlier) return points;
  std::set<std::string> seen;
  for (const Record& point : points) {
    const std::string text = to_json_line(point);
    if (!seen.insert(text).second)
      source.complain(root, fmt::format("the point {} appears twice; keep one", shortened(text, 100)));
  }
  return points;
}

}  // namespace lodbench::runner

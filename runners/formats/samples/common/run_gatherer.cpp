#include "runners/formats/samples/common/run_gatherer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/support/text/numbers.hpp"
#include "core/support/text/quantity.hpp"
#include "runners/formats/json/json.hpp"

namespace lodbench::runner {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

}  // namespace

std::optional<double> number_in_field(const Value& value) {
  if (value.is_null() || (value.is_text() && looks_missing(value.text()))) return not_a_number;
  if (value.is_boolean()) return value.boolean() ? 1 : 0;
  return value.is_text() ? parse_number(value.text()) : value.optional_number();
}

void RunGatherer::add(const Record& run, const std::string& place) {
  if (runs_ == 0) first_place_ = place;
  ++runs_;
  add_fields(run, "", place);
  if (!group_.seeds.empty() && group_.seeds.size() != runs_) {
    input_.complain(place, group_.seeds.size() > runs_
                               ? "this run has two seeds; keep one"
                               : "this run or an earlier one has no seed; give one in every run, or in none");
    group_.seeds.resize(runs_);
  }
  for (Column& column : group_.columns) {
    if (column.values.size() == runs_) continue;
    faults_.add(
        column.name, place,
        column.values.size() > runs_
            ? fmt::format("two fields are called \"{}\"; rename one", column.name)
            : fmt::format("there is no number for \"{}\", as there is in other runs; add it, or ignore that metric",
                          column.name));
    column.values.resize(runs_, not_a_number);
  }
}

void RunGatherer::add_fields(const Record& fields, const std::string& prefix, const std::string& place) {
  for (const auto& [key, value] : fields) {
    const std::string name = prefix + key;
    if (input_.ignores(name)) continue;
    if (value.is_record()) {
      add_fields(value.record(), name + ".", place);
    } else if (lower_case(name) == "seed") {
      add_seed(value, place);
    } else if (const std::optional<double> number = number_in_field(value)) {
      add_number(name, *number, place);
    } else if (input_.is_from_child && std::ranges::any_of(value.items(), &Value::is_number)) {
      input_.complain(place, fmt::format("\"{}\" is a list; sum it up in one number, or add it to ignore", name));
    } else {
      passed_over_.insert(name);
    }
  }
}

void RunGatherer::add_seed(const Value& value, const std::string& place) {
  const double number = number_in_field(value).value_or(-1);
  const bool is_seed = number >= 0 && number <= largest_whole && number == std::floor(number);
  if (!is_seed)
    input_.complain(place, fmt::format("the seed is {}; expected a whole number from 0 to 2^53",
                                       shortened(to_json_line(value), 40)));
  group_.seeds.push_back(is_seed ? static_cast<Seed>(number) : 0);
}

void RunGatherer::add_number(const std::string& name, double number, const std::string& place) {
  const auto [entry, is_new] = column_of_.try_emplace(name, group_.columns.size());
  if (is_new && runs_ == 1) {
    group_.columns.push_back({.name = name});
  } else if (is_new) {
    faults_.add(
        name, first_place_,
        fmt::format("there is no number for \"{}\", as there is in {}; add it, or ignore that metric", name, place));
    // A late column is not kept, so that runs which each bring new names cannot fill the memory.
    entry->second = std::string::npos;
  }
  if (entry->second != std::string::npos) group_.columns[entry->second].values.push_back(number);
}

Group RunGatherer::finish(Words& notes, const std::set<std::string>& used) && {
  for (const std::string& name : passed_over_) {
    if (!used.contains(lower_case(name)))
      notes.push_back(fmt::format("\"{}\" holds no numbers, and was not read", name));
  }
  faults_.leave_out(group_, notes);
  return std::move(group_);
}

}  // namespace lodbench::runner

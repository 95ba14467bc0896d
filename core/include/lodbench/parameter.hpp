// A parameter is declared once. Validation, `describe`, `init` and the JSON Schema all come from the declaration.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "lodbench/value.hpp"

namespace lodbench {

/// For example: `Parameter::number("duration_s", "The measured time").in("s").above(0).with_default(600)`.
/// A parameter that is neither required nor has a default is null when a config leaves it out.
struct Parameter {
  enum class Kind : std::uint8_t { boolean, integer, number, text, choice, path, list, record, map, one_of, any };

  /// Each of these makes a parameter of one kind. `name` is its key in a config, and `help` says what it means.
  static Parameter boolean(std::string name, std::string help);
  static Parameter integer(std::string name, std::string help);
  static Parameter number(std::string name, std::string help);
  static Parameter text(std::string name, std::string help);
  /// A text that must be one of `choices`.
  static Parameter choice(std::string name, std::string help, std::vector<std::string> choices);
  /// Relative to the config in a config, and to the working directory on the command line. Scenarios get it absolute.
  static Parameter path(std::string name, std::string help);
  /// A path to a JSON file with these fields, for the top level of a scenario's parameters. The scenario gets the
  /// checked record, and a problem that it finds at `NAME.x` is reported at `x` in that file.
  static Parameter json_file(std::string name, std::string help, std::vector<Parameter> fields);
  /// The range limits the number of items.
  static Parameter list(std::string name, std::string help, Parameter item);
  /// A JSON object with these fields and no others.
  static Parameter record(std::string name, std::string help, std::vector<Parameter> fields);
  /// A record whose keys the user chooses.
  static Parameter map(std::string name, std::string help, Parameter item);
  /// Alternatives that differ in their JSON type, such as a number or a record.
  static Parameter one_of(std::string name, std::string help, std::vector<Parameter> alternatives);
  /// Any JSON value, unchecked.
  static Parameter any(std::string name, std::string help);

  /// These return the parameter itself, so that calls chain. The unit, such as "m/s", is only shown, never converted.
  Parameter&& in(std::string new_unit) &&;
  /// The range of a number. Its ends are allowed, except for the bound of `above`.
  Parameter&& between(double lowest, double highest) &&;
  Parameter&& at_least(double lowest) &&;
  Parameter&& above(double bound) &&;
  Parameter&& at_most(double highest) &&;
  /// The value that a scenario gets when a config leaves the parameter out.
  Parameter&& with_default(Value value) &&;
  /// For a top-level choice of a scenario: a record for each choice, with the defaults that it gives to the other
  /// parameters, and any `gates`. A path has one under "*", for any file. Whatever a config sets still comes first.
  Parameter&& with_presets(Record by_choice) &&;
  /// A config without this parameter is refused.
  Parameter&& required() &&;
  /// Says how a run is carried out rather than what is simulated, so that a baseline does not depend on it.
  Parameter&& incidental() &&;

  /// The functions above set these fields.
  Kind kind = Kind::any;
  std::string name;
  std::string help;
  std::string unit;
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();
  bool min_is_excluded = false;
  bool is_required = false;
  bool is_incidental = false;
  Value default_value;
  std::vector<std::string> choices;
  /// The fields of a record or a JSON file, the alternatives, or the one item of a list or map.
  std::vector<Parameter> parts;
  Record presets{};
};

}  // namespace lodbench

#include "lodbench/parameter.hpp"

#include <utility>

namespace lodbench {
namespace {

Parameter declare(Parameter::Kind kind, std::string name, std::string help, std::vector<Parameter> parts = {}) {
  return {.kind = kind, .name = std::move(name), .help = std::move(help), .parts = std::move(parts)};
}

}  // namespace

Parameter Parameter::boolean(std::string name, std::string help) {
  return declare(Kind::boolean, std::move(name), std::move(help));
}

Parameter Parameter::integer(std::string name, std::string help) {
  return declare(Kind::integer, std::move(name), std::move(help));
}

Parameter Parameter::number(std::string name, std::string help) {
  return declare(Kind::number, std::move(name), std::move(help));
}

Parameter Parameter::text(std::string name, std::string help) {
  return declare(Kind::text, std::move(name), std::move(help));
}

Parameter Parameter::choice(std::string name, std::string help, std::vector<std::string> choices) {
  Parameter parameter = declare(Kind::choice, std::move(name), std::move(help));
  parameter.choices = std::move(choices);
  return parameter;
}

Parameter Parameter::path(std::string name, std::string help) {
  return declare(Kind::path, std::move(name), std::move(help));
}

Parameter Parameter::json_file(std::string name, std::string help, std::vector<Parameter> fields) {
  return declare(Kind::path, std::move(name), std::move(help), std::move(fields));
}

Parameter Parameter::list(std::string name, std::string help, Parameter item) {
  return declare(Kind::list, std::move(name), std::move(help), {std::move(item)});
}

Parameter Parameter::record(std::string name, std::string help, std::vector<Parameter> fields) {
  return declare(Kind::record, std::move(name), std::move(help), std::move(fields));
}

Parameter Parameter::map(std::string name, std::string help, Parameter item) {
  return declare(Kind::map, std::move(name), std::move(help), {std::move(item)});
}

Parameter Parameter::one_of(std::string name, std::string help, std::vector<Parameter> alternatives) {
  return declare(Kind::one_of, std::move(name), std::move(help), std::move(alternatives));
}

Parameter Parameter::any(std::string name, std::string help) {
  return declare(Kind::any, std::move(name), std::move(help));
}

Parameter&& Parameter::in(std::string new_unit) && {
  unit = std::move(new_unit);
  return std::move(*this);
}

Parameter&& Parameter::between(double lowest, double highest) && {
  min = lowest;
  max = highest;
  return std::move(*this);
}

Parameter&& Parameter::at_least(double lowest) && {
  min = lowest;
  return std::move(*this);
}

Parameter&& Parameter::above(double bound) && {
  min = bound;
  min_is_excluded = true;
  return std::move(*this);
}

Parameter&& Parameter::at_most(double highest) && {
  max = highest;
  return std::move(*this);
}

Parameter&& Parameter::with_default(Value value) && {
  default_value = std::move(value);
  return std::move(*this);
}

Parameter&& Parameter::with_presets(Record by_choice) && {
  presets = std::move(by_choice);
  return std::move(*this);
}

Parameter&& Parameter::required() && {
  is_required = true;
  return std::move(*this);
}

Parameter&& Parameter::incidental() && {
  is_incidental = true;
  return std::move(*this);
}

}  // namespace lodbench

#include "runners/config/conform.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/support/text/numbers.hpp"
#include "runners/formats/json/json.hpp"
#include "runners/model/paths.hpp"

namespace lodbench::runner {
namespace {

using Kind = Parameter::Kind;

bool has_json_type(const Parameter& declared, const Value& value) {
  switch (declared.kind) {
    case Kind::boolean:
      return value.is_boolean();
    case Kind::integer:
    case Kind::number:
      return value.is_number();
    case Kind::text:
    case Kind::choice:
    case Kind::path:
      return value.is_text();
    case Kind::list:
      return value.is_list();
    case Kind::record:
    case Kind::map:
      return value.is_record();
    case Kind::one_of:
      return false;
    case Kind::any:
      break;
  }
  return true;
}

/// The alternative that fits the value, if there is a choice.
const Parameter& fitting(const Parameter& declared, const Value& value) {
  const auto found =
      std::ranges::find_if(declared.parts, [&](const Parameter& part) { return has_json_type(part, value); });
  return declared.kind == Kind::one_of && found != declared.parts.end() ? *found : declared;
}

bool in_range(const Parameter& declared, double value) {
  return std::isfinite(value) && value <= declared.max &&
         (declared.min_is_excluded ? value > declared.min : value >= declared.min);
}

bool fits(const Parameter& declared, const Value& value) {
  if (!has_json_type(declared, value)) return false;
  if (declared.kind == Kind::number) return in_range(declared, value.number());
  if (declared.kind == Kind::list) return in_range(declared, static_cast<double>(value.list().size()));
  if (declared.kind == Kind::integer) {
    const double number = value.number();
    return in_range(declared, number) && number == std::floor(number) && std::abs(number) <= largest_whole;
  }
  if (declared.kind == Kind::path && value.text().empty()) return false;
  return !value.is_text() || value.text().find('\0') == std::string::npos;
}

std::string range_text(const Parameter& declared) {
  const std::string min = exact_text(declared.min);
  const std::string max = exact_text(declared.max);
  if (std::isinf(declared.min)) return std::isinf(declared.max) ? "" : " up to " + max;
  if (declared.min_is_excluded) return " above " + min + (std::isinf(declared.max) ? "" : " and up to " + max);
  return std::isinf(declared.max) ? fmt::format(" of {} or more", min) : fmt::format(" from {} to {}", min, max);
}

Value conform_path(const std::string& path, const std::string& place, const Source& source) {
  // A path with a placeholder, such as {out}, is known only once a trial starts.
  if (path.starts_with('{')) return path;
  const std::filesystem::path absolute = resolve_path(source, place, path);
  std::error_code error;
  if (std::filesystem::is_other(absolute, error)) {
    source.complain(place,
                    fmt::format("\"{}\" is a pipe or a device, which cannot be read twice; save it to a file", path));
    return {};
  }
  if (std::filesystem::exists(absolute, error)) return absolute.string();
  source.complain(place, fmt::format("\"{}\" does not exist (looked for {}); a path is relative to the config, or on "
                                     "the command line to the working directory",
                                     path, absolute.string()));
  return {};
}

Value conform_fields(const Parameter& declared, const Record& fields, const std::string& place, const Source& source) {
  Record conformed;
  for (const auto& [key, value] : fields) {
    const std::string inner = field_place(place, key);
    if (const Parameter* part = declaration_of(declared, key)) {
      conformed.append(key, value.is_null() ? value : conform(*part, value, inner, source));
    } else {
      source.complain(inner, fmt::format("unknown {}; {}", declared.name == "params" ? "parameter" : "key",
                                         suggestion(key, names_of(declared.parts))));
    }
  }
  return conformed;
}

}  // namespace

std::filesystem::path resolve_path(const Source& source, const std::string& place, const std::string& path) {
  const std::filesystem::path folder =
      source.is_overridden(place) ? "" : std::filesystem::path(source.file()).parent_path();
  std::error_code error;
  const std::filesystem::path absolute = std::filesystem::absolute(folder / path, error);
  // Only the folder is made canonical: a link to a program may have to keep its own name.
  const bool ends_in_name = absolute.has_filename() && absolute.filename() != "." && absolute.filename() != "..";
  return ends_in_name ? std::filesystem::weakly_canonical(absolute.parent_path(), error) / absolute.filename()
                      : std::filesystem::weakly_canonical(absolute, error);
}

Value conform(const Parameter& declared, const Value& value, const std::string& place, const Source& source) {
  const Parameter& kind = fitting(declared, value);
  if (!fits(kind, value)) {
    const std::string found = value.is_number() ? exact_text(value.number()) : shortened(to_json_line(value), 60);
    source.complain(place, fmt::format("found {}; expected {}", found, expectation(kind)));
    return {};
  }
  // A text with choices names a metric. Reductions and patterns are checked once the scenario is prepared.
  const bool is_plain_metric =
      kind.kind == Kind::text && !kind.choices.empty() && value.text().find_first_of("(*") == std::string::npos;
  if ((kind.kind == Kind::choice || is_plain_metric) &&
      std::ranges::find(kind.choices, value.text()) == kind.choices.end()) {
    source.complain(place, fmt::format("unknown {} \"{}\"; {}", kind.name, shortened(value.text(), 60),
                                       suggestion(value.text(), kind.choices)));
    return {};
  }
  if (kind.kind == Kind::path) return conform_path(value.text(), place, source);
  if (kind.kind == Kind::record || kind.kind == Kind::map) return conform_fields(kind, value.record(), place, source);
  if (kind.kind != Kind::list) return value;

  List items;
  for (const Value& item : value.list())
    items.push_back(conform(kind.parts[0], item, item_place(place, items.size()), source));
  return items;
}

void merge(Value& base, const Value& layer) {
  if (!base.is_record() || !layer.is_record()) {
    base = layer;
    return;
  }
  for (const auto& [key, value] : layer.record()) {
    if (Value* existing = base.record().find(key)) {
      merge(*existing, value);
    } else {
      base.record().append(key, value);
    }
  }
}

Value with_defaults(const Parameter& declared, const Value& value) {
  Value whole = declared.default_value;
  if (!value.is_null()) merge(whole, value);
  const Parameter& kind = fitting(declared, whole);
  if (kind.kind == Kind::list && whole.is_list()) {
    for (Value& item : whole.list()) item = with_defaults(kind.parts[0], item);
  }
  if (!whole.is_record() || kind.kind == Kind::any) return whole;

  Record filled;
  const auto add = [&filled](const std::string& key, Value field) {
    if (!field.is_null()) filled.append(key, std::move(field));
  };
  if (kind.kind == Kind::map) {
    for (const auto& [key, item] : whole.record()) add(key, with_defaults(kind.parts[0], item));
  } else {
    for (const Parameter& part : kind.parts) add(part.name, with_defaults(part, whole[part.name]));
  }
  return filled;
}

Value map_values(const Parameter& declared, const Value& value,
                 const std::function<Value(const Parameter&, const Value&)>& change) {
  const Parameter& kind = fitting(declared, value);
  if (kind.kind == Kind::list && value.is_list()) {
    List items;
    for (const Value& item : value.list()) items.push_back(map_values(kind.parts[0], item, change));
    return change(kind, items);
  }
  if (kind.kind == Kind::any || !value.is_record()) return change(kind, value);
  Record fields;
  for (const auto& [key, field] : value.record()) {
    const Parameter* part = declaration_of(kind, key);
    Value changed = part != nullptr && !field.is_null() ? map_values(*part, field, change) : field;
    // A null that was given unsets an earlier layer, and stays.
    if (!changed.is_null() || field.is_null()) fields.append(key, std::move(changed));
  }
  return change(kind, fields);
}

void require_fields(const Parameter& declared, const Value& value, const std::string& place, const Source& source) {
  const Parameter& kind = fitting(declared, value);
  if (kind.kind == Kind::list) {
    for (std::size_t i = 0; i < value.items().size(); ++i)
      require_fields(kind.parts[0], value.list()[i], item_place(place, i), source);
  } else if (kind.kind == Kind::map) {
    for (const auto& [key, item] : value.fields()) require_fields(kind.parts[0], item, field_place(place, key), source);
  } else if (kind.kind == Kind::record && value.is_record()) {
    for (const Parameter& part : kind.parts) {
      const std::string inner = field_place(place, part.name);
      if (part.is_required && value[part.name].is_null() && !source.is_blamed(inner))
        source.complain(inner, "this is missing; give " + expectation(part));
      require_fields(part, value[part.name], inner, source);
    }
  }
}

const Parameter* declaration_of(const Parameter& parent, const std::string& step) {
  if (parent.kind == Kind::any) return &parent;
  if (parent.kind == Kind::record) return find_named(parent.parts, step);
  if (parent.kind == Kind::map || (parent.kind == Kind::list && to_index(step))) return parent.parts.data();
  return nullptr;
}

std::string expectation(const Parameter& declared) {
  const std::string unit = declared.unit.empty() ? "" : ", in " + declared.unit;
  switch (declared.kind) {
    case Kind::boolean:
      return "true or false";
    case Kind::integer:
      return "a whole number" + range_text(declared) + unit;
    case Kind::number:
      return "a number" + range_text(declared) + unit;
    case Kind::text:
      return "a text";
    case Kind::choice:
      return "one of " + joined(declared.choices, ", ");
    case Kind::path:
      return "a path";
    case Kind::list:
      return range_text(declared).empty() ? "a list" : fmt::format("a list with a length{}", range_text(declared));
    case Kind::record:
      return fmt::format("an object with the keys {}", shortened(joined(names_of(declared.parts), ", "), 100));
    case Kind::map:
      return "an object in which each value is " + expectation(declared.parts[0]);
    case Kind::one_of: {
      Words alternatives;
      for (const Parameter& part : declared.parts) alternatives.push_back(expectation(part));
      return joined(alternatives, ", or ");
    }
    case Kind::any:
      break;
  }
  return "any value";
}

}  // namespace lodbench::runner

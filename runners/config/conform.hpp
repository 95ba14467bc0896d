// Checks values against their declarations. It serves the config's own keys and every scenario's parameters alike.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "core/support/text/words.hpp"
#include "lodbench/parameter.hpp"
#include "runners/model/source.hpp"

namespace lodbench::runner {

/// Makes a path absolute, from the source's folder or, if `place` was overridden, from the working directory.
std::filesystem::path resolve_path(const Source& source, const std::string& place, const std::string& path);

/// The value with its paths made absolute. Whatever is wrong is reported and becomes null, so that checking can go
/// on. Records may be partial, since layers of them are merged, and a null field stands for "not set".
Value conform(const Parameter& declared, const Value& value, const std::string& place, const Source& source);

/// Lays `layer` over `base`. Records merge by key; anything else replaces.
void merge(Value& base, const Value& layer);

/// Fills in the defaults of a value that conforms, and drops the fields that are null.
Value with_defaults(const Parameter& declared, const Value& value);

/// Rebuilds a value that conforms, from the inside out, through `change`. Fields that become null are dropped.
Value map_values(const Parameter& declared, const Value& value,
                 const std::function<Value(const Parameter&, const Value&)>& change);

/// Reports the required fields that `value` lacks.
void require_fields(const Parameter& declared, const Value& value, const std::string& place, const Source& source);

/// The declaration of one step of a path: a record's field, a map's key or a list's index. Null if there is none.
const Parameter* declaration_of(const Parameter& parent, const std::string& step);

/// What would be accepted, such as "a whole number from 2 to 1500".
std::string expectation(const Parameter& declared);

}  // namespace lodbench::runner

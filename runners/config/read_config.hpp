// From a file and the command line's overrides to a Config.
#pragma once

#include <optional>
#include <string>

#include "runners/config/declarations.hpp"
#include "runners/model/config.hpp"

namespace lodbench::runner {

/// Goes on past mistakes, to report as many as it can, so a Config may be returned along with problems.
/// Each override is PATH=VALUE. The Config refers to the vocabulary's parts and `problems`.
std::optional<Config> read_config(const std::string& path, const Words& overrides, const Vocabulary& vocabulary,
                                  Problems& problems);

/// The same for a document that has been parsed, and whose overrides have been applied.
std::optional<Config> config_from(const Value& document, const Source& source, const Vocabulary& vocabulary);

}  // namespace lodbench::runner

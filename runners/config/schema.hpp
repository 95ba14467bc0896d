// The JSON Schema of a config, for editors. It covers keys, types and ranges; `validate` checks the rest.
#pragma once

#include "runners/config/declarations.hpp"

namespace lodbench::runner {

Record config_schema(const Vocabulary& vocabulary);

}  // namespace lodbench::runner

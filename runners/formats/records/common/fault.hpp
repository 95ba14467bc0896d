// How the readers of this folder give up. `read_records` turns it into a problem that names the file.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace lodbench::runner::record_files {

struct Fault : std::runtime_error {
  /// `where` is such as "row 7", or empty for the whole file.
  Fault(std::string where, const std::string& message) : std::runtime_error(message), place(std::move(where)) {}

  std::string place;
};

}  // namespace lodbench::runner::record_files

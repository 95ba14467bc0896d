// How a run tells of its progress. This base class keeps quiet.
#pragma once

#include <string>

namespace lodbench::runner {

class Progress {
 public:
  virtual ~Progress() = default;

  /// Starts a stage of `total` units of work, of about equal cost on average.
  virtual void begin(const std::string& /*stage*/, double /*total*/) {}
  /// Called from many threads at once.
  virtual void advance(double /*units*/) {}
  virtual void end() {}
};

}  // namespace lodbench::runner

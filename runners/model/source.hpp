// Where values came from, so that a mistake in them can be reported at its place.
#pragma once

#include <memory>
#include <set>
#include <string>

#include "core/support/text/words.hpp"
#include "lodbench/problems.hpp"

namespace lodbench::runner {

/// A file, some of whose places were overwritten from the command line. A place is a path such as `gates[0].rel`.
class Source {
 public:
  /// `problems` must outlive this and its copies.
  Source(std::string file, Problems& problems) : file_(std::move(file)), problems_(&problems) {}

  void mark_overridden(std::string place) { overridden_.push_back(std::move(place)); }
  [[nodiscard]] bool is_overridden(const std::string& place) const;

  void complain(const std::string& place, std::string message) const;
  /// Whether `place`, or something inside it, has been complained of. That tells a value that was refused from one
  /// that was never given, as both are null.
  [[nodiscard]] bool is_blamed(const std::string& place) const;

  [[nodiscard]] const std::string& file() const { return file_; }
  [[nodiscard]] Problems& problems() const { return *problems_; }

 private:
  std::string file_;
  Problems* problems_;
  Words overridden_;
  /// Shared by the copies of this source.
  std::shared_ptr<std::set<std::string>> blamed_ = std::make_shared<std::set<std::string>>();
};

}  // namespace lodbench::runner

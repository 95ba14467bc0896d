// What must stay the same for a baseline to apply. Where files are, and how long to wait for a program, is no part
// of it; what the files hold is.
#pragma once

#include <map>
#include <string>

#include "runners/config/config.hpp"

namespace lodbench::runner {

class Fingerprints {
 public:
  /// The scenario, and the parameters at a point.
  Record world(const Config& config, const Record& point);
  /// The method, and the variant's own parameters.
  Record settings(const Config& config, const Variant& variant);
  /// The world of a config that sets nothing.
  Record default_world(const ScenarioInfo& scenario);

 private:
  /// `folder` is where a program would run.
  Record of(const ScenarioInfo& scenario, const Record& params, const std::string& folder);
  const std::string& content_hash(const std::string& path);
  /// Of the CSV files directly in it.
  std::string tables_hash(const std::string& folder);

  std::map<std::string, std::string> hashes_;
};

/// Such as "cars was 400 and is 800". A key that `before` lacks counts as having had its value in `usual`, so that a
/// parameter added by a later release does not outdate every baseline.
Words differences(const Record& before, const Record& now, const Record& usual = {});

}  // namespace lodbench::runner

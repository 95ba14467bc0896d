// What must stay the same for a baseline to apply. Where files are, and how long to wait for a program, is no part
// of it; what the files hold is.
#pragma once

#include <memory>
#include <string>

#include "runners/model/config.hpp"
#include "runners/platform/content_hashes.hpp"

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
  std::string content_hash(const std::string& path);
  /// Of the CSV files directly in it.
  std::string tables_hash(const std::string& folder);

  std::shared_ptr<ContentHashes> hashes_ = std::make_shared<ContentHashes>();
};

}  // namespace lodbench::runner

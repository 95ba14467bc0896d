// Runs the crowd scenario from the text of its parameters.
#pragma once

#include <fmt/format.h>

#include "tests/helpers/product.hpp"

namespace lodbench::runner {

class CrowdRuns : public Product {
 protected:
  static std::string config(std::string_view params, std::string_view method) {
    return fmt::format(R"({{"scenario": "crowd", "replicates": 1, "gates": [], "variants": ["{}"], "params": {{{}}}}})",
                       method, params);
  }

  /// The metrics of one run.
  Record measure(std::string_view params, std::string_view method = "full") {
    last_ = run(config(params, method));
    EXPECT_EQ(last_.code, 0) << last_.err;
    Record metrics;
    for (const auto& [name, values] : last_.experiment()["variants"].list()[0]["metrics"].record())
      metrics.append(name, values.list()[0]);
    return metrics;
  }

  List trace(std::string_view params, const std::string& method, const Words& flags = {}) {
    Words arguments{"trace", write("trace.json", config(params, method)), "--variant", method};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    return json_lines(call(arguments).out);
  }

  /// The message with which these parameters are refused.
  std::string refusal(std::string_view params, std::string_view method = "full") {
    const Outcome outcome = run(config(params, method));
    EXPECT_EQ(outcome.code, 2) << params;
    return outcome.err;
  }

  Outcome last_;
};

}  // namespace lodbench::runner

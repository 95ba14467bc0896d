// JMH's JSON. A run is a fork: the iterations within one share a JVM and its compiled code, and are not independent.
#include <fmt/format.h>

#include <cstddef>
#include <limits>
#include <vector>

#include "runners/formats/json/json.hpp"
#include "runners/formats/samples/common/benchmark_names.hpp"
#include "runners/formats/samples/formats.hpp"

namespace lodbench::runner {
namespace {

bool is_jmh_json(const SampleContent& content) {
  const List& results = content.document().items();
  return !results.empty() && results[0]["benchmark"].is_text() && results[0]["primaryMetric"].is_record();
}

NamedResult jmh_name(const Value& result) {
  NamedResult named{result["benchmark"].text_or(""),
                    {{"mode", to_word(result["mode"])}, {"threads", to_word(result["threads"])}}};
  for (const auto& [key, value] : result["params"].fields())
    named.parameters[named.parameters.contains(key) ? "params." + key : key] = to_word(value);
  return named;
}

/// Each iteration is a score, or in the mode "sample" a list of [score, count]. NaN if any is damaged.
double mean_of_fork(const Value& fork) {
  const auto number = [](const Value& value) {
    return value.optional_number().value_or(std::numeric_limits<double>::quiet_NaN());
  };
  double sum = 0;
  double count = 0;
  for (const Value& iteration : fork.items()) {
    for (const Value& bin : iteration.is_list() ? iteration.list() : List{Value(List{iteration, 1})}) {
      if (bin.items().size() != 2) return number(Value());
      sum += number(bin.list()[0]) * number(bin.list()[1]);
      count += number(bin.list()[1]);
    }
  }
  return count > 0 ? sum / count : number(Value());
}

SampleSet read_jmh_json(const SampleContent& content, const SampleInput& input) {
  const List& results = content.document().list();
  std::vector<NamedResult> named;
  for (const Value& result : results) named.push_back(jmh_name(result));
  const Words names = distinct_names(named);

  SampleSet set;
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (input.ignores(named[i].name) || input.ignores(names[i]) || input.ignores("score")) continue;
    const Value& metric = results[i]["primaryMetric"];
    Column score{.name = "score",
                 .sense = results[i]["mode"] == Value("thrpt") ? Sense::rate : Sense::time,
                 .unit = metric["scoreUnit"].text_or("")};
    for (const Value& fork : metric[metric["rawData"].is_list() ? "rawData" : "rawDataHistogram"].items())
      score.values.push_back(mean_of_fork(fork));
    if (score.values.size() < 2 && !input.is_from_child) {
      input.complain(fmt::format("{} ({})", item_place("", i), names[i]),
                     fmt::format("it has the raw data of {}, and each fork is one run; run JMH with -f 5 or more",
                                 counted(score.values.size(), "fork")));
    }
    set.groups.push_back({.name = names[i], .columns = {score}});
    if (!results[i]["secondaryMetrics"].fields().empty()) set.notes.emplace_back("secondary metrics were not read");
  }
  return set;
}

}  // namespace

SampleFormat jmh_json_format() {
  return {is_jmh_json, read_jmh_json};
}

}  // namespace lodbench::runner

// The samples in a result.json: a group for each variant of each experiment.
#include "runners/formats/samples/formats.hpp"
#include "runners/formats/stored/result_json.hpp"

namespace lodbench::runner {

static SampleSet read_result_samples(const Value& document, const SampleInput& input) {
  SampleSet set{.has_looks = true};
  const Result result = result_from_json(document, input.file, {}, input.problems).value_or(Result());
  for (const Experiment& experiment : result.experiments) {
    for (const VariantSamples& variant : experiment.samples.variants) {
      Group& group = set.groups.emplace_back(
          Group{.name = experiment.setup.label + "/" + variant.name, .seeds = experiment.samples.seeds});
      for (const Series& series : variant.metrics) {
        if (!input.ignores(series.name)) group.columns.push_back({series.name, series.values});
      }
    }
  }
  return set;
}

SampleFormat lodbench_result_format() {
  return {
      [](const SampleContent& content) { return content.document()["format"].text_or("").starts_with("lodbench-"); },
      [](const SampleContent& content, const SampleInput& input) {
        return read_result_samples(content.document(), input);
      }};
}

}  // namespace lodbench::runner

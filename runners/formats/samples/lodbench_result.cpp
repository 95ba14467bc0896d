// The samples in a result.json: a group for each variant of each experiment.
#include "runners/formats/samples/readers.hpp"
#include "runners/formats/stored/result_json.hpp"

namespace lodbench::runner {

SampleSet read_result_samples(const Value& document, const SampleInput& input) {
  SampleSet set{.has_looks = true};
  Result result = result_from_json(document, input.file, input.problems).value_or(Result());
  for (Experiment& experiment : result.experiments) {
    for (VariantResult& variant : experiment.variants) {
      Group& group =
          set.groups.emplace_back(Group{.name = experiment.label + "/" + variant.name, .seeds = experiment.seeds});
      for (Series& series : variant.metrics) {
        if (!input.ignores(series.name)) group.columns.push_back({series.name, std::move(series.values)});
      }
    }
  }
  return set;
}

}  // namespace lodbench::runner

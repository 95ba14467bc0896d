#include "runners/formats/samples/common/run_objects.hpp"

#include <cstddef>
#include <map>
#include <set>
#include <utility>

#include "runners/formats/json/json.hpp"
#include "runners/formats/samples/common/labels.hpp"
#include "runners/formats/samples/common/run_gatherer.hpp"
#include "runners/formats/samples/common/unit_labels.hpp"

namespace lodbench::runner {
namespace {

/// The fields of text that the first run has, and the seeds, over all runs.
class LabelFinder {
 public:
  LabelFinder(const std::vector<RunObject>& runs, const SampleInput& input) : rows_(runs.size()), input_(input) {
    for (std::size_t row = 0; row < rows_; ++row) add(runs[row].fields, "", row);
  }

  std::vector<Label> labels;
  Words seeds;

 private:
  void add(const Record& fields, const std::string& prefix, std::size_t row) {
    for (const auto& [key, value] : fields) {
      const std::string name = prefix + key;
      if (input_.ignores(name)) continue;
      if (value.is_record()) {
        add(value.record(), name + ".", row);
      } else if (lower_case(name) == "seed") {
        seeds.resize(rows_);
        seeds[row] = to_word(value);
      } else if (number_in_field(value)) {
        last_metric_ = name;
      } else if (value.is_text()) {
        add_text(lower_case(name), value.text(), row);
      }
    }
  }

  void add_text(const std::string& name, const std::string& text, std::size_t row) {
    if (row == 0 && label_of_.try_emplace(name, labels.size()).second)
      labels.push_back({name, Words(rows_), last_metric_});
    if (const auto found = label_of_.find(name); found != label_of_.end()) labels[found->second].cells[row] = text;
  }

  std::size_t rows_;
  const SampleInput& input_;
  std::map<std::string, std::size_t> label_of_;
  std::string last_metric_;
};

}  // namespace

SampleSet samples_of_objects(const std::vector<RunObject>& runs, const SampleInput& input) {
  SampleSet set;
  const LabelFinder found(runs, input);
  const std::vector<RowGroup> groups = group_rows(runs.size(), found.labels, found.seeds, input, set);
  std::set<std::string> used(set.grouped_by.begin(), set.grouped_by.end());
  for (const Label& label : found.labels) {
    if (is_unit_heading(label.name)) used.insert(label.name);
  }

  MetricFaults faults(input);
  const UnitLabels units([&runs](std::size_t row) { return runs[row].place; }, input, faults);
  for (const auto& [name, rows] : groups) {
    RunGatherer gatherer(name, input);
    for (const std::size_t row : rows) gatherer.add(runs[row].fields, runs[row].place);
    Group& group = set.groups.emplace_back(std::move(gatherer).finish(set.notes, used));
    units.apply_all(found.labels, rows, group);
    faults.leave_out(group, set.notes);
  }
  return set;
}

}  // namespace lodbench::runner

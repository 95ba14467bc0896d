#include "runners/model/result.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace lodbench::runner {
namespace {

Verdict worst_of(std::span<const Experiment> experiments) {
  Verdict worst = Verdict::none;
  bool has_open_timing = false;
  for (const Experiment& experiment : experiments) {
    const Trouble trouble = experiment.trouble();
    if (!trouble.failures.empty()) return Verdict::error;
    if (trouble.cut_short) worst = std::max(worst, Verdict::inconclusive);
    for (const Check& check : experiment.checks) {
      if (check.only_warns()) {
        has_open_timing = true;
      } else if (check.verdict != Verdict::skipped) {
        worst = std::max(worst, check.verdict);
      }
    }
  }
  return worst == Verdict::none && has_open_timing ? Verdict::inconclusive : worst;
}

}  // namespace

Words Experiment::notes() const {
  Words notes = setup.notes;
  for (const std::string& note : observation.notes) {
    // A journal has the setup's notes among those of the observation.
    if (std::ranges::count(setup.notes, note) == 0) notes.push_back(note);
  }
  notes.insert(notes.end(), samples.notes.begin(), samples.notes.end());
  for (const VariantSamples& variant : samples.variants) {
    for (const auto& [column, cells] : variant.missing_cells)
      notes.push_back(fmt::format("{} of {}: left out {} that had no value, over all runs", column, variant.name,
                                  counted(cells, "cell")));
  }
  notes.insert(notes.end(), remarks.begin(), remarks.end());
  return notes;
}

Trouble Experiment::trouble() const {
  Trouble all = samples.trouble;
  all.add(observation.trouble);
  return all;
}

Trouble trouble_of(std::span<const Experiment> experiments) {
  Trouble all;
  for (const Experiment& experiment : experiments) all.add(experiment.trouble());
  return all;
}

Verdict Experiment::verdict() const {
  return worst_of({this, 1});
}

Verdict Result::verdict() const {
  return worst_of(experiments);
}

}  // namespace lodbench::runner

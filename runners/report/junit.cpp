#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <pugixml.hpp>
#include <sstream>

#include "core/support/text/encoding.hpp"
#include "runners/model/gate_kind.hpp"
#include "runners/report/formats.hpp"
#include "runners/report/phrases.hpp"

namespace lodbench::runner {
namespace {

/// The element that marks a test case with this verdict; empty for a pass.
std::string outcome_of(const Check& check, Inconclusive inconclusive) {
  if (check.verdict == Verdict::pass) return {};
  if (check.verdict == Verdict::error) return "error";
  return check.verdict == Verdict::fail || check.is_open(inconclusive) ? "failure" : "skipped";
}

class Suite {
 public:
  Suite(pugi::xml_node root, const std::string& label)
      : node_(root.append_child("testsuite")), label_(printable(label)) {
    node_.append_attribute("name") = label_.c_str();
  }

  void add(const std::string& name, const std::string& outcome, const std::string& type, const Words& story) {
    // Viewers drop rows whose class and name repeat.
    const int occurrence = ++names_[name];
    pugi::xml_node test = node_.append_child("testcase");
    test.append_attribute("classname") = label_.c_str();
    test.append_attribute("name") =
        printable(occurrence == 1 ? name : fmt::format("{} ({})", name, occurrence)).c_str();
    pugi::xml_node detail = test.append_child(outcome.empty() ? "system-out" : outcome.c_str());
    if (!outcome.empty()) {
      detail.append_attribute("type") = type.c_str();
      detail.append_attribute("message") = printable(story.empty() ? type : story[0]).c_str();
    }
    detail.text() = printable(joined(story, "\n"), true).c_str();
  }

  pugi::xml_node node() { return node_; }

 private:
  pugi::xml_node node_;
  std::string label_;
  std::map<std::string, int> names_;
};

/// The time that its trials took, added up, though they may have run side by side.
double seconds_of(const Experiment& experiment) {
  double seconds = 0;
  for (const VariantSamples& variant : experiment.samples.variants)
    seconds += variant.trial_s * static_cast<double>(experiment.samples.seeds.size());
  for (const VariantTimings& variant : experiment.observation.variants)
    seconds += std::reduce(variant.cpu_s.begin(), variant.cpu_s.end());
  return seconds;
}

void set_time(pugi::xml_node node, double seconds) {
  node.append_attribute("time") = fmt::format("{:.3f}", std::isfinite(seconds) ? std::max(seconds, 0.0) : 0).c_str();
}

void add_counts(pugi::xml_node node) {
  for (const auto& [attribute, element] :
       {std::pair("tests", "testcase"), {"failures", "failure"}, {"errors", "error"}, {"skipped", "skipped"}}) {
    // The schema that Jenkins checks against has no such count for the whole file.
    if (node.parent().type() == pugi::node_document && std::string_view(attribute) == "skipped") continue;
    node.append_attribute(attribute) = node.select_nodes(fmt::format(".//{}", element).c_str()).size();
  }
}

}  // namespace

std::string to_junit(const Result& result, Inconclusive inconclusive) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("testsuites");
  root.append_attribute("name") = "lodbench";
  double all_seconds = 0;
  for (const Experiment& experiment : result.experiments) {
    Suite suite(root, experiment.setup.label);
    for (const Check& check : experiment.checks) {
      Words story = check_story(check);
      if (!check.repeat.empty()) story.push_back("repeat: " + check.repeat);
      if (!check.accept.empty()) story.push_back("accept: " + check.accept);
      suite.add(check.gate.kind->name + ": " + check_title(check), outcome_of(check, inconclusive),
                verdict_name(check.verdict), story);
    }
    for (const TrialFailure& failure : experiment.trouble().failures) {
      suite.add(fmt::format("trial: {} on seed {}", failure.variant, failure.seed), "error", "error",
                failure_story(failure));
    }
    if (experiment.trouble().cut_short)
      suite.add("time limit", inconclusive != Inconclusive::pass ? "failure" : "skipped", "inconclusive",
                {"the time limit ended the run"});
    // All checks of an experiment rest on the same trials, so they share its time.
    const double seconds = seconds_of(experiment);
    const auto cases = static_cast<double>(std::distance(suite.node().begin(), suite.node().end()));
    for (const pugi::xml_node test : suite.node()) set_time(test, seconds / cases);
    set_time(suite.node(), seconds);
    all_seconds += seconds;
    add_counts(suite.node());
  }
  set_time(root, all_seconds);
  add_counts(root);
  std::ostringstream out;
  document.save(out, "  ");
  return out.str();
}

}  // namespace lodbench::runner

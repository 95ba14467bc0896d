#include <fmt/format.h>

#include <map>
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
  const bool counts_against = check.verdict == Verdict::inconclusive && counts(inconclusive, check.family);
  return check.verdict == Verdict::fail || counts_against ? "failure" : "skipped";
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

void add_counts(pugi::xml_node node) {
  for (const auto& [attribute, element] :
       {std::pair("tests", "testcase"), {"failures", "failure"}, {"errors", "error"}, {"skipped", "skipped"}}) {
    node.append_attribute(attribute) = node.select_nodes(fmt::format(".//{}", element).c_str()).size();
  }
}

}  // namespace

std::string to_junit(const Result& result, Inconclusive inconclusive) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("testsuites");
  root.append_attribute("name") = "lodbench";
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
      suite.add("time limit", counts(inconclusive, Family::fidelity) ? "failure" : "skipped", "inconclusive",
                {"the time limit ended the run"});
    add_counts(suite.node());
  }
  add_counts(root);
  std::ostringstream out;
  document.save(out, "  ");
  return out.str();
}

}  // namespace lodbench::runner

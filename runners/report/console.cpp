#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "core/support/text/encoding.hpp"
#include "runners/report/columns.hpp"
#include "runners/report/formats.hpp"
#include "runners/report/hunt_table.hpp"
#include "runners/report/phrases.hpp"

namespace lodbench::runner {
namespace {

constexpr std::size_t text_width = 116;
constexpr std::size_t most_failures_shown = 5;

class Console {
 public:
  explicit Console(bool colour) : colour_(colour) {}

  std::string show(const Result& result) && {
    for (const Experiment& experiment : result.experiments) show(experiment);
    if (const Table scaling = scaling_table(result); scaling.size() > 1) {
      indented(aligned(scaling), 0);
      out_ += '\n';
    }
    if (!result.hunt.empty()) {
      indented(aligned(hunt_table(result.hunt)), 0);
      out_ += '\n';
    }
    for (const std::string& caveat : caveats(result)) out_ += printable(caveat) + "\n";
    std::string verdict = verdict_name(result.verdict());
    std::ranges::transform(verdict, verdict.begin(),
                           [](unsigned char letter) { return static_cast<char>(std::toupper(letter)); });
    out_ +=
        fmt::format("{}: {}\n", painted(result.verdict() == Verdict::none ? "NO VERDICT" : verdict, result.verdict()),
                    tally_line(result));
    return std::move(out_);
  }

 private:
  [[nodiscard]] std::string painted(const std::string& text, Verdict verdict) const {
    if (!colour_ || verdict < Verdict::pass) return text;
    const int failing = verdict == Verdict::inconclusive ? 33 : 31;
    return fmt::format("\x1b[1;{}m{}\x1b[0m", verdict == Verdict::pass ? 32 : failing, text);
  }

  void indented(const Words& lines, std::size_t indent) {
    for (const std::string& line : lines) {
      for (const std::string& part : split(printable(line, true), '\n')) out_.append(indent, ' ').append(part) += '\n';
    }
  }

  void show(const Experiment& experiment) {
    out_ += fmt::format(fmt::runtime(colour_ ? "\x1b[1m{}\x1b[0m\n" : "{}\n"), printable(experiment.setup.label));
    indented(wrapped(facts_line(experiment), text_width), 2);
    indented(experiment.notes(), 2);
    if (experiment.checks.empty()) {
      indented(aligned(metric_table(experiment)), 2);
    } else {
      show_checks(experiment);
    }
    indented(wrapped(cost_line(experiment), text_width), 2);
    for (const std::string& line : timing_lines(experiment)) indented(wrapped(line, text_width), 2);
    for (const Check& check : experiment.checks) {
      if (!needs_telling(check, experiment)) continue;
      out_ += fmt::format("\n  {}: {}\n", painted(verdict_name(check.verdict), check.verdict),
                          printable(check_title(check)));
      indented(check_story(check), 4);
      if (!check.repeat.empty() && !check.is_against_baseline()) indented({"repeat: " + check.repeat}, 4);
    }
    if (const auto drifted =
            std::ranges::find_if(experiment.checks, [](const Check& check) { return !check.accept.empty(); });
        drifted != experiment.checks.end()) {
      out_ += '\n';
      indented({"repeat: " + drifted->repeat, "accept: " + drifted->accept}, 2);
    }
    show_failures(experiment);
    out_ += '\n';
  }

  void show_checks(const Experiment& experiment) {
    Words lines = aligned(check_table(experiment));
    std::size_t row = 0;
    for (const Check& check : experiment.checks) {
      if (!is_folded(check))
        lines[++row].replace(0, verdict_name(check.verdict).size(),
                             painted(verdict_name(check.verdict), check.verdict));
    }
    if (row == 0) lines.clear();
    if (const std::string folded = baseline_line(experiment); !folded.empty()) lines.push_back(folded);
    for (const std::string& line : lines) out_ += "  " + line + "\n";
  }

  void show_failures(const Experiment& experiment) {
    const std::vector<TrialFailure> failures = experiment.trouble().failures;
    const std::size_t shown = std::min(failures.size(), most_failures_shown);
    for (std::size_t i = 0; i < shown; ++i) {
      const Words story = failure_story(failures[i]);
      out_ += fmt::format("\n  {}: {}\n", painted("error", Verdict::error), printable(story[0]));
      indented(Words(story.begin() + 1, story.end()), 4);
    }
    if (shown < failures.size()) out_ += fmt::format("\n  result.json lists {} more.\n", failures.size() - shown);
  }

  bool colour_;
  std::string out_;
};

}  // namespace

std::string to_console(const Result& result, bool colour) {
  return Console(colour).show(result);
}

}  // namespace lodbench::runner

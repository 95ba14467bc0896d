#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "core/support/text/encoding.hpp"
#include "runners/report/formats.hpp"
#include "runners/report/hunt_table.hpp"
#include "runners/report/phrases.hpp"
#include "runners/report/tuning.hpp"

namespace lodbench::runner {
namespace {

constexpr std::size_t most_failures_listed = 5;

std::string escaped(std::string_view raw) {
  const std::string text = printable(raw);
  const auto is_word = [&text](std::size_t at) {
    return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
  };
  std::string out;
  for (std::size_t at = 0; at < text.size(); ++at) {
    // Only what could start markup is escaped, so that the file also reads well as it is.
    const char letter = text[at];
    const char next = at + 1 < text.size() ? text[at + 1] : ' ';
    const bool is_markup = std::string_view("\\`*|&~$").find(letter) != std::string_view::npos ||
                           (letter == '_' && !(is_word(at - 1) && is_word(at + 1))) ||
                           (letter == '<' && next != '=' && next != '.') ||
                           (letter == ']' && (next == '(' || next == ':'));
    if (is_markup) out += '\\';
    out += letter;
  }
  return out;
}

std::string code_block(std::string_view text) {
  std::string fence = "```";
  while (text.find(fence) != std::string_view::npos) fence += '`';
  return fmt::format("{}\n{}\n{}\n\n", fence, printable(text, true), fence);
}

std::string table_text(const Table& table) {
  std::string out;
  for (const Words& row : table) {
    for (const std::string& cell : row) out += "| " + escaped(cell) + " ";
    out += "|\n";
    if (&row != table.data()) continue;
    for (std::size_t column = 0; column < row.size(); ++column) out += "|---";
    out += "|\n";
  }
  return out + "\n";
}

std::string bullets(const Words& lines) {
  std::string out;
  for (const std::string& line : lines) out += "- " + escaped(line) + "\n";
  return lines.empty() ? out : out + "\n";
}

std::string story_text(const Experiment& experiment, const Check& check) {
  std::string out = fmt::format("**{}** in {}: {}\n\n{}", verdict_name(check.verdict), escaped(experiment.setup.label),
                                escaped(check_title(check)), bullets(check_story(check)));
  if (!check.repeat.empty() && !check.is_against_baseline()) out += "To reproduce it:\n\n" + code_block(check.repeat);
  return out;
}

std::string trouble_text(const Experiment& experiment) {
  std::string out;
  const Check* drifted = nullptr;
  for (const Check& check : experiment.checks) {
    if (check.verdict > Verdict::pass && needs_telling(check, experiment)) out += story_text(experiment, check);
    if (!check.accept.empty()) drifted = &check;
  }
  if (drifted != nullptr) {
    out += "To reproduce the drift from the baseline:\n\n" + code_block(drifted->repeat);
    out += "If the change is meant, accept it, and commit the baseline:\n\n" + code_block(drifted->accept);
  }
  const Trouble trouble = experiment.trouble();
  for (std::size_t i = 0; i < std::min(trouble.failures.size(), most_failures_listed); ++i) {
    const Words story = failure_story(trouble.failures[i]);
    out += fmt::format("**error** in {}: {}\n\n", escaped(experiment.setup.label), escaped(story[0]));
    if (story.size() > 1) out += code_block(joined(Words(story.begin() + 1, story.end()), "\n"));
  }
  return out;
}

std::string experiment_text(const Experiment& experiment) {
  std::string out = fmt::format("## {}\n\n", escaped(experiment.setup.label));
  if (const Table checks = check_table(experiment); checks.size() > 1) out += table_text(checks);
  Words lines{baseline_line(experiment), cost_line(experiment), facts_line(experiment)};
  std::erase(lines, "");
  std::ranges::copy(timing_lines(experiment), std::back_inserter(lines));
  std::ranges::copy(experiment.notes(), std::back_inserter(lines));
  for (const Check& check : experiment.checks) {
    if (check.verdict <= Verdict::pass && !check.notes.empty())
      lines.push_back(check_title(check) + ": " + joined(check.notes, "; "));
  }
  out += bullets(lines);
  const std::string metrics = table_text(metric_table(experiment));
  return out + (experiment.checks.empty() ? metrics
                                          : "<details><summary>All metrics</summary>\n\n" + metrics + "</details>\n\n");
}

}  // namespace

std::string to_markdown(const Result& result) {
  std::string out = fmt::format("# lodbench: {}\n\n{}.\n\n",
                                result.verdict() == Verdict::none ? "no verdict" : verdict_name(result.verdict()),
                                tally_line(result));
  for (const Experiment& experiment : result.experiments) out += trouble_text(experiment);
  out += bullets(caveats(result));
  for (const Experiment& experiment : result.experiments) out += experiment_text(experiment);

  if (const Table scaling = scaling_table(result); scaling.size() > 1) out += "## Scaling\n\n" + table_text(scaling);
  if (!result.hunt.empty()) out += "## The hunt\n\n" + table_text(hunt_table(result.hunt));
  if (!result.tuning.empty()) out += "## The search\n\n" + table_text(tuning_table(result.tuning));
  return out + escaped(context_line(result)) + "\n";
}

}  // namespace lodbench::runner

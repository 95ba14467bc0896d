#include "runners/gates/explain/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "core/support/text/numbers.hpp"
#include "runners/gates/explain/answers.hpp"
#include "runners/model/gate_kind.hpp"
#include "runners/model/records/context_rows.hpp"
#include "runners/model/records/grouping.hpp"
#include "runners/model/records/reduction.hpp"
#include "runners/model/value_text.hpp"

namespace lodbench::runner {
namespace {

std::string share_in_words(double share) {
  return rounded_text(100 * share, 2) + "%";
}

std::string conditions_in_words(const std::vector<RowCondition>& where) {
  Words parts;
  for (const RowCondition& condition : where) {
    Words values;
    for (const Value& value : condition.values) values.push_back(shortened(to_word(value), 80));
    const std::string column = shortened(condition.column, 80);
    parts.push_back(values.empty() ? fmt::format("{} from {} to {}", column, rounded_text(condition.min, 3),
                                                 rounded_text(condition.max, 3))
                                   : fmt::format("{} = {}", column, joined(values, " or ")));
  }
  return joined(parts, ", and ");
}

/// Such as "64% higher".
std::string change_in_words(double own, double reference) {
  const double size = std::abs(own - reference);
  return fmt::format("{} {}", reference > 0 ? share_in_words(size / reference) : rounded_text(size, 3),
                     own < reference ? "lower" : "higher");
}

/// Such as "64% higher (210 against 128)".
std::string comparison_in_words(double own, double reference) {
  const int digits = std::abs(own - reference) < 0.03 * std::abs(reference) ? 4 : 3;
  return fmt::format("{} ({} against {})", change_in_words(own, reference), rounded_text(own, digits),
                     rounded_text(reference, digits));
}

std::string answer_in_words(const PooledRows& rows, const Question& question, const Answer& inside,
                            const Answer& rest) {
  const auto& [own, reference] = inside.of_side;
  switch (question.kind) {
    case Question::Kind::mean:
      if (!rows.has_reference())
        return fmt::format(", with a mean {} of {}, where the rest have {}", question.subject, rounded_text(own, 3),
                           rounded_text(rest.of_side[0], 3));
      return fmt::format(", with {} {}{}", question.subject, comparison_in_words(own, reference),
                         std::isfinite(rest.difference())
                             ? "; in the rest it is " + change_in_words(rest.of_side[0], rest.of_side[1])
                             : "");
    case Question::Kind::rate:
      return fmt::format(
          "; {} of them have {}, against {}", share_in_words(own), question.subject,
          rows.has_reference() ? share_in_words(reference) : share_in_words(rest.of_side[0]) + " of the rest");
    case Question::Kind::total:
      return fmt::format(", whose {} is {}", question.subject, comparison_in_words(own, reference));
    case Question::Kind::share:
      break;
  }
  return ", against " + share_in_words(reference);
}

}  // namespace

RowFinding finding_for(const PooledRows& rows, const Question& question, std::vector<RowCondition> where) {
  const RowSet all = rows.all();
  const RowSet inside = rows.meeting(all, where);
  RowSet rest;
  std::ranges::set_difference(all, inside, std::back_inserter(rest));
  const Answer answer(rows, question, inside, Runs::confirming);
  const std::string told = answer_in_words(rows, question, answer, Answer(rows, question, rest, Runs::confirming));
  if (where.empty()) return {{}, fmt::format("no group stands out: it is all {}{}", rows.noun, told)};
  const double share = question.kind == Question::Kind::share ? answer.of_side[0] : rows.share_of(inside);
  std::string text = fmt::format("{}: {} of {}{}", conditions_in_words(where), share_in_words(share), rows.noun, told);
  return {std::move(where), std::move(text)};
}

RowFinding finding_for(const Check& check, const GroupFinding& group, const PooledRows* rows) {
  const Grouping grouping = grouping_of(check.gate);
  const RecordColumn* column = rows != nullptr ? rows->column(grouping.column) : nullptr;
  RowCondition condition{column != nullptr ? column->name : grouping.column, {group.name}};
  const std::optional<double> number = parse_number(grouping.width ? split(group.name, ' ')[0] : group.name);
  if (number && grouping.width) {
    condition = {condition.column, {}, *number, *number + *grouping.width};
  } else if (number && (column == nullptr || !column->is_text())) {
    condition.values = {*number};
  }
  std::string text = fmt::format("{} = {}: ", grouping.column, shortened(group.name, 80));
  if (check.gate.kind->compares && std::isnan(group.mean + group.reference_mean))
    return {{condition},
            text + fmt::format("only {} has it", std::isnan(group.mean) ? check.gate.against : check.gate.variant)};
  if (column != nullptr) {
    const double share = rows->share_of(rows->divide(rows->all(), condition)[0]);
    if (share > 0) text += fmt::format("{} of {}, with ", share_in_words(share), rows->noun);
  }
  text += fmt::format("{} {}", check.gate.metric,
                      check.gate.kind->compares ? comparison_in_words(group.mean, group.reference_mean)
                                                : "at " + rounded_text(group.mean, 3));
  return {{std::move(condition)}, std::move(text)};
}

std::optional<RowFinding> finding_for_worst_row(const PooledRows& rows, const Question& question,
                                                const Samples& samples) {
  const RecordColumn* clock = nullptr;
  for (const std::string_view name : clock_columns) {
    if (clock == nullptr && rows.column(name) != question.source) clock = rows.column(name);
  }
  if (clock == nullptr || clock->is_text() || question.kind != Question::Kind::rate || question.direction <= 0)
    return std::nullopt;
  const std::vector<double>& cells = question.source->values;
  const std::vector<double> available = available_in(cells);
  const double usual = available.empty() ? 0 : stats::quantile(available, 0.5);
  std::optional<std::size_t> worst;
  for (std::size_t row = 0; row < cells.size(); ++row) {
    if (question.values[row] != 1 || std::isnan(clock->values[row])) continue;
    if (!worst || std::abs(cells[row] - usual) > std::abs(cells[*worst] - usual)) worst = row;
  }
  if (!worst) return std::nullopt;
  const std::size_t run = rows.origins[*worst].run;
  const double at = clock->values[*worst];
  const Value cell = value_of_cell(*question.source, cells[*worst]);
  return RowFinding{{{clock->name, {}, at, at}},
                    fmt::format("{} = {}, {}: the worst of the {}, with {} {}", clock->name, rounded_text(at),
                                samples.seeds.empty() ? fmt::format("in run {}", run + 1)
                                                      : fmt::format("on seed {}", samples.seeds[run]),
                                rows.noun, question.source->name,
                                cell.is_number() ? rounded_text(cell.number()) : shortened(cell.text(), 80))};
}

}  // namespace lodbench::runner

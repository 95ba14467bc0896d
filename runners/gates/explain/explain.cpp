#include "runners/gates/explain/explain.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "runners/gates/explain/answers.hpp"
#include "runners/gates/explain/difference_map.hpp"
#include "runners/gates/explain/slices.hpp"
#include "runners/gates/explain/wording.hpp"
#include "runners/model/gate_kind.hpp"
#include "runners/model/records/context_rows.hpp"

namespace lodbench::runner {
namespace {

constexpr std::size_t most_findings = 3;
/// A pattern can make thousands of checks, and nobody reads that many stories.
constexpr std::size_t most_checks_searched = 12;
/// So many of the best slices are tested in each of up to three rounds, and all the rows together once on each side.
constexpr std::size_t slices_tested = 4;
constexpr double confirming_level = 0.01 / (3 * slices_tested + 2);
/// A further finding has to score this share of the first.
constexpr double least_further_score = 0.2;

class Explainer {
 public:
  explicit Explainer(const PooledRows& rows) : rows_(rows), search_(rows) {}

  /// The confirmed slices, each of which is searched for among the rows that the earlier ones leave.
  std::vector<RowFinding> findings_for(const std::vector<Question>& questions) {
    std::vector<RowFinding> findings;
    RowSet left = rows_.all();
    double least_score = 0;
    while (findings.size() < most_findings) {
      const std::optional<Slice> slice = confirmed_slice(questions, left, least_score);
      if (!slice) break;
      least_score = std::max(least_score, least_further_score * slice->score);
      if (first_answered_ == nullptr) first_answered_ = slice->question;
      std::vector<RowCondition> where{slice->condition};
      if (const std::optional<RowCondition> more = narrower(*slice, rows_.meeting(left, where))) where.push_back(*more);
      RowSet others;
      std::ranges::set_difference(left, rows_.meeting(left, where), std::back_inserter(others));
      left = std::move(others);
      findings.push_back(finding_for(rows_, *slice->question, std::move(where)));
    }
    return findings;
  }

  /// Whether all the rows together are shifted as far as would explain most of the check's difference.
  [[nodiscard]] bool is_shifted(const Question& question, const Check& check) const {
    const Answer answer(rows_, question, rows_.all(), Runs::confirming);
    if (!rows_.has_reference() || answer.p_value(answer.difference() > 0 ? 1 : -1) > confirming_level) return false;
    return !check.comparison || std::abs(answer.difference() * check.comparison->reference_mean) >=
                                    std::abs(check.comparison->t_test.estimate * answer.of_side[1]) / 2;
  }

  /// Null if nothing was found.
  [[nodiscard]] const Question* first_answered() const { return first_answered_; }

 private:
  [[nodiscard]] std::optional<Slice> confirmed_slice(std::span<const Question> questions, const RowSet& among,
                                                     double least_score) const {
    const RowSet searched = rows_in(Runs::searched, rows_, among);
    std::vector<Slice> slices;
    for (const Question& question : questions)
      std::ranges::move(search_.best_slices(question, searched), std::back_inserter(slices));
    std::ranges::stable_sort(slices, std::greater(), &Slice::score);
    slices.resize(std::min(slices.size(), slices_tested));
    for (const Slice& slice : slices) {
      if (slice.score < least_score) break;
      const std::array<RowSet, 2> parts = rows_.divide(among, slice.condition);
      const Answer inside(rows_, *slice.question, parts[0], Runs::confirming);
      const Answer outside(rows_, *slice.question, parts[1], Runs::confirming);
      if (inside.p_value(slice.direction) <= confirming_level &&
          p_value_of_contrast(*slice.question, inside, outside, slice.direction) <= confirming_level)
        return slice;
    }
    return std::nullopt;
  }

  /// A second condition, if it leaves out many of the slice's rows but little of its difference.
  [[nodiscard]] std::optional<RowCondition> narrower(const Slice& slice, const RowSet& inside) const {
    Question question = *slice.question;
    question.direction = slice.direction;
    const std::optional<Slice> part = confirmed_slice({&question, 1}, inside, 0);
    if (!part || part->condition.column == slice.condition.column) return std::nullopt;
    const Answer before(rows_, question, inside, Runs::confirming);
    const Answer after(rows_, question, rows_.divide(inside, part->condition)[0], Runs::confirming);
    const double rows_kept = after.size / before.size;
    const double difference_kept = after.difference() / before.difference() * (question.adds_up() ? 1 : rows_kept);
    return rows_kept < 0.6 && difference_kept > 0.8 ? std::optional(part->condition) : std::nullopt;
  }

  const PooledRows& rows_;
  SliceSearch search_;
  const Question* first_answered_ = nullptr;
};

std::vector<RowFinding> search_rows(Check& check, const PooledRows& rows, const Samples& samples) {
  const std::vector<std::vector<Question>> rounds = questions_for(check, rows);
  if (rounds.empty()) return {};
  Explainer explainer(rows);
  std::vector<std::vector<RowFinding>> found;
  std::optional<RowFinding> shift;
  for (const std::vector<Question>& round : rounds) {
    const bool is_on_one_mean = round.size() == 1 && round[0].kind == Question::Kind::mean;
    const bool has_findings = std::ranges::any_of(found, [](const auto& some) { return !some.empty(); });
    if (has_findings && !is_on_one_mean) continue;
    found.push_back(explainer.findings_for(round));
    if (is_on_one_mean && found.back().empty() && explainer.is_shifted(round[0], check))
      shift = finding_for(rows, round[0], {});
  }
  std::erase_if(found, [](const std::vector<RowFinding>& some) { return some.empty(); });
  const Question* drawn = explainer.first_answered();
  if (check.difference_map.empty())
    check.difference_map = map_of_rows(rows, drawn != nullptr && !shift ? *drawn : rounds[0][0]);
  if (shift) {
    // A shift of every row also moves rows into a tail. That is no news, but a change in other columns may be its
    // cause.
    const RecordColumn* shifted = rounds[0][0].source;
    const bool has_cause =
        drawn != nullptr && drawn->kind == Question::Kind::share && found[0][0].where[0].column != shifted->name;
    return has_cause ? std::vector{*shift, found[0][0]} : std::vector{*shift};
  }
  if (!found.empty()) return found[0];
  const std::optional<RowFinding> worst =
      rows.has_reference() ? std::nullopt : finding_for_worst_row(rows, rounds[0][0], samples);
  return worst ? std::vector{*worst} : std::vector<RowFinding>();
}

Check explained(Check check, const Samples& samples, bool may_search) {
  const std::optional<PooledRows> rows = may_search ? pool_rows(check.gate, samples) : std::nullopt;
  std::vector<RowFinding> findings;
  if (check.groups && check.gate.kind->compares) check.difference_map = map_of_groups(*check.groups, check.gate.metric);
  if (rows) findings = search_rows(check, *rows, samples);
  if (check.groups && check.groups->failed > 0) {
    // The gate has already proved these. Where there are many, what they have in common tells more.
    const bool are_few = check.groups->failed <= most_findings;
    findings.resize(are_few ? 0 : std::min<std::size_t>(findings.size(), 1));
    for (const GroupFinding& group : check.groups->ranked) {
      if (group.verdict != Verdict::fail || findings.size() == most_findings) break;
      RowFinding finding = finding_for(check, group, rows ? &*rows : nullptr);
      const bool is_told = !findings.empty() && findings[0].where.size() == 1 && !finding.where[0].values.empty() &&
                           findings[0].where[0].values == finding.where[0].values;
      if (!is_told) findings.push_back(std::move(finding));
    }
  }
  check.explanation = std::move(findings);
  return check;
}

}  // namespace

std::vector<Check> with_explanations(std::vector<Check> checks, const Samples& samples) {
  std::size_t searched = 0;
  for (const Verdict verdict : {Verdict::fail, Verdict::inconclusive}) {
    for (Check& check : checks) {
      const VariantSamples* variant = find_named(samples.variants, check.gate.variant);
      const bool has_records = variant != nullptr && !variant->extracts.empty() && !variant->extracts[0].empty();
      if (check.verdict == verdict && has_records && judged_columns(check.gate))
        check = explained(std::move(check), samples, searched++ < most_checks_searched);
    }
  }
  return checks;
}

}  // namespace lodbench::runner

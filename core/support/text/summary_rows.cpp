#include "core/support/text/summary_rows.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <numeric>

#include "core/support/text/numbers.hpp"
#include "core/support/text/quantity.hpp"

namespace lodbench {
namespace {

enum class Statistic : std::uint8_t { total, mean, median, minimum, maximum, count, spread };

struct SummaryWord {
  std::string_view word;
  Statistic statistic;
};

constexpr auto summary_words = std::to_array<SummaryWord>({
    {"total", Statistic::total},          {"totals", Statistic::total},
    {"subtotal", Statistic::total},       {"sum", Statistic::total},
    {"summe", Statistic::total},          {"gesamt", Statistic::total},
    {"gesamtergebnis", Statistic::total}, {"somme", Statistic::total},
    {"suma", Statistic::total},           {"totale", Statistic::total},
    {"totaal", Statistic::total},         {"mean", Statistic::mean},
    {"average", Statistic::mean},         {"avg", Statistic::mean},
    {"mittelwert", Statistic::mean},      {"moyenne", Statistic::mean},
    {"promedio", Statistic::mean},        {"median", Statistic::median},
    {"min", Statistic::minimum},          {"minimum", Statistic::minimum},
    {"max", Statistic::maximum},          {"maximum", Statistic::maximum},
    {"count", Statistic::count},          {"std", Statistic::spread},
    {"stdev", Statistic::spread},         {"stddev", Statistic::spread},
    {"deviation", Statistic::spread},     {"variance", Statistic::spread},
});

struct SummaryLabel {
  std::size_t column = 0;
  Statistic statistic = Statistic::total;
  /// It is the row's first text and says nothing else, unlike "Total Garage" or "Max", which may be names.
  bool is_unmistakable = false;
};

/// The words of a short text, up to any bracket: "Grand total (12 rows):" has two.
Words label_words(std::string_view cell) {
  if (cell.size() > 60) return {};
  std::string text = lower_case(cell.substr(0, cell.find('(')));
  std::ranges::replace_if(
      text, [](char letter) { return std::string_view(":.*#=_-").find(letter) != std::string_view::npos; }, ' ');
  Words words = split(text, ' ');
  std::erase(words, "");
  std::erase_if(words, [](std::string_view word) {
    return word == "grand" || word == "sub" || word == "overall" || word == "standard" || word == "dev";
  });
  return words;
}

/// For a cell that is its row's first text. The column is left at 0.
std::optional<SummaryLabel> label_in(std::string_view cell) {
  const Words words = label_words(cell);
  for (const auto& [word, statistic] : summary_words) {
    if (words.empty() || (words.front() != word && words.back() != word)) continue;
    const bool may_be_a_name = words.size() > 1 || word == "max" || word == "min" || word == "count";
    return SummaryLabel{0, statistic, !may_be_a_name};
  }
  return std::nullopt;
}

/// One column's numbers over some rows.
class ColumnSummary {
 public:
  explicit ColumnSummary(std::vector<double> values) : count_(values.size()) {
    if (values.empty()) return;
    const double total = std::accumulate(values.begin(), values.end(), 0.0);
    const auto ranked = [&values](std::size_t rank) {
      std::ranges::nth_element(values, values.begin() + static_cast<std::ptrdiff_t>(rank));
      return values[rank];
    };
    const auto count = static_cast<double>(count_);
    const double lower_median = ranked((count_ - 1) / 2);
    const double median = (lower_median + ranked(count_ / 2)) / 2;
    statistics_ = {total, total / count, median, std::ranges::min(values), std::ranges::max(values), count};
  }

  /// To within the last digit that `value` shows.
  [[nodiscard]] bool has(Statistic statistic, double value) const {
    if (count_ < 2) return false;
    const std::string digits = exact_text(value);
    double last_digit = 1;
    for (std::size_t at = std::min(digits.find('.'), digits.size()) + 1; at < digits.size(); ++at) last_digit /= 10;
    const auto index = static_cast<std::size_t>(statistic);
    return index < statistics_.size() &&
           std::abs(statistics_[index] - value) <= last_digit / 2 + 1e-9 * std::abs(value);
  }

 private:
  std::size_t count_;
  /// In the order of `Statistic`. A spread has too many definitions to be checked.
  std::array<double, 6> statistics_{};
};

class SummaryFinder {
 public:
  SummaryFinder(const CsvTable& table, std::span<const std::size_t> number_columns, char decimal_mark)
      : table_(table), number_columns_(number_columns), decimal_mark_(decimal_mark) {}

  std::vector<std::size_t> find() {
    if (table_.rows() < 2) return {};
    for (std::size_t row = 0; row < table_.rows(); ++row) {
      if (const std::optional<SummaryLabel> label = label_of(row)) labels_.emplace(row, *label);
    }
    const std::size_t last = table_.rows() - 1;
    if (labels_.empty()) return is_bare_total(last) ? std::vector{last} : std::vector<std::size_t>();

    std::size_t footer = table_.rows();
    while (footer > 1 && labels_.contains(footer - 1)) --footer;
    std::map<std::string_view, std::size_t> uses;
    for (const auto& [row, label] : labels_) ++uses[table_.at(row, label.column)];

    const std::vector<ColumnSummary> whole = summarise(0, table_.rows());
    std::vector<std::size_t> found;
    std::size_t block = 0;
    for (const auto& [row, label] : labels_) {
      const bool ends_the_table = row >= footer && label.is_unmistakable && uses[table_.at(row, label.column)] == 1;
      if (ends_the_table || agrees(row, label.statistic, whole) || agrees(row, label.statistic, summarise(block, row)))
        found.push_back(row);
      block = row + 1;
    }
    return found;
  }

 private:
  [[nodiscard]] bool is_text(std::size_t row, std::size_t column) const {
    return !table_.at(row, column).empty() && std::ranges::find(number_columns_, column) == number_columns_.end();
  }

  [[nodiscard]] std::optional<SummaryLabel> label_of(std::size_t row) const {
    bool is_first = true;
    for (std::size_t column = 0; column < table_.header.size(); ++column) {
      if (!is_text(row, column)) continue;
      if (const std::optional<SummaryLabel> label = label_in(table_.at(row, column)))
        return SummaryLabel{column, label->statistic, is_first && label->is_unmistakable};
      is_first = false;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<double> number(std::size_t row, std::size_t column) const {
    const std::optional<Quantity> found = read_quantity(table_.at(row, column), decimal_mark_);
    return found && std::isfinite(found->value) ? std::optional(found->value) : std::nullopt;
  }

  /// Of the rows without a label, for each column of numbers.
  [[nodiscard]] std::vector<ColumnSummary> summarise(std::size_t first, std::size_t end) const {
    std::vector<ColumnSummary> summaries;
    for (const std::size_t column : number_columns_) {
      std::vector<double> values;
      for (std::size_t row = first; row < end; ++row) {
        const std::optional<double> value = labels_.contains(row) ? std::nullopt : number(row, column);
        if (value) values.push_back(*value);
      }
      summaries.emplace_back(std::move(values));
    }
    return summaries;
  }

  /// One number may agree by chance, so it takes two, and none that disagrees.
  [[nodiscard]] bool agrees(std::size_t row, Statistic statistic, const std::vector<ColumnSummary>& summaries) const {
    std::size_t agreeing = 0;
    for (std::size_t i = 0; i < number_columns_.size(); ++i) {
      const std::optional<double> value = number(row, number_columns_[i]);
      if (value && !summaries[i].has(statistic, *value)) return false;
      if (value && *value != 0) ++agreeing;
    }
    return agreeing >= 2;
  }

  [[nodiscard]] bool is_bare_total(std::size_t row) const {
    for (std::size_t column = 0; column < table_.header.size(); ++column) {
      if (is_text(row, column)) return false;
    }
    return row >= 4 && agrees(row, Statistic::total, summarise(0, row));
  }

  const CsvTable& table_;
  std::span<const std::size_t> number_columns_;
  char decimal_mark_;
  /// By row.
  std::map<std::size_t, SummaryLabel> labels_;
};

}  // namespace

bool is_summary_label(std::string_view cell) {
  const std::optional<SummaryLabel> label = label_in(cell);
  return label && label->is_unmistakable;
}

std::vector<std::size_t> find_summary_rows(const CsvTable& table, std::span<const std::size_t> number_columns,
                                           char decimal_mark) {
  return SummaryFinder(table, number_columns, decimal_mark).find();
}

}  // namespace lodbench

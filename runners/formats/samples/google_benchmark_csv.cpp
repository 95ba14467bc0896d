// Google Benchmark's CSV. Unlike its JSON, it starts with lines about the machine and does not mark its aggregates.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/support/text/quantity.hpp"
#include "runners/formats/samples/common/google_benchmark.hpp"
#include "runners/formats/samples/formats.hpp"

namespace lodbench::runner {
namespace {

constexpr std::array<std::string_view, 5> benchmark_headings{"name", "iterations", "real_time", "cpu_time",
                                                             "time_unit"};

/// A spreadsheet may have changed the separator, the quotes, the letter case and the order.
bool is_benchmark_header(std::string_view line) {
  std::string plain = lower_case(line.substr(0, 4096));
  std::ranges::replace_if(
      plain, [](char letter) { return std::string_view(";|\t\r\n").find(letter) != std::string_view::npos; }, ',');
  std::erase_if(plain, [](char letter) { return letter == '"' || letter == ' '; });
  const Words cells = split(plain, ',');
  return std::ranges::all_of(benchmark_headings, [&cells](std::string_view heading) {
    return std::ranges::find(cells, heading) != cells.end();
  });
}

struct BenchmarkHeader {
  std::size_t lines_before = 0;
  /// The text from the header on.
  std::string_view table;
};

std::optional<BenchmarkHeader> find_benchmark_header(std::string_view text) {
  constexpr std::size_t longest_preamble = 200;
  for (std::size_t line = 0; line < longest_preamble && !text.empty(); ++line) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size() - 1);
    if (is_benchmark_header(text.substr(0, end + 1))) return BenchmarkHeader{line, text};
    text.remove_prefix(end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
  }
  return std::nullopt;
}

bool is_google_benchmark_csv(const SampleContent& content) {
  const std::optional<BenchmarkHeader> header = find_benchmark_header(content.text());
  if (!header || content.syntax() != SampleContent::Syntax::other) return false;
  // A program's report of one row is a plain table too, and configs name its metrics by their headings.
  return !content.is_from_child() || header->lines_before > 0 || split(trimmed(header->table), '\n').size() > 2;
}

/// For each row, the benchmark that it is an aggregate of, or nothing. Aggregates follow their repetitions, and are
/// called NAME_mean, NAME_median, NAME_stddev, NAME_cv, and then NAME_ANYTHING for statistics of the user's own. A
/// benchmark may have such a name too, but then it has several rows.
std::vector<std::optional<std::string>> find_aggregates(const CsvTable& table, std::size_t names,
                                                        std::size_t iterations) {
  std::vector<std::optional<std::string>> owners(table.rows());
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const std::string& name = table.at(row, names);
    const std::string previous = row > 0 ? table.at(row - 1, names) : "";
    const std::string next = row + 1 < table.rows() ? table.at(row + 1, names) : "";
    if (name == next || name == previous) continue;
    const std::string stem = name.substr(0, name.rfind('_'));
    if (name == stem + "_mean" && (previous == stem || next == stem + "_median" || next == stem + "_stddev")) {
      owners[row] = stem;
    } else if (row > 0 && owners[row - 1] && name.starts_with(*owners[row - 1] + "_") &&
               table.at(row, iterations) == table.at(row - 1, iterations)) {
      owners[row] = owners[row - 1];
    }
  }
  return owners;
}

bool is_benchmark_text(std::string_view heading) {
  constexpr std::array<std::string_view, 4> headings{"name", "time_unit", "label", "error_message"};
  return std::ranges::find(headings, heading) != headings.end();
}

/// The row as the JSON would have it. An empty cell is a counter of some other benchmark.
Record benchmark_fields(const CsvTable& table, std::size_t row, char decimal_mark) {
  constexpr std::array<std::string_view, 5> others{"bytes_per_second", "items_per_second", "label", "error_occurred",
                                                   "error_message"};
  Record fields;
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    const std::string& cell = table.at(row, column);
    const std::string& lower = table.header[column];
    if (cell.empty() || lower.empty()) continue;
    const bool is_counter = std::ranges::count(benchmark_headings, lower) + std::ranges::count(others, lower) == 0;
    const std::string& name = is_counter ? table.headings[column] : lower;
    const std::optional<Quantity> number = is_benchmark_text(name) ? std::nullopt : read_quantity(cell, decimal_mark);
    fields.append(name, number && number->unit.empty() ? Value(number->value) : Value(cell));
  }
  const bool has_failed = fields["error_occurred"] == Value(1);
  fields.set("error_occurred", has_failed);
  if (!has_failed && fields["error_message"].is_text()) fields.set("skipped", true);
  return fields;
}

SampleSet read_google_benchmark_csv(const SampleContent& content, const SampleInput& input) {
  const BenchmarkHeader header = *find_benchmark_header(content.text());
  // Empty lines in place of the preamble keep the numbers of the rows.
  const std::optional<CsvTable> table =
      read_table(std::string(header.lines_before, '\n').append(header.table), input.file, input.problems);
  if (!table) return {};
  const std::optional<std::size_t> names = table->column("name");
  const std::optional<std::size_t> iterations = table->column("iterations");
  if (!names || !iterations) {
    input.complain("", "its header is not split as its rows are; save it again with --benchmark_out_format=csv");
    return {};
  }
  std::vector<std::size_t> numbers;
  for (std::size_t column = 0; column < table->header.size(); ++column) {
    if (!is_benchmark_text(table->header[column])) numbers.push_back(column);
  }
  const std::optional<char> mark = find_decimal_mark(*table, numbers, input.problems);
  if (!mark) return {};

  const std::vector<std::optional<std::string>> owners = find_aggregates(*table, *names, *iterations);
  std::vector<RunObject> rows;
  for (std::size_t row = 0; row < table->rows(); ++row) {
    const std::string& name = table->at(row, *names);
    if (table->at(row, *iterations).empty() && (name.ends_with("_BigO") || name.ends_with("_RMS"))) continue;
    Record fields = benchmark_fields(*table, row, *mark);
    // A table that was made from the JSON says these itself.
    if (fields["run_name"].is_null()) fields.set("run_name", owners[row].value_or(name));
    if (fields["run_type"].is_null()) fields.set("run_type", owners[row] ? "aggregate" : "iteration");
    rows.push_back({std::move(fields), fmt::format("row {}", table->row_numbers[row])});
  }
  return samples_of_google_benchmark(rows, input);
}

}  // namespace

SampleFormat google_benchmark_csv_format() {
  return {is_google_benchmark_csv, read_google_benchmark_csv};
}

}  // namespace lodbench::runner

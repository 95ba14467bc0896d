// MangoHud: some lines on the system, then the header "fps,frametime,...,elapsed".
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/support/text/numbers.hpp"
#include "runners/formats/records/common/csv_body.hpp"
#include "runners/formats/records/formats.hpp"

namespace lodbench::runner::record_files {
namespace {

std::optional<CsvHeader> mangohud_header(const TextStream& text) {
  return header_with(text, {"cpu_load", "gpu_load", "fps", "frametime"});
}

/// NaN if the cell holds none.
double sampled_number(const CsvTable& sample, std::size_t row, std::string_view name) {
  const std::optional<std::size_t> column = sample.column(name);
  return (column ? parse_number(sample.at(row, *column)) : std::nullopt).value_or(std::nan(""));
}

/// Of the finite values. Nothing if there are none.
std::optional<double> typical_of(std::vector<double> values) {
  std::erase_if(values, [](double value) { return !std::isfinite(value) || value <= 0; });
  std::ranges::sort(values);
  return values.empty() ? std::nullopt : std::optional(values[values.size() / 2]);
}

/// Up to version 0.6.8 frame times are in microseconds. The file does not say so, but its rate of frames does.
double mangohud_units_per_ms(const CsvHeader& header) {
  const CsvTable& sample = header.sample;
  if (sample.rows() == 0) return 1;
  std::vector<double> products;
  products.reserve(sample.rows());
  for (std::size_t row = 0; row < sample.rows(); ++row)
    products.push_back(sampled_number(sample, row, "fps") * sampled_number(sample, row, "frametime"));
  const double units_per_s = typical_of(products).value_or(0);
  for (const double units_per_ms : {1.0, 1000.0}) {
    if (units_per_s > 100 * units_per_ms && units_per_s < 10'000 * units_per_ms) return units_per_ms;
  }
  throw Fault(fmt::format("row {}", sample.row_numbers[0]),
              "fps times frametime is near neither 1000 nor 1000000, so the unit of frametime cannot be told; give the "
              "log as MangoHud wrote it");
}

void note_periodic_samples(const CsvTable& sample, double units_per_ms, TableBuilder& table) {
  std::vector<double> steps_ms;
  std::vector<double> frames_ms;
  for (std::size_t row = 1; row < sample.rows(); ++row) {
    steps_ms.push_back((sampled_number(sample, row, "elapsed") - sampled_number(sample, row - 1, "elapsed")) / 1e6);
    frames_ms.push_back(sampled_number(sample, row, "frametime") / units_per_ms);
  }
  const std::optional<double> step_ms = typical_of(steps_ms);
  const std::optional<double> frame_ms = typical_of(frames_ms);
  if (!step_ms || !frame_ms || (*step_ms < 1.25 * *frame_ms && *frame_ms < 1.25 * *step_ms)) return;
  table.add_note(
      fmt::format("its rows are samples taken about every {} ms, not frames, so hitches between them are "
                  "unseen; set log_interval=0 in MangoHud",
                  rounded_text(*step_ms, 2)));
}

void read_mangohud(TextStream& text, TableBuilder& table) {
  const CsvHeader header = mangohud_header(text).value();
  const double units_per_ms = mangohud_units_per_ms(header);
  if (units_per_ms != 1)
    table.add_note("its frametime is in microseconds, as before MangoHud 0.6.9; frame_ms is in ms");
  note_periodic_samples(header.sample, units_per_ms, table);
  table.set_frames(
      {.parts = {"frametime"}, .units_per_ms = units_per_ms, .clock = "elapsed", .clock_units_per_s = 1e9});
  read_csv_body(text, header, {.least_cells = header.usual_cells}, table);
}

}  // namespace

RecordFormat mangohud_format() {
  return {"MangoHud", RecordsKind::capture, [](const TextStream& text) { return mangohud_header(text).has_value(); },
          read_mangohud};
}

}  // namespace lodbench::runner::record_files

#include "runners/formats/stored/trial_json.hpp"

#include <algorithm>
#include <cmath>

namespace lodbench::runner {
namespace {

List table_to_list(const RecordTable& table) {
  List columns;
  for (const RecordColumn& column : table.columns)
    columns.emplace_back(
        Record{{"name", column.name}, {"values", to_list(column.values)}, {"labels", to_list(column.labels)}});
  return columns;
}

RecordTable read_extract(const Stored& given) {
  RecordTable table;
  for (const Stored& item : given.items()) {
    RecordColumn column{item["name"].text(), item.required("values").numbers(), item["labels"].texts()};
    const auto is_no_label = [&column](double value) {
      return value < 0 || value >= static_cast<double>(column.labels.size()) || std::isinf(value);
    };
    if ((column.is_text() && std::ranges::any_of(column.values, is_no_label)) ||
        (!table.columns.empty() && column.values.size() != table.rows()))
      item.damaged("a column of a table");
    table.columns.push_back(std::move(column));
  }
  return table;
}

}  // namespace

Record with_trial(Record record, const Trial& trial) {
  record.append("elapsed_s", trial.elapsed_s);
  record.append("metrics", trial.metrics);
  if (trial.state_hash) record.append("state_hash", seeds_to_list({*trial.state_hash}));
  Record extracts;
  for (const auto& [name, table] : trial.extracts) extracts.append(name, table_to_list(*table));
  if (!extracts.empty()) record.append("extracts", std::move(extracts));
  Record missing_cells;
  for (const auto& [column, cells] : trial.missing_cells) missing_cells.append(column, cells);
  if (!missing_cells.empty()) record.append("missing_cells", std::move(missing_cells));
  if (!trial.notes.empty()) record.append("notes", to_list(trial.notes));
  if (trial.failure) {
    record.append("failure", trial.failure);
    record.append("command", trial.origin.command);
    record.append("stderr", trial.origin.stderr_end);
  }
  return record;
}

Trial read_trial(const Stored& given) {
  Trial trial{.elapsed_s = given["elapsed_s"].number().value_or(0),
              .origin = {given["command"].text(), given["stderr"].text(), ""}};
  const Stored metrics = given.required("metrics");
  for (const auto& [name, value] : metrics.record()) {
    if (!value.is_number() && !value.is_null()) metrics[name].damaged("a number");
    trial.metrics.append(name, value.optional_number().value_or(NAN));
  }
  for (const auto& [name, table] : given["extracts"].fields())
    trial.extracts[name] = std::make_shared<const RecordTable>(read_extract(table));
  for (const auto& [column, cells] : given["missing_cells"].fields()) trial.missing_cells[column] = cells.count();
  trial.notes = given["notes"].texts();
  if (const std::vector<Seed> hash = given["state_hash"].seeds(); hash.size() == 1) {
    trial.state_hash = hash[0];
  } else if (given["state_hash"].exists()) {
    given["state_hash"].damaged("1 number");
  }
  if (given["failure"].exists()) trial.failure = given["failure"].text();
  return trial;
}

}  // namespace lodbench::runner

#include "runners/report/tuning.hpp"

#include <fmt/format.h>

#include "core/support/text/numbers.hpp"
#include "runners/formats/json/json.hpp"
#include "runners/model/sweep_lines.hpp"

namespace lodbench::runner {
namespace {

std::string deciding_text(const Value& candidate) {
  if (candidate["failure"].is_text()) return shortened(candidate["failure"].text(), 80);
  const Value& check = candidate["deciding_check"];
  const double reference = check["reference_mean"].optional_number().value_or(0);
  if (!check["diff"].is_number()) return check["metric"].text_or("speed-up");
  const double diff = check["diff"].number();
  return check["metric"].text_or("") +
         (reference > 0 ? fmt::format(" {:+.2f}%", 100 * diff / reference) : " " + rounded_text(diff, 3));
}

}  // namespace

Table tuning_table(const Record& tuning) {
  Table table{{"setting", "verdict",
               tuning["cost"].text_or("") + (tuning["cost_is_share"] == Value(true) ? " / reference's" : ""),
               "error / margin", "deciding check", ""}};
  const auto number = [](const Value& value) { return value.is_number() ? rounded_text(value.number(), 3) : ""; };
  for (const Value& candidate : tuning["candidates"].items()) {
    Words marks;
    for (const char* mark : {"frontier", "winner"}) {
      if (candidate[mark] == Value(true)) marks.emplace_back(mark);
    }
    table.push_back({point_text(candidate["setting"].fields()), candidate["verdict"].text_or(""),
                     number(candidate["cost"]), number(candidate["error"]), deciding_text(candidate),
                     joined(marks, ", ")});
  }
  return table;
}

}  // namespace lodbench::runner

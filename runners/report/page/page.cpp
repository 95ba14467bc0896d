#include "runners/report/page/page.hpp"

#include <fmt/format.h>

#include "assets.hpp"
#include "runners/formats/json/json.hpp"

namespace lodbench::runner {

void PageWriter::element(std::string_view tag, std::string_view text, std::string_view attributes) {
  body_ += fmt::format("<{0}{1}{2}>{3}</{0}>\n", tag, attributes.empty() ? "" : " ", attributes, markup_escaped(text));
}

void PageWriter::paragraphs(const Words& lines, std::string_view attributes) {
  for (const std::string& line : lines) {
    if (!line.empty()) element("p", line, attributes);
  }
}

void PageWriter::table(const Table& rows) {
  if (rows.size() < 2) return;
  body_ += "<div class=\"table\"><table>\n";
  for (const Words& row : rows) {
    body_ += "<tr>";
    for (const std::string& cell : row)
      body_ += fmt::format("<{0}>{1}</{0}>", &row == rows.data() ? "th" : "td", markup_escaped(cell));
    body_ += "</tr>\n";
  }
  body_ += "</table></div>\n";
}

void PageWriter::charts(std::span<const Chart> charts, const std::string& prefix) {
  if (charts.empty()) return;
  body_ += "<div class=\"charts\">\n";
  for (const Chart& chart : charts) {
    body_ += to_svg(chart);
    save(chart, prefix);
  }
  body_ += "</div>\n";
}

void PageWriter::save(const Chart& chart, const std::string& prefix) {
  std::string name;
  for (const char letter : lower_case(file_name_for(shortened(prefix, 50) + "-" + chart.title))) {
    if (letter != '_' || !name.ends_with('_')) name += letter;
  }
  while (name.size() > 1 && (name.ends_with('_') || name.ends_with('.'))) name.pop_back();
  // No name of a chart has a plus in it.
  if (const int count = ++names_taken_[name]; count > 1) name += fmt::format("+{}", count);
  saved_.push_back({name + ".svg", to_svg(chart, chart_css)});
}

void PageWriter::replay(const Value& record) {
  has_replay_ = true;
  // JSON has this sign only in strings, where its escape means the same and cannot end the script.
  body_ += fmt::format("<div class=\"replay\"><script type=\"application/json\">{}</script></div>\n",
                       joined(split(to_json_line(record), '<'), "\\u003c"));
}

Page PageWriter::finish(const std::string& title) && {
  constexpr std::string_view shell = R"(<!DOCTYPE html>
<html class="lodbench-page" lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<link rel="icon" href="data:,">
<title>{}</title>
<style>
{}{}</style>
</head>
<body>
{}{}</body>
</html>
)";
  return {fmt::format(shell, markup_escaped(title), chart_css, page_css, body_,
                      has_replay_ ? fmt::format("<script>\n{}</script>\n", replay_js) : ""),
          std::move(saved_)};
}

}  // namespace lodbench::runner

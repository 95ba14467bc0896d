// An HTML page in one file, which asks for nothing else. Whatever is passed as text stays text.
#pragma once

#include <map>
#include <span>

#include "runners/report/charts/charts.hpp"
#include "runners/report/phrases.hpp"

namespace lodbench::runner {

struct SavedChart {
  std::string file_name;
  std::string svg;
};

struct Page {
  std::string html;
  std::vector<SavedChart> charts;
};

class PageWriter {
 public:
  void markup(std::string_view html) { body_ += html; }
  void element(std::string_view tag, std::string_view text, std::string_view attributes = {});
  /// One for each line that is not empty.
  void paragraphs(const Words& lines, std::string_view attributes = {});
  void table(const Table& rows);
  /// Shows them side by side, and saves each under a name that starts with `prefix`.
  void charts(std::span<const Chart> charts, const std::string& prefix);
  void save(const Chart& chart, const std::string& prefix);
  void replay(const Value& record);

  Page finish(const std::string& title) &&;

 private:
  std::string body_;
  bool has_replay_ = false;
  std::vector<SavedChart> saved_;
  std::map<std::string, int> names_taken_;
};

}  // namespace lodbench::runner

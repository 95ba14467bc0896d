// Counts the frames of each process and swap chain. Frame times of different ones must not be mixed.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "runners/formats/records/common/row_filter.hpp"

namespace lodbench::runner::record_files {

class SwapChains {
 public:
  /// Adds a column that tells chains apart. The one that users would rather select by comes first.
  void add_column(std::string name, std::size_t index);
  void count(RowCells cells);

  /// If there are several, throws a Fault that lists them, each with the `where` that selects it.
  void check_is_one(const RowSelection& selection) const;

 private:
  using Frames = std::map<Words, std::size_t>;

  [[nodiscard]] std::string choice_of(const Words& chain, const RowSelection& selection) const;

  Words names_;
  std::vector<std::size_t> indices_;
  Frames frames_;
  Frames::value_type* last_ = nullptr;
  Words scratch_;
};

}  // namespace lodbench::runner::record_files

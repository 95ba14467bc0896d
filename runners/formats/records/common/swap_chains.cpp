#include "runners/formats/records/common/swap_chains.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

namespace lodbench::runner::record_files {
namespace {

constexpr std::size_t most_chains_counted = 1000;
constexpr std::size_t most_chains_listed = 12;

}  // namespace

void SwapChains::add_column(std::string name, std::size_t index) {
  names_.push_back(std::move(name));
  indices_.push_back(index);
  scratch_.emplace_back();
}

void SwapChains::count(RowCells cells) {
  const auto is_same = [cells](std::size_t index, const std::string& cell) { return cells[index] == cell; };
  if (last_ == nullptr || !std::ranges::equal(indices_, last_->first, is_same)) {
    for (std::size_t i = 0; i < indices_.size(); ++i) scratch_[i] = cells[indices_[i]];
    if (frames_.size() == most_chains_counted && !frames_.contains(scratch_)) return;
    last_ = &*frames_.try_emplace(scratch_).first;
  }
  ++last_->second;
}

std::string SwapChains::choice_of(const Words& chain, const RowSelection& selection) const {
  // The chains are those that the user's own conditions left, so these must stay.
  auto where = selection.where;
  for (std::size_t i = 0; i < names_.size(); ++i) {
    if (std::ranges::count_if(frames_, [&](const auto& other) { return other.first[i] == chain[i]; }) > 1) continue;
    where.emplace_back(names_[i], chain[i]);
    return where_text(where, selection.is_from_flags);
  }
  for (std::size_t i = 0; i < names_.size(); ++i) {
    const auto is_on_it = [&](const auto& given) { return lower_case(given.first) == lower_case(names_[i]); };
    if (std::ranges::none_of(where, is_on_it)) where.emplace_back(names_[i], chain[i]);
  }
  return where_text(where, selection.is_from_flags);
}

void SwapChains::check_is_one(const RowSelection& selection) const {
  if (frames_.size() <= 1) return;
  std::vector<std::pair<Words, std::size_t>> chains(frames_.begin(), frames_.end());
  std::ranges::sort(
      chains, [](const auto& a, const auto& b) { return std::tie(b.second, a.first) < std::tie(a.second, b.first); });
  Words listed;
  for (const auto& [chain, frames] : std::span(chains).first(std::min(chains.size(), most_chains_listed))) {
    listed.push_back(fmt::format("{} for {} of {}", shortened(choice_of(chain, selection), 300),
                                 counted(frames, "frame"), shortened(chain[0], 60)));
  }
  if (chains.size() > listed.size()) listed.emplace_back("and others with fewer frames");
  throw Fault(
      "", fmt::format("it has frames of {}{} processes or swap chains, whose times must not be mixed; select "
                      "one with {}",
                      chains.size() == most_chains_counted ? "at least " : "", chains.size(), joined(listed, "; ")));
}

}  // namespace lodbench::runner::record_files

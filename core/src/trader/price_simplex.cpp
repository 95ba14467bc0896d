#include "core/src/trader/price_simplex.hpp"

#include <cmath>
#include <utility>

namespace lodbench::lod {
namespace {

constexpr double tolerance = 1e-9;
/// Charges then stay finite as floats.
constexpr double highest_price = 1e22;
/// Where many options tie, the method can go round in circles.
constexpr std::uint32_t most_steps_per_row = 16;

}  // namespace

PriceSimplex::PriceSimplex(const MenuTables& tables, SweepKernels kernels)
    : tables_(tables), rows_(tables.resources), kernels_(kernels) {
  ray_.slopes.resize(tables.solutions.size());
}

double PriceSimplex::change_by(const Anchor& anchor, std::size_t resource) const {
  if (anchor.kind != Anchor::Kind::tie) return anchor.index == resource ? 1 : 0;
  return static_cast<double>(tables_.cost(anchor.option)[resource] -
                             tables_.cost(sweep_->options[anchor.index])[resource]) /
         items_->size_of(resource);
}

/// By Gauss and Jordan. Returns false if rounding has made the anchors dependent.
bool PriceSimplex::invert() {
  // Only the first rows are used, and they are set here.
  std::array<Prices, most_resources> matrix;
  for (std::size_t k = 0; k < rows_; ++k) {
    for (std::size_t row = 0; row < rows_; ++row) {
      inverse_[k][row] = k == row ? 1 : 0;
      matrix[k][row] = change_by(anchors_[row], k);
    }
  }
  for (std::size_t column = 0; column < rows_; ++column) {
    const auto rest = std::span(matrix).first(rows_).subspan(column);
    const auto pivot =
        std::ranges::max_element(rest, {}, [column](const Prices& row) { return std::abs(row[column]); });
    if ((*pivot)[column] == 0) return false;
    std::swap(inverse_[column], inverse_[column + static_cast<std::size_t>(pivot - rest.begin())]);
    std::swap(matrix[column], *pivot);
    for (std::size_t row = 0; row < rows_; ++row) {
      const double factor = row == column ? 0 : matrix[row][column] / matrix[column][column];
      for (std::size_t k = 0; k < rows_; ++k) {
        matrix[row][k] -= factor * matrix[column][k];
        inverse_[row][k] -= factor * inverse_[column][k];
      }
    }
  }
  for (std::size_t row = 0; row < rows_; ++row) {
    values_[row] = 0;
    for (std::size_t k = 0; k < rows_; ++k) {
      inverse_[row][k] /= matrix[row][row];
      values_[row] -= inverse_[row][k] * static_cast<double>(sweep_->excess[k]) / items_->size_of(k);
    }
  }
  return true;
}

void PriceSimplex::switch_to(std::uint32_t item, std::uint32_t option) {
  tables_.add_cost(sweep_->excess, std::exchange(sweep_->options[item], option), -1);
  tables_.add_cost(sweep_->excess, option, 1);
}

/// Each tied item takes the option that has the largest share of it. If the others' shares add up to more than the
/// whole, that shows as a share below 0.
void PriceSimplex::rebase_tied_items() {
  for (std::size_t row = 0; row < rows_; ++row) {
    Anchor& anchor = anchors_[row];
    if (anchor.kind != Anchor::Kind::tie) continue;
    double own_share = 1;
    for (std::size_t other = 0; other < rows_; ++other)
      own_share -=
          anchors_[other].kind == Anchor::Kind::tie && anchors_[other].index == anchor.index ? values_[other] : 0;
    if (values_[row] <= own_share) continue;
    const std::uint32_t own = sweep_->options[anchor.index];
    switch_to(anchor.index, std::exchange(anchor.option, own));
    if (!invert()) return;
  }
}

std::optional<std::size_t> PriceSimplex::row_to_leave() const {
  std::optional<std::size_t> worst;
  double steepest = 0;
  for (std::size_t row = 0; row < rows_; ++row) {
    const double fault = anchors_[row].kind == Anchor::Kind::old_price ? std::abs(values_[row]) : -values_[row];
    double length_sq = 0;
    for (std::size_t k = 0; k < rows_; ++k) length_sq += inverse_[row][k] * inverse_[row][k];
    if (fault <= tolerance || fault * fault / length_sq <= steepest) continue;
    steepest = fault * fault / length_sq;
    worst = row;
  }
  return worst;
}

/// Sets the direction that lets go of the row's anchor, and ranks the items by their first tie along it.
void PriceSimplex::aim(std::size_t row) {
  assert(row < rows_);
  double steepest = 0;
  for (std::size_t k = 0; k < rows_; ++k) {
    direction_[k] = (values_[row] > 0 ? -1 : 1) * inverse_[row][k] / items_->size_of(k);
    for (const Items::Run& run : items_->runs)
      steepest = std::max(steepest, std::abs(direction_[k]) * static_cast<double>(run.offer->dearest[k]));
  }
  for (std::size_t other = 0; other < rows_; ++other) {
    if (other != row && anchors_[other].kind != Anchor::Kind::tie) direction_[anchors_[other].index] = 0;
  }
  ray_.least_slope = rows_ > 1 ? static_cast<float>(2e-6 * steepest) : 0;
  price_options(tables_, *items_, direction_, ray_.slopes);
  for (std::uint32_t item = 0; item < items_->count; ++item) {
    sweep_->totals[item] = sweep_->total(tables_, items_->criticality(item), sweep_->options[item]);
    ray_.own_slopes[item] = ray_.slopes[sweep_->options[item]];
  }
  for (const Items::Run& run : items_->runs) kernels_.find_ties(tables_, *items_, run, *sweep_, ray_);
  nearest_.rank_all(items_->count, [this](std::uint32_t item) { return std::optional(-ray_.distances[item]); });
}

PriceSimplex::Tie PriceSimplex::next_tie(std::uint32_t item) const {
  const Offer& offer = items_->offer_of(item);
  const Unrealism criticality = items_->criticality(item);
  const std::uint32_t own = sweep_->options[item];
  const float own_total = sweep_->total(tables_, criticality, own);
  Tie nearest{own, never};
  for (std::uint32_t option = offer.first; option < offer.first + offer.worthy; ++option) {
    const float distance = ray_.distance_to_tie(sweep_->total(tables_, criticality, option) - own_total,
                                                ray_.slopes[own] - ray_.slopes[option]);
    if (distance < nearest.distance) nearest = {option, distance};
  }
  return nearest;
}

bool PriceSimplex::is_tied(std::uint32_t item, std::size_t except_row) const {
  for (std::size_t row = 0; row < rows_; ++row) {
    if (row != except_row && anchors_[row].kind == Anchor::Kind::tie && anchors_[row].index == item) return true;
  }
  return false;
}

bool PriceSimplex::step(std::size_t row) {
  aim(row);
  double distance = never;
  Anchor end{};
  for (std::uint32_t k = 0; k < rows_; ++k) {
    if (direction_[k] >= 0 || sweep_->prices[k] >= distance * -direction_[k]) continue;
    distance = sweep_->prices[k] / -direction_[k];
    end = {Anchor::Kind::zero_price, k};
  }
  double fault = std::abs(values_[row]);
  while (const std::optional<std::uint32_t> item = nearest_.first()) {
    const Tie tie = next_tie(*item);
    if (tie.distance >= distance) break;
    for (std::size_t k = 0; k < rows_; ++k)
      fault +=
          direction_[k] * static_cast<double>(tables_.cost(tie.option)[k] - tables_.cost(sweep_->options[*item])[k]);
    if (fault <= tolerance || is_tied(*item, row)) {
      distance = tie.distance;
      end = {Anchor::Kind::tie, *item, tie.option};
      break;
    }
    switch_to(*item, tie.option);
    nearest_.rank(*item, -next_tie(*item).distance);
  }
  if (distance == never) return false;

  assert(distance >= 0);
  anchors_[row] = end;
  for (std::size_t k = 0; k < rows_; ++k)
    sweep_->prices[k] = std::clamp(sweep_->prices[k] + distance * direction_[k], 0.0, highest_price);
  if (end.kind == Anchor::Kind::zero_price) sweep_->prices[end.index] = 0;
  price_options(tables_, *items_, sweep_->prices, sweep_->charges);
  return true;
}

bool PriceSimplex::ray_proves_infeasibility() {
  double worth = 0;
  double scale = 0;
  for (std::size_t k = 0; k < rows_; ++k) {
    worth += direction_[k] * static_cast<double>(items_->room[k]);
    scale += direction_[k] * items_->size_of(k);
  }
  return price_options(tables_, *items_, direction_, ray_.slopes) - worth > 1e-13 * scale;
}

PriceSimplex::Outcome PriceSimplex::solve(const Items& items, Sweep& sweep) {
  items_ = &items;
  sweep_ = &sweep;
  assert(sweep.options.size() >= items.count && sweep.totals.size() >= items.count);
  for (auto* column : {&ray_.own_slopes, &ray_.distances}) column->resize(items.state.size());
  for (std::uint32_t k = 0; k < rows_; ++k)
    anchors_[k] = {sweep.prices[k] > 0 ? Anchor::Kind::old_price : Anchor::Kind::zero_price, k};
  Outcome outcome;
  while (outcome.steps < most_steps_per_row * rows_ && invert()) {
    rebase_tied_items();
    const std::optional<std::size_t> row = row_to_leave();
    if (!row) break;
    ++outcome.steps;
    if (step(*row)) continue;
    outcome.is_infeasible = ray_proves_infeasibility();
    break;
  }
  return outcome;
}

}  // namespace lodbench::lod

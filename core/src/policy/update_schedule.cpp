// From levels to frames. An entity with a period of p frames updates in those where frame + phase is a multiple of p.
#include <algorithm>
#include <cassert>
#include <cstring>
#include <utility>

#include "lodbench/update_rate.hpp"

namespace lodbench::lod {
namespace {

constexpr std::uint16_t never = 0xffff;
/// The waits are scanned this many at a time.
constexpr std::size_t block = 16;

/// Rounded down, so that no entity gets less than its level. 0.333 still means every third frame.
std::uint32_t period_of(float level) {
  return static_cast<std::uint32_t>(std::clamp(1.001F / level, 1.0F, static_cast<float>(never - 1)));
}

}  // namespace

UpdateSchedule::UpdateSchedule(RatePolicy policy)
    : policy_(std::move(policy)), longest_period_(period_of(policy_.min_rate)) {
  assert(policy_.min_rate > 0 && policy_.halving_distance > 0);
}

void UpdateSchedule::add(std::uint32_t entity) {
  if (entity >= entities_.size()) {
    entities_.resize(entity + std::size_t{1});
    waits_.resize((entity / block + 1) * block, never);
  }
  entities_[entity] = {time_s_, 0, frame_};
  waits_[entity] = 1;
}

void UpdateSchedule::remove(std::uint32_t entity) {
  if (entity < entities_.size()) waits_[entity] = never;
}

std::span<const std::uint32_t> UpdateSchedule::begin_frame(double frame_s) {
  assert(!(frame_s < 0) && waits_.size() % block == 0);
  ++frame_;
  time_s_ += frame_s;
  for (std::uint16_t& wait : waits_) wait = static_cast<std::uint16_t>(wait - (wait != 0 && wait != never ? 1 : 0));

  due_.resize(waits_.size());
  std::size_t count = 0;
  for (std::size_t first = 0; first < waits_.size(); first += block) {
    const std::span<const std::uint16_t, block> waits(&waits_[first], block);
    unsigned any_due = 0;
    for (const std::uint16_t wait : waits) any_due |= wait == 0 ? 1U : 0U;
    for (std::size_t i = 0; any_due != 0 && i < block; ++i) {
      due_[count] = static_cast<std::uint32_t>(first + i);
      count += waits[i] == 0 ? 1U : 0U;
    }
  }
  return {due_.data(), count};
}

std::optional<UpdateSchedule::Update> UpdateSchedule::review(std::uint32_t entity, std::span<const Viewer> viewers,
                                                             const Subject& subject, float stagger) {
  assert(stagger >= 0 && stagger <= 1);
  if (entity >= entities_.size() || waits_[entity] == never) return {};
  Entity& own = entities_[entity];
  if (own.updated_frame == frame_) return {};

  float level = detail_level(policy_, viewers, subject);
  if (level < own.level) {
    const Subject nearer{subject.position, subject.velocity, subject.radius + policy_.hysteresis};
    level = std::clamp(detail_level(policy_, viewers, nearer), level, own.level);
  }
  own.level = level;

  const std::uint32_t period = period_of(level);
  const auto phase = static_cast<std::uint32_t>(stagger * static_cast<float>(longest_period_));
  assert(period >= 1 && period <= longest_period_);
  const std::uint32_t past = (static_cast<std::uint32_t>(frame_) + phase) % period;
  std::uint16_t& wait = waits_[entity];
  if (wait > 0) {
    // Its turn can only come sooner: it was promised a step no longer than the one that it is in.
    if (past > 0 || frame_ - own.updated_frame + wait <= period) {
      wait = static_cast<std::uint16_t>(std::min<std::uint32_t>(wait, period - past));
      return {};
    }
  }
  wait = static_cast<std::uint16_t>(period - past);
  own.updated_frame = frame_;
  return Update{time_s_ - std::exchange(own.updated_until_s, time_s_), wait};
}

}  // namespace lodbench::lod

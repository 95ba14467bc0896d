#include "lodbench/perception.hpp"

#include "core/src/trader/return_factor.hpp"
#include "core/support/portable_math.hpp"

namespace lodbench::lod {
namespace {

constexpr std::uint32_t nowhere = ~0U;

/// The share of the way to its target that a moving average goes in a step.
float pull(float rate, float step_s) {
  assert(rate >= 0 && step_s >= 0);
  return static_cast<float>(1 - portable::exp(-double{rate} * step_s));
}

/// Averages that die away are cut off, as their products would be denormal, and slow.
float moved(float average, float target, float share) {
  const float next = average + (target - average) * share;
  return next < 1e-12F ? 0 : next;
}

struct Watched {
  Sighting now;
  float glance = 0;
  float focus = 0;
  float attention = 0;
  float memory = 0;
  float duration = 0;
  float absence = 0;
};

struct Dormant {
  float memory = 0;
  float duration = 0;
  float absence = 0;
  /// The viewer's `forgetting` when the entity was retired.
  float forgetting = 0;
};

struct Mind {
  /// The integral of the rate of forgetting.
  double forgetting = 0;
  /// By place in the active set, and by entity.
  std::vector<Watched> watched;
  std::vector<Dormant> dormant;
};

/// Floats from 0 up have their bits in order, and negative ones and NaNs come after them. Adding 0 turns -0 into 0.
bool is_valid(const Sighting& sighting) {
  std::uint32_t highest = 0;
  for (const float value : {sighting.observability, sighting.centrality, sighting.interest, sighting.anticipation,
                            sighting.prospect, sighting.liveliness})
    highest = std::max(highest, std::bit_cast<std::uint32_t>(value + 0.0F));
  return highest <= std::bit_cast<std::uint32_t>(1e6F) && sighting.entity != nowhere;
}

}  // namespace

struct Perception::State {
  void update(Mind& mind, float step_s);

  PerceptionSettings settings;
  ReturnFactor return_factor;
  std::vector<Mind> minds;
  std::vector<std::uint32_t> places;
  std::vector<std::uint32_t> active;
  std::vector<Unrealism> criticality;
};

void Perception::State::update(Mind& mind, float step_s) {
  assert(mind.watched.size() == active.size() && criticality.size() == active.size());
  const float glance_pull = pull(settings.glance_rate, step_s);
  const float focus_pull = pull(settings.focus_rate, step_s);
  float load = settings.ambient_load;
  for (Watched& one : mind.watched) {
    one.glance = moved(one.glance, one.now.observability, glance_pull);
    one.focus = moved(one.focus, one.now.observability * one.now.centrality, focus_pull);
    one.attention = settings.glance_weight * one.glance + settings.focus_weight * one.focus + one.now.interest;
    load += one.attention;
  }

  assert(load > 0);
  const float forgetting = settings.forgetting_rate * load * step_s;
  const float memorizing_pull = pull(settings.memorizing_rate, step_s);
  const float forgetting_pull = pull(forgetting, 1);
  const float per_load = 1 / load;
  mind.forgetting += forgetting;
  for (std::size_t place = 0; place < active.size(); ++place) {
    Watched& one = mind.watched[place];
    one.attention *= per_load;
    one.memory = moved(one.memory, one.attention, one.attention > one.memory ? memorizing_pull : forgetting_pull);
    one.duration += one.now.observability * one.attention * step_s;
    one.absence = one.now.observability > 0 ? 0 : one.absence + forgetting;
    criticality[place] = criticality[place] + Unrealism{one.now.observability * one.attention + one.now.anticipation,
                                                        one.memory * return_factor(one.absence) + one.now.prospect,
                                                        one.attention * one.memory * one.duration + one.now.liveliness};
  }
}

Perception::Perception(const PerceptionSettings& settings, std::uint32_t viewers)
    : state_(std::make_unique<State>(
          State{settings, ReturnFactor(std::clamp(settings.return_shape, 0.05F, 1.0F)), std::vector<Mind>(viewers)})) {
  assert(settings.glance_weight >= 0 && settings.focus_weight >= 0);
  assert(settings.glance_rate >= 0 && settings.focus_rate >= 0);
  assert(settings.memorizing_rate >= 0 && settings.forgetting_rate >= 0);
  state_->settings.ambient_load = std::max(settings.ambient_load, 1e-12F);
}

Perception::Perception(Perception&& other) noexcept = default;
Perception& Perception::operator=(Perception&& other) noexcept = default;
Perception::~Perception() = default;

void Perception::reserve(std::uint32_t entities) {
  if (entities <= state_->places.size()) return;
  state_->places.resize(entities, nowhere);
  for (Mind& mind : state_->minds) mind.dormant.resize(entities);
}

void Perception::admit(std::uint32_t entity) {
  assert(entity != nowhere);
  if (is_active(entity)) return;
  reserve(entity + 1);
  state_->places[entity] = static_cast<std::uint32_t>(state_->active.size());
  state_->active.push_back(entity);
  state_->criticality.emplace_back();
  for (Mind& mind : state_->minds) {
    const Dormant& was = mind.dormant[entity];
    const float forgotten = std::max(static_cast<float>(mind.forgetting - was.forgetting), 0.0F);
    mind.watched.push_back({.memory = moved(was.memory, 0, was.memory > 0 ? pull(forgotten, 1) : 1),
                            .duration = was.duration,
                            .absence = was.absence + forgotten});
  }
}

void Perception::retire(std::uint32_t entity) {
  if (!is_active(entity)) return;
  const std::uint32_t place = state_->places[entity];
  assert(state_->active[place] == entity);
  const auto take_out = [place](auto& column) {
    column[place] = column.back();
    column.pop_back();
  };
  for (Mind& mind : state_->minds) {
    const Watched& one = mind.watched[place];
    mind.dormant[entity] = {one.memory, one.duration, one.absence, static_cast<float>(mind.forgetting)};
    take_out(mind.watched);
  }
  state_->places[state_->active.back()] = place;
  state_->places[entity] = nowhere;
  take_out(state_->active);
  take_out(state_->criticality);
}

void Perception::forget(std::uint32_t entity) {
  if (entity >= state_->places.size()) return;
  retire(entity);
  for (Mind& mind : state_->minds) mind.dormant[entity] = {};
}

void Perception::update(std::span<const Sighting> sightings, float step_s) {
  for (Mind& mind : state_->minds) {
    for (Watched& one : mind.watched) one.now = {};
  }
  for (const Sighting& sighting : sightings) {
    if (sighting.viewer >= state_->minds.size() || !is_valid(sighting)) continue;
    if (!is_active(sighting.entity)) admit(sighting.entity);
    Sighting& now = state_->minds[sighting.viewer].watched[state_->places[sighting.entity]].now = sighting;
    now.observability = std::min(now.observability, 1.0F);
  }
  std::ranges::fill(state_->criticality, Unrealism{});
  for (Mind& mind : state_->minds) state_->update(mind, step_s > 0 ? std::min(step_s, 1e6F) : 0);
}

std::span<const std::uint32_t> Perception::active() const {
  return state_->active;
}

bool Perception::is_active(std::uint32_t entity) const {
  return entity < state_->places.size() && state_->places[entity] != nowhere;
}

std::span<const Unrealism> Perception::criticality() const {
  return state_->criticality;
}

bool Perception::has_faded(std::size_t place) const {
  assert(place < state_->active.size());
  return std::ranges::all_of(state_->minds, [&](const Mind& mind) {
    const Watched& one = mind.watched[place];
    return one.now.observability + one.now.interest + one.now.anticipation + one.now.prospect + one.now.liveliness ==
               0 &&
           std::max({one.glance, one.focus, one.memory}) < state_->settings.faded_below;
  });
}

Regard Perception::regard(std::size_t place, std::uint32_t viewer) const {
  assert(place < state_->active.size() && viewer < state_->minds.size());
  const Watched& one = state_->minds[viewer].watched[place];
  return {one.now.observability, one.attention, one.memory, one.duration, state_->return_factor(one.absence)};
}

bool Perception::validate() const {
  const State& own = *state_;
  for (std::size_t place = 0; place < own.active.size(); ++place) {
    if (own.places[own.active[place]] != place) return false;
  }
  const auto has_everyone = [&own](const Mind& mind) {
    return mind.watched.size() == own.active.size() && mind.dormant.size() == own.places.size();
  };
  return std::ssize(own.active) + std::ranges::count(own.places, nowhere) == std::ssize(own.places) &&
         own.criticality.size() == own.active.size() && std::ranges::all_of(own.minds, has_everyone);
}

}  // namespace lodbench::lod

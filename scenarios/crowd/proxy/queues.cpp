#include "scenarios/crowd/proxy/queues.hpp"

#include <algorithm>
#include <cassert>

namespace lodbench::crowd {
namespace {

/// A queue's means are over those who wait in it, and this many more.
constexpr float remembered_agents = 16;
/// A neck can be ahead of its flow by this many agents, as walkers pass in bunches and are noticed late.
constexpr float bunch_agents = 4;

}  // namespace

Queues::Queues(const Atlas& atlas) : atlas_(atlas) {
  queues_.reserve(atlas.necks.all().size());
  for (const Neck& neck : atlas.necks.all()) {
    const NeckLaw law = atlas.laws.at(neck);
    queues_.push_back({.law = law, .gap_s = law.straight_s});
  }
}

const Forecourt& Queues::forecourt_of(const Crossing& crossing) const {
  return atlas_.necks[crossing.neck].forecourts[crossing.is_from_left ? 1 : 0];
}

Ticket Queues::next_ticket(const Crossing& crossing, double now_s) const {
  const Queue& queue = queues_[crossing.neck];
  const float share = std::max(crossing.is_from_left ? queue.left_share : 1 - queue.left_share, 0.01F);
  return {crossing, std::max(queue.booked_until_s, now_s), queue.gap_s,
          share / (queue.gap_s * atlas_.laws.queue_density)};
}

float Queues::tail_m(const Crossing& crossing, double now_s) const {
  return queues_[crossing.neck].booked_until_s > now_s ? depth_m(next_ticket(crossing, now_s), now_s) : 0;
}

Ticket Queues::join(const Crossing& crossing, double now_s) {
  Queue& queue = queues_[crossing.neck];
  const float waiting = static_cast<float>(std::max(queue.booked_until_s - now_s, 0.0)) / queue.gap_s;
  queue.joined = std::min(queue.joined + 1, waiting + remembered_agents);
  queue.left_share += ((crossing.is_from_left ? 1.0F : 0.0F) - queue.left_share) / queue.joined;
  queue.turn += (crossing.turn - queue.turn) / queue.joined;
  queue.gap_s = queue.law.gap_s(std::abs(queue.turn), 4 * queue.left_share * (1 - queue.left_share));
  const Ticket ticket = next_ticket(crossing, now_s);
  queue.booked_until_s = ticket.due_s + ticket.gap_s;
  if (waiting > 0) longest_m_ = std::max(longest_m_, tail_m(crossing, now_s));
  return ticket;
}

double Queues::pass_in_turn(Ticket& ticket, double now_s) {
  assert(!ticket.is_used);
  ticket.is_used = true;
  double& busy_until_s = queues_[ticket.crossing.neck].busy_until_s;
  const double turn_s = std::max({now_s, ticket.due_s, busy_until_s - bunch_agents * ticket.gap_s});
  busy_until_s = std::max(busy_until_s, now_s) + ticket.gap_s;
  return turn_s;
}

void Queues::pass_at_once(Ticket& ticket, double now_s) {
  assert(!ticket.is_used);
  ticket.is_used = true;
  // Walkers who beat the law leave no debt for those who come after them.
  double& busy_until_s = queues_[ticket.crossing.neck].busy_until_s;
  if (busy_until_s < now_s + 2 * bunch_agents * ticket.gap_s)
    busy_until_s = std::max(busy_until_s, now_s) + ticket.gap_s;
}

float Queues::depth_m(const Ticket& ticket, double time_s) const {
  return forecourt_of(ticket.crossing)
      .depth_m(static_cast<float>(std::max(ticket.due_s - time_s, 0.0)) * ticket.freed_m2_per_s);
}

double Queues::time_s(const Ticket& ticket, float depth_m) const {
  return ticket.due_s - forecourt_of(ticket.crossing).area_m2(depth_m) / ticket.freed_m2_per_s;
}

}  // namespace lodbench::crowd

// The queues at the necks, in one run. A neck lets agents pass one after another, at the flow that the laws give it.
// An agent that reaches a queue's tail takes a ticket. That tells it when it is due, and so where it stands meanwhile.
#pragma once

#include "scenarios/crowd/proxy/atlas.hpp"

namespace lodbench::crowd {

struct Ticket {
  Crossing crossing;
  double due_s = 0;
  /// The neck's time that its holder takes up.
  float gap_s = 0;
  /// The floor that comes free in a second, on its holder's side of the neck.
  float freed_m2_per_s = 0;
  bool is_used = false;
};

class Queues {
 public:
  /// `atlas` must outlive this.
  explicit Queues(const Atlas& atlas);

  /// No queue has ever reached farther from its neck.
  [[nodiscard]] float longest_m() const { return longest_m_; }
  /// How far the queue now reaches from the neck, on the side from which the crossing comes.
  [[nodiscard]] float tail_m(const Crossing& crossing, double now_s) const;
  /// From one agent to the next, of late.
  [[nodiscard]] float gap_s(const Crossing& crossing) const { return queues_[crossing.neck].gap_s; }
  Ticket join(const Crossing& crossing, double now_s);
  /// Uses the ticket of one who has come to the neck, and returns when it can go on. That is after it was due if
  /// walkers of the full model, who heed no tickets, have taken its turn.
  double pass_in_turn(Ticket& ticket, double now_s);
  /// Uses the ticket of such a walker, who has just passed.
  void pass_at_once(Ticket& ticket, double now_s);

  /// How far from the neck the ticket's holder has to be at this time, and until when it has to be that far.
  [[nodiscard]] float depth_m(const Ticket& ticket, double time_s) const;
  [[nodiscard]] double time_s(const Ticket& ticket, float depth_m) const;

 private:
  struct Queue {
    NeckLaw law;
    /// When all who have joined are due to have passed, and until when those who have passed take it up.
    double booked_until_s = 0;
    double busy_until_s = 0;
    /// Means over those who have joined lately.
    float left_share = 0;
    float turn = 0;
    float joined = 0;
    float gap_s = 0;
  };

  [[nodiscard]] const Forecourt& forecourt_of(const Crossing& crossing) const;
  [[nodiscard]] Ticket next_ticket(const Crossing& crossing, double now_s) const;

  const Atlas& atlas_;
  std::vector<Queue> queues_;
  float longest_m_ = 0;
};

}  // namespace lodbench::crowd

// linear_program.cpp in 2D, with a program in each lane. A lane that has no use for an operation sits it out.

HWY_BEFORE_NAMESPACE();
namespace lodbench::lod::HWY_NAMESPACE {

/// An agent with more walls decides alone.
inline constexpr std::uint32_t most_walls = 16;

struct Planes {
  Pair normal;
  Floats offset;

  [[nodiscard]] HWY_INLINE Floats violation(Pair velocity) const { return offset - dot(normal, velocity); }
};

/// A constraint that every velocity meets pads the lanes that have fewer than the others.
HWY_INLINE Planes or_nothing(Mask is_real, const Planes& planes) {
  return {pick(is_real, planes.normal, {all(0), all(0)}), pick(is_real, planes.offset, all(-1))};
}

/// The hard constraints end at row `most_walls`, where the others begin.
struct Programs {
  struct Row {
    Stored<float> x;
    Stored<float> y;
    Stored<float> offset;

    [[nodiscard]] HWY_INLINE Planes planes() const { return {{load(x.data()), load(y.data())}, load(offset.data())}; }
    HWY_INLINE void set(const Planes& planes) {
      store(planes.normal.x, x.data());
      store(planes.normal.y, y.data());
      store(planes.offset, offset.data());
    }
    HWY_INLINE void clear() { set({{all(0), all(0)}, all(-1)}); }
    HWY_INLINE void set_lane(std::uint32_t lane, const HalfPlane& plane) {
      x[lane] = plane.normal.x;
      y[lane] = plane.normal.y;
      offset[lane] = plane.offset;
    }
    [[nodiscard]] HWY_INLINE HalfPlane lane(std::uint32_t lane) const { return {{x[lane], y[lane]}, offset[lane]}; }
  };

  std::uint32_t first = most_walls;
  std::uint32_t last = most_walls;
  std::array<Row, most_walls + most_neighbors> rows;

  HWY_INLINE void clear() { first = last = most_walls; }
  /// Adds rows that constrain nothing, until these are among them.
  HWY_INLINE void cover(std::uint32_t new_first, std::uint32_t new_last) {
    while (first > new_first) rows[--first].clear();
    while (last < new_last) rows[last++].clear();
  }
};

struct Solution {
  Pair velocity;
  Mask has_failed;
  /// In a lane that has failed, the row that could not be met.
  Ints failed_row;
};

template <bool IsDirection>
HWY_INLINE Solution solve(const Programs& programs, Mask active, Pair aim, Floats max_speed) {
  const Floats limit_sq = max_speed * max_speed;
  Solution solution{max_speed * aim, mask_of(0), all_ints(0)};
  if constexpr (!IsDirection) {
    const Floats speed_sq = dot(aim, aim);
    solution.velocity = pick(speed_sq > limit_sq, (max_speed / hn::Sqrt(speed_sq)) * aim, aim);
  }
  for (std::uint32_t row = programs.first; row < programs.last; ++row) {
    const Planes current = programs.rows[row].planes();
    const Mask is_violated = hn::And(active, current.violation(solution.velocity) > all(speed_tolerance));
    if (none(is_violated)) continue;

    const Pair base = current.offset * current.normal;
    const Pair direction = left_of(current.normal);
    const Floats room_sq = limit_sq - current.offset * current.offset;
    Floats high = hn::Sqrt(hn::Max(room_sq, all(0)));
    Floats low = hn::Neg(high);
    Floats parallel_lack = all(0);
    for (std::uint32_t earlier = programs.first; earlier < row; ++earlier) {
      const Planes other = programs.rows[earlier].planes();
      const Floats slope = dot(other.normal, direction);
      const Floats lack = other.violation(base);
      const Floats crossing = lack / slope;
      low = pick(slope > all(parallel_tolerance), hn::Max(low, crossing), low);
      high = pick(slope < all(-parallel_tolerance), hn::Min(high, crossing), high);
      parallel_lack = pick(hn::Abs(slope) <= all(parallel_tolerance), hn::Max(parallel_lack, lack), parallel_lack);
    }
    const Mask fails =
        hn::And(is_violated, hn::Or(hn::Or(room_sq<all(0), low> high), parallel_lack > all(speed_tolerance)));
    const Floats wanted = dot(aim, direction);
    const Floats along = IsDirection ? pick(wanted > all(0), high, low) : hn::Min(hn::Max(wanted, low), high);
    solution.velocity = pick(hn::AndNot(fails, is_violated), base + along * direction, solution.velocity);
    solution.has_failed = hn::Or(solution.has_failed, fails);
    solution.failed_row = pick(fails, all_ints(row), solution.failed_row);
    active = hn::AndNot(fails, active);
  }
  return solution;
}

/// The programs that have no solution, gathered from many groups until they fill the lanes.
class Fallbacks {
 public:
  void add(const Step& step, Slot slot, const Programs& from, std::uint32_t lane, std::uint32_t failed_row) {
    programs_.cover(from.first, from.last);
    for (std::uint32_t row = from.first; row < from.last; ++row)
      programs_.rows[row].set_lane(count_, from.rows[row].lane(lane));
    const Float2 velocity = failed_row < most_walls ? Float2{} : step.decisions[slot].velocity;
    slots_[count_] = slot;
    failed_rows_[count_] = failed_row;
    x_[count_] = velocity.x;
    y_[count_] = velocity.y;
    max_speeds_[count_] = step.agents.limits[slot].max_speed;
    if (++count_ == lanes) finish(step);
  }

  void finish(const Step& step) {
    if (count_ == 0) return;
    const Pair velocity = least_violating();
    store(velocity.x, x_.data());
    store(velocity.y, y_.data());
    for (std::uint32_t lane = 0; lane < count_; ++lane) step.decisions[slots_[lane]].velocity = {x_[lane], y_[lane]};
    count_ = 0;
    programs_.clear();
  }

 private:
  [[nodiscard]] Pair least_violating() const {
    Programs relative;
    relative.first = programs_.first;
    for (std::uint32_t row = programs_.first; row < most_walls; ++row) relative.rows[row] = programs_.rows[row];
    Pair velocity{load(x_.data()), load(y_.data())};
    Floats worst = all(0);
    for (std::uint32_t row = most_walls; row < programs_.last; ++row) {
      const Planes current = programs_.rows[row].planes();
      const Mask has_begun =
          hn::And(hn::FirstN(FloatTag(), count_), as_mask(load(failed_rows_.data()) < all_ints(row + 1)));
      const Mask is_worst = hn::And(has_begun, current.violation(velocity) > worst + all(speed_tolerance));
      if (none(is_worst)) continue;

      for (relative.last = most_walls; relative.last < row; ++relative.last) {
        const Planes other = programs_.rows[relative.last].planes();
        const Pair normal = other.normal - current.normal;
        const Floats length_sq = dot(normal, normal);
        const Floats scale = all(1) / hn::Sqrt(length_sq);
        relative.rows[relative.last].set(or_nothing(length_sq > all(parallel_tolerance * parallel_tolerance),
                                                    {scale * normal, scale * (other.offset - current.offset)}));
      }
      const Solution relieved = solve<true>(relative, is_worst, current.normal, load(max_speeds_.data()));
      velocity = pick(hn::AndNot(relieved.has_failed, is_worst), relieved.velocity, velocity);
      worst = pick(is_worst, current.violation(velocity), worst);
    }
    return velocity;
  }

  std::uint32_t count_ = 0;
  Programs programs_;
  Stored<Slot> slots_{};
  Stored<std::uint32_t> failed_rows_{};
  Stored<float> x_{};
  Stored<float> y_{};
  Stored<float> max_speeds_{};
};

}  // namespace lodbench::lod::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

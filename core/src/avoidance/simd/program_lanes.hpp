// linear_program.cpp, with a program in each lane. A lane that has no use for an operation sits it out.

HWY_BEFORE_NAMESPACE();
namespace lodbench::lod::HWY_NAMESPACE {

/// An agent with more walls decides alone.
inline constexpr std::uint32_t most_walls = 16;

/// `Vector` is Pair or Triple, here and below.
template <typename Vector>
struct Planes {
  Vector normal;
  Floats offset;

  [[nodiscard]] HWY_INLINE Floats violation(Vector velocity) const { return offset - dot(normal, velocity); }
};

/// A constraint that every velocity meets pads the lanes that have fewer than the others.
template <typename Vector>
HWY_INLINE Planes<Vector> or_nothing(Mask is_real, const Planes<Vector>& planes) {
  return {pick(is_real, planes.normal, StoredVectors<Vector>::zero()), pick(is_real, planes.offset, all(-1))};
}

/// The hard constraints end at row `most_walls`, where the others begin.
template <typename Vector>
struct Programs {
  struct Row {
    StoredVectors<Vector> normal;
    Stored<float> offset;

    [[nodiscard]] HWY_INLINE Planes<Vector> planes() const { return {normal.get(), load(offset.data())}; }
    HWY_INLINE void set(const Planes<Vector>& planes) {
      normal.set(planes.normal);
      store(planes.offset, offset.data());
    }
    HWY_INLINE void clear() { set({StoredVectors<Vector>::zero(), all(-1)}); }
    HWY_INLINE void copy_lane(std::uint32_t lane, const Row& from, std::uint32_t from_lane) {
      normal.set_lane(lane, from.normal.lane(from_lane));
      offset[lane] = from.offset[from_lane];
    }
  };

  std::uint32_t first = most_walls;
  std::uint32_t last = most_walls;
  std::array<Row, most_walls + most_neighbors> rows;

  HWY_INLINE void clear() { first = last = most_walls; }
  /// Adds rows that constrain nothing, until these are among them.
  HWY_INLINE void cover(std::uint32_t new_first, std::uint32_t new_last) {
    assert(new_last <= rows.size());
    while (first > new_first) rows[--first].clear();
    while (last < new_last) rows[last++].clear();
  }
};

/// The best velocity on a line or a plane. It means nothing in the lanes that fail.
template <typename Vector>
struct Attempt {
  Vector velocity;
  Mask fails;
};

/// Among the velocities that meet the rows before `end`.
template <bool IsDirection, typename Vector>
HWY_INLINE Attempt<Vector> best_on_lines(Vector base, Vector direction, Floats room_sq,
                                         const Programs<Vector>& programs, std::uint32_t end, Vector aim) {
  Floats high = hn::Sqrt(hn::Max(room_sq, all(0)));
  Floats low = hn::Neg(high);
  Floats parallel_lack = all(0);
  for (std::uint32_t earlier = programs.first; earlier < end; ++earlier) {
    const Planes<Vector> other = programs.rows[earlier].planes();
    const Floats slope = dot(other.normal, direction);
    const Floats lack = other.violation(base);
    const Floats crossing = lack / slope;
    low = pick(slope > all(parallel_tolerance), hn::Max(low, crossing), low);
    high = pick(slope < all(-parallel_tolerance), hn::Min(high, crossing), high);
    parallel_lack = pick(hn::Abs(slope) <= all(parallel_tolerance), hn::Max(parallel_lack, lack), parallel_lack);
  }
  const Floats wanted = dot(aim, direction);
  const Floats along = IsDirection ? pick(wanted > all(0), high, low) : hn::Min(hn::Max(wanted, low), high);
  return {base + along * direction, hn::Or(hn::Or(all(0) > room_sq, low > high), parallel_lack > all(speed_tolerance))};
}

template <bool IsDirection>
HWY_INLINE Attempt<Pair> best_on_boundaries(const Programs<Pair>& programs, std::uint32_t row, Mask /*active*/,
                                            Pair aim, Floats limit_sq) {
  const auto [normal, offset] = programs.rows[row].planes();
  return best_on_lines<IsDirection>(offset * normal, left_of(normal), limit_sq - offset * offset, programs, row, aim);
}

template <bool IsDirection>
HWY_INLINE Attempt<Triple> best_on_boundaries(const Programs<Triple>& programs, std::uint32_t row, Mask active,
                                              Triple aim, Floats limit_sq) {
  const auto [normal, offset] = programs.rows[row].planes();
  const Floats room_sq = limit_sq - offset * offset;
  const Triple center = offset * normal;
  const Triple along = aim - dot(aim, normal) * normal;
  const Floats along_sq = dot(along, along);
  const Mask reaches_rim = along_sq > (IsDirection ? all(parallel_tolerance * parallel_tolerance) : room_sq);
  Attempt<Triple> best{center + pick(reaches_rim, hn::Sqrt(room_sq / along_sq), all(1)) * along, room_sq < all(0)};

  for (std::uint32_t earlier = programs.first; earlier < row; ++earlier) {
    const Planes<Triple> other = programs.rows[earlier].planes();
    const Mask is_violated =
        hn::And(hn::AndNot(best.fails, active), other.violation(best.velocity) > all(speed_tolerance));
    if (none(is_violated)) continue;
    const Triple crease = cross(normal, other.normal);
    const Floats sine = hn::Sqrt(dot(crease, crease));
    const Triple direction = (all(1) / sine) * crease;
    const Floats distance = other.violation(center) / sine;
    const Attempt<Triple> on_crease = best_on_lines<IsDirection>(
        center + distance * cross(direction, normal), direction, room_sq - distance * distance, programs, earlier, aim);
    best.velocity = pick(is_violated, on_crease.velocity, best.velocity);
    best.fails = hn::Or(best.fails, hn::And(is_violated, hn::Or(sine <= all(parallel_tolerance), on_crease.fails)));
  }
  return best;
}

template <typename Vector>
struct Solution {
  Vector velocity;
  Mask has_failed;
  /// In a lane that has failed, the row that could not be met.
  Ints failed_row;
};

template <bool IsDirection, typename Vector>
HWY_INLINE Solution<Vector> solve(const Programs<Vector>& programs, Mask active, Vector aim, Floats max_speed) {
  const Floats limit_sq = max_speed * max_speed;
  Solution<Vector> solution{max_speed * aim, mask_of(0), all_ints(0)};
  if constexpr (!IsDirection) {
    const Floats speed_sq = dot(aim, aim);
    solution.velocity = pick(speed_sq > limit_sq, (max_speed / hn::Sqrt(speed_sq)) * aim, aim);
  }
  for (std::uint32_t row = programs.first; row < programs.last; ++row) {
    const Floats violation = programs.rows[row].planes().violation(solution.velocity);
    const Mask is_violated = hn::And(active, violation > all(speed_tolerance));
    if (none(is_violated)) continue;

    const Attempt<Vector> best = best_on_boundaries<IsDirection>(programs, row, is_violated, aim, limit_sq);
    const Mask fails = hn::And(is_violated, best.fails);
    solution.velocity = pick(hn::AndNot(fails, is_violated), best.velocity, solution.velocity);
    solution.has_failed = hn::Or(solution.has_failed, fails);
    solution.failed_row = pick(fails, all_ints(row), solution.failed_row);
    active = hn::AndNot(fails, active);
  }
  return solution;
}

HWY_INLINE void set_decided_velocity(const Step& step, Slot slot, Float2 velocity) {
  step.decisions[slot].velocity = velocity;
}

HWY_INLINE void set_decided_velocity(const Step& step, Slot slot, Float3 velocity) {
  step.decisions[slot].velocity = velocity.xy();
  step.climbs[slot] = velocity.z;
}

/// The programs that have no solution, gathered from many groups until they fill the lanes.
template <typename Vector>
class Fallbacks {
 public:
  using Plain = typename StoredVectors<Vector>::Plain;

  /// `velocity` is the best that meets the rows before `failed_row`.
  void add(const Step& step, Slot slot, const Programs<Vector>& from, std::uint32_t lane, std::uint32_t failed_row,
           Plain velocity) {
    assert(count_ < lanes && from.first <= failed_row && failed_row < from.last);
    programs_.cover(from.first, from.last);
    for (std::uint32_t row = from.first; row < from.last; ++row)
      programs_.rows[row].copy_lane(count_, from.rows[row], lane);
    slots_[count_] = slot;
    failed_rows_[count_] = failed_row;
    velocities_.set_lane(count_, failed_row < most_walls ? Plain{} : velocity);
    max_speeds_[count_] = step.agents.limits[slot].max_speed;
    if (++count_ == lanes) finish(step);
  }

  void finish(const Step& step) {
    if (count_ == 0) return;
    velocities_.set(least_violating());
    for (std::uint32_t lane = 0; lane < count_; ++lane)
      set_decided_velocity(step, slots_[lane], velocities_.lane(lane));
    count_ = 0;
    programs_.clear();
  }

 private:
  [[nodiscard]] Vector least_violating() const {
    Programs<Vector> relative;
    relative.first = programs_.first;
    for (std::uint32_t row = programs_.first; row < most_walls; ++row) relative.rows[row] = programs_.rows[row];
    Vector velocity = velocities_.get();
    Floats worst = all(0);
    for (std::uint32_t row = most_walls; row < programs_.last; ++row) {
      const Planes<Vector> current = programs_.rows[row].planes();
      const Mask has_begun =
          hn::And(hn::FirstN(FloatTag(), count_), as_mask(load(failed_rows_.data()) < all_ints(row + 1)));
      const Mask is_worst = hn::And(has_begun, current.violation(velocity) > worst + all(speed_tolerance));
      if (none(is_worst)) continue;

      for (relative.last = most_walls; relative.last < row; ++relative.last) {
        const Planes<Vector> other = programs_.rows[relative.last].planes();
        const Vector normal = other.normal - current.normal;
        const Floats length_sq = dot(normal, normal);
        const Floats scale = all(1) / hn::Sqrt(length_sq);
        relative.rows[relative.last].set(or_nothing<Vector>(length_sq > all(parallel_tolerance * parallel_tolerance),
                                                            {scale * normal, scale * (other.offset - current.offset)}));
      }
      const Solution<Vector> relieved = solve<true>(relative, is_worst, current.normal, load(max_speeds_.data()));
      velocity = pick(hn::AndNot(relieved.has_failed, is_worst), relieved.velocity, velocity);
      worst = pick(is_worst, current.violation(velocity), worst);
    }
    return velocity;
  }

  std::uint32_t count_ = 0;
  Programs<Vector> programs_;
  Stored<Slot> slots_{};
  Stored<std::uint32_t> failed_rows_{};
  StoredVectors<Vector> velocities_{};
  Stored<float> max_speeds_{};
};

}  // namespace lodbench::lod::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

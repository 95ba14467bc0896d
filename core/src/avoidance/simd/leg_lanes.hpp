// A LegSieve with a lane for each leg. Each cone covers an interval of each leg. From the leg's point nearest the
// preferred velocity, the sieve slides both ways until no interval covers it. It works in single precision, so every
// cone is shrunk, and the speed limit widened, by a margin that is far above the rounding.

HWY_BEFORE_NAMESPACE();
namespace lodbench::lod::HWY_NAMESPACE {

class LegsInLanes final : public LegSieve {
 public:
  bool take(std::span<const Cone> cones, Float2 preferred, float max_speed) override {
    if (cones.size() > most_cones) return false;
    const float own_size = size_of(preferred) + max_speed;
    std::array<NarrowCone, most_cones> narrow;
    float sizes = own_size;
    for (std::size_t i = 0; i < cones.size(); ++i) {
      narrow[i] = {narrowed(cones[i].apex), {narrowed(cones[i].legs[0]), narrowed(cones[i].legs[1])}};
      sizes += size_of(narrow[i].apex);
    }
    if (!(sizes < largest_size) || own_size < least_size) return false;

    for (std::size_t first = 0; first < 2 * cones.size(); first += lanes)
      blocks_[first / lanes].fill({narrow.data(), cones.size()}, first, preferred, max_speed);
    return true;
  }

  [[nodiscard]] float bound_legs(std::size_t cones, std::span<float, 2 * most_cones> bounds) const override {
    assert(cones <= most_cones);
    Floats lowest = all(no_velocity);
    for (std::size_t first = 0; first < 2 * cones; first += lanes) {
      const Floats found = blocks_[first / lanes].bounds(hn::FirstN(FloatTag(), 2 * cones - first), cones);
      store(found, &bounds[first]);
      lowest = hn::Min(lowest, found);
    }
    return hn::GetLane(hn::MinOfLanes(FloatTag(), lowest));
  }

 private:
  /// Of the speeds that go into a value. Rounding comes to less than a tenth of this.
  static constexpr float margin_share = 1e-5F;
  /// In m/s. Outside these, squares could overflow, or the tolerance of the exact search exceed the margin.
  static constexpr float least_size = 1e-2F;
  static constexpr float largest_size = 1e15F;

  struct NarrowCone {
    Float2 apex;
    std::array<Float2, 2> legs;
  };

  static Float2 narrowed(Vec2 vector) { return {static_cast<float>(vector.x), static_cast<float>(vector.y)}; }
  static float size_of(Float2 vector) { return std::abs(vector.x) + std::abs(vector.y); }

  /// As many legs as there are lanes. A place on a leg is its distance from the apex.
  class Block {
   public:
    HWY_INLINE void fill(std::span<const NarrowCone> cones, std::size_t first_leg, Float2 preferred, float max_speed) {
      const Quad rays = load_rays(cones, first_leg);
      const Pair apex{rays.a, rays.b};
      const Pair direction{rays.c, rays.d};
      const Floats margin =
          all(margin_share) * (hn::Abs(apex.x) + hn::Abs(apex.y) + all(size_of(preferred) + max_speed));
      const Floats limit = all(max_speed) + margin;
      const Floats room_sq = limit * limit - cross(apex, direction) * cross(apex, direction);
      const Floats room = hn::Sqrt(hn::Max(room_sq, all(0)));
      within_limit_.set({hn::Max(hn::Neg(room) - dot(apex, direction), all(0)),
                         pick(room_sq < all(0), all(-1), room - dot(apex, direction))});
      to_preferred_.set({dot(all(preferred) - apex, direction), cross(all(preferred) - apex, direction)});
      store(margin, margin_.data());

      for (std::size_t i = 0; i < cones.size(); ++i) {
        const Pair from_apex = apex - all(cones[i].apex);
        const Floats depth = margin + all(margin_share * size_of(cones[i].apex));
        const Pair right = all(cones[i].legs[0]);
        const Pair left = all(cones[i].legs[1]);
        Interval inside{all(-no_velocity), all(no_velocity)};
        inside.clip(depth - cross(right, from_apex), cross(right, direction));
        inside.clip(depth - cross(from_apex, left), cross(direction, left));
        covered_[i].set({inside.low, inside.high});
      }
    }

    [[nodiscard]] HWY_INLINE Floats bounds(Mask is_real, std::size_t cones) const {
      const auto [nearest, farthest] = within_limit_.get();
      const auto [foot, aside] = to_preferred_.get();
      const Floats start = pick(is_real, hn::Min(hn::Max(foot, nearest), farthest), all(-1));
      Floats ahead = start;
      Floats behind = start;
      // A lane without a leg is out at once, both ways.
      const Mask has_room = hn::And(is_real, nearest <= farthest);
      const Floats first = pick(has_room, nearest, all(no_velocity));
      const Floats last = pick(has_room, farthest, all(-no_velocity));
      for (bool has_moved = true; has_moved;) {
        const Pair before{ahead, behind};
        for (const StoredVectors<Pair>& covered : std::span(covered_).first(cones)) {
          const auto [low, high] = covered.get();
          ahead = hn::Max(ahead, pick(low < ahead, high, start));
          behind = hn::Min(behind, pick(behind < high, low, start));
        }
        // Clang 19 never finishes compiling this for AVX-512 if masks are combined here instead.
        const Floats moved =
            hn::Max(pick(ahead <= last, ahead - before.x, all(0)), pick(first <= behind, before.y - behind, all(0)));
        has_moved = !none(moved > all(0));
      }
      const Floats along = hn::Min(pick(ahead <= last, hn::Abs(ahead - foot), all(no_velocity)),
                                   pick(first <= behind, hn::Abs(behind - foot), all(no_velocity)));
      return pick(along < all(no_velocity), hn::Sqrt(along * along + aside * aside) - load(margin_.data()),
                  all(no_velocity));
    }

   private:
    /// Open at both ends, and empty if they are the wrong way round.
    struct Interval {
      Floats low;
      Floats high;

      /// Keeps the places t with `slope t > lack`.
      HWY_INLINE void clip(Floats lack, Floats slope) {
        const Floats reach = lack / hn::Max(hn::Abs(slope), all(1e-20F));
        const Mask rises = slope > all(0);
        low = pick(rises, hn::Max(low, reach), low);
        high = pick(rises, high, hn::Min(high, hn::Neg(reach)));
      }
    };

    /// The apex and the direction of each leg. Spare lanes repeat the last.
    HWY_INLINE static Quad load_rays(std::span<const NarrowCone> cones, std::size_t first_leg) {
      Stored<std::array<Float2, 2>> rays;
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        const NarrowCone& cone = cones[std::min((first_leg + lane) / 2, cones.size() - 1)];
        rays[lane] = {cone.apex, cone.legs[(first_leg + lane) % 2]};
      }
      return load_quads([&rays](std::uint32_t lane) { return &rays[lane]; });
    }

    /// The first and the last place within the speed limit.
    StoredVectors<Pair> within_limit_;
    /// The place on the leg's line that is nearest the preferred velocity, and how far from it.
    StoredVectors<Pair> to_preferred_;
    Stored<float> margin_;
    /// By cone, the ends of its Interval.
    std::array<StoredVectors<Pair>, most_cones> covered_;
  };

  std::array<Block, 2 * most_cones / lanes> blocks_;
};

}  // namespace lodbench::lod::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

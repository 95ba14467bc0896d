// InterestQuery::accepts in lanes, operation by operation. Like lanes.hpp, this is included once for each SIMD target.

HWY_BEFORE_NAMESPACE();
namespace lodbench::lod::HWY_NAMESPACE {
inline namespace LODBENCH_LANES_NAMESPACE {

/// A query, and the objects that it has accepted so far.
class Acceptor {
 public:
  static constexpr std::uint32_t width = LODBENCH_MOST_LANES;

  Acceptor(const InterestQuery& query, std::vector<std::uint32_t>& found) : query_(query), found_(found) {}

  /// The least squared radius at the boxes' nearest points. With the corners swapped, it is that at their farthest.
  [[nodiscard]] HWY_INLINE Floats needed_sq(const PointsOf<width>& low, const PointsOf<width>& high,
                                            std::uint32_t first) const {
    const auto gap = [](const float* lows, const float* highs, float from, float to)
                         HWY_ATTR { return hn::Max(hn::Max(load(lows) - all(to), all(from) - load(highs)), all(0)); };
    const Floats x = gap(&low.x[first], &high.x[first], query_.low.x, query_.high.x);
    const Floats y = gap(&low.y[first], &high.y[first], query_.low.y, query_.high.y);
    const Floats z = gap(&low.z[first], &high.z[first], query_.low.z, query_.high.z);
    return all(query_.least_ratio_sq) * (x * x + y * y + z * z);
  }

  /// `objects_of(first)` gives the numbers of the objects from that lane on.
  template <typename ObjectsOf>
  HWY_INLINE void test(const BallPack<width>& balls, const ObjectsOf& objects_of) {
    std::uint32_t count = count_;
    for (std::uint32_t first = 0; first < width; first += lanes) {
      const Mask is_accepted = needed_sq(balls.centers, balls.centers, first) <= load(&balls.radii_sq[first]);
      store(bits_of(compress(floats_of(objects_of(first)), is_accepted)), &kept_[count]);
      count += static_cast<std::uint32_t>(hn::CountTrue(FloatTag(), is_accepted));
    }
    count_ = count;
    if (count > kept_.size() - width) flush();
  }

  /// Accepts whole packs of objects untested.
  HWY_INLINE void keep(const std::uint32_t* objects, std::size_t count) {
    if (count > width) {
      found_.insert(found_.end(), objects, objects + count);
      return;
    }
    for (std::uint32_t first = 0; first < width; first += lanes) store(load(objects + first), &kept_[count_ + first]);
    count_ += width;
    if (count_ > kept_.size() - width) flush();
  }

  void flush() {
    found_.insert(found_.end(), kept_.begin(), kept_.begin() + count_);
    count_ = 0;
  }

 private:
  const InterestQuery query_;
  std::vector<std::uint32_t>& found_;
  std::uint32_t count_ = 0;
  std::array<std::uint32_t, 1024> kept_;
};

}  // namespace LODBENCH_LANES_NAMESPACE
}  // namespace lodbench::lod::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

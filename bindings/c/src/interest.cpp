#include "bindings/c/src/arguments.hpp"
#include "lodbench/standing_interest.hpp"

namespace lodbench::c_api {
namespace {

constexpr std::uint32_t most_queriers = 65536;

struct Holder : Object {
  static constexpr const char* name = "an index or a standing interest";

  virtual void set(std::uint32_t object, const lod::Ball& ball) = 0;
  virtual void remove(std::uint32_t object) = 0;

  /// Scratch space for lists.
  std::vector<std::uint32_t> found;
};

struct Index final : Holder {
  static constexpr const char* name = "an index";

  void set(std::uint32_t object, const lod::Ball& ball) override { index->set(object, ball); }
  void remove(std::uint32_t object) override { index->remove(object); }

  std::unique_ptr<lod::InterestIndex> index = lod::make_size_class_index();
};

struct Interest final : Holder {
  static constexpr const char* name = "a standing interest";

  explicit Interest(float hysteresis) : standing({.hysteresis = hysteresis}) {}

  void set(std::uint32_t object, const lod::Ball& ball) override { standing.set(object, ball); }
  void remove(std::uint32_t object) override { standing.remove(object); }

  [[nodiscard]] std::uint32_t known(std::uint32_t querier) const {
    if (querier >= most_queriers || !has_query[querier])
      refuse(LOD_UNKNOWN_ID, "querier", "is " + std::to_string(querier) + ", which has no query");
    return querier;
  }

  lod::StandingInterest standing;
  std::vector<bool> has_query = std::vector<bool>(most_queriers);
};

lod::InterestQuery read_query(const lod_vec3* eye, double min_solid_angle_sr) {
  return lod::InterestQuery::at(checked_vector("eye", required("eye", eye)),
                                within("min_solid_angle_sr", min_solid_angle_sr, 0, static_cast<double>(endless)));
}

}  // namespace
}  // namespace lodbench::c_api

using namespace lodbench;
using namespace lodbench::c_api;

lod_status lod_solid_angle_of_pixels(double pixels, double focal_length_px, double* solid_angle_sr) {
  return guarded(__func__, [&] {
    required("solid_angle_sr", solid_angle_sr) = lod::solid_angle_of_pixels_sr(
        within("pixels", pixels, 0, 1e9), within("focal_length_px", focal_length_px, 0.001, 1e9));
  });
}

lod_status lod_index_create(lod_handle* created) {
  return create(__func__, created, [] { return std::make_shared<Index>(); });
}

lod_status lod_interest_create(float hysteresis, lod_handle* created) {
  return create(__func__, created,
                [&] { return std::make_shared<Interest>(within("hysteresis", hysteresis, 0, 100)); });
}

lod_status lod_objects_set(lod_handle holder, const uint32_t* objects, const lod_ball* balls, uint32_t count) {
  return with<Holder>(__func__, holder, [&](Holder& own) {
    const std::span<const std::uint32_t> numbers = checked_numbers("objects", objects, count);
    const std::span<const lod_ball> all = array("balls", balls, count);
    for (std::size_t i = 0; i < count; ++i) {
      checked_vector({"balls", i, "center"}, all[i].center);
      within({"balls", i, "radius"}, all[i].radius, 0, LOD_MOST_METRES);
    }
    for (std::size_t i = 0; i < count; ++i) own.set(numbers[i], {from_c(all[i].center), all[i].radius});
  });
}

lod_status lod_objects_remove(lod_handle holder, const uint32_t* objects, uint32_t count) {
  return with<Holder>(__func__, holder, [&](Holder& own) {
    for (const std::uint32_t object : array("objects", objects, count)) own.remove(object);
  });
}

lod_status lod_index_find(lod_handle index, const lod_vec3* eye, double min_solid_angle_sr, uint32_t* items,
                          uint32_t capacity, uint32_t* count) {
  return with<Index>(__func__, index, [&](Index& own) {
    own.index->commit();
    own.found.clear();
    own.index->find(read_query(eye, min_solid_angle_sr), own.found);
    write_list(own.found, items, capacity, count);
  });
}

lod_status lod_interest_set_query(lod_handle interest, uint32_t querier, const lod_vec3* eye,
                                  double min_solid_angle_sr) {
  return with<Interest>(__func__, interest, [&](Interest& own) {
    own.standing.set_query(within("querier", querier, 0, most_queriers - 1), read_query(eye, min_solid_angle_sr));
    own.has_query[querier] = true;
  });
}

lod_status lod_interest_remove_query(lod_handle interest, uint32_t querier) {
  return with<Interest>(__func__, interest, [&](Interest& own) {
    own.standing.remove_query(own.known(querier));
    own.has_query[querier] = false;
  });
}

lod_status lod_interest_update(lod_handle interest) {
  return with<Interest>(__func__, interest, [](Interest& own) { own.standing.update(); });
}

lod_status lod_interest_list(lod_handle interest, uint32_t querier, uint32_t which, uint32_t* items, uint32_t capacity,
                             uint32_t* count) {
  return with<Interest>(__func__, interest, [&](Interest& own) {
    const lod::InterestChanges& changes = own.standing.changes(own.known(querier));
    if (within("which", which, LOD_RESULTS, LOD_REMOVALS) != LOD_RESULTS)
      return write_list(which == LOD_ADDITIONS ? changes.additions : changes.removals, items, capacity, count);
    own.found.clear();
    own.standing.append_results(querier, own.found);
    write_list(own.found, items, capacity, count);
  });
}

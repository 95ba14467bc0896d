#include "scenarios/interest/objects.hpp"

#include "core/support/random.hpp"
#include "scenarios/common/table_file.hpp"

namespace lodbench::interest {
namespace {

using lod::Float3;

constexpr std::uint32_t objects_a_cluster = 1000;
constexpr double largest_coordinate = 1e8;
constexpr double near_origin_m = 20'000;

Float3 scaled(Float3 shares, Float3 extent) {
  return {shares.x * extent.x, shares.y * extent.y, shares.z * extent.z};
}

}  // namespace

Float3 draw(Seed seed, std::uint32_t entity, Draw purpose, std::uint64_t counter) {
  const std::uint64_t bits = random_bits(seed, entity, static_cast<std::uint32_t>(purpose), counter);
  const auto part = [bits](unsigned shift) { return static_cast<float>(bits >> shift & 0x1fffffU) * 0x1p-21F; };
  return {part(0), part(21), part(42)};
}

Float3 ObjectPlan::place(Seed seed, std::uint32_t object, std::uint64_t life) const {
  const Float3 shares = draw(seed, object, Draw::place, 2 * life);
  if (!is_clustered) return scaled(shares, extent);
  // Towns of very different sizes, each densest in its middle, which together cover about a tenth of the ground.
  const std::uint32_t clusters = count / objects_a_cluster + 1;
  const float pick = draw(seed, object, Draw::size, life).y;
  const auto cluster = static_cast<std::uint32_t>(pick * pick * static_cast<float>(clusters));
  const float reach = 0.2F / std::sqrt(static_cast<float>(clusters));
  const Float3 middle = Float3{reach, reach, reach} + (1 - 2 * reach) * draw(seed, cluster, Draw::cluster, 0);
  return scaled(middle + reach * (shares - draw(seed, object, Draw::place, 2 * life + 1)), extent);
}

float ObjectPlan::radius(Seed seed, std::uint32_t object, std::uint64_t life) const {
  // Pareto with a shape of 2, from 0.5 m to 200 m.
  constexpr float cut_off = 1 - (0.5F / 200) * (0.5F / 200);
  return has_heavy_tail ? 0.5F / std::sqrt(1 - cut_off * draw(seed, object, Draw::size, life).x) : 1;
}

std::shared_ptr<const ObjectFile> read_objects(const std::string& path, Problems& problems) {
  const std::size_t earlier = problems.reports();
  const std::optional<TableFile> table = TableFile::read(
      path, {.required_columns = {"x", "y", "radius"}, .number_columns = {"x", "y", "z", "radius"}}, problems);
  if (!table) return {};
  const auto file = std::make_shared<ObjectFile>();
  file->balls.reserve(table->rows());
  for (std::size_t row = 0; row < table->rows(); ++row) {
    const auto coordinate = [&](const char* column, double& origin) {
      const double value =
          table->has(column) ? table->required_number(row, column, -largest_coordinate, largest_coordinate) : 0;
      if (row == 0 && std::abs(value) > near_origin_m) origin = 1000 * std::round(value / 1000);
      return static_cast<float>(value - origin);
    };
    file->balls.push_back(
        {{coordinate("x", file->origin[0]), coordinate("y", file->origin[1]), coordinate("z", file->origin[2])},
         static_cast<float>(table->required_number(row, "radius", 0, largest_coordinate))});
  }
  if (file->balls.empty()) problems.add({.file = path, .message = "it has no objects; give a row for each"});
  return problems.reports() == earlier ? file : nullptr;
}

}  // namespace lodbench::interest

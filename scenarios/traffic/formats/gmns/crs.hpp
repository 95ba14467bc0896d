// What the `crs` of a GMNS network says about the unit of its coordinates.
#pragma once

#include <cstdint>
#include <string_view>

namespace lodbench::traffic {

enum class CrsUnit : std::uint8_t {
  unknown,
  degrees,
  metres,
  feet,
  /// Web Mercator's, which are metres only at the equator.
  mercator_metres
};

/// `crs` is in lower case: an EPSG code such as "epsg:32619", a PROJ string, or a name such as "wgs 84 / utm zone 19n".
CrsUnit unit_of_crs(std::string_view crs);

}  // namespace lodbench::traffic

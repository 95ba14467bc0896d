#include "scenarios/traffic/formats/gmns/crs.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>

#include "core/support/text/numbers.hpp"

namespace lodbench::traffic {
namespace {

struct EpsgCodes {
  double first;
  double last;
  CrsUnit unit = CrsUnit::unknown;
};

/// The first range that holds a code decides. Nearly all projected systems of the EPSG register are in metres, so
/// these are the exceptions, as PROJ 9.1 lists them. In a range without a unit, metres and others are mixed.
constexpr auto epsg_exceptions = std::to_array<EpsgCodes>({
    {3857, 3857, CrsUnit::mercator_metres},
    {900913, 900913, CrsUnit::mercator_metres},
    {4258, 4258, CrsUnit::degrees},
    {4269, 4269, CrsUnit::degrees},
    {4326, 4326, CrsUnit::degrees},
    {2222, 2289, CrsUnit::feet},
    {2867, 2930, CrsUnit::feet},
    {3417, 3438, CrsUnit::feet},
    {3560, 3570, CrsUnit::feet},
    {3728, 3739, CrsUnit::feet},
    {3753, 3760, CrsUnit::feet},
    {26729, 26813, CrsUnit::feet},
    {26847, 26870, CrsUnit::feet},
    {32001, 32058, CrsUnit::feet},
    {0, 1999},
    {2066, 2066},
    {2136, 2136},
    {2155, 2160},
    {2194, 2204},
    {2314, 2314},
    {2964, 2994},
    {3080, 3167},
    {3359, 3760},
    {3991, 4999},
    {5472, 5655},
    {6128, 6633},
    {6785, 7645},
    {8035, 8540},
    {9748, 20050},
    {22300, 22300},
    {24100, 24571},
    {26814, 26846},
    {27291, 27292},
    {29371, 29385},
    {29871, 29872},
    {30200, 30200},
    {32059, 32099},
    {32164, 32167},
    {32664, 32667},
    {32767, 1e15},
});

CrsUnit unit_of_epsg_code(double code) {
  for (const EpsgCodes& codes : epsg_exceptions) {
    if (code >= codes.first && code <= codes.last) return codes.unit;
  }
  return CrsUnit::metres;
}

}  // namespace

CrsUnit unit_of_crs(std::string_view crs) {
  const auto mentions = [crs](std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words,
                               [crs](std::string_view word) { return crs.find(word) != std::string_view::npos; });
  };
  if (mentions({"units=ft", "units=us-ft", "(ft", "feet", "foot"})) return CrsUnit::feet;
  if (mentions({"pseudo-mercator", "web mercator", "webmerc"})) return CrsUnit::mercator_metres;
  if (mentions({"utm", "units=m "}) || crs.ends_with("units=m")) return CrsUnit::metres;
  if (crs.starts_with("wgs") || crs.ends_with("crs84") || mentions({"longlat", "latlong"})) return CrsUnit::degrees;

  const std::size_t register_name = crs.rfind("epsg");
  const std::size_t start = register_name == std::string_view::npos ? 0 : crs.find_last_not_of("0123456789") + 1;
  const std::optional<double> code = parse_number(crs.substr(start));
  return code && *code > 0 ? unit_of_epsg_code(*code) : CrsUnit::unknown;
}

}  // namespace lodbench::traffic

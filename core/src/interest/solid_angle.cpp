#include <cassert>
#include <numbers>

#include "lodbench/interest.hpp"

namespace lodbench::lod {
namespace {

constexpr double hemisphere_sr = 2 * std::numbers::pi;

/// 2π (1 - cos), in a form that does not cancel for small angles.
double cone_sr(double sine_sq) {
  assert(sine_sq >= 0 && sine_sq <= 1);
  return hemisphere_sr * sine_sq / (1 + std::sqrt(1 - sine_sq));
}

}  // namespace

InterestQuery InterestQuery::at(Float3 point, double min_solid_angle_sr) {
  const double share = std::clamp(min_solid_angle_sr / hemisphere_sr, 0.0, 1.0);
  return {point, point, static_cast<float>(share * (2 - share))};
}

double solid_angle_sr(const Ball& ball, Float3 point) {
  const double distance_sq = dot(ball.center - point, ball.center - point);
  const double radius_sq = ball.radius * ball.radius;
  return distance_sq <= radius_sq ? 2 * hemisphere_sr : cone_sr(radius_sq / distance_sq);
}

double solid_angle_of_pixels_sr(double pixels, double focal_length_px) {
  assert(pixels >= 0 && focal_length_px > 0);
  const double radius_sq = pixels * pixels / 4;
  return cone_sr(radius_sq / (radius_sq + focal_length_px * focal_length_px));
}

}  // namespace lodbench::lod

// Walks 1,000 agents over levels with our crowd and with DetourCrowd, in turns of one simulated second.
// Usage: lodbench-beside-detour [LEVEL...], where a level is an OBJ file or one of the names below.
#include <fmt/format.h>

#include <fstream>
#include <map>
#include <sstream>

#include "runners/microbench/navigation/journeys.hpp"
#include "runners/microbench/navigation/levels.hpp"

namespace lodbench::microbench {
namespace {

constexpr std::size_t agents = 1000;
constexpr int longest_s = 300;

const std::map<std::string, Level (*)()> built_in{
    {"rooms", [] { return rooms(7, 3); }}, {"storeys", storeys}, {"town", [] { return town(8); }}};

navigation::MeshResult mesh_of(const std::string& name) {
  if (built_in.contains(name)) return navigation::NavMesh::build(built_in.at(name)());
  std::ostringstream text;
  if (!(text << std::ifstream(name).rdbuf())) return {{}, "it cannot be read, and is not rooms, storeys or town"};
  const navigation::ObjReading reading = navigation::read_obj(text.str());
  return reading.error.empty() ? navigation::NavMesh::build(reading.level) : navigation::MeshResult{{}, reading.error};
}

void race_on(const std::string& name, const navigation::NavMesh& mesh) {
  const std::vector<Journey> journeys = draw_journeys(mesh, agents, 1);
  std::array walks{std::pair("Detour, high", Walk(detour_walkers(mesh, DetourQuality::high), journeys)),
                   std::pair("Detour, low", Walk(detour_walkers(mesh, DetourQuality::low), journeys)),
                   std::pair("lodbench", Walk(our_walkers(mesh), journeys))};
  for (int second = 0; second < longest_s; ++second) {
    for (auto& [crowd, walk] : walks) walk.walk_a_second();
  }
  fmt::print("{}: {} polygons, {} agents\n{:<14}{:>8}{:>11}{:>10}{:>18}{:>24}\n", name, mesh.polygons().size(),
             journeys.size(), "", "arrived", "journey", "overlap", "CPU in all", "for an agent's step");
  const auto step_ns = [](const Walk& walk) { return 1e9 * walk.cpu_s() / walk.agent_steps(); };
  const Walk& first = walks[0].second;
  for (const auto& [crowd, walk] : walks) {
    fmt::print("{:<14}{:8}{:9.1f} s{:9.2f}%{:9.2f} s{:6.1f}x{:14.0f} ns{:6.1f}x\n", crowd, walk.arrived(),
               walk.mean_journey_s(), 100 * walk.overlap_share(), walk.cpu_s(), first.cpu_s() / walk.cpu_s(),
               step_ns(walk), step_ns(first) / step_ns(walk));
  }
}

int race_on_each(std::vector<std::string> names) {
  if (names.empty()) {
    for (const auto& [name, make] : built_in) names.push_back(name);
  }
  for (const std::string& name : names) {
    const navigation::MeshResult made = mesh_of(name);
    if (!made.mesh) {
      fmt::print(stderr, "{}: {}\n", name, made.error);
      return 2;
    }
    race_on(name, *made.mesh);
  }
  return 0;
}

}  // namespace
}  // namespace lodbench::microbench

int main(int count, char** arguments) try {
  return lodbench::microbench::race_on_each({arguments + 1, arguments + count});
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}

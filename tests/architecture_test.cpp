// The table of docs/architecture.md, enforced on the includes.
#include <algorithm>
#include <map>
#include <optional>

#include "tests/helpers/product.hpp"

namespace lodbench::runner {
namespace {

bool starts_with_any(std::string_view text, const Words& prefixes) {
  return std::ranges::any_of(prefixes, [text](const std::string& prefix) { return text.starts_with(prefix); });
}

bool is_of_navigation(std::string_view path) {
  if (path.starts_with("core/include/")) path.remove_prefix(std::string_view("core/include/").size());
  return starts_with_any(path, {"core/src/navmesh/", "lodbench/level.hpp", "lodbench/navmesh.hpp", "lodbench/paths.hpp",
                                "lodbench/nav_crowd.hpp"});
}

/// What an engine embeds needs nothing but Highway, and for navigation meshes Recast and Detour.
bool may_algorithm_include(const std::string& file, const std::string& header) {
  if (starts_with_any(header, {"Recast", "Detour"})) return is_of_navigation(file);
  return starts_with_any(header, {"lodbench/", "core/", "hwy/"}) &&
         !starts_with_any(header, {"lodbench/value", "lodbench/parameter", "lodbench/problems", "lodbench/scenario",
                                   "lodbench/runner", "core/src/stats/", "core/support/text/", "core/support/random"});
}

/// By folder of runners/, the others that it may use.
const std::map<std::string, Words> layers_below{
    {"model", {}},
    {"platform", {}},
    {"formats", {"model", "platform"}},
    {"config", {"model", "platform", "formats"}},
    {"trials", {"model", "platform", "formats", "config"}},
    {"gates", {"model"}},
    {"report", {"model", "formats"}},
    {"workflows", {"model", "platform", "formats", "config", "trials", "gates", "report"}},
    {"cli", {"workflows"}},
    {"mpi", {"cli"}}};

bool may_runner_include(const std::string& file, const std::string& header) {
  const std::string layer = split(file, '/')[1];
  if (layer == "microbench") return true;
  if (!layers_below.contains(layer)) return false;
  if (header.starts_with("scenarios/")) return file.ends_with("/main.cpp");
  if (!header.starts_with("runners/")) return true;
  const std::string used = split(header, '/')[1];
  return used == layer || std::ranges::count(layers_below.at(layer), used) > 0;
}

bool does_input_or_output(const std::string& header) {
  return starts_with_any(header,
                         {"filesystem", "fstream", "iostream", "cstdio", "chrono", "core/support/text/file.hpp"});
}

/// The rules on files, processes, clocks and threads. Nothing if none of them applies.
std::optional<bool> may_use_the_system(const std::string& file, const std::string& header) {
  if (starts_with_any(file, {"runners/model/", "runners/gates/", "runners/report/"}) && does_input_or_output(header))
    return false;
  if (file == "core/support/huge_pages.hpp" && header == "sys/mman.h") return true;
  if (starts_with_any(header, {"unistd.h", "fcntl.h", "sys/", "spawn.h", "poll.h", "csignal", "uv.h", "windows.h"}))
    return file.starts_with("runners/platform/");
  if (header == "mutex" && file.starts_with("bindings/")) return true;
  if (header == "mpi.h" || (header == "mutex" && file.starts_with("scenarios/")))
    return file.ends_with("/mpi/main.cpp");
  if (header == "malloc.h") return starts_with_any(file, {"runners/platform/", "runners/microbench/"});
  if (header == "omp.h") return file == "runners/platform/parallel.cpp";
  if (starts_with_any(header, {"chrono", "ctime", "thread", "mutex", "future", "iostream"}))
    return file.starts_with("runners/");
  return std::nullopt;
}

bool may_include(const std::string& file, const std::string& header) {
  if (const std::optional<bool> may = may_use_the_system(file, header)) return *may;
  if (file.starts_with("bindings/") && header.find('.') != std::string::npos)
    return starts_with_any(header, {"bindings/c/src/", "lodbench/", "core/support/portable_math.hpp"});
  if (header.find('.') == std::string::npos)
    return file.starts_with("runners/") || file.starts_with("scenarios/") || header != "fstream";

  if (file.starts_with("core/") && is_of_navigation(header) && !is_of_navigation(file)) return false;
  if (file.starts_with("core/include/")) return header.starts_with("lodbench/");
  if (file.starts_with("core/support/text/"))
    return starts_with_any(header, {"core/support/text/", "lodbench/problems.hpp", "fmt/", "csv.h",
                                    "core/support/from_chars.hpp", "utf8proc.h"});
  if (file.starts_with("core/support/")) return starts_with_any(header, {"core/support/", "Random123/"});
  if (file.starts_with("core/src/stats/"))
    return starts_with_any(
        header, {"core/src/stats/", "core/support/random.hpp", "core/support/portable_math.hpp", "boost/math/"});
  if (file.starts_with("core/src/experiment/")) return header.starts_with("lodbench/");
  if (file.starts_with("core/")) return may_algorithm_include(file, header);
  if (file.starts_with("scenarios/built_in")) return starts_with_any(header, {"lodbench/", "scenarios/"});
  if (file.starts_with("scenarios/")) {
    const std::string own = "scenarios/" + split(file, '/')[1] + "/";
    if (starts_with_any(header, {"expat.h", "osmium/", "pugixml", "zlib"})) return file.starts_with(own + "formats/");
    return starts_with_any(header, {"lodbench/", "core/support/", "scenarios/common/", own, "fmt/", "hwy/"});
  }
  return may_runner_include(file, header);
}

TEST(Architecture, EveryIncludeIsAllowed) {
  std::size_t includes = 0;
  for (const char* part : {"bindings", "core", "scenarios", "runners"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(source_dir() / part)) {
      if (entry.path().extension() != ".cpp" && entry.path().extension() != ".hpp") continue;
      const std::string file = entry.path().lexically_relative(source_dir()).string();
      for (const std::string& line : split(text_of(entry.path()), '\n')) {
        if (line.starts_with("#pragma omp")) {
          EXPECT_TRUE(may_include(file, "omp.h")) << file;
        }
        if (!line.starts_with("#include ")) continue;
        ++includes;
        EXPECT_TRUE(may_include(file, line.substr(10, line.find_first_of("\">", 10) - 10))) << file << ": " << line;
      }
    }
  }
  EXPECT_GT(includes, 300);
}

TEST(Architecture, TheRulesRefuseWhatTheTableForbids) {
  EXPECT_FALSE(may_include("scenarios/traffic/info.cpp", "nlohmann/json.hpp"));
  EXPECT_FALSE(may_include("scenarios/traffic/info.cpp", "scenarios/crowd/crowd.hpp"));
  EXPECT_FALSE(may_include("scenarios/traffic/info.cpp", "core/src/stats/t_test.hpp"));
  EXPECT_FALSE(may_include("scenarios/traffic/info.cpp", "chrono"));
  EXPECT_FALSE(may_include("core/src/stats/holm.cpp", "core/support/text/words.hpp"));
  EXPECT_FALSE(may_include("core/src/avoidance/crowd.cpp", "lodbench/value.hpp"));
  EXPECT_FALSE(may_include("core/src/avoidance/crowd.cpp", "lodbench/navmesh.hpp"));
  EXPECT_FALSE(may_include("core/src/navigation/waypoints.cpp", "DetourNavMesh.h"));
  EXPECT_FALSE(may_include("core/include/lodbench/navmesh.hpp", "DetourNavMesh.h"));
  EXPECT_FALSE(may_include("bindings/c/src/crowd.cpp", "core/src/avoidance/agents.hpp"));
  EXPECT_FALSE(may_include("runners/report/console.cpp", "scenarios/traffic/traffic.hpp"));
  EXPECT_FALSE(may_include("runners/gates/judge.cpp", "runners/platform/system.hpp"));
  EXPECT_FALSE(may_include("runners/gates/judge.cpp", "runners/formats/json/json.hpp"));
  EXPECT_FALSE(may_include("runners/model/gate.cpp", "fstream"));
  EXPECT_FALSE(may_include("runners/config/read_gates.cpp", "runners/gates/kinds.hpp"));
  EXPECT_FALSE(may_include("runners/trials/gather.cpp", "runners/gates/judge.hpp"));
  EXPECT_FALSE(may_include("runners/report/console.cpp", "runners/trials/store.hpp"));
  EXPECT_FALSE(may_include("runners/workflows/accept.cpp", "runners/cli/flags.hpp"));
  EXPECT_FALSE(may_include("runners/cli/flags.cpp", "runners/config/conform.hpp"));
  EXPECT_FALSE(may_include("runners/elsewhere/new.cpp", "runners/model/gate.hpp"));
}

}  // namespace
}  // namespace lodbench::runner

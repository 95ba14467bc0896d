// The table of docs/architecture.md, enforced on the includes.
#include <algorithm>

#include "tests/helpers/product.hpp"

namespace lodbench::runner {
namespace {

bool starts_with_any(std::string_view text, const Words& prefixes) {
  return std::ranges::any_of(prefixes, [text](const std::string& prefix) { return text.starts_with(prefix); });
}

/// What an engine embeds needs nothing but Highway.
bool may_algorithm_include(const std::string& header) {
  return starts_with_any(header, {"lodbench/", "core/", "hwy/"}) &&
         !starts_with_any(header, {"lodbench/value", "lodbench/parameter", "lodbench/problems", "lodbench/scenario",
                                   "lodbench/runner", "core/src/stats/", "core/support/text/", "core/support/random"});
}

bool may_include(const std::string& file, const std::string& header) {
  if (starts_with_any(header, {"unistd.h", "fcntl.h", "sys/", "spawn.h", "poll.h", "csignal"}))
    return file.starts_with("runners/platform/");
  if (header == "mpi.h" || (header == "mutex" && file.starts_with("scenarios/")))
    return file.ends_with("/mpi/main.cpp");
  if (header == "malloc.h") return starts_with_any(file, {"runners/platform/", "runners/microbench/"});
  if (header == "omp.h") return file == "runners/platform/parallel.cpp";
  if (starts_with_any(header, {"chrono", "ctime", "thread", "mutex", "future", "iostream"}))
    return file.starts_with("runners/");
  if (header.find('.') == std::string::npos)
    return file.starts_with("runners/") || file.starts_with("scenarios/") || header != "fstream";

  if (file.starts_with("core/include/")) return header.starts_with("lodbench/");
  if (file.starts_with("core/support/text/"))
    return starts_with_any(header, {"core/support/text/", "lodbench/problems.hpp", "fmt/"});
  if (file.starts_with("core/support/")) return starts_with_any(header, {"core/support/", "Random123/"});
  if (file.starts_with("core/src/stats/"))
    return starts_with_any(header, {"core/src/stats/", "core/support/random.hpp", "boost/math/"});
  if (file.starts_with("core/src/experiment/")) return header.starts_with("lodbench/");
  if (file.starts_with("core/")) return may_algorithm_include(header);
  if (file.starts_with("scenarios/built_in")) return starts_with_any(header, {"lodbench/", "scenarios/"});
  if (file.starts_with("scenarios/")) {
    const std::string own = "scenarios/" + split(file, '/')[1] + "/";
    if (starts_with_any(header, {"osmium/", "pugixml", "zlib"})) return file.starts_with(own + "formats/");
    return starts_with_any(header, {"lodbench/", "core/support/", "scenarios/common/", own, "fmt/", "hwy/"});
  }
  if (header.starts_with("scenarios/"))
    return starts_with_any(file, {"runners/cli/main.cpp", "runners/mpi/", "runners/microbench/"});
  if (starts_with_any(header, {"runners/trials/", "runners/platform/"}) &&
      starts_with_any(file, {"runners/gates/", "runners/model/", "runners/config/"}))
    return false;
  return !header.starts_with("runners/cli/") || starts_with_any(file, {"runners/cli/", "runners/mpi/"});
}

TEST(Architecture, EveryIncludeIsAllowed) {
  std::size_t includes = 0;
  for (const char* part : {"core", "scenarios", "runners"}) {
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
  EXPECT_FALSE(may_include("runners/report/console.cpp", "scenarios/traffic/traffic.hpp"));
  EXPECT_FALSE(may_include("runners/gates/judge.cpp", "runners/platform/system.hpp"));
}

}  // namespace
}  // namespace lodbench::runner

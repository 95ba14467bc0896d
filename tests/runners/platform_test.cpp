#include <fmt/format.h>

#include <cmath>
#include <cstdlib>

#include "runners/platform/cpu_quota.hpp"
#include "runners/platform/file_turn.hpp"
#include "runners/platform/parallel.hpp"
#include "runners/platform/process.hpp"
#include "runners/platform/system.hpp"
#include "tests/helpers/product.hpp"

namespace lodbench::runner {
namespace {

namespace fs = std::filesystem;

class Processes : public Product {
 protected:
  [[nodiscard]] Ending launch(Words arguments) const {
    return run_process({.arguments = std::move(arguments), .folder = path("."), .timeout_s = 60, .kept_bytes = 1000});
  }
};

TEST_F(Processes, EachOfManyAtOnceGetsItsOwnOutputAndCode) {
  std::vector<Ending> endings(100);
  parallel_for_on(16)(endings.size(), [&](std::size_t i) {
    endings[i] = launch({"sh", "-c", "cat; echo $0 >/dev/stdout; echo e$0 >/dev/stderr; exit $0", fmt::to_string(i)});
  });
  for (std::size_t i = 0; i < endings.size(); ++i) {
    EXPECT_EQ(endings[i].text(), fmt::format("exited with code {}", i));
    EXPECT_EQ(endings[i].out + endings[i].err, fmt::format("{0}\ne{0}\n", i));
  }
}

TEST_F(Processes, TimeAndMemoryAreThoseOfTheChildAndOfWhatItWaitedFor) {
  const std::string work = "import time\nheld = b'x' * 80_000_000\nwhile time.process_time() < 0.3: pass";
  const Ending idle_before = launch({"true"});
  std::vector<Ending> endings(2);
  parallel_for_on(2)(2, [&](std::size_t i) {
    endings[i] = launch({"sh", "-c", i == 0 ? "python3 -c \"$0\"; true" : "sleep 0.6", work});
  });
  EXPECT_GE(endings[0].cpu_s, 0.3);
  EXPECT_GT(endings[0].peak_bytes, 80e6);
  EXPECT_LT(endings[1].cpu_s, 0.3);
  EXPECT_GE(endings[1].wall_s, 0.6);
  EXPECT_LT(launch({"true"}).peak_bytes, idle_before.peak_bytes + 40e6);
}

TEST_F(Processes, WhatCannotBeStartedSaysWhy) {
  for (const auto& [text, cause] : {std::pair("touch ran\n", "a script needs a #! line"),
                                    {"#!/bin/sh\r\ntouch ran\r\n", "its #! line names no program or ends in CRLF"}}) {
    fs::permissions(write("script", text), fs::perms::owner_all);
    EXPECT_THAT(launch({"./script"}).text(), HasSubstr(cause));
    EXPECT_FALSE(fs::exists(path("ran")));
  }
}

class FileTurns : public Product {
 protected:
  [[nodiscard]] bool must_wait(const std::string& name) const {
    try {
      const FileTurn turn(path(name), [] { throw std::runtime_error("taken"); });
      return false;
    } catch (const std::runtime_error&) {
      return true;
    }
  }
};

TEST_F(FileTurns, EveryNameOfAFileWaitsAndNoOtherFileDoes) {
  fs::create_directories(path("real/inner"));
  fs::create_directory_symlink("real/inner", path("link"));
  fs::create_symlink("real/m.json", path("alias.json"));
  fs::create_hard_link(write("old.json", "{}"), path("twin.json"));
  {
    const FileTurn turn(path("real/m.json"));
    const FileTurn other_turn(path("old.json"));
    for (const char* name : {"real/m.json", "real/./inner/../m.json", "link/../m.json", "alias.json", "twin.json"})
      EXPECT_TRUE(must_wait(name)) << name;
    for (const char* name : {"real/n.json", "m.json", "link/m.json"}) EXPECT_FALSE(must_wait(name)) << name;
  }
  EXPECT_FALSE(must_wait("alias.json"));
}

TEST_F(FileTurns, ATurnOutlastsTheFileAndItsFolder) {
  const FileTurn turn(path("new/m.json"));
  EXPECT_TRUE(must_wait("new/m.json"));
  fs::create_directory(path("new"));
  replace_file(path("new/m.json"), "{}");
  EXPECT_TRUE(must_wait("new/m.json"));
  fs::remove_all(path("new"));
  EXPECT_TRUE(must_wait("new/m.json"));
}

TEST_F(FileTurns, NoUpdateIsLostAndNothingIsLeft) {
  for (const FileTurn::LockFile lock_file : {FileTurn::LockFile::on_networks, FileTurn::LockFile::always}) {
    const std::string file = write("tally", "");
    parallel_for_on(8)(64, [&](std::size_t /*job*/) {
      const FileTurn turn(file, {}, lock_file);
      replace_file(file, text_of(file) + "x", false);
    });
    EXPECT_EQ(text_of(file).size(), 64);
    EXPECT_EQ(std::distance(fs::directory_iterator(path(".")), {}), 1);
  }
}

TEST_F(FileTurns, AnotherMachineSeesATurnInTheLockFile) {
  const auto is_free = [this] {
    return run_process({.arguments = {"flock", "-n", ".m.json.lock", "true"}, .folder = path("."), .timeout_s = 60})
        .succeeded();
  };
  {
    const FileTurn turn(path("m.json"), {}, FileTurn::LockFile::always);
    EXPECT_FALSE(is_free());
  }
  EXPECT_TRUE(is_free());
}

class CpuQuota : public Product {
 protected:
  void put(const std::string& name, std::string_view content) {
    fs::create_directories(fs::path(path(name)).parent_path());
    write(name, content);
  }

  void use_version_2(const std::string& group) {
    put("proc/self/cgroup", "0::" + group + "\n");
    put("proc/self/mountinfo",
        "22 1 8:1 / / rw - ext4 /dev/sda1 rw\n30 22 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw\n");
  }

  [[nodiscard]] double quota() const { return cpu_quota(path(".")); }
};

TEST_F(CpuQuota, InVersionTwoItIsTheLeastOfTheGroupAndThoseAboveIt) {
  EXPECT_TRUE(std::isinf(quota()));
  use_version_2("/jobs/a:7/step");
  put("sys/fs/cgroup/jobs/a:7/step/cpu.max", "max 100000\n");
  put("sys/fs/cgroup/jobs/other/cpu.max", "10000 100000\n");
  EXPECT_TRUE(std::isinf(quota()));
  put("sys/fs/cgroup/jobs/a:7/step/cpu.max", "400000 100000\n");
  EXPECT_EQ(quota(), 4);
  put("sys/fs/cgroup/jobs/cpu.max", "125000 50000\n");
  EXPECT_EQ(quota(), 2.5);
  put("sys/fs/cgroup/cpu.max", "50000 100000\n");
  EXPECT_EQ(quota(), 0.5);
}

TEST_F(CpuQuota, InVersionOneAContainerSeesItsOwnGroupAtTheTop) {
  put("proc/self/cgroup", "5:cpuset:/other\n4:cpuacct,cpu:/docker/abc/inner\n0::/\n");
  put("proc/self/mountinfo", "37 36 0:33 /docker/abc /my\\040groups/cpu ro - cgroup cgroup rw,cpuacct,cpu\n");
  put("my groups/cpu/cpu.cfs_period_us", "100000\n");
  put("my groups/cpu/cpu.cfs_quota_us", "-1\n");
  EXPECT_TRUE(std::isinf(quota()));
  put("my groups/cpu/cpu.cfs_quota_us", "300000\n");
  EXPECT_EQ(quota(), 3);
  put("my groups/cpu/inner/cpu.cfs_period_us", "100000\n");
  put("my groups/cpu/inner/cpu.cfs_quota_us", "150000\n");
  EXPECT_EQ(quota(), 1.5);
}

TEST_F(CpuQuota, ItBoundsTheThreadsUnlessOmpNumThreadsIsSet) {
  const std::string given = environment("OMP_NUM_THREADS");
  unsetenv("OMP_NUM_THREADS");
  const std::size_t all = available_threads_under(path("."));
  use_version_2("/");
  put("sys/fs/cgroup/cpu.max", "150000 100000\n");
  EXPECT_EQ(available_threads_under(path(".")), std::min<std::size_t>(all, 2));
  put("sys/fs/cgroup/cpu.max", "20000 100000\n");
  EXPECT_EQ(available_threads_under(path(".")), 1);
  setenv("OMP_NUM_THREADS", fmt::to_string(all).c_str(), 1);
  EXPECT_EQ(available_threads_under(path(".")), all);
  given.empty() ? unsetenv("OMP_NUM_THREADS") : setenv("OMP_NUM_THREADS", given.c_str(), 1);
}

}  // namespace
}  // namespace lodbench::runner

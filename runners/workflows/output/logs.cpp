#include "runners/workflows/output/logs.hpp"

#include <fmt/format.h>

#include <map>

namespace lodbench::runner {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view log_ending = ".trial.log";

class LogKeeper {
 public:
  LogKeeper(fs::path folder, Problems& problems) : folder_(std::move(folder)), problems_(problems) {
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(folder_, error)) {
      if (entry.path().string().ends_with(log_ending)) fs::remove(entry.path(), error);
    }
  }

  /// Seeds that ran in one launch share one log.
  void keep(std::string& log, const std::string& label, const std::string& variant, Seed seed) {
    if (log.empty()) return;
    const auto [entry, is_new] = kept_.try_emplace(log);
    if (is_new) {
      const std::string stem =
          fmt::format("{}-{}-{}", shortened(file_name_for(label), 100), shortened(file_name_for(variant), 80), seed);
      const int occurrence = ++stems_[stem];
      entry->second =
          (folder_ / fmt::format("{}{}{}", stem, occurrence > 1 ? fmt::format("-{}", occurrence) : "", log_ending))
              .string();
      std::error_code error;
      fs::create_directories(folder_, error);
      if (!fs::copy_file(log, entry->second, error))
        problems_.add({entry->second, "", fmt::format("could not be written ({})", error.message())});
    }
    log = entry->second;
  }

 private:
  fs::path folder_;
  Problems& problems_;
  std::map<std::string, std::string> kept_;
  std::map<std::string, int> stems_;
};

}  // namespace

void keep_logs(const fs::path& folder, Result& result, Problems& problems) {
  LogKeeper keeper(folder / "logs", problems);
  for (Experiment& experiment : result.experiments) {
    for (Trouble* trouble : {&experiment.samples.trouble, &experiment.observation.trouble}) {
      for (TrialFailure& failure : trouble->failures)
        keeper.keep(failure.origin.log, experiment.setup.label, failure.variant, failure.seed);
    }
    for (Check& check : experiment.checks) {
      for (TrialLog& log : check.logs) keeper.keep(log.file, experiment.setup.label, log.variant, log.seed);
    }
  }
}

}  // namespace lodbench::runner

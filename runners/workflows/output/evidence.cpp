#include "runners/workflows/output/evidence.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/support/text/numbers.hpp"
#include "runners/trials/output_room.hpp"

namespace lodbench::runner {
namespace {

namespace fs = std::filesystem;

/// By these, lodbench knows its own files from any others in the two folders.
constexpr std::string_view log_ending = ".trial.log";
constexpr std::string_view outputs_ending = ".trial";

class EvidenceKeeper {
 public:
  EvidenceKeeper(const fs::path& folder, std::uintmax_t room_bytes, Problems& problems)
      : logs_(folder / "logs"), outputs_(folder / "outputs"), room_bytes_(room_bytes), problems_(problems) {
    remove_earlier(logs_, log_ending);
    remove_earlier(outputs_, outputs_ending);
  }

  /// Both return where it now is, or nothing. Seeds that ran in one launch share their log and their outputs.
  std::string keep_log(const std::string& label, const TrialLog& log) {
    if (log.file.empty()) return {};
    Kept& kept = entry_for(label, log);
    if (kept.log) return *kept.log;
    kept.log = (logs_ / kept.stem).string().append(log_ending);
    std::error_code error;
    fs::create_directories(logs_, error);
    if (!fs::copy_file(log.file, *kept.log, error))
      problems_.add({*kept.log, "", fmt::format("could not be written ({})", error.message())});
    return *kept.log;
  }

  std::string keep_outputs(const std::string& label, const TrialLog& log) {
    if (log.file.empty()) return {};
    Kept& kept = entry_for(label, log);
    if (!kept.outputs) kept.outputs = move(outputs_beside(log.file), (outputs_ / kept.stem).concat(outputs_ending));
    return *kept.outputs;
  }

  /// The launches whose outputs were wanted, and are lost.
  [[nodiscard]] std::size_t lost() const { return lost_; }

 private:
  struct Kept {
    std::string stem;
    std::optional<std::string> log;
    std::optional<std::string> outputs;
  };

  static void remove_earlier(const fs::path& folder, std::string_view ending) {
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(folder, error)) {
      if (entry.path().string().ends_with(ending)) fs::remove_all(entry.path(), error);
    }
  }

  Kept& entry_for(const std::string& label, const TrialLog& log) {
    const auto [entry, is_new] = kept_.try_emplace(log.file);
    if (!is_new) return entry->second;
    const std::string stem = fmt::format("{}-{}-{}", shortened(file_name_for(label), 100),
                                         shortened(file_name_for(log.variant), 80), log.seed);
    const int occurrence = ++stems_[stem];
    entry->second.stem = occurrence > 1 ? fmt::format("{}-{}", stem, occurrence) : stem;
    return entry->second;
  }

  std::string move(const fs::path& held, const fs::path& target) {
    std::error_code error;
    if (!fs::exists(held, error)) return {};
    const std::uintmax_t bytes = folder_bytes(held);
    if (!fs::is_empty(held, error) && bytes <= room_bytes_) {
      room_bytes_ -= bytes;
      fs::create_directories(outputs_, error);
      fs::rename(held, target, error);
      // It may be on another disk.
      if (error) fs::copy(held, target, fs::copy_options::recursive | fs::copy_options::copy_symlinks, error);
      if (!error) return target.string();
      fs::remove_all(target, error);
    }
    ++lost_;
    return {};
  }

  fs::path logs_;
  fs::path outputs_;
  std::uintmax_t room_bytes_;
  Problems& problems_;
  std::map<std::string, Kept> kept_;
  std::map<std::string, int> stems_;
  std::size_t lost_ = 0;
};

void keep_for_failures(EvidenceKeeper& keeper, Experiment& experiment) {
  for (Trouble* trouble : {&experiment.samples.trouble, &experiment.observation.trouble}) {
    for (TrialFailure& failure : trouble->failures) {
      const TrialLog log{failure.variant, failure.seed, failure.origin.log};
      failure.outputs = keeper.keep_outputs(experiment.setup.label, log);
      failure.origin.log = keeper.keep_log(experiment.setup.label, log);
    }
  }
}

void keep_for_checks(EvidenceKeeper& keeper, Experiment& experiment) {
  for (Check& check : experiment.checks) {
    for (TrialLog& log : check.logs) {
      const std::string outputs = keeper.keep_outputs(experiment.setup.label, log);
      if (!outputs.empty() && std::ranges::count(check.outputs, outputs) == 0) check.outputs.push_back(outputs);
      log.file = keeper.keep_log(experiment.setup.label, log);
    }
  }
}

void keep_for_all(EvidenceKeeper& keeper, Experiment& experiment) {
  for (const VariantSamples& variant : experiment.samples.variants) {
    for (const auto& [seed, log] : variant.logs) keeper.keep_outputs(experiment.setup.label, {variant.name, seed, log});
  }
}

}  // namespace

void keep_evidence(const fs::path& folder, Result& result, const Options& options, Problems& problems) {
  EvidenceKeeper keeper(folder, options.keep_limit_bytes, problems);
  // The most telling come first, while there is room.
  for (Experiment& experiment : result.experiments) keep_for_failures(keeper, experiment);
  for (Experiment& experiment : result.experiments) keep_for_checks(keeper, experiment);
  for (Experiment& experiment : result.experiments) {
    if (options.kept() == Keep::all) keep_for_all(keeper, experiment);
  }
  if (keeper.lost() == 0) return;
  result.warnings.push_back(
      fmt::format("Warning: there was no room for the outputs of {}. Raise --keep-limit, which is {} MB, or run just "
                  "the seeds that matter, with --seeds.",
                  counted(keeper.lost(), "trial"), exact_text(static_cast<double>(options.keep_limit_bytes) / 1e6)));
}

}  // namespace lodbench::runner

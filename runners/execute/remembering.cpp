#include <map>
#include <mutex>

#include "runners/execute/trial_source.hpp"

namespace lodbench::runner {
namespace {

class Remembering final : public TrialSource {
 public:
  explicit Remembering(std::shared_ptr<const TrialSource> source) : source_(std::move(source)) {}

  [[nodiscard]] Timeline timeline() const override { return source_->timeline(); }
  [[nodiscard]] bool simulates_time() const override { return source_->simulates_time(); }
  [[nodiscard]] Record facts() const override { return source_->facts(); }
  [[nodiscard]] Words notes() const override { return source_->notes(); }
  [[nodiscard]] bool is_counter(const std::string& metric) const override { return source_->is_counter(metric); }
  [[nodiscard]] std::size_t seeds_per_launch() const override { return source_->seeds_per_launch(); }
  [[nodiscard]] std::unique_ptr<TimedTrial> start_timed(Seed seed, const Deadline& deadline) const override {
    return source_->start_timed(seed, deadline);
  }

  [[nodiscard]] std::vector<Trial> run(std::span<const Seed> seeds, const TrialContext& context) const override {
    std::unique_lock lock(mutex_);
    std::vector<Seed> unknown;
    for (const Seed seed : seeds) {
      if (!trials_.contains(seed)) unknown.push_back(seed);
    }
    lock.unlock();
    context.report(static_cast<double>(seeds.size() - unknown.size()));
    std::vector<Trial> trials = unknown.empty() ? std::vector<Trial>() : source_->run(unknown, context);

    lock.lock();
    for (std::size_t i = 0; i < unknown.size(); ++i) trials_.emplace(unknown[i], std::move(trials[i]));
    trials.clear();
    for (const Seed seed : seeds) trials.push_back(trials_.at(seed));
    return trials;
  }

 private:
  std::shared_ptr<const TrialSource> source_;
  mutable std::mutex mutex_;
  mutable std::map<Seed, Trial> trials_;
};

}  // namespace

std::shared_ptr<const TrialSource> remembering(std::shared_ptr<const TrialSource> source) {
  return std::make_shared<Remembering>(std::move(source));
}

}  // namespace lodbench::runner

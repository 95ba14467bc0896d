#include <map>
#include <mutex>

#include "runners/trials/trial_source.hpp"

namespace lodbench::runner {
namespace {

class Remembering final : public TrialSource {
 public:
  Remembering(std::shared_ptr<const TrialSource> source, Memory memory)
      : source_(std::move(source)), memory_(std::move(memory)) {}

  [[nodiscard]] Timeline timeline() const override { return source_->timeline(); }
  [[nodiscard]] bool simulates_time() const override { return source_->simulates_time(); }
  [[nodiscard]] Record facts() const override { return source_->facts(); }
  [[nodiscard]] Words notes() const override { return source_->notes(); }
  [[nodiscard]] double memory_bytes() const override { return source_->memory_bytes(); }
  [[nodiscard]] bool is_counter(const std::string& metric) const override { return source_->is_counter(metric); }
  [[nodiscard]] std::size_t seeds_per_launch() const override { return source_->seeds_per_launch(); }
  void get_ready(const ParallelFor& parallel_for) const override { source_->get_ready(parallel_for); }
  [[nodiscard]] std::unique_ptr<Simulation> start(Seed seed) const override { return source_->start(seed); }
  [[nodiscard]] std::unique_ptr<TimedTrial> start_timed(Seed seed, const Deadline& deadline,
                                                        std::size_t threads) const override {
    return source_->start_timed(seed, deadline, threads);
  }

  [[nodiscard]] std::vector<Trial> run(std::span<const Seed> seeds, const TrialContext& context) const override {
    std::vector<Trial> trials(seeds.size());
    std::vector<Seed> unknown;
    std::vector<std::size_t> places;
    std::unique_lock lock(mutex_);
    for (std::size_t place = 0; place < seeds.size(); ++place) {
      if (const auto known = memory_.known.find(seeds[place]); known != memory_.known.end()) {
        trials[place] = known->second;
      } else {
        unknown.push_back(seeds[place]);
        places.push_back(place);
      }
    }
    lock.unlock();
    context.report(static_cast<double>(seeds.size() - unknown.size()));
    if (unknown.empty()) return trials;

    std::vector<Trial> fresh = run_or_fail(*source_, unknown, context);
    if (memory_.on_trials) memory_.on_trials(unknown, fresh);
    lock.lock();
    for (std::size_t i = 0; i < unknown.size(); ++i) {
      if (!memory_.on_trials) memory_.known.emplace(unknown[i], fresh[i]);
      trials[places[i]] = std::move(fresh[i]);
    }
    return trials;
  }

 private:
  std::shared_ptr<const TrialSource> source_;
  mutable std::mutex mutex_;
  mutable Memory memory_;
};

}  // namespace

std::vector<Trial> run_or_fail(const TrialSource& source, std::span<const Seed> seeds, const TrialContext& context) {
  try {
    return source.run(seeds, context);
  } catch (const Interruption&) {
    throw;
  } catch (const std::bad_alloc&) {
    return {seeds.size(), Trial{.failure = "it ran out of memory; lower max_parallel, or the size of the world"}};
  } catch (const std::exception& error) {
    return {seeds.size(), Trial{.failure = error.what()}};
  }
}

std::shared_ptr<const TrialSource> remembering(std::shared_ptr<const TrialSource> source, Memory memory) {
  return std::make_shared<Remembering>(std::move(source), std::move(memory));
}

}  // namespace lodbench::runner

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/support/text/encoding.hpp"
#include "runners/trials/journal.hpp"
#include "runners/trials/journal_header.hpp"
#include "runners/workflows/output/conclude.hpp"
#include "runners/workflows/output/progress_display.hpp"
#include "runners/workflows/run/merge.hpp"
#include "runners/workflows/run/repeat.hpp"
#include "runners/workflows/run/shard.hpp"
#include "runners/workflows/workflows.hpp"

namespace lodbench::runner {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t replay_bytes_per_run = 2'400'000;

std::optional<Shard> chosen_shard(Session& session) {
  const Options& options = session.options;
  if (session.cluster != nullptr && options.shard)
    session.problems.add({"--shard", "", "each rank is a shard already; leave this out"});
  if (!options.seeds.empty() && options.shard)
    session.problems.add({"--seeds", "", "a few seeds need no shards; leave out --shard"});
  if (options.inconclusive != Inconclusive::as_usual && options.shard)
    session.problems.add({"--inconclusive", "", "a shard has no verdict; give this to \"merge\""});
  const bool is_shard = options.shard || (session.cluster != nullptr && options.seeds.empty());
  if (is_shard && options.keep.value_or(Keep::none) != Keep::none)
    session.problems.add(
        {"--keep", "", "a shard keeps only its journal; run the seeds that matter again, with --seeds"});
  return session.cluster != nullptr && options.seeds.empty() ? session.cluster->shard() : options.shard;
}

void check_plans(const std::vector<PreparedPlan>& plans, const Options& options) {
  std::map<std::string, std::string> file_of_name;
  for (const auto& [plan, sources] : plans) {
    const Config& config = plan.config;
    if (const auto [first, is_new] = file_of_name.try_emplace(config.name, config.source.file()); !is_new) {
      config.source.complain(
          "name", fmt::format("{} is called \"{}\" too; give each config its own name", first->second, config.name));
    }
    if (config.only_times() && options.no_timing && options.seeds.empty() && !config.baseline_file) {
      config.source.complain("gates",
                             "all of these need timing, so nothing would be checked; drop --no-timing, or add a gate");
    }
  }
}

/// The config's name, or that of the folder of configs.
std::string run_name(const Options& options, const std::vector<PreparedPlan>& plans) {
  std::string name = plans.size() == 1 ? plans[0].plan.config.name : "suite";
  if (plans.size() > 1 && options.paths.size() == 1)
    name = (fs::absolute(options.paths[0]) / "").lexically_normal().parent_path().filename().string();
  // Looking into a few seeds must not replace the result that named them.
  return options.seeds.empty() ? name : name + "-seeds";
}

/// What an earlier start left, if this one is to go on from it.
JournalContents earlier_start(Session& session, const Journal& journal, const fs::path& file, const Record& header) {
  std::ostream& err = session.streams.err;
  std::error_code error;
  const bool is_empty = fs::file_size(file, error) == 0;
  if (!session.options.resume && !is_empty)
    err << "Starting anew; with --resume, a run goes on from where it stopped.\n";
  if (!session.options.resume) return {};
  JournalContents earlier = parse_journal(journal.text(), file.string(), session.problems).value_or(JournalContents());
  if (earlier.header.empty()) return {};

  Words found = header_differences(earlier.header, header);
  if (earlier.header["shard"] != header["shard"] && found.empty()) found.emplace_back("it is of another shard");
  if (earlier.header["options"]["build"] != header["options"]["build"]) found.emplace_back("the program has changed");
  if (!found.empty())
    session.problems.add(
        {file.string(), "",
         fmt::format("this cannot be resumed, as {}; leave out --resume to start anew", joined(found, "; "))});
  if (machine_of(earlier.header["context"].fields()) != machine_of(header["context"].fields()))
    earlier.observed.clear();
  std::size_t trials = 0;
  for (const auto& [key, by_seed] : earlier.trials) trials += by_seed.size();
  if (session.problems.empty()) err << "Resuming after " << counted(trials, "trial") << ".\n";
  return without_failures(std::move(earlier));
}

struct Run {
  Session& session;
  std::vector<PreparedPlan> plans;
  RunSettings settings;
  fs::path folder;
  /// One for each plan.
  std::vector<TrialStore> stores{plans.size()};
  ProgressDisplay progress{session.streams.err, session.streams.err_terminal};
};

ExitCode run_whole(Run& run, Record context) {
  const Options& options = run.session.options;
  Result result{.context = std::move(context)};
  for (std::size_t place = 0; place < run.plans.size(); ++place) {
    const PreparedPlan& prepared = run.plans[place];
    std::vector<Experiment> experiments =
        options.seeds.empty() ? run_plan(prepared, run.settings, run.stores[place], run.progress)
                              : run_seeds(prepared, options.seeds, run.settings, run.stores[place], run.progress);
    std::ranges::move(with_repeat_commands(std::move(experiments), prepared.plan, options, result.context),
                      std::back_inserter(result.experiments));
    run.stores[place].clear();
  }
  const ExitCode code = conclude(run.session, result, run.folder);
  std::error_code error;
  if (code != ExitCode::broken && !trouble_of(result.experiments).cut_short)
    fs::remove(run.folder / journal_name, error);
  return code;
}

ExitCode merge_ranks(Run& run, const Journal& journal) {
  Session& session = run.session;
  std::vector<JournalContents> shards;
  const Words texts = session.cluster->gather(journal.text());
  if (texts.empty()) return ExitCode::pass;
  for (std::size_t rank = 0; rank < texts.size(); ++rank) {
    const std::string name = fmt::format("rank {}", rank);
    if (!texts[rank].starts_with('{')) {
      session.problems.add({name, "", std::string(trimmed(texts[rank]))});
    } else if (std::optional<JournalContents> shard = parse_journal(texts[rank], name, session.problems)) {
      shards.push_back(std::move(*shard));
    }
  }
  if (!session.problems.empty()) return session.report_problems(ExitCode::broken);
  const bool are_finished = std::ranges::all_of(shards, &JournalContents::is_finished);
  std::optional<Result> result = merge_shards(std::move(shards), session.problems);
  if (!result) return session.report_problems(are_finished ? ExitCode::bad_input : ExitCode::inconclusive);
  return conclude(session, *result, run.folder);
}

ExitCode carry_out(Run& run, const std::optional<Shard>& shard, const fs::path& journal_file) {
  Session& session = run.session;
  Record context = session.context();
  if (session.options.point || !session.options.seeds.empty())
    context.append("selection", session.options.seeds.empty() ? "--point" : "--seeds");
  Journal journal(journal_file);
  const Record header = journal_header(run.plans, context, shard, options_to_record(session.options));
  JournalContents earlier = earlier_start(session, journal, journal_file, header);
  if (!session.problems.empty()) return session.report_problems();
  journal.start(header, earlier);
  for (std::size_t place = 0; place < run.plans.size(); ++place) {
    take_trials(earlier, place, run.plans[place].plan, run.stores[place]);
    journal.follow(run.stores[place], place, run.plans[place].plan);
  }
  if (!shard) return run_whole(run, std::move(context));

  const Trouble trouble = run_shard(session, run.plans, *shard, run.settings, run.stores, run.progress);
  if (!trouble.failures.empty())
    session.streams.err << counted(trouble.failures.size(), "trial") << " failed; the merge will tell of them.\n";
  const bool is_finished = !trouble.cut_short;
  if (is_finished) journal.finish();
  if (session.cluster != nullptr) return merge_ranks(run, journal);
  session.streams.out << printable(fmt::format("Shard {}/{} is {} {}. Only \"merge\" gives a verdict.", shard->index,
                                               shard->count, is_finished ? "in" : "out of time; --resume goes on from",
                                               run.folder.string()))
                      << '\n';
  return is_finished ? ExitCode::pass : ExitCode::inconclusive;
}

}  // namespace

ExitCode run_command(Session& session) {
  RunSettings settings = session.run_settings_with_outputs();
  const std::optional<Shard> shard = chosen_shard(session);
  if (session.cluster != nullptr && !shard && session.cluster->shard().index != 0) return ExitCode::pass;
  std::vector<PreparedPlan> plans =
      session.options.seeds.empty() ? session.load_plans_with_baselines() : session.load_plans();
  session.require_permission(plans);
  check_plans(plans, session.options);

  const std::string shard_name = shard ? fmt::format("shard-{}-of-{}", shard->index, shard->count) : "";
  const fs::path folder =
      claim_output_folder(session, run_name(session.options, plans) + (session.options.shard ? "-" + shard_name : ""));
  if (std::error_code error; session.options.shard && fs::exists(folder / "result.json", error))
    session.problems.add({folder.string(), "", "its result would pass for this shard's; choose another --out"});
  if (!session.problems.empty()) return session.report_problems();
  const fs::path journal_folder = shard && session.cluster != nullptr ? folder / shard_name : folder;
  fs::create_directories(journal_folder);
  settings.observing.replay_bytes = session.options.no_replay ? 0 : replay_bytes_per_run / plans.size();
  if (shard) settings.resources.output_room = nullptr;
  Run run{session, std::move(plans), settings, folder};
  return carry_out(run, shard, journal_folder / journal_name);
}

}  // namespace lodbench::runner

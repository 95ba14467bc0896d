#include "runners/cli/flags.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lodbench::runner {
namespace {

constexpr double most_shards = 100'000;

std::optional<double> flag_number(const Parameter& flag, const std::optional<std::string>& text, Session& session) {
  return text ? session.number(flag, *text) : std::nullopt;
}

std::optional<std::size_t> flag_count(const Parameter& flag, const std::optional<std::string>& text, Session& session) {
  const std::optional<double> value = flag_number(flag, text, session);
  return value ? std::optional(static_cast<std::size_t>(*value)) : std::nullopt;
}

std::uintmax_t flag_bytes(const std::string& name, const std::optional<std::string>& text, Session& session) {
  const std::optional<double> megabytes =
      flag_number(Parameter::number(name, "").in("MB").above(0).at_most(1e9), text, session);
  return megabytes ? static_cast<std::uintmax_t>(*megabytes * 1e6) : usual_folder_limit_bytes;
}

std::vector<Seed> seeds_in(const std::string& list, Session& session) {
  std::vector<Seed> seeds;
  for (const std::string& text : split(list, ',')) {
    const std::optional<std::size_t> seed = flag_count(Parameter::integer("--seeds", "").at_least(0), text, session);
    if (!seed) continue;
    if (std::ranges::find(seeds, *seed) != seeds.end())
      session.problems.add({"--seeds", "", text + " appears twice; keep one"});
    seeds.push_back(*seed);
  }
  return seeds;
}

std::optional<Shard> shard_in(const std::string& text, Session& session) {
  const Words parts = split(text, '/');
  if (parts.size() != 2) {
    session.problems.add({"--shard", "", fmt::format("found \"{}\"; expected I/N, such as 0/4", text)});
    return std::nullopt;
  }
  const std::size_t count =
      flag_count(Parameter::integer("--shard, the N of I/N", "").between(1, most_shards), parts[1], session)
          .value_or(1);
  const Parameter index = Parameter::integer("--shard, the I of I/N", "").between(0, static_cast<double>(count - 1));
  return Shard{flag_count(index, parts[0], session).value_or(0), count};
}

void add_alias(const std::string& alias, Session& session) {
  // Names such as "city[cars=400]/full" hold equals signs themselves, so the middle one divides.
  const Words parts = split(alias, '=');
  const auto middle = parts.begin() + static_cast<std::ptrdiff_t>(parts.size() / 2);
  if (const std::size_t arrow = alias.find("=>"); arrow != std::string::npos) {
    session.options.aliases[alias.substr(0, arrow)] = alias.substr(arrow + 2);
  } else if (parts.size() % 2 == 0) {
    session.options.aliases[joined({parts.begin(), middle}, "=")] = joined({middle, parts.end()}, "=");
  } else {
    session.problems.add({"--alias", alias, "expected OLD=NEW, or OLD=>NEW if the names hold equals signs"});
  }
}

}  // namespace

void read_flags(const TypedFlags& flags, Session& session) {
  Options& options = session.options;
  options.threads = flag_count(Parameter::integer("--threads", "").between(1, 1024), flags.threads, session);
  options.time_limit_s = flag_number(Parameter::number("--time-limit", "").in("s").above(0), flags.time_limit, session);
  if (flags.inconclusive) options.inconclusive = flags.inconclusive == "pass" ? Inconclusive::pass : Inconclusive::fail;
  if (flags.seeds) options.seeds = seeds_in(*flags.seeds, session);
  if (flags.shard) options.shard = shard_in(*flags.shard, session);
  options.point = flag_count(Parameter::integer("--point", "").at_least(0), flags.point, session);
  options.seed = flag_count(Parameter::integer("--seed", "").at_least(0), flags.seed, session);
  options.every_s = flag_number(Parameter::number("--every", "").in("s").above(0).at_most(1e12), flags.every, session);
  options.minutes = flag_number(Parameter::number("--minutes", "").above(0), flags.minutes, session);
  options.seconds_per_run =
      flag_number(Parameter::number("--seconds-per-run", "").above(0), flags.seconds_per_run, session);
  options.rel = flag_number(Parameter::number("--rel", "").at_least(0), flags.rel, session);
  options.abs = flag_number(Parameter::number("--abs", "").at_least(0), flags.abs, session);
  options.skip = flag_count(Parameter::integer("--skip", "").at_least(0), flags.skip, session).value_or(0);
  options.trials = flag_count(Parameter::integer("--trials", "").between(1, 1e6), flags.trials, session);
  if (flags.keep == "failed") options.keep = Keep::failed;
  if (flags.keep == "all") options.keep = Keep::all;
  if (flags.keep == "none") options.keep = Keep::none;
  options.keep_limit_bytes = flag_bytes("--keep-limit", flags.keep_limit, session);
  options.cache_limit_bytes = flag_bytes("--cache-limit", flags.cache_limit, session);
  for (const std::string& condition : flags.where) {
    const std::size_t equals = condition.find('=');
    if (equals == 0 || equals == std::string::npos) {
      session.problems.add({"--where", condition, "expected COLUMN=VALUE, such as Application=game.exe"});
    } else {
      options.where.emplace_back(condition.substr(0, equals), condition.substr(equals + 1));
    }
  }
  for (const std::string& alias : flags.aliases) add_alias(alias, session);
}

}  // namespace lodbench::runner

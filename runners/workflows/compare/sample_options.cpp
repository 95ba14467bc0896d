#include "runners/workflows/compare/sample_options.hpp"

namespace lodbench::runner {

MatchSettings match_settings(Session& session, Words& warnings) {
  const Options& options = session.options;
  MatchSettings settings{.rel = session.number(Parameter::number("--rel", "").at_least(0), options.rel),
                         .abs = session.number(Parameter::number("--abs", "").at_least(0), options.abs),
                         .unpaired = options.unpaired};
  if (options.gates) {
    if (options.rel || options.abs)
      session.problems.add({"--gates", "", "the file gives the margins; leave out --rel and --abs"});
    settings.gates = read_gates_file(*options.gates, warnings, session.problems);
    settings.gates_file = *options.gates;
  }
  for (const std::string& alias : options.aliases) {
    // Names such as "city[cars=400]/full" hold equals signs themselves, so the middle one divides.
    const Words parts = split(alias, '=');
    const auto middle = parts.begin() + static_cast<std::ptrdiff_t>(parts.size() / 2);
    if (const std::size_t arrow = alias.find("=>"); arrow != std::string::npos) {
      settings.aliases[alias.substr(0, arrow)] = alias.substr(arrow + 2);
    } else if (parts.size() % 2 == 0) {
      settings.aliases[joined({parts.begin(), middle}, "=")] = joined({middle, parts.end()}, "=");
    } else {
      session.problems.add({"--alias", alias, "expected OLD=NEW, or OLD=>NEW if the names hold equals signs"});
    }
  }
  return settings;
}

}  // namespace lodbench::runner

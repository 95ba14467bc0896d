#include "scenarios/traffic/formats/sumo/signals.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/support/text/words.hpp"
#include "scenarios/traffic/town/town.hpp"

namespace lodbench::traffic::town {
namespace {

std::optional<Rule> rule_of_light(char letter) {
  switch (letter) {
    case 'G':
    case 'O':
      return Rule::go;
    case 'g':
    case 'o':
      return Rule::give_way;
    case 's':
      return Rule::stop;
    case 'y':
    case 'Y':
      return Rule::yellow;
    case 'r':
    case 'u':
      return Rule::red;
    default:
      return std::nullopt;
  }
}

/// Whoever had to give way on green still has to on the yellow that follows.
void carry_duties_into_yellow(std::vector<Signal::Phase>& phases) {
  for (std::size_t turn = 1; turn < 2 * phases.size(); ++turn) {
    const std::vector<Rule>& before = phases[(turn - 1) % phases.size()].rules;
    std::vector<Rule>& rules = phases[turn % phases.size()].rules;
    for (std::size_t light = 0; light < std::min(rules.size(), before.size()); ++light) {
      if (rules[light] == Rule::yellow && before[light] != Rule::go && before[light] != Rule::yellow)
        rules[light] = Rule::yellow_give_way;
    }
  }
}

}  // namespace

Rule rule_without_signal(std::string_view state) {
  if (is_among(state, "m = o")) return Rule::give_way;
  if (state == "s") return Rule::stop;
  if (state == "w") return Rule::all_way_stop;
  return state == "Z" ? Rule::zip : Rule::go;
}

Signal::Phase SignalReader::read_phase(SumoFile& file, const pugi::xml_node& node, const Signal& signal) {
  Signal::Phase phase{.duration_s = file.seconds(node, "duration", 0.001, latest_clock_s)};
  const std::string_view state = node.attribute("state").value();
  for (const char letter : state) {
    if (const std::optional<Rule> rule = rule_of_light(letter)) phase.rules.push_back(*rule);
  }
  const auto is_beyond = [&state](const Signal::Head& head) { return head.light >= state.size(); };
  if (state.empty() || phase.rules.size() != state.size()) {
    file.complain(node, fmt::format("its state is \"{}\"", shortened(state, 60)),
                  "give one of the letters GgyYrusoO for each light");
  } else if (std::ranges::any_of(signal.heads, is_beyond)) {
    file.complain(node, fmt::format("its state has {}, and the signal has more", counted(state.size(), "light")),
                  "give a letter for each linkIndex");
  }
  // The limits on a phase's length mean nothing to a fixed program, and an actuated one has a note of its own.
  omissions_.other_attributes(node, "duration state minDur maxDur");
  return phase;
}

void SignalReader::read_program(SumoFile& file, const pugi::xml_node& logic, bool may_be_new) {
  const std::string id = logic.attribute("id").value();
  if (!known_.contains(id)) {
    if (!may_be_new || !logic.child("phase")) {
      file.complain(logic, may_be_new ? "it has no phases" : "the network has no signal with this id");
      return;
    }
    known_[id].signal = static_cast<Index>(network_.signals.size());
    network_.signals.emplace_back();
    rules_when_off_.emplace_back();
  }
  Known& known = known_[id];
  Signal& signal = network_.signals[known.signal];
  const std::string program = logic.attribute("programID").value();
  const bool starts_with_run = std::string_view(logic.attribute("offset").value()) == "begin";
  const double offset_s =
      starts_with_run ? begin_s_ : file.seconds(logic, "offset", -latest_clock_s, latest_clock_s, 0);
  std::vector<Signal::Phase> phases;
  for (const pugi::xml_node& phase : logic.children("phase")) phases.push_back(read_phase(file, phase, signal));
  if (phases.empty() && program == "off") phases.push_back({latest_clock_s, rules_when_off_[known.signal]});
  omissions_.other_children(logic, "phase");
  if (phases.empty()) {
    if (program == known.program) signal.offset_s = offset_s;
    return;
  }
  carry_duties_into_yellow(phases);
  signal.phases = std::move(phases);
  signal.offset_s = offset_s;
  known.program = program;
  known.kind = logic.attribute("type").as_string("static");
}

bool SignalReader::control(SumoFile& file, const pugi::xml_node& connection, Index path) {
  const auto known = known_.find(std::string_view(connection.attribute("tl").value()));
  if (known == known_.end()) return false;
  Signal& signal = network_.signals[known->second.signal];
  std::size_t lights = absent;
  for (const Signal::Phase& phase : signal.phases) lights = std::min(lights, phase.rules.size());
  const double light = file.number(connection, "linkIndex", -1, static_cast<double>(lights) - 1);
  if (light < 0) return false;
  signal.heads.push_back({path, static_cast<Index>(light)});
  std::vector<Rule>& when_off = rules_when_off_[known->second.signal];
  when_off.resize(std::max(when_off.size(), lights));
  when_off[signal.heads.back().light] = rule_without_signal(connection.attribute("state").value());
  return true;
}

void SignalReader::finish(bool are_all_off) {
  for (const auto& [id, known] : known_) {
    if (are_all_off) {
      network_.signals[known.signal].phases = {{latest_clock_s, rules_when_off_[known.signal]}};
    } else if (known.kind != "static") {
      omissions_.count("signals that run as fixed-time, by their durations", known.kind);
    }
  }
}

}  // namespace lodbench::traffic::town

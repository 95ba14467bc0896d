// The signal programs of a SUMO scenario, which its network and its additional files may both hold.
#pragma once

#include <map>
#include <string>

#include "scenarios/traffic/formats/sumo/omissions.hpp"
#include "scenarios/traffic/town/network.hpp"

namespace lodbench::traffic::town {

class SignalReader {
 public:
  /// Both must outlive it. It keeps the programs in `network.signals`. `begin_s` is the clock at the start of a run.
  SignalReader(Network& network, double begin_s, Omissions& omissions)
      : network_(network), begin_s_(begin_s), omissions_(omissions) {}

  /// A tlLogic. It replaces any earlier program of the same signal; without phases it sets that program's offset. Only
  /// a network may bring a new signal.
  void read_program(SumoFile& file, const pugi::xml_node& logic, bool may_be_new);
  /// Puts `path` under the signal that its connection names. False if there is no program for it, as on a railway.
  bool control(SumoFile& file, const pugi::xml_node& connection, Index path);
  /// Call it after the last program. It switches every signal off, or else counts those that are not fixed-time.
  void finish(bool are_all_off);

 private:
  struct Known {
    Index signal = 0;
    std::string program;
    /// Such as "actuated".
    std::string kind;
  };

  Signal::Phase read_phase(SumoFile& file, const pugi::xml_node& node, const Signal& signal);

  Network& network_;
  double begin_s_;
  Omissions& omissions_;
  std::map<std::string, Known, std::less<>> known_;
  /// By signal: what its paths do while it is switched off.
  std::vector<std::vector<Rule>> rules_when_off_;
};

/// For the state of a connection, which holds where there is no signal or it is off.
Rule rule_without_signal(std::string_view state);

}  // namespace lodbench::traffic::town

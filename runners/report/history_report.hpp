// A history's steps and trends, for people and for scripts.
#pragma once

#include "runners/model/history.hpp"
#include "runners/report/page/page.hpp"

namespace lodbench::runner {

std::string history_text(const History& history);
std::string history_steps_json(const History& history);
Page history_page(const History& history);

}  // namespace lodbench::runner

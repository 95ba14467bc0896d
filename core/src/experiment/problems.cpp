#include "lodbench/problems.hpp"

#include <utility>

namespace lodbench {

std::string Problem::text() const {
  return (file.empty() ? "" : file + ": ") + (place.empty() ? "" : place + ": ") + message;
}

void Problems::add(Problem problem) {
  ++reports_;
  if (seen_.insert(problem.text()).second) listed_.push_back(std::move(problem));
}

void Problems::add(std::string place, std::string message) {
  add({.file = {}, .place = std::move(place), .message = std::move(message)});
}

}  // namespace lodbench

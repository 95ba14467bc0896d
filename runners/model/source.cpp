#include "runners/model/source.hpp"

#include <algorithm>

namespace lodbench::runner {
namespace {

bool is_within(const std::string& place, const std::string& root) {
  return place == root || place.starts_with(root + ".") || place.starts_with(root + "[");
}

}  // namespace

void Source::complain(const std::string& place, std::string message) const {
  blamed_->insert(place);
  problems_->add({file_, is_overridden(place) ? place + " (from --set)" : place, std::move(message)});
}

bool Source::is_blamed(const std::string& place) const {
  for (auto blamed = blamed_->lower_bound(place); blamed != blamed_->end() && blamed->starts_with(place); ++blamed) {
    if (is_within(*blamed, place)) return true;
  }
  return false;
}

bool Source::is_overridden(const std::string& place) const {
  return std::ranges::any_of(overridden_, [&place](const std::string& root) { return is_within(place, root); });
}

}  // namespace lodbench::runner

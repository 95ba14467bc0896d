#include "scenarios/crowd/measure/logbook.hpp"

#include <cmath>
#include <utility>

#include "scenarios/common/record_tables.hpp"

namespace lodbench::crowd {
namespace {

TableInfo agents_table() {
  return {
      "agents",
      "An agent. Its means cover the measured frames in which it was there",
      {{"agent", "Its id, as in a trace"},
       {"arrival_s", "Time from its start to its first arrival, capped at the end of the run. Empty without a goal"},
       {"path_m", "The distance that it walked in that time"},
       {"arrived", "1 if it arrived, else 0"},
       {"present_s", "The measured time in which it was there. Where this is 0, the columns below are empty"},
       {"mean_speed_m_per_s", "Its mean speed"},
       {"mean_acceleration_m_per_s2", "Its mean change of velocity in a frame, over the frame's length"},
       {"mean_overlaps", "The others that it overlapped at a time"},
       {"stalled_share", "Share of the time in which it was on its way, but below a tenth of its preferred speed"},
       {"view_share", "Share of the time in which a viewer saw it"},
       {"x_m", "Where it last was, seen from above"},
       {"y_m", "The same. On a level, this is the negative of the file's z"}}};
}

TableInfo sightings_table() {
  return {"sightings",
          "An agent in view, in one of the measured frames in which overlaps are counted",
          {{"agent", "Its id, as in a trace"},
           {"clock_s", "The end of the frame, from the start of the warm-up"},
           {"speed_m_per_s", "Its speed"},
           {"acceleration_m_per_s2", "Its change of velocity in the frame, over the frame's length"},
           {"overlaps", "The others that it overlaps"},
           {"x_m", "Where it is, seen from above"},
           {"y_m", "The same. On a level, this is the negative of the file's z"}}};
}

}  // namespace

std::vector<TableInfo> logbook_tables() {
  return {agents_table(), sightings_table()};
}

double most_sightings(const Scene& scene) {
  const auto frames = static_cast<double>(scene.end_frames - scene.warmup_frames);
  return static_cast<double>(scene.layout.members.size()) *
         std::ceil(frames / static_cast<double>(scene.overlap_every));
}

void Logbook::keep(std::string_view table) {
  if (table == "sightings") sightings_ = empty_table(sightings_table());
}

void Logbook::note_step(std::uint32_t member, const Step& step) {
  Account& account = accounts_[member];
  account.speed += step.speed;
  account.change += step.change;
  ++account.frames;
  account.frames_stalled += step.is_stalled ? 1U : 0U;
  account.frames_in_view += step.is_in_view ? 1U : 0U;
  account.last_step = step;
}

void Logbook::note_sample(std::span<const Body> bodies, std::uint64_t frames_done) {
  for (const Body& body : bodies) {
    Account& account = accounts_[body.member];
    const double overlaps = std::exchange(account.overlaps_now, 0);
    account.overlaps += overlaps;
    ++account.frames_sampled;
    if (!sightings_ || !account.last_step.is_in_view) continue;
    add_row(*sightings_, {static_cast<double>(body.member), static_cast<double>(frames_done) * scene_.step_s,
                          account.last_step.speed, account.last_step.change / scene_.step_s, overlaps, body.position.x,
                          body.position.y});
  }
}

RecordTable Logbook::agents(const std::function<std::optional<Trip>(std::uint32_t)>& trip_of) const {
  const auto mean = [](double sum, std::uint32_t frames) { return frames > 0 ? sum / frames : no_cell; };
  RecordTable table = empty_table(agents_table(), accounts_.size());
  for (std::uint32_t member = 0; member < accounts_.size(); ++member) {
    const Account& account = accounts_[member];
    const std::optional<Trip> trip = trip_of(member);
    add_row(table,
            {static_cast<double>(member), trip ? trip->time_s : no_cell, trip ? trip->path_m : no_cell,
             trip ? static_cast<double>(trip->has_arrived) : no_cell, account.frames * scene_.step_s,
             mean(account.speed, account.frames), mean(account.change / scene_.step_s, account.frames),
             mean(account.overlaps, account.frames_sampled), mean(account.frames_stalled, account.frames),
             mean(account.frames_in_view, account.frames), account.frames > 0 ? account.last_step.position.x : no_cell,
             account.frames > 0 ? account.last_step.position.y : no_cell});
  }
  return table;
}

}  // namespace lodbench::crowd

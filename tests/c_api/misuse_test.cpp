// No argument makes a call abort, and each refusal says why.
#include <deque>
#include <map>

#include "tests/c_api/calls.hpp"
#include "tests/helpers/dice.hpp"
#include "tests/helpers/product.hpp"

namespace lodbench::c_api {
namespace {

/// Calls any function with arguments that are drawn by their types: often sound, and else from the edges.
class Monkey {
 public:
  Monkey(std::uint64_t seed, std::vector<lod_handle>& handles, std::vector<lod_agent> agents)
      : dice_(seed), handles_(handles), agents_(std::move(agents)) {}

  template <typename... Parameters>
  lod_status call(lod_status (*function)(Parameters...)) {
    next_buffer_ = 0;
    wildness_ = dice_.one_in(2) ? 6 : 40;
    std::tuple<Parameters...> arguments{draw<Parameters>()...};
    lod_status status = std::apply(function, arguments);
    // The object is mostly of the wrong kind, so it tries others, and the hit gets the same arguments.
    if constexpr (std::is_same_v<std::tuple_element_t<0, decltype(arguments)>, lod_handle>) {
      for (int tries = 0; tries < 30 && status == LOD_BAD_HANDLE; ++tries) {
        std::get<0>(arguments) = pick(handles_);
        status = std::apply(function, arguments);
      }
    }
    return status;
  }

  /// What the last call wrote to its last array.
  [[nodiscard]] std::uint64_t last_output() const { return buffers_[std::max(next_buffer_, 1U) - 1][0]; }

 private:
  static constexpr std::size_t most_items = 8;

  template <typename List>
  List::value_type pick(const List& list) {
    return list[dice_.below(list.size())];
  }

  template <typename Value>
  Value draw() {
    const bool is_wild = dice_.one_in(wildness_);
    if constexpr (std::is_pointer_v<Value>) {
      return is_wild ? nullptr : filled<std::remove_cvref_t<std::remove_pointer_t<Value>>>();
    } else if constexpr (std::is_floating_point_v<Value>) {
      return is_wild ? pick(std::array<Value, 12>{NAN, INFINITY, -INFINITY, -1, 0, 1e-40F, 1e-5F, 0.001F, 1e4F, 1e7F,
                                                  -1e7F, 3e38F})
                     : pick(std::array<Value, 6>{0.25F, 0.5F, 1, 1, 1, dice_.between(0.2F, 9)});
    } else if constexpr (std::is_same_v<Value, std::uint64_t>) {
      if (dice_.one_in(8)) return 0;
      return is_wild ? pick(std::array<Value, 2>{1, ~Value{0}}) : pick(dice_.one_in(4) ? handles_ : agents_);
    } else if constexpr (std::is_same_v<Value, std::int64_t>) {
      return is_wild
                 ? pick(std::array<Value, 5>{INT64_MIN, -1, 1'000'000'000'000, 1'000'000'000'000'000'000, INT64_MAX})
                 : dice_.below(20);
    } else {
      // A count is true, or past every limit. One in between would be a lie that C cannot detect.
      return is_wild ? pick(std::array<Value, 3>{most_items, 0x80000001, ~Value{0}})
                     : pick(std::array<Value, 7>{0, 0, 1, 1, 1, 2, 3});
    }
  }

  /// An array with a drawn value in each field of each item.
  template <typename Item>
  Item* filled() {
    if (next_buffer_ == buffers_.size()) buffers_.emplace_back(1U << 18U);
    auto* items = reinterpret_cast<Item*>(buffers_[next_buffer_++].data());
    for (std::size_t i = 0; i < 3 * most_items; ++i) {
      if constexpr (std::is_arithmetic_v<Item> && sizeof(Item) > 1)
        items[i] = draw<Item>();
      else if constexpr (std::is_class_v<Item>)
        items[i] = drawn_struct<Item>();
    }
    return items;
  }

  /// Converts to whichever type a field has.
  struct Field {
    Monkey& monkey;
    template <typename Value>
      requires std::is_arithmetic_v<Value>
    operator Value() const {
      return monkey.draw<Value>();
    }
  };

  template <typename Item, typename... Fields>
  Item drawn_struct(Fields... fields) {
    if constexpr (requires { Item{fields..., Field{*this}}; })
      return drawn_struct<Item>(fields..., Field{*this});
    else
      return Item{fields...};  // NOLINT(clang-diagnostic-missing-braces): nested fields are drawn one by one
  }

  Dice dice_;
  std::vector<lod_handle>& handles_;
  std::vector<lod_agent> agents_;
  /// Each is longer than any list that these small objects give.
  std::deque<std::vector<std::uint64_t>> buffers_;
  std::uint32_t next_buffer_ = 0;
  std::size_t wildness_ = 0;
};

#define CALL(function) {#function, [](Monkey& monkey) { return monkey.call(function); }}
/// All but lod_destroy and lod_crowd_set_parallel_for.
const std::vector<std::pair<std::string, lod_status (*)(Monkey&)>> every_call{CALL(lod_obstacles_create),
                                                                              CALL(lod_obstacles_find_route),
                                                                              CALL(lod_mesh_settings_default),
                                                                              CALL(lod_mesh_create),
                                                                              CALL(lod_mesh_create_from_obj),
                                                                              CALL(lod_mesh_nearest),
                                                                              CALL(lod_mesh_find_path),
                                                                              CALL(lod_crowd_options_default),
                                                                              CALL(lod_agent_settings_default),
                                                                              CALL(lod_crowd_create),
                                                                              CALL(lod_crowd_set_obstacles),
                                                                              CALL(lod_crowd_set_door_open),
                                                                              CALL(lod_crowd_add),
                                                                              CALL(lod_crowd_remove),
                                                                              CALL(lod_crowd_place),
                                                                              CALL(lod_crowd_set_heights),
                                                                              CALL(lod_crowd_set_settings),
                                                                              CALL(lod_crowd_set_goals),
                                                                              CALL(lod_crowd_head_for),
                                                                              CALL(lod_crowd_set_preferred_velocities),
                                                                              CALL(lod_crowd_step),
                                                                              CALL(lod_crowd_wake),
                                                                              CALL(lod_crowd_step_woken),
                                                                              CALL(lod_crowd_size),
                                                                              CALL(lod_crowd_read),
                                                                              CALL(lod_crowd_statuses),
                                                                              CALL(lod_crowd_arrivals),
                                                                              CALL(lod_crowd_agents_near),
                                                                              CALL(lod_crowd_debug_lines),
                                                                              CALL(lod_crowd_save),
                                                                              CALL(lod_crowd_restore),
                                                                              CALL(lod_rate_policy_default),
                                                                              CALL(lod_schedule_create),
                                                                              CALL(lod_schedule_add),
                                                                              CALL(lod_schedule_remove),
                                                                              CALL(lod_schedule_frame),
                                                                              CALL(lod_schedule_updates),
                                                                              CALL(lod_solid_angle_of_pixels),
                                                                              CALL(lod_index_create),
                                                                              CALL(lod_interest_create),
                                                                              CALL(lod_objects_set),
                                                                              CALL(lod_objects_remove),
                                                                              CALL(lod_index_find),
                                                                              CALL(lod_interest_set_query),
                                                                              CALL(lod_interest_remove_query),
                                                                              CALL(lod_interest_update),
                                                                              CALL(lod_interest_list),
                                                                              CALL(lod_plan_create),
                                                                              CALL(lod_plan_add_level),
                                                                              CALL(lod_plan_add_requirement),
                                                                              CALL(lod_plan_add_transition),
                                                                              CALL(lod_plan_add_surcharge),
                                                                              CALL(lod_plan_add_cap),
                                                                              CALL(lod_trader_options_default),
                                                                              CALL(lod_trader_create),
                                                                              CALL(lod_trader_set),
                                                                              CALL(lod_trader_remove),
                                                                              CALL(lod_trader_pin),
                                                                              CALL(lod_trader_look),
                                                                              CALL(lod_trader_trade),
                                                                              CALL(lod_trader_changed),
                                                                              CALL(lod_trader_levels),
                                                                              CALL(lod_time_budget_create),
                                                                              CALL(lod_time_budget_set),
                                                                              CALL(lod_time_budget_units),
                                                                              CALL(lod_time_budget_report)};

/// For each function, how often it succeeded and how often it refused.
using Outcomes = std::map<std::string, std::array<int, 2>>;

/// The functions that have yet to succeed, or to refuse. Chance does not write an OBJ file or a saved state, and seldom
/// a level.
Words one_sided(const Outcomes& outcomes) {
  Words names;
  for (const auto& [name, counts] : outcomes) {
    if ((counts[0] == 0 && name != "lod_crowd_restore" && !name.starts_with("lod_mesh_create")) ||
        (counts[1] == 0 && name != "lod_interest_update"))
      names.push_back(name);
  }
  return names;
}

void call_each_once(Monkey& monkey, int round, std::vector<lod_handle>& made, Outcomes& outcomes) {
  for (const auto& [name, call] : every_call) {
    // Agents would soon all be gone.
    if (name == "lod_crowd_remove" && round < 50) continue;
    const lod_status status = call(monkey);
    ++outcomes[name][status == LOD_OK ? 0 : 1];
    ASSERT_NE(status, LOD_OUT_OF_MEMORY) << name;
    ASSERT_TRUE(status == LOD_OK || std::string_view(lod_last_error()).starts_with(name + ": ")) << name;
    if (status != LOD_OK || name.find("_create") == std::string::npos) continue;
    if (round % 10 == 0)
      made.push_back(monkey.last_output());
    else
      ASSERT_OK(lod_destroy(monkey.last_output()));
  }
}

TEST_F(CApi, EveryFunctionSurvivesArgumentsDrawnAtRandom) {
  const std::string header = runner::text_of(runner::source_dir() / "bindings/c/include/lodbench/lod.h");
  ASSERT_EQ(std::ranges::count_if(split(header, '\n'),
                                  [](const auto& line) { return line.starts_with("LOD_API lod_status"); }),
            every_call.size() + 2);
  Outcomes outcomes;
  // With --gtest_repeat, each repetition goes on to new seeds.
  static std::uint64_t seed = 0;
  for (int tries = 0; tries < 6 || (tries < 40 && !one_sided(outcomes).empty()); ++tries, ++seed) {
    TearDown();
    made_.clear();
    const std::array<lod_vec3, 4> starts{{{2, 2, 0}, {2, 2, 0}, {8, 8, 0}, {3, 2, 0}}};
    std::vector<lod_agent> agents(4);
    lod_crowd_options options;
    lod_crowd_options_default(&options);
    for (const lod_handle ground : {bridge(), wall(), lod_handle{0}}) {
      options.avoidance = ground == 0 ? LOD_ORCA_3D : std::array{LOD_ORCA, LOD_HRVO, LOD_VO}[seed % 3];
      lod_crowd_add(make(lod_crowd_create, &options, ground), starts.data(), nullptr, 4, nullptr, agents.data());
    }
    make(lod_schedule_create, nullptr, nullptr, 0, wall());
    make(lod_index_create);
    make(lod_interest_create, 0.1F);
    make(lod_trader_create, two_levels(), nullptr, wall());
    make(lod_time_budget_create, 1, 1e-6, 0.1);
    Monkey monkey(seed, made_, agents);
    for (int round = 0; round < 60; ++round) call_each_once(monkey, round, made_, outcomes);
  }
  EXPECT_EQ(one_sided(outcomes), Words());
}

TEST_F(CApi, AHandleThatIsStaleOrOfAnotherKindIsRefused) {
  const lod_handle crowd = make(lod_crowd_create, nullptr, 0);
  EXPECT_REFUSED(lod_interest_update(crowd), LOD_BAD_HANDLE, "is not that of a standing interest");
  ASSERT_OK(lod_destroy(crowd));
  EXPECT_NE(make(lod_crowd_create, nullptr, 0), crowd);
  EXPECT_REFUSED(lod_crowd_step(crowd, 1, nullptr), LOD_BAD_HANDLE, "it was destroyed");
  EXPECT_EQ(lod_destroy(crowd), LOD_BAD_HANDLE);
  EXPECT_EQ(lod_destroy(0), LOD_OK);
  EXPECT_EQ(lod_version(), LOD_VERSION_MAJOR << 16 | LOD_VERSION_MINOR);
}

TEST_F(CApi, ARefusalNamesTheItemAndChangesNothing) {
  const lod_handle crowd = make(lod_crowd_create, nullptr, 0);
  std::array<lod_vec3, 2> positions{{{1, 2, 0}, {NAN, 0, 0}}};
  std::array<lod_agent, 2> agents{};
  EXPECT_REFUSED(lod_crowd_add(crowd, positions.data(), nullptr, 2, nullptr, agents.data()), LOD_BAD_ARGUMENT,
                 "lod_crowd_add: positions[1] is (nan, 0, 0)");
  EXPECT_REFUSED(lod_crowd_add(crowd, positions.data(), nullptr, 1, nullptr, nullptr), LOD_BAD_ARGUMENT,
                 "added is null");
  ASSERT_OK(lod_crowd_add(crowd, positions.data(), nullptr, 1, nullptr, agents.data()));
  EXPECT_REFUSED(lod_crowd_remove(crowd, agents.data(), 2), LOD_UNKNOWN_ID, "agents[1] is not in this crowd");
  EXPECT_REFUSED(lod_crowd_step(crowd, -1, nullptr), LOD_BAD_ARGUMENT, "step_s is -1, and must be from 1e-05 to 10000");
  std::uint32_t size = 0;
  ASSERT_OK(lod_crowd_size(crowd, &size));
  EXPECT_EQ(size, 1);

  lod_handle created = 1;
  EXPECT_REFUSED(lod_mesh_create_from_obj("\nv 1 2", 6, nullptr, nullptr, 0, &created), LOD_BAD_DATA, "line 2");
  EXPECT_EQ(created, 0);
  const lod_obstacle bow_tie{.point_count = 4};
  const std::array<lod_vec2, 4> points{{{0, 0}, {2, 2}, {2, 0}, {0, 2}}};
  EXPECT_REFUSED(lod_obstacles_create(&bow_tie, 1, points.data(), 4, &created), LOD_BAD_DATA,
                 "obstacles[0] crosses itself");
}

TEST_F(CApi, ACallFromInsideAStepIsBusyAndADestroyThereWaitsForItsEnd) {
  lod_handle crowd = make(lod_crowd_create, nullptr, 0);
  const lod_vec3 origin{};
  lod_agent agent = 0;
  ASSERT_OK(lod_crowd_add(crowd, &origin, nullptr, 1, nullptr, &agent));
  const lod_parallel_for meddle = [](void* user, std::uint32_t count, void (*job)(void*, std::uint32_t), void* jobs) {
    if (const lod_handle own = std::exchange(*static_cast<lod_handle*>(user), 0); own != 0) {
      EXPECT_EQ(lod_crowd_step(own, 1, nullptr), LOD_BUSY);
      EXPECT_EQ(lod_destroy(own), LOD_OK);
    }
    for (std::uint32_t i = 0; i <= count; ++i) job(jobs, i);
  };
  ASSERT_OK(lod_crowd_set_parallel_for(crowd, meddle, &crowd));
  lod_step_work work;
  ASSERT_OK(lod_crowd_step(crowd, 1, &work));
  EXPECT_EQ(work.decisions, 1);
  EXPECT_EQ(crowd, 0);
}

}  // namespace
}  // namespace lodbench::c_api

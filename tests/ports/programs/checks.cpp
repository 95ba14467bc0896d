// The promises of runners/platform, checked in the same words on every system. There may be no shell, so this program
// is also each of the children that it starts: with arguments, it plays the part that the first one names.
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <source_location>
#include <thread>

#include "core/support/text/file.hpp"
#include "core/support/text/words.hpp"
#include "runners/platform/append_file.hpp"
#include "runners/platform/file_turn.hpp"
#include "runners/platform/parallel.hpp"
#include "runners/platform/process.hpp"
#include "runners/platform/system.hpp"

namespace lodbench::runner {
namespace {

namespace fs = std::filesystem;

#ifdef _WIN32
constexpr bool is_windows = true;
#else
constexpr bool is_windows = false;
#endif

void expect(bool holds, const std::string& found = "", std::source_location where = std::source_location::current()) {
  if (!holds) throw std::runtime_error("line " + std::to_string(where.line()) + ": " + found);
}

std::string text_of(const fs::path& file) {
  return read_file(file.string(), 1 << 20);
}

void pause_ms(int milliseconds) {
  std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds));
}

Launch part(const fs::path& folder, Words arguments) {
  arguments.insert(arguments.begin(), fs::canonical(own_program()).string());
  return {.arguments = std::move(arguments), .folder = folder, .timeout_s = 120, .kept_bytes = 10000};
}

/// What a call throws, or nothing.
std::string refusal_of(const std::function<void()>& call) {
  try {
    call();
    return "";
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

bool is_taken(const fs::path& file) {
  return !refusal_of([&] { const FileTurn turn(file, [] { throw std::runtime_error("taken"); }); }).empty();
}

/// Waits up to a minute.
bool comes_true(const std::function<bool()>& condition) {
  const double give_up_s = wall_clock_s() + 60;
  while (!condition() && wall_clock_s() < give_up_s) pause_ms(20);
  return condition();
}

/// Has a child hold the turn at "held" for two minutes, and returns once it does. It ends only with its process.
void leave_a_holder() {
  std::thread([] { run_process(part(".", {"hold"})); }).detach();
  comes_true([] { return fs::exists("holding"); });
}

int play(const Words& words) {
  const std::string& name = words[0];
  if (name == "echo") std::cout << joined(Words(words.begin() + 1, words.end()), "|");
  if (name == "variable") std::cout << environment(words[1].c_str());
  if (name == "read") std::cout << text_of(words[1]) << std::cin.get();
  if (name == "flood") {
    for (std::ostream* stream : {&std::cout, &std::cerr}) *stream << std::string(3'000'000, 'x') << "end";
  }
  if (name == "exit") {
    std::cout << "out" << words[1];
    std::cerr << "err" << words[1];
    return std::stoi(words[1]);
  }
  if (name == "crash") *static_cast<volatile int*>(nullptr) = 1;  // NOLINT(clang-analyzer-core.NullDereference)
  if (name == "append") std::cout << refusal_of([] { const AppendFile file("journal", AppendFile::Wait::no); });
  if (name == "count") {
    for (int i = 0; i < 10; ++i) {
      const FileTurn turn("tally", {}, words[1] == "0" ? FileTurn::LockFile::on_networks : FileTurn::LockFile::always);
      replace_file("tally", text_of("tally") + "x", false);
    }
  }
  if (name == "hold") {
    const FileTurn turn("held");
    replace_file("holding", "");
    pause_ms(120'000);
  }
  if (name == "vanish") {
    const ScratchFolder scratch;
    std::cout << scratch.path().string() << std::flush;
    leave_a_holder();
    std::_Exit(0);
  }
  if (name == "scratch") const ScratchFolder scratch;
  return 0;
}

void arguments_arrive_as_they_were_given(const fs::path& folder) {
  const Words words{"",      "two words", "tab\there", "line\nbreak", "\"",      R"(a\"b)", R"(C:\a b\)",
                    R"(\\)", R"(\\" )",   "%PATH%",    "$HOME",       "a&b|c>d", "it's",    "Zoë 模拟 🚗"};
  Launch launch = part(folder, {"echo"});
  launch.arguments.insert(launch.arguments.end(), words.begin(), words.end());
  const Ending ending = run_process(launch);
  expect(ending.out == joined(words, "|"), ending.text() + ": " + ending.out);
}

void a_program_is_found_and_runs_in_its_folder_with_its_variables_and_no_input(const fs::path& folder) {
  fs::copy_file(own_program(), folder / (is_windows ? "sïm 1.2.exe" : "sïm 1.2"));
  replace_file(folder / "地图.txt", "a\r\nb\x1a.");
  Launch launch = part(folder, {"read", "地图.txt"});
  launch.arguments[0] = "./sïm 1.2";
  expect(run_process(launch).out == "a\r\nb\x1a.-1", run_process(launch).text());

  launch = part(folder.parent_path(), {"variable", "NAME"});
  launch.arguments[0] = "sïm 1.2";
  expect(find_program(launch).empty() && run_process(launch).kind == Ending::Kind::not_started);
  launch.environment = {{"PATH", folder.string()}, {"NAME", "模拟=1"}};
  expect(run_process(launch).out == "模拟=1", run_process(launch).text());
}

void each_of_many_at_once_gets_its_own_output_and_code(const fs::path& folder) {
  parallel_for_on(4)(12, [&](std::size_t i) {
    const std::string code = std::to_string(i);
    const Ending ending = run_process(part(folder, {"exit", code}));
    expect(ending.text() == "exited with code " + code, ending.text());
    expect(ending.out == "out" + code && ending.err == "err" + code, ending.out + ending.err);
  });
}

void only_the_end_of_a_flood_is_kept(const fs::path& folder) {
  const Ending ending = run_process(part(folder, {"flood"}));
  expect(ending.succeeded() && ending.out_was_cut, ending.text());
  expect(ending.out == std::string(9997, 'x') + "end" && ending.err == ending.out);
}

void a_crash_is_told_from_an_exit(const fs::path& folder) {
  const Ending ending = run_process(part(folder, {"crash"}));
  expect(ending.kind == Ending::Kind::signalled, ending.text());
}

void a_program_that_takes_too_long_is_ended(const fs::path& folder) {
  Launch launch = part(folder, {"hold"});
  launch.timeout_s = 1;
  const Ending ending = run_process(launch);
  expect(ending.kind == Ending::Kind::timed_out && ending.wall_s >= 1 && ending.wall_s < 100, ending.text());
  expect(!is_taken(folder / "held"));
}

void nothing_outlives_a_lodbench_that_vanishes(const fs::path& folder) {
  const Ending ending = run_process(part(folder, {"vanish"}));
  expect(fs::exists(folder / "holding") && !ending.out.empty() && ending.wall_s < 100, ending.text());
  expect(comes_true([&] { return !is_taken(folder / "held"); }));
  run_process(part(folder, {"scratch"}));
  expect(comes_true([&] { return !fs::exists(ending.out); }), ending.out);
}

void a_journal_has_one_writer_and_any_number_of_readers(const fs::path& folder) {
  {
    AppendFile file(folder / "journal", AppendFile::Wait::no);
    file.append("one\ntw");
    file.keep_only(4);
    file.append("two\n");
    file.sync();
    expect(text_of(folder / "journal") == "one\ntwo\n");
    expect(run_process(part(folder, {"append"})).out == "another run is using it");
  }
  expect(run_process(part(folder, {"append"})).out.empty());
}

void every_name_of_a_file_waits_for_its_turn(const fs::path& folder) {
  replace_file(folder / "old.json", "");
  fs::create_hard_link(folder / "old.json", folder / "twin.json");
  const FileTurn turn(folder / "new/é.json");
  const FileTurn other_turn(folder / "old.json");
  expect(is_taken(folder / "new/./é.json") && is_taken(folder / "twin.json") && !is_taken(folder / "new/e.json"));
  fs::create_directory(folder / "new");
  expect(is_taken(folder / "new/../new/é.json"));
  if (is_windows) expect(is_taken(folder / "NEW\\É.JSON"));
}

void no_update_between_processes_is_lost_and_nothing_is_left(const fs::path& folder) {
  replace_file(folder / "tally", "");
  parallel_for_on(4)(4, [&](std::size_t i) {
    const Ending ending = run_process(part(folder, {"count", std::to_string(i % 2)}));
    expect(ending.succeeded(), ending.err);
  });
  check_writable(folder);
  expect(text_of(folder / "tally").size() == 40 && std::distance(fs::directory_iterator(folder), {}) == 1);
}

void a_file_is_replaced_whole_or_not_at_all(const fs::path& folder) {
  replace_file(folder / "file", "old");
  std::ifstream reader(folder / "file");
  std::thread closer([&reader] {
    pause_ms(100);
    reader.close();
  });
  const std::string refusal = refusal_of([&] { replace_file(folder / "file", "new"); });
  closer.join();
  expect(text_of(folder / "file") == "new", refusal);

  fs::create_directories(folder / "full/inner");
  expect(!refusal_of([&] { replace_file(folder / "full", ""); }).empty());
  expect(!refusal_of([&] { check_writable(folder / "absent"); }).empty());
  expect(std::distance(fs::directory_iterator(folder), {}) == 2);
}

void the_cpu_clock_moves_in_steps_far_below_a_slice(const fs::path& /*folder*/) {
  double least_s = 1;
  for (int i = 0; i < 20; ++i) {
    const double start_s = thread_cpu_s();
    double step_s = 0;
    while (step_s == 0) step_s = thread_cpu_s() - start_s;
    least_s = std::min(least_s, step_s);
  }
  expect(least_s > 0 && least_s < 1e-4, std::to_string(least_s));
  if (cpu_clock_caveat() == "the wall clock") return;
  const double start_s = thread_cpu_s();
  pause_ms(200);
  expect(thread_cpu_s() - start_s < 0.1, "sleep was counted");
}

void a_batch_file_gets_text_and_never_commands(const fs::path& folder) {
  replace_file(folder / "run it.bat", "@\"" + own_program().string() + "\" echo %1 %2\r\n");
  Launch launch = part(folder, {"two words", "a&b"});
  launch.arguments[0] = "./run it";
  expect(run_process(launch).out == "two words|a&b", run_process(launch).out + run_process(launch).err);
  launch.arguments[2] = "%PATH%";
  expect(run_process(launch).text().find("a batch file cannot be given") != std::string::npos);
}

int run_checks() {
#define CHECK(name) {#name, name}
  std::vector<std::pair<const char*, void (*)(const fs::path&)>> checks{
      CHECK(arguments_arrive_as_they_were_given),
      CHECK(a_program_is_found_and_runs_in_its_folder_with_its_variables_and_no_input),
      CHECK(each_of_many_at_once_gets_its_own_output_and_code),
      CHECK(only_the_end_of_a_flood_is_kept),
      CHECK(a_crash_is_told_from_an_exit),
      CHECK(a_program_that_takes_too_long_is_ended),
      CHECK(nothing_outlives_a_lodbench_that_vanishes),
      CHECK(a_journal_has_one_writer_and_any_number_of_readers),
      CHECK(every_name_of_a_file_waits_for_its_turn),
      CHECK(no_update_between_processes_is_lost_and_nothing_is_left),
      CHECK(a_file_is_replaced_whole_or_not_at_all),
      CHECK(the_cpu_clock_moves_in_steps_far_below_a_slice)};
  if (is_windows) checks.push_back(CHECK(a_batch_file_gets_text_and_never_commands));
  std::size_t failed = 0;
  for (const auto& [name, check] : checks) {
    const ScratchFolder scratch;
    const fs::path folder = scratch.path() / "Zoë 模拟 🚗";
    fs::create_directory(folder);
    const std::string fault = refusal_of([&, run = check] { run(folder); });
    std::cout << (fault.empty() ? "ok   " : "FAIL ") << name << ' ' << fault << '\n' << std::flush;
    failed += fault.empty() ? 0 : 1;
  }
  std::cout << checks.size() - failed << " passed, " << failed << " failed\n";
  return failed == 0 ? 0 : 1;
}

}  // namespace
}  // namespace lodbench::runner

int main(int argc, char** argv) {
  lodbench::runner::prepare_process();
  return argc > 1 ? lodbench::runner::play({argv + 1, argv + argc}) : lodbench::runner::run_checks();
}

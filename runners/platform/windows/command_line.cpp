#include "runners/platform/windows/command_line.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "core/support/text/words.hpp"
#include "runners/platform/system.hpp"
#include "runners/platform/windows/win32.hpp"

namespace lodbench::runner {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 4> program_endings{".exe", ".com", ".bat", ".cmd"};

bool is_batch_file(const fs::path& program) {
  const std::string ending = lower_case(program.extension().string());
  return ending == ".bat" || ending == ".cmd";
}

/// Backslashes are plain, except before a quote: there each is doubled, and one more makes the quote itself plain.
std::string in_quotes(std::string_view word) {
  std::string text = "\"";
  std::size_t backslashes = 0;
  for (const char character : word) {
    if (character == '"') text.append(backslashes + 1, '\\');
    backslashes = character == '\\' ? backslashes + 1 : 0;
    text += character;
  }
  return text.append(backslashes, '\\') + '"';
}

/// Programs that split their own line often know no quotes, so a word gets them only if it has one of `special`.
std::string line_of(const fs::path& program, std::span<const std::string> arguments, std::string_view special) {
  std::string line = in_quotes(program.string());
  for (const std::string& word : arguments)
    line += ' ' + (word.empty() || word.find_first_of(special) != std::string::npos ? in_quotes(word) : word);
  return line;
}

std::string search_path(const Launch& launch) {
  for (const auto& [name, value] : launch.environment) {
    if (lower_case(name) == "path") return value;
  }
  return environment("PATH");
}

}  // namespace

fs::path find_program(const Launch& launch) {
  const std::string& name = launch.arguments.at(0);
  Words endings(program_endings.begin(), program_endings.end());
  if (std::ranges::count(endings, lower_case(fs::path(name).extension().string())) > 0) endings = {""};
  for (std::string folder :
       name.find_first_of("/\\:") != std::string::npos ? Words{"."} : split(search_path(launch), ';')) {
    std::erase(folder, '"');
    if (folder.empty()) continue;
    for (const std::string& ending : endings) {
      std::error_code error;
      const fs::path candidate = (launch.folder / folder / (name + ending)).lexically_normal();
      if (fs::is_regular_file(candidate, error)) return candidate;
    }
  }
  return {};
}

std::optional<CommandLine> command_line_for(const fs::path& program, const Launch& launch) {
  const auto arguments = std::span(launch.arguments).subspan(1);
  if (!is_batch_file(program)) return CommandLine{program, widened(line_of(program, arguments, " \t\n\v\""))};

  const auto is_unsafe = [](const std::string& word) { return word.find_first_of("\"%\r\n") != std::string::npos; };
  if (is_unsafe(program.string()) || std::ranges::any_of(arguments, is_unsafe)) return std::nullopt;
  std::wstring system(MAX_PATH, L'\0');
  system.resize(GetSystemDirectoryW(system.data(), MAX_PATH));
  return CommandLine{fs::path(system) / "cmd.exe",
                     widened("cmd.exe /d /v:off /s /c \"" + line_of(program, arguments, " \t&|<>()^,;=!") + '"')};
}

std::wstring environment_block(const Launch& launch) {
  // Windows wants them sorted by their names in capitals.
  std::map<std::wstring, std::wstring> variables;
  wchar_t* const own = GetEnvironmentStringsW();
  for (const wchar_t* next = own; next != nullptr && *next != L'\0';) {
    const std::wstring variable = next;
    // The names under which a shell keeps each drive's folder start with a "=".
    variables[in_capitals(variable.substr(0, variable.find(L'=', 1)))] = variable;
    next += variable.size() + 1;
  }
  FreeEnvironmentStringsW(own);
  for (const auto& [name, value] : launch.environment)
    variables[in_capitals(widened(name))] = widened(name + '=' + value);

  std::wstring block;
  for (const auto& [name, variable] : variables) block += variable + L'\0';
  return block + L'\0';
}

}  // namespace lodbench::runner

// A launch in the form that Windows takes: one line for all arguments, and one block for all variables.
#pragma once

#include <optional>
#include <string>

#include "runners/platform/process.hpp"

namespace lodbench::runner {

struct CommandLine {
  std::filesystem::path program;
  std::wstring line;
};

/// Quotes the arguments so that `program` gets each as it is, if it splits its line as C programs do. A batch file is
/// run by cmd.exe, which would act on a quote, a percent sign or a line break however it is quoted: with one of those
/// there is no command line.
std::optional<CommandLine> command_line_for(const std::filesystem::path& program, const Launch& launch);

/// This program's variables under those of `launch`, whose names match in any case.
std::wstring environment_block(const Launch& launch);

}  // namespace lodbench::runner

// What ends the programs that lodbench started, and removes its temporary folders, once lodbench itself has gone.
//
// No code of a process runs after SIGKILL, so this is the job of a second process, the sweeper. It reads notices from a
// pipe whose other end only lodbench holds, and sweeps when that pipe closes. It is a shell and not a copy of lodbench,
// so it holds none of lodbench's memory, files or locks, and `killall -9 lodbench` spares it.
#pragma once

#include <string>

#include "runners/platform/process.hpp"

namespace lodbench::runner {

/// How to start a sweeper. It will remove every file or folder whose absolute path starts with `folder_prefix`.
Launch sweeper_launch(const std::string& folder_prefix);

/// The lines that tell a sweeper which sessions to end. A session is a program with all that it has started, less
/// daemons, and has that program's process id.
std::string session_started_notice(int session);
std::string session_ended_notice(int session);

/// Kills every process of a session now, as the sweeper would. Its first process must not have been reaped yet, since
/// its id could then be another's.
void end_session(int session);

}  // namespace lodbench::runner

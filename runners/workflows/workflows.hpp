// The workflows, one for each command. Each composes the stages, and writes results to stdout and all else to stderr.
#pragma once

#include "runners/workflows/session.hpp"

namespace lodbench::runner {

ExitCode run_command(Session& session);
ExitCode merge_command(Session& session);
ExitCode report_command(Session& session);
ExitCode history_add_command(Session& session);
ExitCode history_report_command(Session& session);
ExitCode compare_command(Session& session);
ExitCode accept_command(Session& session);
ExitCode tune_command(Session& session);
ExitCode hunt_command(Session& session);
ExitCode selfcheck_command(Session& session);
ExitCode calibrate_command(Session& session);
ExitCode trace_command(Session& session);
ExitCode list_command(Session& session);
ExitCode describe_command(Session& session);
ExitCode init_command(Session& session);
ExitCode validate_command(Session& session);
ExitCode schema_command(Session& session);

}  // namespace lodbench::runner

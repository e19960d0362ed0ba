#pragma once

#include "cli/remote_options.h"
#include "cli/session.h"

namespace bifolio::cli {

void add_serve_command(CLI::App& app, Session& session, RemoteOptions& remote);

}  // namespace bifolio::cli

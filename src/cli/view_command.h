#pragma once

#include "cli/session.h"

namespace bifolio::cli {

void add_view_command(CLI::App& app, Session& session);

}  // namespace bifolio::cli

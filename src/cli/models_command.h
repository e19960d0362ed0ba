#pragma once

#include "cli/session.h"

namespace bifolio::cli {

void add_models_command(CLI::App& app, Session& session);

}  // namespace bifolio::cli

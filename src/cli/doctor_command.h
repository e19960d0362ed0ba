#pragma once

#include "cli/session.h"

namespace bifolio::cli {

void add_doctor_command(CLI::App& app, Session& session);

}  // namespace bifolio::cli

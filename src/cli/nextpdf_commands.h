#pragma once

#include "cli/remote_options.h"
#include "cli/session.h"

namespace bifolio::cli {

// extract, ast, info and version, with the options that NextPDF takes before them.
void add_nextpdf_commands(CLI::App& app, Session& session, RemoteOptions& remote);

}  // namespace bifolio::cli

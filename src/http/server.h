#pragma once

#include "http/options.h"
#include "mcp/server.h"

namespace bifolio::http {

// Serves every HTTP interface on one port until SIGINT or SIGTERM, then lets the work in progress finish.
void serve(const Options& options, engine::Engine& engine, const input::Policy& policy, mcp::Server& mcp);

}  // namespace bifolio::http

#pragma once

#include "mcp/server.h"

namespace bifolio::mcp {

// Serves one client on standard input and output, until the input ends.
void serve_stdio(Server& server);

}  // namespace bifolio::mcp

// The Model Context Protocol, for a server that has only tools.
//
// Two eras are in use. Up to 2025-11-25 ("legacy") a client opens with `initialize`; from 2026-07-28
// ("modern") every request carries its own version. Each message is judged alone, so one process serves both,
// and any replica can answer any request. This file turns a message into what is owed for it, and runs
// nothing.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/tool.h"

namespace bifolio::mcp {

using tools::Json;

// The headers in which an HTTP client repeats its message for the proxies on the way.
struct Headers {
  std::optional<std::string> version, method, name;
};

struct Call {
  Json id;
  const tools::Tool* tool = nullptr;
  Json arguments;
  Json progress_token;
  bool modern = false;
};

// What one message, or one batch, asks of the server.
struct Exchange {
  int status = 200;  // For HTTP.
  bool is_batch = false;
  bool is_handshake = false;
  std::string method;  // For the log; never a name that only the client knows.
  std::vector<Json> notifications, responses;
  std::vector<Call> calls;
  std::vector<Json> cancelled_ids;
};

// `headers` is absent on stdio.
Exchange interpret(std::string_view text, std::span<const tools::Tool> tools,
                   const std::optional<Headers>& headers = {});

Json response_to(const Call& call, tools::Reply reply);

// The answer to a message that could not be taken in at all.
Json invalid_request(std::string_view reason);

}  // namespace bifolio::mcp

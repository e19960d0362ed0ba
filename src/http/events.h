// Replies that begin before their content is known.
#pragma once

#include <functional>
#include <string_view>

#include "http/message.h"
#include "tools/json.h"

namespace bifolio::http {

using SendEvent = std::function<void(std::string_view name, const tools::Json& data)>;

bool accepts_events(const Request& request);

// Server-sent events. The head goes out at once, and comments keep proxies from closing a quiet stream.
// `produce` may send from any thread; if it fails, the last event is an `error`.
Response event_stream(std::function<void(const SendEvent&)> produce);

// JSON that takes long to come. The head goes out at once, and blank lines, which may stand before any JSON
// value, keep the connection open.
Response late_json(std::function<std::string()> produce);

}  // namespace bifolio::http

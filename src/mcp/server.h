// Runs the calls that messages ask for, with progress and cancellation. Both transports share it.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <stop_token>
#include <string>
#include <vector>

#include "mcp/protocol.h"

namespace bifolio::mcp {

// An exchange whose calls can be cancelled, though they may not have started.
struct Task {
  Exchange exchange;
  std::vector<std::shared_ptr<std::stop_source>> stops;  // One for each call.
};

struct Outcome {
  std::optional<Json> response;  // None for notifications, and for a call that was cancelled.
  bool tool_failed = false;
};

class Server {
 public:
  using Notify = std::function<void(const Json& notification)>;

  Server(std::vector<tools::Tool> tools, engine::Engine& engine, const input::SourceResolver& resolver);

  // Returns at once. Request ids collide between clients, so a cancellation reaches only the calls of the
  // same `client`; an empty one can cancel nothing.
  Task accept(std::string_view text, std::string_view client, const std::optional<Headers>& headers = {});

  // Runs the task's calls on this thread. `notify` may be called from others, one call at a time. Each call's
  // control is `control` with a deadline, progress and cancellation added.
  Outcome finish(Task task, const engine::Control& control, const Notify& notify) const;

 private:
  std::vector<tools::Tool> tools_;
  engine::Engine& engine_;
  const input::SourceResolver& resolver_;
  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<std::stop_source>> running_;
};

}  // namespace bifolio::mcp

#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>

namespace bifolio::engine {

struct Progress {
  double done = 0, total = 0;
  std::string message;  // What is being counted, such as "pages" or a model's download.
};

// A caller's hold on work in progress.
struct Control {
  std::stop_token stop;  // Makes the call fail with `cancelled`.
  // After this, no more pages are started once one is done. The rest carry a `pending` notice.
  std::optional<std::chrono::steady_clock::time_point> deadline;
  std::function<void(const Progress&)> progress;  // Called from any thread, one call at a time.
  // Called from any thread before OCR or printing that the cache does not spare. It refuses by throwing.
  std::function<void()> before_slow_work;
};

}  // namespace bifolio::engine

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
  // After this, only the first page is still started or waited for. The rest carry a `pending` notice.
  std::optional<std::chrono::steady_clock::time_point> deadline;
  std::function<void(const Progress&)> progress;  // Called from any thread, even several at once.
  // Called from any thread before OCR or LibreOffice, unless the cache spares them. It refuses by throwing.
  std::function<void()> before_slow_work;

  bool is_late() const { return deadline && std::chrono::steady_clock::now() > *deadline; }
};

}  // namespace bifolio::engine

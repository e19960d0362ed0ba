#pragma once

#include <chrono>
#include <mutex>

#include "engine/engine.h"

namespace bifolio::cli {

// One line on standard error, drawn only on a terminal and only once the work has proved slow.
class ProgressBar {
 public:
  ProgressBar();
  ~ProgressBar() { clear(); }

  void show(const engine::Progress& progress);
  void clear();

 private:
  std::mutex mutex_;
  bool on_terminal_;
  bool drawn_ = false;
  std::chrono::steady_clock::time_point next_drawing_;
};

}  // namespace bifolio::cli

#include "cli/progress_bar.h"

#include <algorithm>
#include <cstdio>

#include <fmt/format.h>
#include <unistd.h>

namespace bifolio::cli {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kPatience{250};
constexpr std::chrono::milliseconds kFrame{80};
constexpr int kWidth = 24;
constexpr const char* kEraseLine = "\r\x1B[K";

}  // namespace

ProgressBar::ProgressBar() : on_terminal_(isatty(STDERR_FILENO)), next_drawing_(Clock::now() + kPatience) {}

void ProgressBar::show(const engine::Progress& progress) {
  const std::scoped_lock lock(mutex_);
  if (!on_terminal_ || progress.total <= 0 || Clock::now() < next_drawing_) return;
  next_drawing_ = Clock::now() + kFrame;
  const int filled = static_cast<int>(kWidth * std::min(progress.done / progress.total, 1.0));
  const std::string line = fmt::format("{}{:█<{}}{:░<{}} {:.0f}/{:.0f} {}", kEraseLine, "", filled, "",
                                       kWidth - filled, progress.done, progress.total, progress.message);
  std::fputs(line.c_str(), stderr);
  drawn_ = true;
}

void ProgressBar::clear() {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(drawn_, false)) std::fputs(kEraseLine, stderr);
}

}  // namespace bifolio::cli

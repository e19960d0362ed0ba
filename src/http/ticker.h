#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace bifolio::http {

// Calls `tick` at every interval until it is destroyed.
inline std::jthread every(std::chrono::milliseconds interval, std::function<void()> tick) {
  return std::jthread([interval, tick = std::move(tick)](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any sleeper;
    while (!sleeper.wait_for(lock, stop, interval, [&] { return stop.stop_requested(); })) tick();
  });
}

}  // namespace bifolio::http

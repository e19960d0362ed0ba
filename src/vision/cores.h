#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>
#include <stop_token>

namespace bifolio::vision {

// Shares a number of cores between all who have work for them. A thread that waits for one sleeps.
class Cores {
 public:
  explicit Cores(int count) : count_(count), free_(count) {}

  // Calls `work` for 0 to count - 1, in that order, each on a core as one comes free, and waits for all.
  // The first exception ends it and is rethrown. `work` must not itself wait for a core.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& work,
                const std::stop_token& stop = {});

 private:
  void acquire();
  void release();

  int count_;
  int free_;
  std::mutex mutex_;
  std::condition_variable freed_;
};

}  // namespace bifolio::vision

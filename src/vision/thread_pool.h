#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>
#include <vector>

namespace bifolio::vision {

// One lasting thread for each core, shared by all who have work for them. OpenVINO gives each thread that
// calls a network a stream of its own, so these few threads never queue for one.
class ThreadPool {
 public:
  explicit ThreadPool(int count);

  // Calls `work` for 0 to count - 1, in that order, each on a thread as one comes free, and waits for all.
  // The first exception ends it and is rethrown. `work` must not itself wait for the pool.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& work,
                const std::stop_token& stop = {});

 private:
  struct Batch;

  void serve(const std::stop_token& closing);

  std::mutex mutex_;
  std::condition_variable_any queued_;
  std::deque<Batch*> batches_;  // Oldest first, so that pages finish one after another.
  std::vector<std::jthread> threads_;
};

}  // namespace bifolio::vision

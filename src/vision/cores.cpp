#include "vision/cores.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

#include "model/error.h"

namespace bifolio::vision {

void Cores::acquire() {
  std::unique_lock lock(mutex_);
  freed_.wait(lock, [&] { return free_ > 0; });
  --free_;
}

void Cores::release() {
  const std::scoped_lock lock(mutex_);
  ++free_;
  freed_.notify_one();
}

void Cores::for_each(std::size_t count, const std::function<void(std::size_t)>& work,
                     const std::stop_token& stop) {
  std::atomic<std::size_t> next = 0;
  std::atomic_flag failed;
  std::exception_ptr failure;
  // A thread keeps its core for as long as its caller has work, so pages finish one after another.
  const auto drain = [&] {
    acquire();
    try {
      for (std::size_t i = next++; i < count && !failed.test(); i = next++) {
        if (stop.stop_requested()) fail(Fault::cancelled, "Recognition was cancelled.");
        work(i);
      }
    } catch (...) {
      if (!failed.test_and_set()) failure = std::current_exception();
    }
    release();
  };

  std::vector<std::jthread> helpers;
  while (helpers.size() + 1 < std::min<std::size_t>(count, count_)) helpers.emplace_back(drain);
  if (count > 0) drain();
  helpers.clear();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace bifolio::vision

#pragma once

#include <chrono>
#include <condition_variable>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>

#include "model/error.h"

namespace bifolio::engine {

// Lets a number of callers in at once, in the order in which they came, so that a long job which keeps
// coming back cannot starve a short one.
class FairSemaphore {
 public:
  explicit FairSemaphore(int capacity) : capacity_(capacity), free_(capacity) {}

  struct Options {
    bool exclusive;                                              // Takes the whole capacity.
    std::optional<std::chrono::steady_clock::time_point> until;  // Then gives up, and the permit is false.
  };

  class Permit {
   public:
    // Fails with `cancelled` on a stop.
    Permit(FairSemaphore& semaphore, const std::stop_token& stop, Options options = {})
        : semaphore_(semaphore) {
      const int wanted = options.exclusive ? semaphore.capacity_ : 1;
      const auto is_our_turn = [&] { return semaphore.queue_.front() == this && semaphore.free_ >= wanted; };
      std::unique_lock lock(semaphore.mutex_);
      semaphore.queue_.push_back(this);
      const bool admitted = options.until
                                ? semaphore.changed_.wait_until(lock, stop, *options.until, is_our_turn)
                                : semaphore.changed_.wait(lock, stop, is_our_turn);
      semaphore.queue_.remove(this);
      semaphore.changed_.notify_all();
      if (!admitted && stop.stop_requested()) fail(ErrorCode::cancelled, "cancelled");
      if (admitted) held_ = wanted;
      semaphore.free_ -= held_;
    }
    Permit(const Permit&) = delete;
    Permit& operator=(const Permit&) = delete;
    ~Permit() {
      const std::scoped_lock lock(semaphore_.mutex_);
      semaphore_.free_ += held_;
      semaphore_.changed_.notify_all();
    }

    explicit operator bool() const { return held_ > 0; }

   private:
    FairSemaphore& semaphore_;
    int held_ = 0;
  };

 private:
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::list<const Permit*> queue_;
  const int capacity_;
  int free_;
};

// A mutex for each key, which lasts for as long as someone holds it.
class KeyedMutex {
 public:
  std::shared_ptr<FairSemaphore> operator[](const std::string& key) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(semaphores_, [](const auto& entry) { return entry.second.expired(); });
    std::shared_ptr<FairSemaphore> semaphore = semaphores_[key].lock();
    if (!semaphore) semaphores_[key] = semaphore = std::make_shared<FairSemaphore>(1);
    return semaphore;
  }

 private:
  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<FairSemaphore>> semaphores_;
};

}  // namespace bifolio::engine

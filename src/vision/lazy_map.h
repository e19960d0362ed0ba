#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "model/error.h"

namespace bifolio::vision {

// Values that are slow to make, each made once, on the first thread that asks for it.
template <class T>
class LazyMap {
 public:
  template <class Make>
  T& get(const std::string& key, const Make& make) {
    Slot& slot = slot_for(key);
    const std::scoped_lock lock(slot.mutex);
    if (slot.value) return *slot.value;
    if (slot.failure && Clock::now() < slot.retry_time) throw Error(*slot.failure);
    try {
      return slot.value.emplace(make());
    } catch (const Error& error) {
      if (error.fault() == Fault::unavailable) slot.failure = error;
      slot.retry_time = Clock::now() + kRetryDelay;
      throw;
    }
  }

 private:
  using Clock = std::chrono::steady_clock;
  // Long enough that the pages of a document share one failed download, and short enough that a server
  // notices when the network is back.
  static constexpr std::chrono::seconds kRetryDelay{20};

  struct Slot {
    std::mutex mutex;
    std::optional<T> value;
    std::optional<Error> failure;
    Clock::time_point retry_time;
  };

  Slot& slot_for(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    return slots_[key];
  }

  std::mutex mutex_;
  std::map<std::string, Slot> slots_;
};

}  // namespace bifolio::vision

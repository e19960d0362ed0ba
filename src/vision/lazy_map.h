#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

namespace bifolio::vision {

// Values that are slow to make, each made once, on the first thread that asks for it. A failure is not kept.
template <class T>
class LazyMap {
 public:
  template <class Make>
  T& get(const std::string& key, const Make& make) {
    Slot& slot = slot_for(key);
    const std::scoped_lock lock(slot.mutex);
    return slot.value ? *slot.value : slot.value.emplace(make());
  }

 private:
  struct Slot {
    std::mutex mutex;
    std::optional<T> value;
  };

  Slot& slot_for(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    return slots_[key];
  }

  std::mutex mutex_;
  std::map<std::string, Slot> slots_;
};

}  // namespace bifolio::vision

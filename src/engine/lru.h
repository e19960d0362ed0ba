#pragma once

#include <list>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

namespace bifolio::engine {

// Keeps the most recently used values up to a total weight, and always the last one. Thread-safe.
template <class Value>
class Lru {
 public:
  explicit Lru(std::size_t capacity) : capacity_(capacity) {}

  std::optional<Value> find(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    const auto found = index_.find(key);
    if (found == index_.end()) return std::nullopt;
    entries_.splice(entries_.begin(), entries_, found->second);
    return found->second->value;
  }

  void keep(const std::string& key, Value value, std::size_t weight) {
    const std::scoped_lock lock(mutex_);
    if (const auto earlier = index_.find(key); earlier != index_.end()) {
      weight_ -= earlier->second->weight;
      entries_.erase(earlier->second);
    }
    entries_.push_front({key, std::move(value), weight});
    index_[key] = entries_.begin();
    for (weight_ += weight; weight_ > capacity_ && entries_.size() > 1; entries_.pop_back()) {
      weight_ -= entries_.back().weight;
      index_.erase(entries_.back().key);
    }
  }

 private:
  struct Entry {
    std::string key;
    Value value;
    std::size_t weight;
  };

  std::mutex mutex_;
  std::list<Entry> entries_;
  std::unordered_map<std::string, typename std::list<Entry>::iterator> index_;
  std::size_t capacity_;
  std::size_t weight_ = 0;
};

}  // namespace bifolio::engine

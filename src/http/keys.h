#pragma once

#include <chrono>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bifolio::http {

using Clock = std::chrono::steady_clock;

// The bearer keys that a server takes, and what each has used of its quota.
class Keys {
 public:
  // Takes BIFOLIO_API_KEYS: a comma list of `[name:]key[:count/unit]`. No error message repeats a key.
  explicit Keys(std::string_view list);

  bool empty() const { return keys_.empty(); }

  // Which key an Authorization header holds. The time taken says nothing about any key.
  std::optional<std::size_t> find(std::string_view authorization) const;
  const std::string& name_of(std::size_t key) const { return keys_[key].name; }

  // Counts calls against the key's quota. If they do not fit, counts nothing and says how long to wait.
  std::optional<std::chrono::seconds> charge(std::size_t key, long calls, Clock::time_point now);

 private:
  struct Key {
    std::string name, digest;
    long quota = 0;  // Calls in one window; 0 for no bound.
    std::chrono::seconds window{};
    long used = 0;
    Clock::time_point window_end;
  };

  static Key parse(std::string_view entry, std::size_t number);

  std::vector<Key> keys_;
  std::mutex mutex_;
};

}  // namespace bifolio::http

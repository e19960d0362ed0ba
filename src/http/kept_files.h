// Uploads that a client has asked the server to keep for a while, so that it need not send a large file again
// for each page. They stay in memory, under names that cannot be guessed. Any of them may be dropped early,
// and another replica has none of them, so the client must be ready to send the file again.
#pragma once

#include <chrono>
#include <list>
#include <mutex>
#include <string>
#include <string_view>

#include "input/source.h"

namespace bifolio::http {

class KeptFiles {
 public:
  using Time = std::chrono::steady_clock::time_point;

  static constexpr std::string_view kPrefix = "kept:";
  static constexpr std::chrono::minutes kLifetime{10};  // From the last use.
  static constexpr std::size_t kMostFiles = 64, kMostBytes = 512 << 20;

  // `name` starts with the prefix.
  void keep(std::string name, input::Source source, Time now);
  // Fails with `not_found`.
  input::Source find(std::string_view name, Time now);
  void expire(Time now);

 private:
  struct Entry {
    std::string name;
    input::Source source;
    Time used;
  };

  std::mutex mutex_;
  std::list<Entry> entries_;  // The most recently used first.
};

}  // namespace bifolio::http

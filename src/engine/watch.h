#pragma once

#include <string>

#include "engine/cache.h"
#include "input/source.h"
#include "model/error.h"

namespace bifolio::engine {

// Workers read a file where it lies, so one that is rewritten meanwhile gives a mixture of both contents.
// Nothing that comes from a source is returned or cached until its watch has been checked.
class Watch {
 public:
  Watch(const input::Source& source, Cache& cache, bool hash);

  // Empty unless `hash` was set.
  const std::string& sha256() const { return sha256_; }

  // Fails if the file has changed since it was opened.
  void check() const;

  // The result of `read`, checked. A change is also the true cause of any error that `read` meets.
  auto over(auto read) const {
    auto result = [&] {
      try {
        return read();
      } catch (const Error&) {
        check();
        throw;
      }
    }();
    check();
    return result;
  }

 private:
  const input::Source& source_;
  Cache& cache_;
  std::string sha256_;
};

}  // namespace bifolio::engine

#pragma once

#include <array>
#include <map>
#include <mutex>
#include <string>
#include <utility>

namespace bifolio::http {

// Counts for Prometheus. Routes and tools are the server's own names, so a client cannot add labels.
class Metrics {
 public:
  void count_request(const std::string& route, int status, double seconds);
  void count_call(const std::string& tool, bool failed);

  // In the text exposition format.
  std::string text(int in_progress) const;

 private:
  static constexpr std::array kBucketSeconds = {0.005, 0.025, 0.1, 0.25, 1.0, 2.5, 10.0, 30.0, 60.0};

  struct Histogram {
    std::array<long, kBucketSeconds.size()> at_most{};
    long count = 0;
    double sum = 0;
  };

  mutable std::mutex mutex_;
  std::map<std::pair<std::string, int>, long> requests_;
  std::map<std::pair<std::string, bool>, long> calls_;
  std::map<std::string, Histogram> durations_;
};

}  // namespace bifolio::http

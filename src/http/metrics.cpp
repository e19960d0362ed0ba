#include "http/metrics.h"

#include <fmt/format.h>

namespace bifolio::http {

void Metrics::count_request(const std::string& route, int status, double seconds) {
  const std::scoped_lock lock(mutex_);
  ++requests_[{route, status}];
  Histogram& histogram = durations_[route];
  ++histogram.count;
  histogram.sum += seconds;
  for (std::size_t i = 0; i < kBucketSeconds.size(); ++i)
    histogram.at_most[i] += seconds <= kBucketSeconds[i];
}

void Metrics::count_call(const std::string& tool, bool failed) {
  const std::scoped_lock lock(mutex_);
  ++calls_[{tool, failed}];
}

std::string Metrics::text(int in_progress) const {
  std::string out;
  std::string_view name;
  const auto declare = [&](std::string_view metric, std::string_view type, std::string_view help) {
    name = metric;
    out += fmt::format("# HELP {0} {2}\n# TYPE {0} {1}\n", name, type, help);
  };
  const std::scoped_lock lock(mutex_);

  declare("bifolio_requests_total", "counter", "HTTP requests answered.");
  for (const auto& [labels, count] : requests_) {
    out += fmt::format("{}{{route=\"{}\",status=\"{}\"}} {}\n", name, labels.first, labels.second, count);
  }
  declare("bifolio_tool_calls_total", "counter", "MCP tool calls finished.");
  for (const auto& [labels, count] : calls_) {
    out += fmt::format("{}{{tool=\"{}\",outcome=\"{}\"}} {}\n", name, labels.first,
                       labels.second ? "error" : "ok", count);
  }
  declare("bifolio_requests_in_progress", "gauge", "Requests that hold a place in the queue.");
  out += fmt::format("{} {}\n", name, in_progress);

  declare("bifolio_request_duration_seconds", "histogram", "Time to answer an HTTP request.");
  for (const auto& [route, histogram] : durations_) {
    for (std::size_t i = 0; i < kBucketSeconds.size(); ++i) {
      out += fmt::format("{}_bucket{{route=\"{}\",le=\"{}\"}} {}\n", name, route, kBucketSeconds[i],
                         histogram.at_most[i]);
    }
    out += fmt::format("{}_bucket{{route=\"{}\",le=\"+Inf\"}} {}\n", name, route, histogram.count);
    out += fmt::format("{}_sum{{route=\"{}\"}} {:.6f}\n", name, route, histogram.sum);
    out += fmt::format("{}_count{{route=\"{}\"}} {}\n", name, route, histogram.count);
  }
  return out;
}

}  // namespace bifolio::http

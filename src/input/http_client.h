#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "model/limits.h"

namespace bifolio::input {

struct HttpResponse {
  int status = 0;
  std::map<std::string, std::string> headers;  // Of the last response, with lower-case names.
  std::string body;                            // Empty when the request's `receive` took it.
};

struct HttpRequest {
  std::string url;
  std::vector<std::string> headers;                        // Each "Name: value".
  std::string bearer_token;                                // Sent to the first origin only.
  std::optional<std::string> body;                         // Makes it a POST.
  std::chrono::milliseconds timeout = limits::kFetchTime;  // Zero waits for as long as bytes keep coming.
  std::size_t max_bytes = limits::kSourceBytes;
  // Takes the body of a 2xx response piece by piece, in place of `HttpResponse::body`.
  std::function<void(const HttpResponse& head, std::string_view piece)> receive;
  // Asked before each connection, redirects included, with the URL's host and the numeric address that is
  // about to be used. It refuses by throwing.
  std::function<void(const std::string& host, const std::string& address)> check_address;
  std::stop_token stop;
};

// Follows redirects, over HTTP and HTTPS only. Any status is a response; without one it fails with
// `network`, `timeout`, `too_large` or `cancelled`, and the message holds no part of the URL but its host.
HttpResponse send(const HttpRequest& request);

}  // namespace bifolio::input

// The state that all requests share, and one request's passage through it.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>

#include "http/kept_files.h"
#include "http/keys.h"
#include "http/message.h"
#include "http/metrics.h"
#include "http/options.h"
#include "http/responses.h"
#include "mcp/server.h"

namespace bifolio::http {

struct Service {
  Options options;
  engine::Engine& engine;
  input::Policy policy;
  mcp::Server& mcp;
  Keys keys{options.api_keys};
  Metrics metrics;
  KeptFiles kept_files;
  Clock::time_point started = Clock::now();
  std::atomic<int> in_progress;
  std::atomic<int> in_slow_work;  // Those of them that have needed OCR or LibreOffice.
  std::atomic<bool> draining;     // Shutdown has begun: work in progress goes on, and no more is taken.
  std::stop_source abandon;       // Shutdown can wait no longer.
};

// Lives until the last byte of the response, then gives up its place, is counted and is logged.
class RequestContext {
 public:
  RequestContext(Service& service, Request request) : service(service), request(std::move(request)) {}
  RequestContext(const RequestContext&) = delete;
  ~RequestContext();

  // Each gives the response that refuses the request, or nothing. A request holds at most one place.
  std::optional<Response> take_place();
  std::optional<Response> admit(long calls = 1);  // Takes a place, and charges the key's quota.

  // For the request's work. It stops at the end of shutdown, at the deadline, and if `until_client_leaves`,
  // then too. It refuses slow work that would leave no places for quick requests.
  engine::Control watch(bool until_client_leaves, std::optional<Clock::time_point> deadline = {});

  Response refusal_for(const Error& error) const;

  Service& service;
  Request request;
  std::optional<std::size_t> key;
  std::map<std::string, std::string> reply_headers;  // Sent whether or not the request succeeds.

  // For the log, in the server's own words: a client's could hold a secret.
  std::string route = "other";
  int status = 0;
  std::string detail;

 private:
  void take_slow_place();

  Clock::time_point started_ = Clock::now();
  bool has_place_ = false;
  std::once_flag slow_place_asked_;
  std::optional<bool> has_slow_place_;  // Empty until slow work comes up.
  std::stop_source stop_;
  std::jthread watcher_;
};

std::string unguessable_id();

void log_line(std::string_view text);

}  // namespace bifolio::http

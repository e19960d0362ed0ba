// The sockets and the HTTP syntax, which are cpp-httplib's. No other file includes that slow header.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "http/message.h"

namespace bifolio::http {

[[noreturn]] void refuse_large_body();

class Listener {
 public:
  using Handler = std::function<Response(Request)>;

  // Binds, then answers each connection on a thread of its own. Port 0 takes any that is free.
  Listener(const std::string& host, int port, Handler handler);
  // Stops accepting, and waits for the open connections.
  ~Listener();

  int port() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace bifolio::http

#pragma once

#include <chrono>
#include <string>

namespace bifolio::http {

struct Options {
  std::string host = "127.0.0.1";
  int port = 8000;
  std::string api_keys;  // The three lists are as their variables give them.
  std::string allowed_hosts, allowed_origins;
  bool no_auth = false;  // Serve other machines without keys.
  int max_requests = 64;
  std::chrono::duration<double> connect_time{55};  // NextPDF's client gives up at 60 s.
  bool heuristics = true;
};

}  // namespace bifolio::http

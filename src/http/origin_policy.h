// Which names the server answers to, and which web pages may call it. Without the first check, any page could
// point its own domain at 127.0.0.1 and read the answers; without the second, it could send requests blind.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace bifolio::http {

class OriginPolicy {
 public:
  // Comma lists that add to the loopback names. An entry is exact, `name:*` for any port, or `*`.
  OriginPolicy(std::string_view hosts, std::string_view origins);

  bool allows_host(std::string_view host) const;
  // The server's own page is allowed under any allowed name.
  bool allows_origin(std::string_view origin, std::string_view host) const;
  // Only a page that the operator named may read answers from another origin.
  bool shares_with(std::string_view origin) const;

 private:
  std::vector<std::string> hosts_, origins_;
};

bool is_loopback(const std::string& host);

// As it stands in a URL or a Host header: an IPv6 address in brackets.
std::string bracketed(const std::string& host);

}  // namespace bifolio::http

#pragma once

#include <string>

namespace bifolio::input {

struct Url {
  std::string origin;  // The scheme, the host and any port, as they begin a URL.
  std::string host;    // In lower case. An IPv6 address has no brackets.
  std::string path;    // Percent-decoded.
};

// Fails with `bad_argument`.
Url parse_url(const std::string& url);

// Whether a numeric IPv4 or IPv6 address belongs to the open internet: not to this machine, a private
// network, a cloud's metadata service or any other reserved range.
bool is_public_address(const std::string& address);

}  // namespace bifolio::input

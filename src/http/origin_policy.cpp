#include "http/origin_policy.h"

#include <algorithm>

#include <arpa/inet.h>

#include "http/lists.h"

namespace bifolio::http {
namespace {

const std::vector<std::string> kLoopbackHosts = {"127.0.0.1:*", "localhost:*", "[::1]:*"};

bool matches(std::string_view pattern, std::string_view name) {
  if (!pattern.ends_with(":*")) return pattern == "*" || (pattern == name && !name.empty());
  pattern.remove_suffix(2);
  if (!name.starts_with(pattern)) return false;
  const std::string_view port = name.substr(pattern.size());
  return port.empty() ||
         (port[0] == ':' && port.find_first_not_of("0123456789", 1) == std::string_view::npos);
}

bool is_listed(const std::vector<std::string>& patterns, std::string_view name) {
  const std::string lower = lower_case(name);
  return std::ranges::any_of(patterns, [&](const std::string& pattern) { return matches(pattern, lower); });
}

}  // namespace

OriginPolicy::OriginPolicy(std::string_view hosts, std::string_view origins)
    : hosts_(split(lower_case(hosts), ',')), origins_(split(lower_case(origins), ',')) {}

bool OriginPolicy::allows_host(std::string_view host) const {
  return is_listed(kLoopbackHosts, host) || is_listed(hosts_, host);
}

bool OriginPolicy::allows_origin(std::string_view origin, std::string_view host) const {
  for (const std::string_view scheme : {"http://", "https://"}) {
    if (!origin.starts_with(scheme)) continue;
    const std::string_view name = origin.substr(scheme.size());
    if (name == host || is_listed(kLoopbackHosts, name)) return true;
  }
  return shares_with(origin);
}

bool OriginPolicy::shares_with(std::string_view origin) const { return is_listed(origins_, origin); }

bool is_loopback(const std::string& host) {
  in_addr v4{};
  in6_addr v6{};
  if (inet_pton(AF_INET, host.c_str(), &v4) == 1) return ntohl(v4.s_addr) >> 24 == IN_LOOPBACKNET;
  if (inet_pton(AF_INET6, host.c_str(), &v6) == 1) return IN6_IS_ADDR_LOOPBACK(&v6);
  return host == "localhost";
}

std::string bracketed(const std::string& host) { return host.contains(':') ? "[" + host + "]" : host; }

}  // namespace bifolio::http

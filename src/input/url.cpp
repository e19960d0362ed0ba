#include "input/url.h"

#include <algorithm>
#include <array>
#include <memory>
#include <optional>

#include <arpa/inet.h>
#include <curl/curl.h>

#include "model/error.h"
#include "model/unicode.h"

namespace bifolio::input {
namespace {

using Address = std::array<unsigned char, 16>;  // An IPv4 address fills the first four bytes.

struct Range {
  const char* first;
  int bits;
};

// From IANA's registries of special-purpose addresses.
constexpr auto kReservedV4 = std::to_array<Range>({{"0.0.0.0", 8},
                                                   {"10.0.0.0", 8},
                                                   {"100.64.0.0", 10},
                                                   {"127.0.0.0", 8},
                                                   {"169.254.0.0", 16},
                                                   {"172.16.0.0", 12},
                                                   {"192.0.0.0", 24},
                                                   {"192.0.2.0", 24},
                                                   {"192.88.99.0", 24},
                                                   {"192.168.0.0", 16},
                                                   {"198.18.0.0", 15},
                                                   {"198.51.100.0", 24},
                                                   {"203.0.113.0", 24},
                                                   {"224.0.0.0", 3}});
constexpr Range kGlobalV6{"2000::", 3};
constexpr auto kReservedV6 =
    std::to_array<Range>({{"2001::", 23}, {"2001:db8::", 32}, {"2002::", 16}, {"3fff::", 20}});
constexpr auto kV4InsideV6 = std::to_array<Range>({{"::ffff:0:0", 96}, {"64:ff9b::", 96}});

std::optional<Address> parse_address(int family, const char* text) {
  Address address{};
  return inet_pton(family, text, address.data()) == 1 ? std::optional(address) : std::nullopt;
}

bool is_in(int family, const Address& address, std::span<const Range> ranges) {
  return std::ranges::any_of(ranges, [&](const Range& range) {
    const Address first = *parse_address(family, range.first);
    for (int bit = 0; bit < range.bits; ++bit)
      if ((address[bit / 8] ^ first[bit / 8]) & (0x80 >> (bit % 8))) return false;
    return true;
  });
}

}  // namespace

Url parse_url(const std::string& url) {
  const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> parsed(curl_url(), curl_url_cleanup);
  if (const CURLUcode code = curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), CURLU_ALLOW_SPACE))
    fail(ErrorCode::bad_argument, "not a valid URL: {}", curl_url_strerror(code));
  const auto part = [&](CURLUPart which) {
    char* text = nullptr;
    curl_url_get(parsed.get(), which, &text, 0);
    const std::unique_ptr<char, decltype(&curl_free)> owner(text, curl_free);
    return std::string(text ? text : "");
  };
  std::string host = lower_case(part(CURLUPART_HOST));
  const std::string port = part(CURLUPART_PORT);
  const std::string origin =
      fmt::format("{}://{}{}{}", part(CURLUPART_SCHEME), host, port.empty() ? "" : ":", port);
  if (host.starts_with('[')) host = host.substr(1, host.size() - 2);
  int length = 0;  // The parser's own decoding refuses the tabs and line breaks that a file's name may hold.
  const std::unique_ptr<char, decltype(&curl_free)> path(
      curl_easy_unescape(nullptr, part(CURLUPART_PATH).c_str(), 0, &length), curl_free);
  return {origin, host, std::string(path.get(), length)};
}

bool is_public_address(const std::string& address) {
  if (const auto v4 = parse_address(AF_INET, address.c_str())) return !is_in(AF_INET, *v4, kReservedV4);
  const auto v6 = parse_address(AF_INET6, address.c_str());
  if (!v6) return false;
  if (is_in(AF_INET6, *v6, kV4InsideV6))
    return !is_in(AF_INET, {(*v6)[12], (*v6)[13], (*v6)[14], (*v6)[15]}, kReservedV4);
  return is_in(AF_INET6, *v6, {&kGlobalV6, 1}) && !is_in(AF_INET6, *v6, kReservedV6);
}

}  // namespace bifolio::input

#include "tools/json.h"

#include <cmath>
#include <map>

namespace bifolio::tools {
namespace {

constexpr int kMaxDepth = 256;
constexpr std::size_t kLongString = 4096;

// A request is mostly one file in base64, which the library would read a byte at a time, twice over. So long
// strings that need no decoding are lifted out of the text, and put back as the rest is parsed.
struct Prescan {
  std::string rest;
  std::map<std::size_t, std::string_view> lifted;  // By their place among all the strings, keys included.
};

bool is_verbatim(std::string_view text) {
  unsigned char special = 0;  // No early exit, so that the loop is vectorised.
  for (const unsigned char c : text) special |= (c < ' ') | (c > '~') | (c == '\\');
  return special == 0;
}

bool is_key(std::string_view following) {
  const std::size_t next = following.find_first_not_of(" \t\r\n");
  return next != std::string_view::npos && following[next] == ':';
}

// The quotation mark that closes a string; npos if there is none.
std::size_t end_of_string(std::string_view text, std::size_t opening) {
  std::size_t end = text.find('"', opening + 1);
  const auto is_escaped = [&] { return (end - text.find_last_not_of('\\', end - 1)) % 2 == 0; };
  while (end != std::string_view::npos && is_escaped()) end = text.find('"', end + 1);
  return end;
}

std::optional<Prescan> prescan(std::string_view text, std::size_t max_values) {
  Prescan scan;
  int depth = 0;
  std::size_t values = 0, strings = 0, copied = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    depth += (c == '[' || c == '{') - (c == ']' || c == '}');
    values += c == ',';
    if (depth < 0 || depth > kMaxDepth || values > max_values) return std::nullopt;
    if (c != '"') continue;

    const std::size_t start = i + 1;
    i = end_of_string(text, i);
    if (i == std::string_view::npos) return std::nullopt;
    const std::string_view body = text.substr(start, i - start);
    if (body.size() >= kLongString && !is_key(text.substr(i + 1)) && is_verbatim(body)) {
      scan.lifted.emplace(strings, body);
      scan.rest += text.substr(copied, start - copied);
      copied = i;
    }
    ++strings;
  }
  scan.rest += text.substr(copied);
  return scan;
}

}  // namespace

std::optional<Json> parse_json(std::string_view text, std::size_t max_values) {
  const std::optional<Prescan> scan = prescan(text, max_values);
  if (!scan) return std::nullopt;
  std::size_t strings = 0;
  const auto put_back = [&](int, Json::parse_event_t, Json& value) {
    if (!value.is_string()) return true;
    if (const auto found = scan->lifted.find(strings++); found != scan->lifted.end()) value = found->second;
    return true;
  };
  // With a callback, the library takes quadratic time over a long list.
  Json value = max_values <= kRequestValues ? Json::parse(scan->rest, put_back, false)
                                            : Json::parse(text, nullptr, false);
  if (value.is_discarded()) return std::nullopt;
  return std::optional<Json>(std::in_place, std::move(value));
}

std::string compact(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

std::string indented(const Json& value) { return value.dump(2, ' ', false, Json::error_handler_t::replace); }

Json roomy_object(std::size_t keys) {
  Json object = Json::object();
  object.get_ref<Json::object_t&>().reserve(keys);
  return object;
}

double rounded(double value, int decimals) {
  const double scale = std::pow(10.0, decimals);
  return std::isfinite(value) ? std::round(value * scale) / scale : 0;
}

}  // namespace bifolio::tools

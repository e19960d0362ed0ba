#include "tools/json.h"

#include <cmath>

namespace bifolio::tools {
namespace {

constexpr int kMaxDepth = 256;

bool is_within_bounds(std::string_view text, std::size_t max_values) {
  int depth = 0;
  std::size_t values = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (in_string) {
      if (c == '\\') ++i;
      in_string = c != '"';
    } else if (c == '"') {
      in_string = true;
    } else if (c == '[' || c == '{') {
      if (++depth > kMaxDepth) return false;
    } else if (c == ']' || c == '}') {
      if (--depth < 0) return false;
    } else if (c == ',' && ++values > max_values) {
      return false;
    }
  }
  return true;
}

}  // namespace

std::optional<Json> parse_json(std::string_view text, std::size_t max_values) {
  if (!is_within_bounds(text, max_values)) return std::nullopt;
  Json value = Json::parse(text, nullptr, false);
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

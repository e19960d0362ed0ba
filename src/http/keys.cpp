#include "http/keys.h"

#include <algorithm>
#include <charconv>
#include <map>

#include <openssl/crypto.h>

#include "http/lists.h"
#include "input/digest.h"
#include "model/error.h"

namespace bifolio::http {
namespace {

using namespace std::chrono_literals;

const std::map<std::string_view, std::chrono::seconds> kUnits = {
    {"s", 1s}, {"second", 1s}, {"min", 1min}, {"minute", 1min}, {"h", 1h}, {"hour", 1h}, {"day", 24h}};

bool is_quota(std::string_view field) {
  const std::size_t end = field.find_first_not_of("0123456789");
  return end != 0 && end != std::string_view::npos && field[end] == '/';
}

}  // namespace

Keys::Key Keys::parse(std::string_view entry, std::size_t number) {
  const auto refuse = [&](std::string_view reason) {
    fail(ErrorCode::bad_argument, "entry {} of BIFOLIO_API_KEYS {}; write [name:]key[:count/unit]", number,
         reason);
  };
  Key key{.name = fmt::format("key{}", number)};
  std::vector<std::string> fields = split(entry, ':');
  if (fields.size() > 1 && is_quota(fields.back())) {
    const std::string_view quota = fields.back();
    std::from_chars(quota.data(), quota.data() + quota.size(), key.quota);
    const auto unit = kUnits.find(quota.substr(quota.find('/') + 1));
    if (key.quota < 1 || unit == kUnits.end())
      refuse("needs a quota such as 100/min, in s, min, hour or day");
    key.window = unit->second;
    fields.pop_back();
  }
  if (fields.size() > 2) refuse("has too many colons");
  for (const std::string& field : fields) {
    const auto is_visible = [](char c) { return c > ' ' && c <= '~'; };
    if (field.empty() || !std::ranges::all_of(field, is_visible)) refuse("has an empty part, or a space");
  }
  if (fields.size() == 2) key.name = fields.front();
  key.digest = input::sha256(fields.back());
  return key;
}

Keys::Keys(std::string_view list) {
  for (const std::string& entry : split(list, ',')) {
    if (!entry.empty()) keys_.push_back(parse(entry, keys_.size() + 1));
  }
}

std::optional<std::size_t> Keys::find(std::string_view authorization) const {
  constexpr std::string_view kScheme = "bearer ";
  if (lower_case(authorization.substr(0, kScheme.size())) != kScheme) return std::nullopt;
  // Digests are equally long, so not even a key's length shows.
  const std::string digest = input::sha256(trimmed(authorization.substr(kScheme.size())));
  std::optional<std::size_t> found;
  for (std::size_t i = 0; i < keys_.size(); ++i) {
    if (CRYPTO_memcmp(digest.data(), keys_[i].digest.data(), digest.size()) == 0) found = i;
  }
  return found;
}

std::optional<std::chrono::seconds> Keys::charge(std::size_t index, long calls, Clock::time_point now) {
  const std::scoped_lock lock(mutex_);
  Key& key = keys_[index];
  if (key.quota == 0) return std::nullopt;
  if (now >= key.window_end) {
    key.used = 0;
    key.window_end = now + key.window;
  }
  if (key.used + calls > key.quota) return std::chrono::ceil<std::chrono::seconds>(key.window_end - now);
  key.used += calls;
  return std::nullopt;
}

}  // namespace bifolio::http

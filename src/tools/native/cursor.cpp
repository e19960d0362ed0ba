#include "tools/native/cursor.h"

#include <charconv>
#include <ranges>

#include <fmt/ranges.h>

#include "input/base64.h"
#include "model/error.h"
#include "model/unicode.h"

namespace bifolio::tools {
namespace {

constexpr std::size_t kDigestDigits = 10;

[[noreturn]] void refuse() {
  fail(ErrorCode::bad_argument,
       "That is not a cursor of this tool. Copy it whole, or start again without it.");
}

}  // namespace

Cursor Cursor::parse(std::string_view text, std::size_t numbers) {
  const auto fields = std::ranges::to<std::vector<std::string>>(trimmed(text) | std::views::split('.'));
  if (fields.size() < 1 + numbers || fields.size() > 2 + numbers || fields[0].size() != kDigestDigits)
    refuse();
  Cursor cursor{fields[0], std::vector<int>(numbers)};
  for (std::size_t i = 0; i < numbers; ++i) {
    const std::string& field = fields[1 + i];
    const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), cursor.place[i]);
    if (error != std::errc{} || end != field.data() + field.size()) refuse();
  }
  if (fields.size() == 1 + numbers) return cursor;
  cursor.arguments = parse_json(input::from_base64(fields.back()).value_or("")).value_or(nullptr);
  if (!cursor.arguments.is_object()) refuse();
  return cursor;
}

std::string Cursor::text() const {
  std::string text = fmt::format("{}.{}", digest.substr(0, kDigestDigits), fmt::join(place, "."));
  if (!arguments.empty()) text += '.' + input::to_base64(compact(arguments));
  std::erase(text, '=');
  return text;
}

void Cursor::require(std::string_view sha256, std::string_view subject) const {
  if (!sha256.starts_with(digest))
    fail(ErrorCode::bad_argument, "{} has changed since this cursor was given. Start again without it.",
         subject);
}

std::size_t resume_at(std::string_view cursor, std::string_view sha256, std::string_view subject,
                      std::size_t size) {
  if (cursor.empty()) return 0;
  const Cursor parsed = Cursor::parse(cursor, 1);
  parsed.require(sha256, subject);
  return std::min<std::size_t>(parsed.place[0], size);
}

std::string invitation(std::string_view cursor) {
  return fmt::format("To go on, call again with cursor=\"{}\".", cursor);
}

}  // namespace bifolio::tools

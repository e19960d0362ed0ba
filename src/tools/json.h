#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

namespace bifolio::tools {

using Json = nlohmann::ordered_json;

// A request is a few arguments, however long each is. Keys are kept in a list, so many would be slow.
constexpr std::size_t kRequestValues = 10'000;

// Parses a stranger's JSON. Nothing if it is malformed, has too many values, or nests deeply enough to
// overflow the stack of whatever copies it.
std::optional<Json> parse_json(std::string_view text, std::size_t max_values = kRequestValues);

// On one line, or indented by two spaces. Bytes that are not UTF-8 are replaced.
std::string compact(const Json& value);
std::string indented(const Json& value);

// An empty object with room for its keys. Without the room, adding a key copies every earlier value whole.
Json roomy_object(std::size_t keys = 12);

// A number that prints with no more than this many decimals.
double rounded(double value, int decimals);

}  // namespace bifolio::tools

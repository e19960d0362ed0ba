#pragma once

#include <optional>
#include <string_view>

namespace bifolio::office {

// What the text is, such as "a web page (HTML)", if it is the source of a document that has no reader.
std::optional<std::string_view> unread_markup(std::string_view text, std::string_view extension);

}  // namespace bifolio::office

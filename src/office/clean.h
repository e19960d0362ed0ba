#pragma once

#include <string>
#include <string_view>

namespace bifolio::office {

// Text from a file as the model holds it: valid UTF-8, with accents composed, '\n' ending every line, and no
// control characters but that and the tab.
std::string clean(std::string_view raw);

}  // namespace bifolio::office

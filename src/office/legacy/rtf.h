#pragma once

#include <string>
#include <string_view>

namespace bifolio::office {

// The file as LibreOffice can read it. Fails with `damaged` when it was cut short, which LibreOffice would
// pass over in silence.
std::string checked_rtf(std::string_view bytes);

}  // namespace bifolio::office

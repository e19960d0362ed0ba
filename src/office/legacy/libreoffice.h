#pragma once

#include <string>
#include <string_view>

#include "office/format.h"

namespace bifolio::office {

enum class Target { ooxml, pdf };

// Fails with `unavailable` when LibreOffice is not installed.
std::string convert(std::string_view bytes, const Format& format, Target target);

}  // namespace bifolio::office

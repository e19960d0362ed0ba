#pragma once

#include <string>
#include <string_view>

#include "office/format.h"
#include "office/office.h"

namespace bifolio::office {

enum class Target { ooxml, pdf };

// Fails with `unavailable` when LibreOffice is not installed.
std::string convert(std::string_view bytes, const Format& format, Target target, Confinement confinement);

}  // namespace bifolio::office

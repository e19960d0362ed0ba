#pragma once

#include <string>

#include "office/ooxml/xml.h"

namespace bifolio::office {

// An Office Math equation, or an element that holds one, as TeX without delimiters.
std::string equation_tex(Node node);

}  // namespace bifolio::office

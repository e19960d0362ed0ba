// The NextPDF command line's formats other than JSON.
#pragma once

#include <string>

#include "tools/json.h"

namespace bifolio::tools::nextpdf {

std::string plain_listing(const Json& blocks);
std::string citation_listing(const Json& blocks);
std::string csv_listing(const Json& tables);

}  // namespace bifolio::tools::nextpdf

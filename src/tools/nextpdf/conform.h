#pragma once

#include "tools/nextpdf/connect.h"

namespace bifolio::tools::nextpdf {

// A remote server's response with every key of each record, in the documented order. On the wire, optional
// keys may be absent and unknown ones present. Fails with `network` when the response breaks the contract.
Json conform(Operation operation, const Json& body);

}  // namespace bifolio::tools::nextpdf

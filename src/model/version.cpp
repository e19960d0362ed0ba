#include "model/version.h"

namespace bifolio {

std::string_view version() { return BIFOLIO_VERSION; }

}  // namespace bifolio

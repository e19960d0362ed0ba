#pragma once

#include <string>
#include <string_view>

namespace bifolio::cli {

// Writes to a file that the user named, as the shell's > does: through a link, into a pipe or a device, and
// without changing who may read it. Replacing the file in one step would do none of these.
void write_output(const std::string& path, std::string_view bytes);

}  // namespace bifolio::cli

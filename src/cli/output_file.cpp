#include "cli/output_file.h"

#include <fcntl.h>

#include "input/file.h"
#include "model/error.h"

namespace bifolio::cli {

void write_output(const std::string& path, std::string_view bytes) {
  try {
    const input::File file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOCTTY, 0666));
    if (!file) fail(ErrorCode::io, "{}", input::system_reason());
    file.write(bytes);
  } catch (const Error& error) {
    fail(ErrorCode::io, "cannot write {}: {}", path, error.what());
  }
}

}  // namespace bifolio::cli

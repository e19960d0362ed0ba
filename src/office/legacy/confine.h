#pragma once

#include <filesystem>
#include <vector>

namespace bifolio::office {

// For good, keeps this thread and the programs that it starts from opening TCP connections, and from reading
// any file that is neither the system's own nor in `folders`. It takes Linux with Landlock; elsewhere, it
// does nothing.
void confine_thread(std::vector<std::filesystem::path> folders);

bool can_confine();

}  // namespace bifolio::office

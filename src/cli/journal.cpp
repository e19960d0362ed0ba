#include "cli/journal.h"

#include <ranges>

#include <fcntl.h>

#include "input/digest.h"
#include "model/error.h"

namespace bifolio::cli {
namespace {

std::string entry_for(const std::string& recipe, const std::filesystem::path& target) {
  const input::File result(open(target.c_str(), O_RDONLY | O_CLOEXEC));
  return result ? input::sha256(recipe + input::sha256(result)) : "missing";
}

}  // namespace

Journal::Journal(const std::filesystem::path& folder)
    : file_(open((folder / ".bifolio-done").c_str(), O_RDWR | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC,
                 0666)) {
  if (!file_) fail(ErrorCode::io, "cannot write to {}: {}", folder.string(), input::system_reason());
  const std::string lines = file_.read();
  for (const auto line : std::views::split(lines, '\n')) entries_.emplace(line.begin(), line.end());
  entries_.erase("missing");
}

bool Journal::has(const std::string& recipe, const std::filesystem::path& target) const {
  return entries_.contains(entry_for(recipe, target));
}

// The line break comes first, so that an entry cut short by a crash spoils no other.
void Journal::add(const std::string& recipe, const std::filesystem::path& target) const {
  file_.write('\n' + entry_for(recipe, target));
}

}  // namespace bifolio::cli
